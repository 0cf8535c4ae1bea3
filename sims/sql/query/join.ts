import type { Value } from '../../core/dataset.ts';
import { column, relocated, type Bound, type Evaluate, type Settings } from '../bound.ts';
import { checkLimit, fail } from '../errors.ts';
import { SCALARS } from '../functions/catalogue.ts';
import type { Source } from '../syntax/ast.ts';
import { indexOfName, type Row } from '../types.ts';
import { keyOf } from '../values.ts';
import { meeting, settled } from './demand.ts';
import {
  hintsFrom,
  hintsThrough,
  within,
  type Context,
  type Field,
  type Hint,
  type Relation,
} from './relation.ts';
import { Scope } from './scope.ts';

/** Gives the key of a row, or undefined if a NULL keeps it from matching. */
function keyReader(sides: { evaluate: Evaluate; nullMatches: boolean }[]): (row: Row) => Value | undefined {
  const [only] = sides;
  if (only && sides.length === 1)
    return only.nullMatches ? only.evaluate : (row) => only.evaluate(row) ?? undefined;
  return (row) => {
    const values = sides.map(({ evaluate }) => evaluate(row));
    return sides.some(({ nullMatches }, index) => values[index] === null && !nullMatches)
      ? undefined
      : keyOf(values);
  };
}

export interface JoinCondition {
  /** Bound to a left row followed by a right row. */
  on: Bound | undefined;
  leftWidth: number;
  /** Further conditions that every wanted pair meets. */
  hints?: Hint[];
}

/**
 * Indexes the right rows by the condition's equalities, and gives the function that visits the ones
 * that match a left row. `pair` is reused between visits; a visit that returns true is the last.
 */
export function matcher(
  right: readonly Row[],
  leftCount: number,
  { on, leftWidth, hints = [] }: JoinCondition,
  { meter }: Settings,
) {
  const ranges = [within(0, leftWidth), within(leftWidth, Infinity)];
  const equalities = [...hintsFrom(on), ...hints].flatMap(({ test, positions }) => {
    if (test.op !== '=' && test.op !== '<=>') return [];
    const operands = test.args.filter((arg) => arg.reads.length).map((arg) => ({ test: arg, positions }));
    const sides = ranges.map((range) => hintsThrough(operands, range)[0]);
    if (sides.includes(undefined)) return [];
    return [
      sides.map((side) => ({
        evaluate: relocated(side!.test, side!.positions),
        nullMatches: test.op === '<=>',
      })),
    ];
  });
  const [leftKey, rightKey] = [0, 1].map((side) => keyReader(equalities.map((sides) => sides[side]!))) as [
    Evaluate,
    Evaluate,
  ];
  const pairCost = 0.5 + (on?.key.length ?? 0) / 50;
  if (!equalities.length) checkLimit('work', leftCount * right.length * pairCost);
  meter.rows(right.length);

  // Rows with the same key form a chain through `next`, so that no key needs a list of its own.
  const first = new Map<Value, number>();
  const next = new Int32Array(right.length);
  for (let index = right.length - 1; index >= 0; index--) {
    const key = rightKey(right[index]!);
    if (key === undefined) continue;
    next[index] = first.get(key) ?? -1;
    first.set(key, index);
  }
  const pair: Value[] = [];
  return (left: Row, visit: (index: number, pair: Row) => boolean | void): void => {
    let index = first.get(leftKey(left)) ?? -1;
    if (index >= 0) for (let at = 0; at < leftWidth; at++) pair[at] = left[at]!;
    for (; index >= 0; index = next[index]!) {
      meter.spend(pairCost);
      const row = right[index]!;
      for (let at = 0; at < row.length; at++) pair[leftWidth + at] = row[at]!;
      if ((!on || on.evaluate(pair) === true) && visit(index, pair)) return;
    }
  };
}

const build = (name: string, args: Bound[], context: Context) => SCALARS.get(name)!(args, context, name);

