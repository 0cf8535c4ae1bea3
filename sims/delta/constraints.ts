import { sum } from 'd3-array';
import type { Value } from '../core/dataset.ts';
import {
  cast,
  caster,
  fail,
  parseCondition,
  Scope,
  SqlError,
  typeSql,
  unchanged,
  type Bound,
  type Context,
  type Evaluate,
  type Row,
} from '../sql/index.ts';
import type { FactOf } from './facts.ts';
import type { Metadata } from './log/actions.ts';
import { columnsOf, type TableColumn } from './log/schema.ts';
import type { Execution } from './session.ts';
import { cellText } from './skipping.ts';

export const CONSTRAINT_PREFIX = 'delta.constraints.';

export const rowText = (row: Row, columns: readonly { type: TableColumn['type'] }[]) =>
  columns.map(({ type }, index) => cellText(row[index], type));

/** Runs work on text other than the statement's, whose positions would point at the wrong place. */
export function elsewhere<Result>(work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    if (error instanceof SqlError) error.position = undefined;
    throw error;
  }
}

/** Binds SQL that the table stores: a constraint or a generated column's expression. */
export const bindStored = (sql: string, columns: readonly TableColumn[], context: Context): Bound =>
  elsewhere(() => new Scope(columns, context).bind(parseCondition(sql).expression));

export const constraintsOf = ({ configuration }: Metadata) =>
  Object.entries(configuration)
    .filter(([key]) => key.startsWith(CONSTRAINT_PREFIX))
    .map(([key, sql]) => ({ name: key.slice(CONSTRAINT_PREFIX.length), sql }));

/** Refuses the whole write for one bad row. Unlike in standard SQL, a NULL result violates a CHECK. */
export function enforce(execution: Execution, table: string, metadata: Metadata, rows: readonly Row[]): void {
  const columns = columnsOf(metadata);
  function check(
    holds: (row: Row) => unknown,
    constraint: FactOf<'violation'>['constraint'],
    condition: string,
    errorClass: string,
    message: string,
  ) {
    const bad = elsewhere(() => rows.find((row) => holds(row) !== true));
    if (!bad) return;
    execution.note({ kind: 'violation', table, constraint, condition, row: rowText(bad, columns) });
    fail(errorClass, message);
  }
  columns.forEach(({ name, type, nullable, bounded, generated }, index) => {
    if (!nullable)
      check(
        (row) => row[index] !== null,
        'not-null',
        name,
        'DELTA_NOT_NULL_CONSTRAINT_VIOLATED',
        `NOT NULL constraint violated for column: ${name}.`,
      );
    if (bounded) {
      const length = Number(/\d+/.exec(bounded)![0]);
      const fits = (row: Row) => [...String(row[index] ?? '').trimEnd()].length <= length;
      check(
        fits,
        'check',
        `${name} ${bounded}`,
        'DELTA_EXCEED_CHAR_VARCHAR_LIMIT',
        `Exceeds char/varchar type length limitation of column ${name}.`,
      );
    }
    if (generated) {
      const { evaluate } = cast(bindStored(generated, columns, execution.sql), type, 'ansi');
      const condition = `${name} <=> ${generated}`;
      check(
        (row) => row[index] === evaluate(row),
        'check',
        condition,
        'DELTA_VIOLATE_CONSTRAINT_WITH_VALUES',
        `CHECK constraint Generated Column (${condition}) violated by row.`,
      );
    }
  });
  for (const { name, sql } of constraintsOf(metadata)) {
    const test = bindStored(sql, columns, execution.sql);
    execution.sql.meter.rows(rows.length, [test]);
    check(
      test.evaluate,
      'check',
      sql,
      'DELTA_VIOLATE_CONSTRAINT_WITH_VALUES',
      `CHECK constraint ${name} (${sql}) violated by row.`,
    );
  }
}

/** Storing a value casts it strictly, whatever the ANSI setting. */
function stored({ type, evaluate }: Bound, column: TableColumn, overflowClass: string): Evaluate {
  const convert = caster(type, column.type, 'ansi');
  if (convert === unchanged) return evaluate;
  return (row) => {
    const value = evaluate(row);
    try {
      return value === null ? null : convert(value);
    } catch (error) {
      if (!(error instanceof SqlError) || error.errorClass === 'CAST_INVALID_INPUT') throw error;
      return fail(
        overflowClass,
        `Fail to assign a value of ${typeSql(type)} type to the ${typeSql(column.type)} type column \`${column.name}\` due to an overflow.`,
      );
    }
  };
}

/**
 * Makes a table's row from some input row. A column with no value is generated if it can be; otherwise
 * it is NULL in a new row, and in an update it keeps its value, with which the input row starts.
 */
export function rowMaker(
  columns: readonly TableColumn[],
  values: readonly (Bound | undefined)[],
  purpose: 'insert' | 'merge-insert' | 'update',
  context: Context,
) {
  const overflowClass =
    purpose === 'insert' ? 'CAST_OVERFLOW_IN_TABLE_INSERT' : 'DELTA_CAST_OVERFLOW_IN_TABLE_WRITE';
  const makers = columns.map((column, index): Evaluate => {
    const value = values[index];
    return value
      ? stored(value, column, overflowClass)
      : purpose === 'update'
        ? (row) => row[index]!
        : () => null;
  });
  const generators = columns.flatMap((column, index) =>
    column.generated && !values[index]
      ? [{ index, evaluate: stored(bindStored(column.generated, columns, context), column, overflowClass) }]
      : [],
  );
  const cost = sum(values, (value) => 0.25 + (value?.key.length ?? 0) / 50);
  return (input: Row): Value[] => {
    context.meter.spend(cost);
    const row = makers.map((make) => make(input));
    for (const { index, evaluate } of generators) row[index] = elsewhere(() => evaluate(row));
    return row;
  };
}
