import type { Value } from '../../core/dataset.ts';
import { castMode, coerce, column, NO_ROW, type Bound } from '../bound.ts';
import { caster } from '../cast.ts';
import { checkLimit, fail, located, SqlError, Unsupported } from '../errors.ts';
import { arity, expecting } from '../functions/signature.ts';
import type { Expression, Query, Source } from '../syntax/ast.ts';
import { commonType, type Row, type SqlType } from '../types.ts';
import { keyOf } from '../values.ts';
import { meeting, postponing, settled } from './demand.ts';
import { planJoin } from './join.ts';
import type { Context, Relation } from './relation.ts';
import { Scope } from './scope.ts';
import { distinctRows, planSelect } from './select.ts';

/** Works out an expression that names no column. */
export function evaluateAlone(expression: Expression, context: Context): { type: SqlType; value: Value } {
  if (expression.kind === 'literal') return expression;
  const { type, evaluate } = new Scope([], context).bind(expression);
  return { type, value: evaluate(NO_ROW) };
}

export function checkedWidth(rows: Expression[][]): number {
  const width = rows[0]!.length;
  checkLimit('columns', width);
  const odd = rows.find((row) => row.length !== width);
  if (odd)
    fail('INVALID_INLINE_TABLE', `Invalid inline table. Expected ${width} columns but found ${odd.length}.`, {
      from: odd[0]!.from,
      to: odd.at(-1)!.to,
    });
  return width;
}

function planValues(written: Expression[][], context: Context): Relation {
  checkedWidth(written);
  const cells = written.map((row) => row.map((cell) => evaluateAlone(cell, context)));
  const fields = cells[0]!.map((_, index) => {
    const name = `col${index + 1}`;
    const type = cells.reduce<SqlType>((soFar, row, rowIndex) => {
      const next = row[index]!.type;
      // Unlike UNION, VALUES does not mix strings with other types.
      const mixes = soFar !== 'void' && next !== 'void' && (soFar === 'string') !== (next === 'string');

      return (
        (!mixes && commonType(soFar, next, context.ansi)) ||
        fail(
          'INVALID_INLINE_TABLE',
          `Invalid inline table. Found incompatible types in the column \`${name}\`.`,
          written[rowIndex]![index],
        )
      );
    }, 'void');
    return { name, type };
  });
  const rows = cells.map((row) =>
    row.map(({ type, value }, index) =>
      value === null ? null : caster(type, fields[index]!.type, castMode(context))(value),
    ),
  );
  return { fields, local: true, rows: () => rows };
}

function planSet({ operator, all, ...query }: Extract<Query, { kind: 'set' }>, context: Context): Relation {
  const [left, right] = [planQuery(query.left, context, 0), planQuery(query.right, context, 0)];
  if (left.fields.length !== right.fields.length) {
    const counts = `the first input has ${left.fields.length} columns and the second input has ${right.fields.length} columns`;
    fail(
      'NUM_COLUMNS_MISMATCH',
      `${operator} can only be performed on inputs with the same number of columns, but ${counts}.`,
    );
  }
  const fields = left.fields.map(({ name, type }, index) => ({
    name,
    type:
      commonType(type, right.fields[index]!.type, context.ansi) ??
      fail(
        'INCOMPATIBLE_COLUMN_TYPE',
        `${operator} can only be performed on tables with compatible column types: \`${name}\` differs.`,
      ),
  }));
  return {
    fields,
    rows(hints, lazily) {
      const [first, second] = [left, right].map((side) => {
        const casts = side.fields.map(({ type }, index) =>
          coerce(column(index, type), fields[index]!.type, context),
        );
        const cells = casts.map(({ evaluate }) => postponing(evaluate, context));
        const rows = casts.every(({ op }) => op === 'column')
          ? side.rows(hints, true)
          : side.rows([], true).map((row) => cells.map((cell) => cell(row)));
        return lazily && all && operator === 'UNION' ? rows : settled(meeting(rows, hints, context), context);
      }) as [Row[], Row[]];
      context.meter.rows(first.length + second.length);
      if (operator === 'UNION') return all ? first.concat(second) : distinctRows(first.concat(second));
      const counts = new Map<Value, number>();
      for (const key of second.map(keyOf)) counts.set(key, (counts.get(key) ?? 0) + 1);
      return (all ? first : distinctRows(first)).filter((row) => {
        const count = counts.get(keyOf(row)) ?? 0;
        counts.set(keyOf(row), count - 1);
        return count > 0 === (operator === 'INTERSECT');
      });
    },
  };
}