export function planJoin(
  { type, on: written, using }: Extract<Source, { kind: 'join' }>,
  left: Relation,
  right: Relation,
  context: Context,
): Relation {
  const leftWidth = left.fields.length;
  const fields = [...left.fields, ...right.fields];
  checkLimit('columns', fields.length);
  const shown = (side: Relation) => side.fields.filter((field) => !field.hidden);
  const names =
    using === 'natural'
      ? shown(left)
          .map(({ name }) => name)
          .filter((name) => indexOfName(shown(right), name) >= 0)
      : (using ?? []);
  const keys = names.map((name) =>
    [left, right].map((side, isRight) => {
      const index = new Scope(side.fields, context).indexOf([name]);
      if (index === undefined)
        fail(
          'UNRESOLVED_USING_COLUMN_FOR_JOIN',
          `USING column \`${name}\` cannot be resolved on the ${isRight ? 'right' : 'left'} side of the join.`,
        );
      return column(index + isRight * leftWidth, side.fields[index]!.type);
    }),
  );
  const equal = keys.map((sides) => build('=', sides, context));
  const on = equal.length
    ? equal.reduce((a, b) => build('and', [a, b], context))
    : written && new Scope(fields, context).condition(written);
  const filters = type === 'semi' || type === 'anti';
  const [keepsLeft, keepsRight] = [
    type === 'left' || type === 'full' || type === 'anti',
    type === 'right' || type === 'full',
  ];

  function rows(hints: Hint[], lazily = false): readonly Row[] {
    // A side that may be filled with NULLs cannot take WHERE's hints, and a side that is kept whole cannot take ON's.
    const hintsFor = (kept: boolean, padded: boolean) => [
      ...(padded ? [] : hints),
      ...(kept ? [] : hintsFrom(on)),
    ];
    const read = (side: Relation, own: Hint[]) => meeting(side.rows(own, true), own, context);
    const lefts = read(left, hintsThrough(hintsFor(keepsLeft, keepsRight), within(0, leftWidth)));
    const rights = read(right, hintsThrough(hintsFor(keepsRight, keepsLeft), within(leftWidth, Infinity)));
    const eachMatch = matcher(
      rights,
      lefts.length,
      { on, leftWidth, hints: type === 'inner' ? hints : [] },
      context,
    );
    const matched = new Uint8Array(rights.length);
    const result: Row[] = [];
    for (const row of lefts) {
      let found = false;
      eachMatch(row, (index, pair) => {
        found = true;
        matched[index] = 1;
        if (filters) return true;
        context.meter.spend(fields.length / 4);
        checkLimit('rows', result.push(pair.slice()));
      });
      if (filters && found !== keepsLeft) result.push(row);
      if (!filters && !found && keepsLeft) result.push([...row, ...right.fields.map(() => null)]);
    }
    if (keepsRight)
      rights.forEach((row, index) => matched[index] || result.push([...left.fields.map(() => null), ...row]));
    return lazily ? result : settled(result, context);
  }

  if (filters || !keys.length) return { fields: filters ? left.fields : fields, rows };
  // USING shows each key once, in front.
  const merged = keys.map((sides) =>
    type === 'full' ? build('coalesce', sides, context) : sides[type === 'right' ? 1 : 0]!,
  );
  const isKey = (index: number) => keys.flat().some((key) => key.reads[0] === index);
  const front = merged.map(({ type: keyType }, index): Field => ({ name: names[index]!, type: keyType }));
  return {
    fields: [...front, ...fields.map((field, index) => (isKey(index) ? { ...field, hidden: true } : field))],
    rows(hints, lazily) {
      const source = (position: number) =>
        merged[position]?.op === 'column'
          ? merged[position].reads[0]
          : within(front.length, Infinity)(position);
      return rows(hintsThrough(hints, source), lazily).map((row) => [
        ...merged.map((key) => key.evaluate(row)),
        ...row,
      ]);
    },
  };
}
