import {
  column,
  fail,
  indexOfName,
  planQuery,
  quoted,
  sameName,
  Scope,
  type Bound,
  type Condition,
  type Row,
  type StatementOf,
} from '../../sql/index.ts';
import { enforce, rowMaker, rowText } from '../constraints.ts';
import type { FactOf } from '../facts.ts';
import { totalBytes } from '../log/actions.ts';
import { fieldsOf, scan } from '../reading.ts';
import type { Execution } from '../session.ts';
import { Transaction } from '../transaction.ts';
import { partitionKey } from '../upkeep.ts';
import { evolve } from './define.ts';
import { bindCondition, Edit } from './edit.ts';

export const schemaMismatch = (columns: readonly string[]) =>
  fail(
    'DELTA_METADATA_MISMATCH',
    `A schema mismatch detected when writing to the Delta table: ${columns.join(', ')}. To enable schema migration, set the option "mergeSchema" to "true".`,
  );

function replaceWhere(transaction: Transaction, rows: readonly Row[], condition: Condition): Edit {
  const { execution, table, metadata, columns } = transaction;
  const test = bindCondition(
    new Scope(fieldsOf(table, metadata), execution.sql),
    execution,
    condition,
    'REPLACE WHERE',
  )!;
  const stray = rows.find((row) => test.evaluate(row) !== true);
  if (stray) {
    execution.note({
      kind: 'violation',
      table: table.name,
      constraint: 'replace-where',
      condition: condition.sql,
      row: rowText(stray, columns),
    });
    fail(
      'DELTA_REPLACE_WHERE_MISMATCH',
      `Written data does not conform to partial table overwrite condition or constraint '${condition.sql}'.`,
    );
  }
  const edit = new Edit(transaction);
  edit.delete(test);
  for (const row of rows) edit.insert(row);
  return edit;
}

/** Tells a write's counts, in the log's metrics and as a fact. */
export function written(
  transaction: Transaction,
  rows: number,
  mode: FactOf<'written'>['mode'],
  files: number,
  rowsReplaced: number,
  metrics?: Record<string, number>,
): Transaction {
  transaction.metrics = {
    numFiles: files,
    numOutputRows: rows,
    numOutputBytes: transaction.bytesAdded,
    ...metrics,
  };
  transaction.facts.push({ kind: 'written', table: transaction.table.name, mode, rows, files, rowsReplaced });
  return transaction;
}

export interface WriteOptions {
  overwrite: boolean;
  replaceWhere?: Condition;
  tasks?: number;
}

/** Writes rows that already have the table's columns. Undefined if that changes nothing. */
export function writeRows(
  transaction: Transaction,
  rows: readonly Row[],
  options: WriteOptions,
): Transaction | undefined {
  const { execution, table, metadata } = transaction;
  const { settings, options: scenario } = execution.session;
  const condition = options.replaceWhere;
  transaction.parameters = {
    mode: options.overwrite || condition ? 'Overwrite' : 'Append',
    partitionBy: JSON.stringify(metadata.partitionColumns),
  };

  if (condition) {
    transaction.parameters.predicate = condition.sql;
    const edit = replaceWhere(transaction, rows, condition);
    const counts = edit.finish();
    return (
      counts &&
      written(transaction, rows.length, 'replace-where', counts.added, edit.deleted, {
        numRemovedFiles: counts.removed,
        numDeletedRows: edit.deleted,
        numCopiedRows: edit.copied,
      })
    );
  }
  enforce(execution, table.name, metadata, rows);
  const added = transaction.write(rows, options.tasks ?? scenario.tasks ?? 1);
  const dynamic = metadata.partitionColumns.length > 0 && /^dynamic$/i.test(settings.text('overwriteMode')!);
  const touched = dynamic && new Set(added.map(partitionKey));
  const replaced = options.overwrite
    ? scan(execution, table, []).files.filter((file) => !touched || touched.has(partitionKey(file)))
    : [];
  for (const file of replaced) transaction.remove(file);
  if (!transaction.actions.length) return transaction.abandon('no-rows');
  if (!options.overwrite) return written(transaction, rows.length, 'append', added.length, 0);
  const rowsReplaced = table.rowCount(replaced);
  return written(
    transaction,
    rows.length,
    dynamic ? 'dynamic-overwrite' : 'overwrite',
    added.length,
    rowsReplaced,
    {
      numRemovedFiles: replaced.length,
      numRemovedBytes: totalBytes(replaced),
    },
  );
}

