import {
  commonType,
  contains,
  fail,
  indexOfName,
  isDecimal,
  isFloating,
  isInteger,
  quoted,
  sameName,
  Scope,
  Unsupported,
  parseCondition,
  type Alteration,
  type ColumnDefinition,
  type SqlType,
  type StatementOf,
} from '../../sql/index.ts';
import { CONSTRAINT_PREFIX, constraintsOf, rowText } from '../constraints.ts';
import type { Metadata } from '../log/actions.ts';
import { featuresOf } from '../log/protocol.ts';
import { clusteringOf, type TableColumn } from '../log/schema.ts';
import { enabled, propertyName } from '../properties.ts';
import { readTable } from '../reading.ts';
import type { Execution } from '../session.ts';
import { Transaction } from '../transaction.ts';
import { clusterBy, usesMapping, withColumns, withProperties } from './define.ts';

type Columns = readonly (ColumnDefinition | TableColumn)[];

function indexIn(columns: Columns, name: string): number {
  const index = indexOfName(columns, name);
  return index >= 0
    ? index
    : fail(
        'UNRESOLVED_COLUMN',
        `A column, variable, or function parameter with name ${quoted([name])} cannot be resolved.`,
      );
}

const placed = (
  columns: Columns,
  column: Columns[0],
  after: string | null | undefined,
  otherwise = columns.length,
) =>
  columns.toSpliced(
    after === undefined ? otherwise : after === null ? 0 : indexIn(columns, after) + 1,
    0,
    column,
  );

const without = (metadata: Metadata, keys: string[]): Metadata => ({
  ...metadata,
  configuration: Object.fromEntries(
    Object.entries(metadata.configuration).filter(([key]) => !keys.includes(key)),
  ),
});

/** Files know a column by its name, so it can go or be renamed only under column mapping. */
function checkDetachable({ metadata, columns }: Transaction, name: string, verb: 'DROP' | 'RENAME'): void {
  if (!usesMapping(metadata))
    fail(
      `DELTA_UNSUPPORTED_${verb}_COLUMN`,
      `${verb} COLUMN is not supported for your Delta table. Please enable Column Mapping with mapping mode 'name'.`,
    );
  const mentions = (sql?: string) =>
    sql &&
    contains(
      parseCondition(sql).expression,
      (part) => part.kind === 'column' && sameName(part.parts.at(-1)!, name),
    );
  if (constraintsOf(metadata).some(({ sql }) => mentions(sql)))
    fail(
      'DELTA_CONSTRAINT_DEPENDENT_COLUMN_CHANGE',
      `Cannot alter column ${name} because a check constraint references it.`,
    );
  if (columns.some(({ generated }) => mentions(generated)))
    fail(
      'DELTA_GENERATED_COLUMNS_DEPENDENT_COLUMN_CHANGE',
      `Cannot alter column ${name} because a generated column references it.`,
    );
}

const widens = (from: SqlType, to: SqlType) =>
  [isInteger, isFloating, isDecimal].some((kind) => kind(from) && kind(to)) &&
  commonType(from, to, true) === to;

function changedColumns(
  transaction: Transaction,
  alteration: Extract<Alteration, { kind: `${string}-column${string}` }>,
): Columns {
  const { columns, metadata, table } = transaction;
  switch (alteration.kind) {
    case 'add-columns':
      return alteration.columns.reduce<Columns>((soFar, column) => {
        if (indexOfName(soFar, column.name) >= 0)
          fail('FIELD_ALREADY_EXISTS', `Cannot add column, because ${quoted([column.name])} already exists.`);
        if (!column.nullable)
          fail(
            'DELTA_OPERATION_NOT_ALLOWED',
            'Operation not allowed: NOT NULL in ALTER TABLE ADD COLUMNS is not supported for Delta tables.',
          );
        if (column.generated) fail('PARSE_SYNTAX_ERROR', "Syntax error at or near 'GENERATED'.");
        return placed(soFar, column, column.after);
      }, columns);
    case 'drop-columns': {
      const dropped = alteration.columns
        .filter((name) => !alteration.ifExists || indexOfName(columns, name) >= 0)
        .map((name) => columns[indexIn(columns, name)]!);
      for (const column of dropped) {
        checkDetachable(transaction, column.name, 'DROP');
        if (metadata.partitionColumns.includes(column.name))
          fail(
            'DELTA_UNSUPPORTED_DROP_PARTITION_COLUMN',
            `Dropping partition columns (${column.name}) is not allowed.`,
          );
        if (clusteringOf(table.head).includes(column))
          fail(
            'DELTA_UNSUPPORTED_DROP_CLUSTERING_COLUMN',
            `Dropping clustering columns (${column.name}) is not allowed.`,
          );
      }
      const kept = columns.filter((column) => !dropped.includes(column));
      return kept.length
        ? kept
        : fail('DELTA_EMPTY_DATA', "Data used in creating the Delta table doesn't have any columns.");
    }
    case 'rename-column': {
      const index = indexIn(columns, alteration.column);
      checkDetachable(transaction, alteration.column, 'RENAME');
      const partitionColumns = metadata.partitionColumns.map((name) =>
        sameName(name, alteration.column) ? alteration.to : name,
      );
      transaction.metadata = { ...metadata, partitionColumns };
      return columns.with(index, { ...columns[index]!, name: alteration.to });
    }
    case 'change-column': {
      const index = indexIn(columns, alteration.column);
      const [old, changed] = [columns[index]!, { ...columns[index]!, ...alteration.change }];
      const retyped =
        changed.type !== old.type &&
        !(enabled(metadata, 'enableTypeWidening') && widens(old.type, changed.type));
      if (retyped)
        fail(
          'DELTA_UNSUPPORTED_ALTER_TABLE_CHANGE_COL_OP',
          `ALTER TABLE CHANGE COLUMN is not supported for changing column ${old.name} from ${old.type.toUpperCase()} to ${changed.type.toUpperCase()}.`,
        );
      if (old.nullable && !changed.nullable)
        fail(null, `Cannot change nullable column to non-nullable: ${old.name}.`);
      return placed(columns.toSpliced(index, 1), changed, alteration.change.after, index);
    }
  }
}

