import {
  fail,
  indexOfName,
  isInterval,
  quoted,
  Unsupported,
  uuid,
  type Column,
  type ColumnDefinition,
  type Properties,
} from '../../sql/index.ts';
import { bindStored } from '../constraints.ts';
import type { Metadata } from '../log/actions.ts';
import { CLUSTERING_DOMAIN, columnsOf, schemaString, type TableColumn } from '../log/schema.ts';
import { checkProperty, property, propertyName } from '../properties.ts';
import type { Execution } from '../session.ts';
import type { Transaction } from '../transaction.ts';

export const usesMapping = (metadata: Metadata) =>
  (property(metadata, 'columnMapping.mode') ?? 'none') !== 'none';

export const nullable = ({ name, type }: Column): ColumnDefinition => ({ name, type, nullable: true });

/**
 * The metadata with these columns. Under column mapping a new column gets a name of its own on disk,
 * and one that was there before keeps the name that its files have.
 */
export function withColumns(
  execution: Execution,
  metadata: Metadata,
  wanted: readonly (ColumnDefinition | TableColumn)[],
): Metadata {
  const mapped = usesMapping(metadata);
  let lastId = Number(property(metadata, 'columnMapping.maxColumnId') ?? 0);
  const columns = wanted.map((column, index): TableColumn => {
    const { name, type } = column;
    if (indexOfName(wanted, name) !== index)
      fail('COLUMN_ALREADY_EXISTS', `The column ${quoted([name])} already exists.`);
    if (type === 'void') throw new Unsupported(`${name} VOID`);
    if (isInterval(type))
      fail('DELTA_UNSUPPORTED_DATA_TYPES', `Found columns using unsupported data types: ${name}.`);
    if (!mapped && /[ ,;{}()\n\t=]/.test(name)) {
      fail(
        'DELTA_INVALID_CHARACTERS_IN_COLUMN_NAMES',
        `Found invalid character(s) among ' ,;{}()\\n\\t=' in the column names of your schema: ${name}.`,
      );
    }
    const known = 'physicalName' in column ? column : undefined;
    const physicalName = known?.physicalName ?? (mapped ? `col-${uuid(execution.session.random)}` : name);
    return { ...column, physicalName, mappingId: mapped ? (known?.mappingId ?? ++lastId) : undefined };
  });
  for (const { generated } of columns)
    if (generated)
      bindStored(
        generated,
        columns.filter((column) => !column.generated),
        execution.sql,
      );
  const configuration = {
    ...metadata.configuration,
    ...(mapped && { 'delta.columnMapping.maxColumnId': String(lastId) }),
  };
  return { ...metadata, configuration, schemaString: schemaString(columns) };
}

export function withProperties(execution: Execution, metadata: Metadata, properties: Properties): Metadata {
  const entries = properties.flatMap(([written, value]) => {
    const key = propertyName(written);
    if (key === 'delta.isolationLevel' && /^writeserializable$/i.test(value))
      execution.differs('write-serializable');
    const { vendor, inert } = checkProperty(key, value);
    if (vendor) execution.note({ kind: 'vendor', vendor, feature: key });
    if (inert) execution.note({ kind: 'setting', key, value, effect: 'none' });
    // These two belong to the protocol, which follows from the features in use.
    return /^delta\.min(Reader|Writer)Version$/.test(key) ? [] : [[key, value] as const];
  });
  return { ...metadata, configuration: { ...metadata.configuration, ...Object.fromEntries(entries) } };
}

export function withPartitions(metadata: Metadata, names: readonly string[]): Metadata {
  const columns = columnsOf(metadata);
  const partitionColumns = names.map(
    (name) =>
      columns[indexOfName(columns, name)]?.name ??
      fail(
        'COLUMN_NOT_DEFINED_IN_TABLE',
        `The partition column ${quoted([name])} is not defined in the table.`,
      ),
  );
  if (new Set(partitionColumns).size < names.length)
    fail('COLUMN_ALREADY_EXISTS', 'Found a duplicate column in the partitioning.');
  if (names.length && names.length === columns.length)
    fail('DELTA_CANNOT_USE_ALL_COLUMNS_FOR_PARTITION', 'Cannot use all columns for partition columns.');
  return { ...metadata, partitionColumns };
}

/** Adds the columns that schema evolution found. */
export function evolve(transaction: Transaction, added: readonly Column[]): void {
  if (!added.length) return;
  transaction.define(
    withColumns(transaction.execution, transaction.metadata, [
      ...transaction.columns,
      ...added.map(nullable),
    ]),
  );
  transaction.facts.push({
    kind: 'schema-evolved',
    table: transaction.table.name,
    columns: added.map(({ name }) => name),
  });
}

const MAX_CLUSTERING_COLUMNS = 4;

/** The columns to order files by. Ordering is useless without a minimum and maximum to skip by. */
export function orderingColumns(
  transaction: Transaction,
  names: readonly string[],
  withoutStats: string,
): TableColumn[] {
  return names.map((name) => {
    const index = indexOfName(transaction.columns, name);
    const column =
      transaction.columns[index] ??
      fail('DELTA_COLUMN_NOT_FOUND_IN_SCHEMA', `Couldn't find column ${name} in the schema.`);
    return transaction.indexedColumns.includes(index)
      ? column
      : fail(withoutStats, `No statistics are collected for the column ${name}.`);
  });
}

/** With AUTO, Databricks picks keys later from the queries that it sees; until then there are none. */
export function clusterBy(transaction: Transaction, keys: string[] | 'auto'): string[] {
  const names = keys === 'auto' ? [] : keys;
  if (names.length > MAX_CLUSTERING_COLUMNS) {
    fail(
      'DELTA_CLUSTER_BY_INVALID_NUM_COLUMNS',
      `CLUSTER BY supports up to 4 clustering columns, but the table has ${names.length}.`,
    );
  }
  const columns = orderingColumns(transaction, names, 'DELTA_CLUSTERING_COLUMN_MISSING_STATS');
  const configuration = JSON.stringify({
    clusteringColumns: columns.map(({ physicalName }) => [physicalName]),
    domainName: CLUSTERING_DOMAIN,
  });
  transaction.actions.push({ domainMetadata: { domain: CLUSTERING_DOMAIN, configuration, removed: false } });
  return columns.map(({ name }) => name);
}
