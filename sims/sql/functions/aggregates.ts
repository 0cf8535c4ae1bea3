import type { Value } from '../../core/dataset.ts';
import { coerce, isConstant, mismatch, NO_ROW, type Bound, type Settings } from '../bound.ts';
import { fail } from '../errors.ts';
import {
  decimal,
  digitsOf,
  isDecimal,
  isInteger,
  isInterval,
  widestInterval,
  type Row,
  type SqlType,
} from '../types.ts';
import { comparator, keyOf, type Present } from '../values.ts';
import { asBoolean } from './logic.ts';
import { fitInteger, type Whole } from './arithmetic.ts';
import { numeric } from './numbers.ts';
import { arity, byName, expecting } from './signature.ts';
import { exact, fitDecimal, plus, quotient, type Exact } from '../decimal.ts';

/** `result` may be asked again after more rows, as a running total does. */
export interface Accumulator {
  add(row: Row): void;
  result(): Value;
}

export interface Aggregate {
  type: SqlType;
  start(): Accumulator;
}

type AggregateBuilder = (args: Bound[], settings: Settings, name: string, ignoreNulls: boolean) => Aggregate;

/** Folds the non-null values of one argument. With none, the result is NULL. */
function fold<State>(
  { evaluate }: Bound,
  type: SqlType,
  step: (state: State | undefined, value: never) => State,
  finish: (state: State, count: number) => Value = (state) => state as Value,
): Aggregate {
  return {
    type,
    start() {
      let state: State | undefined;
      let count = 0;
      return {
        add(row) {
          const value = evaluate(row);
          if (value === null) return;
          state = step(state, value as never);
          count++;
        },
        result: () => (count ? finish(state!, count) : null),
      };
    },
  };
}

const counting = (counts: (row: Row) => boolean): Aggregate => ({
  type: 'bigint',
  start() {
    let count = 0;
    return { add: (row) => void (count += Number(counts(row))), result: () => count };
  },
});

const collecting = <Item extends Present>(
  arg: Bound,
  type: SqlType,
  { meter }: Settings,
  finish: (values: Item[]) => Value,
) =>
  fold<Item[]>(
    arg,
    type,
    (values = [], value) => (values.push(value), values),
    (values) => (meter.spend(values.length), finish(values)),
  );

const unary =
  (build: (arg: Bound, settings: Settings, name: string) => Aggregate): AggregateBuilder =>
  (args, settings, name) => {
    arity(name, args, 1);
    return build(args[0]!, settings, name);
  };

const total = unary((given, settings, name) => {
  const sums = name === 'sum';
  if (isInterval(given.type)) {
    const type = sums ? given.type : widestInterval(given.type);
    return fold<number>(
      given,
      type,
      (sum = 0, value: number) => sum + value,
      (sum, count) => (sums ? sum : Math.round(sum / count)),
    );
  }
  const arg = given.type === 'timestamp' ? coerce(given, 'double', settings) : numeric(given, settings, name);
  if (isDecimal(arg.type)) {
    const [precision, scale] = digitsOf(arg.type);
    const type = sums ? decimal(precision + 10, scale) : decimal(precision + 4, scale + 4);
    const fit = (value: Exact) =>
      fitDecimal(value, ...digitsOf(type)) ??
      (settings.ansi ? fail('ARITHMETIC_OVERFLOW', 'Overflow in sum of decimals.') : null);
    return fold<Exact>(
      arg,
      type,
      (sum = exact(0), value) => plus(sum, exact(value)),
      (sum, count) => fit(sums ? sum : quotient(sum, exact(count))),
    );
  }
  if (!sums || !isInteger(arg.type)) {
    return fold<number>(
      arg,
      'double',
      (sum = 0, value) => sum + Number(value),
      (sum, count) => (sums ? sum : sum / count),
    );
  }
  return fold<Whole>(arg, 'bigint', (sum = 0, value: Whole) => {
    const quick = typeof sum === 'number' && typeof value === 'number' ? sum + value : NaN;
    return Number.isSafeInteger(quick) ? quick : fitInteger(BigInt(sum) + BigInt(value), 'bigint', settings);
  });
});

/** Keeps the value of one row; `replaces` says whether a later row takes its place. */
const choosing = (arg: Bound, replaces: (row: Row, chosen: Row | undefined) => boolean): Aggregate => ({
  type: arg.type,
  start() {
    let chosen: Row | undefined;
    return {
      add(row) {
        if (replaces(row, chosen)) chosen = row;
      },
      result: () => (chosen ? arg.evaluate(chosen) : null),
    };
  },
});

