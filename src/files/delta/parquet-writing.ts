import { parquetWriteBuffer } from 'hyparquet-writer';
import { DAY_MS } from '../../../sims/core/time.ts';
import type { Action, FolderFile, SqlType } from '../../../sims/delta/index.ts';
import { digitsOf, isDecimal, type Present } from '../../../sims/sql/index.ts';

type SchemaElement = NonNullable<Parameters<typeof parquetWriteBuffer>[0]['schema']>[number];
type Layout = Partial<SchemaElement> & { store?: (value: Present) => unknown };

const TEXT: Layout = { type: 'BYTE_ARRAY', converted_type: 'UTF8' };
const LONG: Layout = { type: 'INT64', store: BigInt };

const LAYOUTS: Partial<Record<SqlType, Layout>> = {
  boolean: { type: 'BOOLEAN' },
  tinyint: { type: 'INT32', converted_type: 'INT_8' },
  smallint: { type: 'INT32', converted_type: 'INT_16' },
  int: { type: 'INT32' },
  bigint: LONG,
  float: { type: 'FLOAT' },
  double: { type: 'DOUBLE' },
  date: { type: 'INT32', converted_type: 'DATE', store: (ms) => Number(ms) / DAY_MS },
  timestamp: {
    type: 'INT64',
    converted_type: 'TIMESTAMP_MICROS',
    logical_type: { type: 'TIMESTAMP', isAdjustedToUTC: true, unit: 'MICROS' },
    store: (ms) => BigInt(ms) * 1000n,
  },
};

function layoutOf(type: SqlType): Layout {
  if (!isDecimal(type)) return LAYOUTS[type] ?? TEXT;
  const [precision, scale] = digitsOf(type);
  const room: Layout =
    precision > 18
      ? { type: 'FIXED_LEN_BYTE_ARRAY', type_length: 16 }
      : { type: precision > 9 ? 'INT64' : 'INT32' };
  return {
    ...room,
    converted_type: 'DECIMAL',
    precision,
    scale,
    store: (text) => BigInt(String(text).replace('.', '')),
  };
}

function write(columns: { schema: SchemaElement[]; data: unknown[] }[]): Uint8Array {
  return new Uint8Array(
    parquetWriteBuffer({
      schema: [
        { name: 'spark_schema', num_children: columns.length },
        ...columns.flatMap(({ schema }) => schema),
      ],
      columnData: columns.map(({ schema, data }) => ({ name: schema[0]!.name, data })),
      rowGroupSize: 1_000_000,
    }),
  );
}

/** As Spark does, it leaves the partition columns to the log. */
export function dataFile({ kind, columns, rows }: FolderFile, partitionNames: string[]): Uint8Array {
  const changeType = { physicalName: '_change_type', type: 'string', mappingId: undefined } as const;
  return write(
    [...columns, ...(kind === 'change' ? [changeType] : [])].flatMap(
      ({ physicalName: name, type, mappingId }, index) => {
        if (partitionNames.includes(name)) return [];
        const { store, ...layout } = layoutOf(type);
        const data = rows.map((row) => (store && row[index] !== null ? store(row[index]!) : row[index]));
        return { schema: [{ ...layout, name, repetition_type: 'OPTIONAL', field_id: mappingId }], data };
      },
    ),
  );
}

type Shape = 'string' | 'int' | 'bigint' | 'boolean' | 'map' | 'list' | { [field: string]: Shape };

const deletionVector = {
  storageType: 'string',
  pathOrInlineDv: 'string',
  offset: 'int',
  sizeInBytes: 'int',
  cardinality: 'bigint',
} as const;
const file = {
  path: 'string',
  partitionValues: 'map',
  size: 'bigint',
  dataChange: 'boolean',
  deletionVector,
} as const;

const CHECKPOINT: Record<string, Shape> = {
  txn: { appId: 'string', version: 'bigint', lastUpdated: 'bigint' },
  add: { ...file, modificationTime: 'bigint', stats: 'string', tags: 'map', clusteringProvider: 'string' },
  remove: { ...file, deletionTimestamp: 'bigint', extendedFileMetadata: 'boolean' },
  metaData: {
    id: 'string',
    name: 'string',
    description: 'string',
    format: { provider: 'string', options: 'map' },
    schemaString: 'string',
    partitionColumns: 'list',
    configuration: 'map',
    createdTime: 'bigint',
  },
  protocol: {
    minReaderVersion: 'int',
    minWriterVersion: 'int',
    readerFeatures: 'list',
    writerFeatures: 'list',
  },
  domainMetadata: { domain: 'string', configuration: 'string', removed: 'boolean' },
};

function elementsOf(name: string, shape: Shape): SchemaElement[] {
  const self = { name, repetition_type: 'OPTIONAL' } as const;
  if (typeof shape === 'object') {
    const fields = Object.entries(shape);
    return [
      { ...self, num_children: fields.length },
      ...fields.flatMap(([field, inner]) => elementsOf(field, inner)),
    ];
  }
  if (shape === 'list')
    return [
      { ...self, converted_type: 'LIST', num_children: 1 },
      { name: 'list', repetition_type: 'REPEATED', num_children: 1 },
      ...elementsOf('element', 'string'),
    ];
  if (shape === 'map')
    return [
      { ...self, converted_type: 'MAP', num_children: 1 },
      { name: 'key_value', repetition_type: 'REPEATED', num_children: 2 },
      { ...TEXT, name: 'key', repetition_type: 'REQUIRED' },
      ...elementsOf('value', 'string'),
    ];
  return [{ ...layoutOf(shape), ...self }];
}

function shaped(value: unknown, shape: Shape): unknown {
  if (value === undefined || value === null) return null;
  if (typeof shape === 'string') return shape === 'bigint' ? BigInt(Math.round(value as number)) : value;
  return Object.fromEntries(
    Object.entries(shape).map(([field, inner]) => [
      field,
      shaped((value as Record<string, unknown>)[field], inner),
    ]),
  );
}

export const checkpointFile = (actions: Action[]): Uint8Array =>
  write(
    Object.entries(CHECKPOINT).map(([kind, shape]) => ({
      schema: elementsOf(kind, shape),
      data: actions.map((action) => shaped(action[kind as keyof Action], shape)),
    })),
  );
