import type { Value } from '../../core/dataset.ts';
import { firstWhere, groupBy } from '../../core/lists.ts';
import { DAY_MS } from '../../core/time.ts';
import { coerce, isConstant, mismatch, NO_ROW, type Bound, type Settings } from '../bound.ts';
import { fail, Unsupported } from '../errors.ts';
import type { Aggregate } from '../functions/aggregates.ts';
import { arity, byName } from '../functions/signature.ts';
import type { Window } from '../syntax/ast.ts';
import { isInteger, isNumeric, type Row, type SqlType } from '../types.ts';
import { keyOf, nullableComparator } from '../values.ts';
import { postponing } from './demand.ts';
import type { Context } from './relation.ts';

export interface SortKey {
  bound: Bound;
  descending: boolean;
  nullsFirst: boolean;
}

/** Sorts rows, keeping ties in their order, and says which neighbours tie. */
export function sorted<R extends Row>(rows: readonly R[], keys: SortKey[], { meter }: Settings) {
  meter.rows(
    rows.length,
    keys.map(({ bound }) => bound),
  );
  meter.spend(rows.length * Math.log2(rows.length + 1) * 0.1);
  const columns = keys.map(({ bound }) => rows.map(bound.evaluate));
  const comparators = keys.map(({ bound, descending, nullsFirst }) =>
    nullableComparator(bound.type, descending, nullsFirst),
  );
  const compare = (a: number, b: number) => {
    let order = 0;
    for (let key = 0; order === 0 && key < keys.length; key++)
      order = comparators[key]!(columns[key]![a]!, columns[key]![b]!);
    return order;
  };
  const order = rows.map((_, index) => index).sort(compare);
  return {
    rows: order.map((index) => rows[index]!),
    tiesWithPrevious: (at: number) => at > 0 && compare(order[at - 1]!, order[at]!) === 0,
  };
}

/** One partition in order. Rows that tie are peers. */
interface Partition {
  rows: readonly Row[];
  peers: { start: number; end: number; group: number }[];
  /** From the first row of a row's frame to just past its last. */
  frame(index: number): [start: number, end: number];
}

export interface WindowFunction {
  type: SqlType;
  over(partition: Partition): (index: number) => Value;
}

type RankingBuilder = (
  args: Bound[],
  settings: Settings,
  name: string,
  ignoreNulls: boolean,
) => WindowFunction;

const ranking =
  (
    type: SqlType,
    value: (peers: Partition['peers'][0], index: number, count: number) => number,
  ): RankingBuilder =>
  (args, _, name) => {
    arity(name, args, 0);
    return {
      type,
      over:
        ({ peers }) =>
        (index) =>
          value(peers[index]!, index, peers.length),
    };
  };

function fixedInteger(arg: Bound, name: string, least = -Infinity): number {
  const value = isConstant(arg) && isInteger(arg.type) ? Number(arg.evaluate(NO_ROW)) : NaN;
  return value >= least ? value : mismatch(name, [arg]);
}

export const RANKINGS = byName<RankingBuilder>({
  row_number: ranking('int', (_, index) => index + 1),
  rank: ranking('int', ({ start }) => start + 1),
  dense_rank: ranking('int', ({ group }) => group + 1),
  percent_rank: ranking('double', ({ start }, _, count) => start && start / (count - 1)),
  cume_dist: ranking('double', ({ end }, _, count) => end / count),
  ntile: (args, _, name) => {
    arity(name, args, 1);
    const buckets = fixedInteger(args[0]!, name, 1);
    return {
      type: 'int',
      over:
        ({ rows }) =>
        (index) => {
          const [size, larger] = [Math.floor(rows.length / buckets), rows.length % buckets];
          return 1 + Math.floor(index < larger * (size + 1) ? index / (size + 1) : (index - larger) / size);
        },
    };
  },
  'lag lead nth_value': (args, settings, name, ignoreNulls) => {
    const nth = name === 'nth_value';
    arity(name, args, nth ? 2 : 1, nth ? 2 : 3);
    if (ignoreNulls) throw new Unsupported(`${name}() IGNORE NULLS`);
    const { type, evaluate } = args[0]!;
    const offset = args[1] ? fixedInteger(args[1], name, nth ? 1 : -Infinity) : 1;
    const fallback = args[2] && coerce(args[2], type, settings);
    return {
      type,
      over: (partition) => (index) => {
        const { rows } = partition;
        const [start, end] = nth ? partition.frame(index) : [0, rows.length];
        const at = nth ? start + offset - 1 : name === 'lag' ? index - offset : index + offset;
        return at >= start && at < end ? evaluate(rows[at]!) : (fallback?.evaluate(rows[index]!) ?? null);
      },
    };
  },
});