function addConstraint(
  transaction: Transaction,
  { name, check }: Extract<Alteration, { kind: 'add-constraint' }>,
): Metadata {
  const { execution, table, metadata, columns } = transaction;
  const key = CONSTRAINT_PREFIX + name.toLowerCase();
  if (key in metadata.configuration)
    fail(
      'DELTA_CONSTRAINT_ALREADY_EXISTS',
      `Constraint '${name}' already exists. Please delete the old constraint first.`,
    );
  const test = new Scope(columns, execution.sql).condition(check.expression);
  if (test.unstable) throw new Unsupported(`CHECK (${check.sql})`);
  const bad = readTable(execution, table)
    .rows([])
    .filter((row) => test.evaluate(row) !== true);
  if (bad[0]) {
    execution.note({
      kind: 'violation',
      table: table.name,
      constraint: 'check',
      condition: check.sql,
      row: rowText(bad[0], columns),
    });
    fail(
      'DELTA_NEW_CHECK_CONSTRAINT_VIOLATION',
      `${bad.length} rows in ${table.name} violate the new CHECK constraint (${check.sql}).`,
    );
  }
  transaction.parameters = { name, expr: check.sql };
  return { ...metadata, configuration: { ...metadata.configuration, [key]: check.sql } };
}

/** The new metadata, if it changes. */
function altered(transaction: Transaction, alteration: Alteration): Metadata | undefined {
  const { execution, metadata, table } = transaction;
  switch (alteration.kind) {
    case 'add-constraint':
      return addConstraint(transaction, alteration);
    case 'drop-constraint': {
      const key = CONSTRAINT_PREFIX + alteration.name.toLowerCase();
      if (!(key in metadata.configuration) && !alteration.ifExists)
        fail(
          'DELTA_CONSTRAINT_DOES_NOT_EXIST',
          `Cannot drop nonexistent constraint ${alteration.name} from table ${table.name}.`,
        );
      transaction.parameters = { name: alteration.name };
      return without(metadata, [key]);
    }
    case 'set-properties':
    case 'unset-properties': {
      const sets = alteration.kind === 'set-properties';
      const changed = sets
        ? withProperties(execution, metadata, alteration.properties)
        : without(metadata, alteration.keys.map(propertyName));
      if (usesMapping(metadata) && !usesMapping(changed))
        throw new Unsupported("delta.columnMapping.mode = 'none'");
      transaction.parameters = {
        properties: JSON.stringify(sets ? Object.fromEntries(alteration.properties) : alteration.keys),
      };
      return withColumns(execution, changed, transaction.columns);
    }
    case 'cluster-by': {
      if (metadata.partitionColumns.length)
        fail(
          'DELTA_ALTER_TABLE_CLUSTER_BY_ON_PARTITIONED_TABLE_NOT_ALLOWED',
          'ALTER TABLE CLUSTER BY cannot be applied to a partitioned table.',
        );
      const oldClusteringColumns = clusteringOf(table.head)
        .map(({ name }) => name)
        .join();
      transaction.parameters = {
        oldClusteringColumns,
        newClusteringColumns: clusterBy(transaction, alteration.columns).join(),
      };
      if (!featuresOf(table.head.protocol!).includes('clustering'))
        transaction.define(metadata, ['domainMetadata', 'clustering']);
      return undefined;
    }
    default: {
      const columns = changedColumns(transaction, alteration);
      return withColumns(execution, transaction.metadata, columns);
    }
  }
}

/** No ALTER touches a data file. */
export function alterTable(
  execution: Execution,
  { table: name, alteration }: StatementOf<'alter'>,
): Transaction {
  const table = execution.table(name);
  const operation = alteration.kind.toUpperCase().replace('-', ' ').replace('PROPERTIES', 'TBLPROPERTIES');
  const transaction = new Transaction(execution, table, operation);
  const metadata = altered(transaction, alteration);
  if (metadata) transaction.define(metadata);
  transaction.facts.push({ kind: 'altered', table: table.name, operation });
  return transaction;
}