/** Resolves and checks a query. Nothing is read until its `rows` is called. */
export function planQuery(query: Query, outside: Context, deeper = 1): Relation {
  const context = { ...outside, depth: (outside.depth ?? 0) + deeper };
  checkLimit('nesting', context.depth);
  context.meter.spend(100);
  switch (query.kind) {
    case 'select':
      return planSelect(query, context);
    case 'values':
      return planValues(query.rows, context);
    case 'set':
      return planSet(query, context);
    case 'with':
      checkLimit('chain', query.tables.length);
      return planQuery(
        query.body,
        query.tables.reduce<Context>(
          (before, { name, source }) => ({
            ...before,
            tables: new Map(before.tables).set(name, { source, context: before }),
          }),
          context,
        ),
        0,
      );
  }
}

function range(args: Bound[], context: Context): Relation {
  arity('range', args, 1, 4);
  const numbers = args.map((arg) => Number(expecting('bigint', arg, context, 'range').evaluate(NO_ROW)));
  const [start, end, step = 1] = (args.length === 1 ? [0, ...numbers] : numbers) as [number, number, number?];
  if (step === 0)
    fail('FAILED_FUNCTION_CALL', 'Failed preparing of the function `range` for call: step cannot be 0.');
  const length = Math.max(0, Math.ceil((end - start) / step));
  context.meter.rows(length);
  if (!Number.isSafeInteger(start) || !Number.isSafeInteger(end)) throw new Unsupported('range(> 2^53)');
  return {
    fields: [{ name: 'id', type: 'bigint' }],
    rows: () => Array.from({ length }, (_, index) => [start + index * step]),
  };
}

function planNamed(source: Extract<Source, { kind: 'table' | 'function' }>, context: Context): Relation {
  const name = source.name.parts.join('.').toLowerCase();
  if (source.kind === 'function') {
    if (/^((pos)?explode|inline|stack|json_tuple|read_files|cloud_files)/.test(name))
      throw new Unsupported(`${name}()`);
    const args = source.args.map((arg) => new Scope([], context).bind(arg));
    const relation =
      name === 'range' ? range(args, context) : context.catalog.tableFunction(source.name, args);
    return (
      relation ??
      fail('UNRESOLVABLE_TABLE_VALUED_FUNCTION', `Could not resolve \`${name}\` to a table-valued function.`)
    );
  }
  const common = source.asOf ? undefined : context.tables?.get(name);
  if (common) return planSource(common.source, { ...common.context, depth: context.depth });
  const opened = context.catalog.open(source.name, source.asOf);
  if ('fields' in opened) return opened;
  // Positions inside a view belong to another statement's text.
  const inView = <Result>(work: () => Result): Result => {
    try {
      return work();
    } catch (error) {
      if (error instanceof SqlError) error.position = source.name;
      throw error;
    }
  };
  const view = inView(() =>
    planSource(opened, {
      ...context,
      tables: undefined,
      outer: undefined,
      view: context.view ?? source.name,
    }),
  );
  return {
    fields: view.fields,
    local: view.local,
    rows: (hints, lazily) => inView(() => view.rows(hints, lazily)),
  };
}

export function planSource(source: Source, context: Context): Relation {
  switch (source.kind) {
    case 'query':
      return planQuery(source.query, context);
    case 'join':
      return planJoin(source, planSource(source.left, context), planSource(source.right, context), context);
    case 'alias': {
      const inner = planSource(source.source, context);
      const { columns } = source;
      if (columns && columns.length !== inner.fields.length) {
        const inline = source.source.kind === 'query' && source.source.query.kind === 'values';
        fail(
          inline ? 'INVALID_INLINE_TABLE' : 'ASSIGNMENT_ARITY_MISMATCH',
          `The number of column aliases (${columns.length}) does not match the number of columns (${inner.fields.length}).`,
        );
      }
      const qualifier = [source.alias.toLowerCase()];
      return {
        ...inner,
        fields: inner.fields.map((field, index) => ({
          ...field,
          name: columns?.[index] ?? field.name,
          qualifier,
        })),
      };
    }
    default:
      try {
        return planNamed(source, context);
      } catch (error) {
        throw located(error, source.name);
      }
  }
}
