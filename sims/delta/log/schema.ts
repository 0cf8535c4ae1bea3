import { remembered } from '../../core/lists.ts';
import { indexOfName, type ColumnDefinition, type SqlType } from '../../sql/index.ts';
import type { Metadata } from './actions.ts';
import type { Snapshot } from './snapshot.ts';

export interface TableColumn extends Omit<ColumnDefinition, 'after'> {
  /** Its name in files, statistics and partition values. It differs only under column mapping. */
  physicalName: string;
  mappingId?: number;
}

interface StructField {
  name: string;
  type: unknown;
  nullable: boolean;
  metadata?: Record<string, string | number | undefined>;
}

const LOG_TYPES: Partial<Record<SqlType, string>> = {
  tinyint: 'byte',
  smallint: 'short',
  int: 'integer',
  bigint: 'long',
};
const SQL_TYPES = new Map(Object.entries(LOG_TYPES).map(([sql, log]) => [log, sql]));

const METADATA_KEYS = Object.entries({
  comment: 'comment',
  bounded: '__CHAR_VARCHAR_TYPE_STRING',
  generated: 'delta.generationExpression',
  mappingId: 'delta.columnMapping.id',
  physicalName: 'delta.columnMapping.physicalName',
}) as [keyof TableColumn, string][];

export function schemaString(columns: readonly TableColumn[]): string {
  const fields = columns.map((column) => {
    const keys = METADATA_KEYS.filter(
      ([field]) => field !== 'physicalName' || column.mappingId !== undefined,
    );
    const metadata = Object.fromEntries(keys.map(([field, key]) => [key, column[field]]));
    return {
      name: column.name,
      type: LOG_TYPES[column.type] ?? column.type,
      nullable: column.nullable,
      metadata,
    };
  });
  return JSON.stringify({ type: 'struct', fields });
}

/** Types that the simulator has no values for, such as structs in a real log, count as strings. */
function sqlType(type: unknown): SqlType {
  const name =
    typeof type === 'string' ? (SQL_TYPES.get(type) ?? type.replace('_ntz', '').replaceAll(' ', '')) : '';
  return /^(\w*int|float|double|boolean|date|timestamp|decimal\(\d+,\d+\))$/.test(name)
    ? (name as SqlType)
    : 'string';
}

export const columnsOf = remembered(
  (metadata: Metadata): readonly TableColumn[] =>
    (JSON.parse(metadata.schemaString) as { fields: StructField[] }).fields.map(
      ({ name, type, nullable, metadata: notes = {} }) => ({
        name,
        type: sqlType(type),
        nullable,
        physicalName: name,
        ...Object.fromEntries(
          METADATA_KEYS.filter(([, key]) => key in notes).map(([field, key]) => [field, notes[key]]),
        ),
      }),
    ),
  new WeakMap(),
);

export const partitionIndexes = remembered(
  (metadata: Metadata) => metadata.partitionColumns.map((name) => indexOfName(columnsOf(metadata), name)),
  new WeakMap(),
);

export const CLUSTERING_DOMAIN = 'delta.clustering';

/** The columns that a table is clustered by. */
export function clusteringOf({ domains, metadata }: Snapshot): TableColumn[] {
  const { clusteringColumns = [] } = JSON.parse(domains.get(CLUSTERING_DOMAIN)?.configuration ?? '{}') as {
    clusteringColumns?: string[][];
  };
  return clusteringColumns.flatMap(([name]) =>
    columnsOf(metadata!).filter(({ physicalName }) => physicalName === name),
  );
}