/** While frames start at the same row, the aggregate only takes in the new rows. */
export const framed = (aggregate: Aggregate, { meter }: Settings): WindowFunction => ({
  type: aggregate.type,
  over(partition) {
    let accumulator = aggregate.start();
    let [first, next] = [0, 0];
    let known: Value | undefined;
    return (index) => {
      const [start, end] = partition.frame(index);
      if (start !== first) [accumulator, first, next, known] = [aggregate.start(), start, start, undefined];
      if (known !== undefined && next >= end) return known;
      meter.spend(Math.max(0, end - next) / 2);
      for (; next < end; next++) accumulator.add(partition.rows[next]!);
      return (known = accumulator.result());
    };
  },
});

export interface BoundWindow {
  compute: WindowFunction;
  partitionBy: Bound[];
  orderBy: SortKey[];
  frame: Window['frame'];
}

function frameOf(
  { orderBy, frame }: BoundWindow,
  rows: readonly Row[],
  peers: Partition['peers'],
): Partition['frame'] {
  const { unit, start, end } = frame ?? {
    unit: 'RANGE',
    start: -Infinity,
    end: orderBy.length ? 0 : Infinity,
  };
  function edge(index: number, offset: number, past: 0 | 1): number {
    if (unit === 'ROWS' || !Number.isFinite(offset))
      return Math.max(0, Math.min(rows.length, index + offset + past));
    const own = past ? peers[index]!.end : peers[index]!.start;
    if (offset === 0) return own;
    const [key, another] = orderBy;
    if (!key || another || !(isNumeric(key.bound.type) || key.bound.type === 'date')) {
      fail(
        'DATATYPE_MISMATCH',
        'A range window frame with value boundaries needs one numeric or date ordering.',
      );
    }
    const scale = (key.descending ? -1 : 1) / (key.bound.type === 'date' ? DAY_MS : 1);
    const place = (at: number) => {
      const value = key.bound.evaluate(rows[at]!);
      return value === null
        ? key.nullsFirst
          ? -Infinity
          : Infinity
        : Math.round(Number(value) * scale * 1e6);
    };
    const target = place(index) + offset * 1e6;
    return Number.isFinite(target)
      ? firstWhere(rows.length, (at) => (past ? place(at) > target : place(at) >= target))
      : own;
  }
  return (index) => [edge(index, start, 0), edge(index, end, 1)];
}

/** Writes the window function's value into position `slot` of each row. */
export function fillWindow(all: Value[][], window: BoundWindow, slot: number, settings: Context): void {
  settings.meter.rows(all.length, window.partitionBy);
  for (const members of groupBy(all, (row) =>
    keyOf(window.partitionBy.map((key) => key.evaluate(row))),
  ).values()) {
    const { rows, tiesWithPrevious } = sorted(members, window.orderBy, settings);
    const peers: Partition['peers'] = [];
    for (let index = 0; index < rows.length; index++) {
      const previous = peers[index - 1];
      peers.push(
        tiesWithPrevious(index) ? previous! : { start: index, end: 0, group: (previous?.group ?? -1) + 1 },
      );
      peers[index]!.end = index + 1;
    }
    const partition = { rows, peers, frame: frameOf(window, rows, peers) };
    let compute: ((index: number) => Value) | undefined;
    const valueAt = postponing(
      (index: number) => (compute ??= window.compute.over(partition))(index),
      settings,
    );
    rows.forEach((row, index) => (row[slot] = valueAt(index)));
  }
}