/** PARTITION (c = v) limits an overwrite to that partition. */
function staticCondition({ partition, table }: StatementOf<'insert'>, sql: string): Condition | undefined {
  const { from, to } = table;
  const tests = partition.flatMap(({ column: name, value }): Condition[] =>
    !value
      ? []
      : [
          {
            sql: `${name} <=> ${sql.slice(value.from, value.to)}`,
            expression: {
              kind: 'call',
              name: '<=>',
              args: [{ kind: 'column', parts: [name], from, to }, value],
              height: 1,
              from,
              to,
            },
          },
        ],
  );
  return tests.length
    ? tests.reduce((a, b) => ({
        sql: `${a.sql} AND ${b.sql}`,
        expression: { kind: 'call', name: 'and', args: [a.expression, b.expression], height: 2, from, to },
      }))
    : undefined;
}

/** SQL's INSERT goes by position, unless it lists columns or says BY NAME. */
export function insert(
  execution: Execution,
  statement: StatementOf<'insert'>,
  sql: string,
): Transaction | undefined {
  const table = execution.table(statement.table);
  const source = planQuery(statement.query, execution.sql);
  const { fields } = source;
  const transaction = new Transaction(execution, table, 'WRITE');
  const fixed = statement.partition.filter(({ value }) => value).map(({ column: name }) => ({ name }));
  const stray = statement.partition.find(
    ({ column: name }) => !table.metadata.partitionColumns.some((other) => sameName(name, other)),
  );
  if (stray)
    fail(
      'NON_PARTITION_COLUMN',
      `PARTITION clause cannot contain the non-partition column: ${quoted([stray.column])}.`,
    );
  const open = transaction.columns.filter(({ name }) => indexOfName(fixed, name) < 0);
  const listed = statement.columns ?? (statement.byName ? fields.map(({ name }) => name) : undefined);
  if (listed && listed.length !== fields.length) {
    fail(
      'INSERT_COLUMN_ARITY_MISMATCH',
      `Cannot write to ${table.name}: ${listed.length} columns are listed, but the data has ${fields.length}.`,
    );
  }
  if (!listed && open.slice(fields.length).some(({ generated }) => !generated)) {
    fail(
      'DELTA_INSERT_COLUMN_ARITY_MISMATCH',
      `Cannot write to '${table.name}', not enough data columns; target table has ${open.length} column(s) but the inserted data has ${fields.length} column(s).`,
    );
  }
  const extra = statement.columns
    ? []
    : listed
      ? fields.filter(({ name }) => indexOfName(open, name) < 0)
      : fields.slice(open.length);
  if (extra.length && !execution.session.settings.on('autoMerge'))
    schemaMismatch(extra.map(({ name }) => name));
  evolve(transaction, extra);

  const { columns } = transaction;
  const values = new Array<Bound | undefined>(columns.length).fill(undefined);
  fields.forEach(({ name: own, type }, position) => {
    const name = listed?.[position] ?? open[position]?.name ?? own;
    const index = indexOfName(columns, name);
    if (index < 0) throw new Scope(columns, execution.sql).unresolved([name], statement.table);
    if (values[index]) fail('COLUMN_ALREADY_EXISTS', `The column ${quoted([name])} already exists.`);
    values[index] = column(position, type);
  });
  for (const { column: name, value } of statement.partition)
    if (value) values[indexOfName(columns, name)] = new Scope([], execution.sql).bind(value);
  const rows = source.rows([]).map(rowMaker(columns, values, 'insert', execution.sql));
  const { overwrite } = statement;
  return writeRows(transaction, rows, {
    overwrite,
    replaceWhere: statement.replaceWhere ?? (overwrite ? staticCondition(statement, sql) : undefined),
  });
}