const percentile = (arg: Bound, share: number, settings: Settings, name: string) =>
  collecting<number>(expecting('double', arg, settings, name), 'double', settings, (values) => {
    const at = (values.sort((a, b) => a - b).length - 1) * share;
    const [low, high] = [values[Math.floor(at)]!, values[Math.ceil(at)]!];
    return low === high ? low : (Math.ceil(at) - at) * low + (at % 1) * high;
  });

export const AGGREGATES = byName<AggregateBuilder>({
  count: (args, _, name) => {
    arity(name, args, 1, Infinity);
    return counting((row) => args.every((arg) => arg.evaluate(row) !== null));
  },
  count_if: unary((given, settings, name) => {
    const { evaluate } = asBoolean(given, settings, name);
    return counting((row) => evaluate(row) === true);
  }),
  'sum avg mean': total,
  'min max': unary((arg, _, name) => {
    const compare = comparator(arg.type);
    const sign = name === 'max' ? 1 : -1;
    return fold<Present>(arg, arg.type, (best, value) =>
      best === undefined || sign * compare(value, best) > 0 ? value : best,
    );
  }),
  'min_by max_by': (args, _, name) => {
    arity(name, args, 2);
    const { evaluate, type } = args[1]!;
    const compare = comparator(type);
    return choosing(args[0]!, (row, chosen) => {
      const value = evaluate(row);
      return (
        value !== null && (!chosen || (name === 'max_by' ? 1 : -1) * compare(value, evaluate(chosen)!) >= 0)
      );
    });
  },
  'first first_value any_value last last_value': (args, _, name, ignoreNulls) => {
    arity(name, args, 1, 2);
    const skips = ignoreNulls || args[1]?.evaluate(NO_ROW) === true;
    return choosing(
      args[0]!,
      (row, chosen) => (!chosen || name.startsWith('last')) && !(skips && args[0]!.evaluate(row) === null),
    );
  },
  'bool_and every': unary((arg, settings, name) =>
    fold<boolean>(asBoolean(arg, settings, name), 'boolean', (all = true, value) => all && value),
  ),
  'bool_or any some': unary((arg, settings, name) =>
    fold<boolean>(asBoolean(arg, settings, name), 'boolean', (any = false, value) => any || value),
  ),
  'stddev std stddev_samp stddev_pop variance var_samp var_pop': unary((arg, settings, name) =>
    fold<{ count: number; mean: number; squares: number }>(
      expecting('double', arg, settings, name),
      'double',
      // Welford's update, so that a running window need not go over its rows again.
      ({ count, mean, squares } = { count: 0, mean: 0, squares: 0 }, value: number) => {
        const [delta, share] = [value - mean, (value - mean) / (count + 1)];
        return { count: count + 1, mean: mean + share, squares: squares + delta * (delta - share) };
      },
      ({ count, squares }) => {
        const freedom = count - (name.endsWith('pop') ? 0 : 1);
        return freedom === 0
          ? null
          : name.startsWith('std')
            ? Math.sqrt(squares / freedom)
            : squares / freedom;
      },
    ),
  ),
  median: unary((arg, settings, name) => percentile(arg, 0.5, settings, name)),
  percentile: (args, settings, name) => {
    arity(name, args, 2);
    const share = isConstant(args[1]!) ? Number(args[1]!.evaluate(NO_ROW)) : NaN;
    return share >= 0 && share <= 1 ? percentile(args[0]!, share, settings, name) : mismatch(name, args);
  },
  'string_agg listagg': (args, settings, name) => {
    arity(name, args, 1, 2);
    const separator = String(args[1]?.evaluate(NO_ROW) ?? '');
    return collecting<string>(coerce(args[0]!, 'string', settings), 'string', settings, (values) => {
      settings.meter.text(values.reduce((length, value) => length + value.length + separator.length, 0));
      return values.join(separator);
    });
  },
});

/** Applies FILTER and DISTINCT. */
export function restricted(
  aggregate: Aggregate,
  filter: Bound | undefined,
  distinct: Bound[] | undefined,
): Aggregate {
  if (!filter && !distinct) return aggregate;
  return {
    type: aggregate.type,
    start() {
      const inner = aggregate.start();
      const seen = new Set<Value>();
      return {
        add(row) {
          if (filter && filter.evaluate(row) !== true) return;
          if (!distinct || seen.size < seen.add(keyOf(distinct.map((arg) => arg.evaluate(row)))).size)
            inner.add(row);
        },
        result: () => inner.result(),
      };
    },
  };
}
