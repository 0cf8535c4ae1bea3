import type { Value } from '../../core/dataset.ts';
import {
  caster,
  column,
  commonType,
  fail,
  indexOfName,
  isInteger,
  isTime,
  parseColumns,
  parseCondition,
  parseStatement,
  planQuery,
  type Column,
  type Name,
  type Relation,
  type Row,
  type SqlType,
} from '../../sql/index.ts';
import { rowMaker } from '../constraints.ts';
import type { TypedWrite } from '../scenario.ts';
import type { Execution } from '../session.ts';
import { Transaction } from '../transaction.ts';
import { createTable } from './create.ts';
import { evolve, nullable, withColumns, withPartitions } from './define.ts';
import { schemaMismatch, writeRows } from './insert.ts';

/** Reads a cell as JSON holds it. A number in a date or timestamp column is epoch milliseconds. */
function cellReader(type: SqlType): (cell: Value | undefined) => Value {
  const fromText = caster('string', type, 'ansi');
  const fromTime = isTime(type) && caster('timestamp', type, 'ansi');
  return (cell = null) => {
    if (
      typeof cell === 'number' &&
      (type === 'double' || ((type === 'int' || type === 'bigint') && (cell | 0) === cell))
    )
      return cell;
    if (cell === null) return null;
    return fromTime && typeof cell === 'number' ? fromTime(Math.round(cell)) : fromText(String(cell));
  };
}

export function typedRows(columns: readonly Column[], rows: readonly Row[]): Row[] {
  const readers = columns.map(({ type }) => cellReader(type));
  return rows.map((row, index) => {
    if (row.length !== columns.length)
      fail(
        'FIELD_STRUCT_LENGTH_MISMATCH',
        `Length of row ${index + 1} (${row.length}) does not match with length of fields (${columns.length}).`,
      );
    return readers.map((read, at) => read(row[at]));
  });
}

/** A stream writes the same schema thousands of times. */
let recent: { text: string; columns: Column[] } | undefined;
const columnsFrom = (text: string) =>
  (recent = recent?.text === text ? recent : { text, columns: parseColumns(text) }).columns;

function dataOf(execution: Execution, write: TypedWrite): Relation {
  if (write.query !== undefined) {
    const { statement } = parseStatement(write.query);
    return statement.kind === 'query'
      ? planQuery(statement.query, execution.sql)
      : fail('PARSE_SYNTAX_ERROR', 'The data to write must come from a query.');
  }
  const fields = columnsFrom(write.columns ?? '');
  return { fields, rows: () => typedRows(fields, write.rows ?? []) };
}

export function nameFrom(text: string): Name {
  if (/^\w+\.[a-z]\w*$/i.test(text)) return { parts: text.split('.'), from: 0, to: text.length };
  const { expression } = parseCondition(text);
  return expression.kind === 'column'
    ? expression
    : fail('PARSE_SYNTAX_ERROR', `'${text}' is not a table's name.`);
}

/** `df.write.saveAsTable(…)`: it goes by name, and does not cast except to a wider whole number. */
export function typedWrite(execution: Execution, write: TypedWrite): Transaction | undefined {
  return writeByName(execution, nameFrom(write.table), dataOf(execution, write), write);
}

export function writeByName(
  execution: Execution,
  name: Name,
  data: Relation,
  write: Omit<TypedWrite, 'table'>,
): Transaction | undefined {
  const { session } = execution;
  const { mode = 'error', partitionBy, tasks } = write;
  if (!session.tables.has(session.keyOf(name)) || mode === 'error' || mode === 'ignore') {
    const ifExists = mode === 'ignore' ? 'ignore' : mode === 'overwrite' ? 'replace' : 'fail';
    return createTable(
      execution,
      {
        kind: 'create-table',
        table: name,
        ifExists,
        mustExist: false,
        columns: [],
        partitionBy: partitionBy ?? [],
        properties: [],
      },
      data,
      tasks,
    );
  }
  const transaction = new Transaction(execution, execution.table(name), 'WRITE');
  const { metadata } = transaction;
  const overwrite = mode === 'overwrite';
  // Spark reads replaceWhere and overwriteSchema only when it overwrites.
  const replaceWhere =
    overwrite && write.replaceWhere !== undefined ? parseCondition(write.replaceWhere) : undefined;
  if (overwrite && write.overwriteSchema && !replaceWhere) {
    transaction.define(
      withPartitions(withColumns(execution, metadata, data.fields.map(nullable)), partitionBy ?? []),
    );
  } else {
    if (
      partitionBy?.length &&
      partitionBy.join().toLowerCase() !== metadata.partitionColumns.join().toLowerCase()
    ) {
      fail(
        'DELTA_METADATA_MISMATCH',
        `Partition columns do not match the partition columns of the table. Given: [${partitionBy.join(', ')}]. Table: [${metadata.partitionColumns.join(', ')}].`,
      );
    }
    for (const { name: field, type } of data.fields) {
      const stored = transaction.columns[indexOfName(transaction.columns, field)]?.type ?? type;
      const fits =
        type === stored ||
        type === 'void' ||
        (isInteger(type) && isInteger(stored) && commonType(type, stored, true) === stored);
      if (!fits)
        fail(
          'DELTA_FAILED_TO_MERGE_FIELDS',
          `Failed to merge fields '${field}' and '${field}': ${stored.toUpperCase()} and ${type.toUpperCase()} are incompatible.`,
        );
    }
    const extra = data.fields.filter((field) => indexOfName(transaction.columns, field.name) < 0);
    if (extra.length && !(write.mergeSchema ?? session.settings.on('autoMerge')))
      schemaMismatch(extra.map((field) => field.name));
    evolve(transaction, extra);
  }
  const values = transaction.columns.map(({ name: wanted }) => {
    const index = indexOfName(data.fields, wanted);
    return index < 0 ? undefined : column(index, data.fields[index]!.type);
  });
  return writeRows(
    transaction,
    data.rows([]).map(rowMaker(transaction.columns, values, 'insert', execution.sql)),
    { overwrite, replaceWhere, tasks },
  );
}
