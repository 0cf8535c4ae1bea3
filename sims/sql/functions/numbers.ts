import type { Value } from '../../core/dataset.ts';
import { seededRandom } from '../../core/random.ts';
import {
  cast,
  coerce,
  constant,
  derived,
  isConstant,
  mismatch,
  NO_ROW,
  unify,
  type Bound,
  type Settings,
} from '../bound.ts';
import { decimalOverflow } from '../cast.ts';
import { fail, Unsupported } from '../errors.ts';
import {
  decimal,
  digitsOf,
  INTEGER_BITS,
  isDecimal,
  isFloating,
  isInteger,
  isInterval,
  isNumeric,
  isTime,
  MAX_PRECISION,
  type IntegerType,
  type Row,
  type SqlType,
} from '../types.ts';
import { narrowed } from '../values.ts';
import { timeArithmetic } from './dates.ts';
import { arity, expecting, nullSafe, strict, unlessNull, type Builder, type Library } from './signature.ts';
import { aligned, exact, fitDecimal, quotient, unitsAt, type Exact, type Rounding } from '../decimal.ts';

export type Whole = number | bigint;

/** Checks a whole number against its type: an error in ANSI mode, and otherwise it wraps around. */
export function fitInteger(value: Whole, type: IntegerType, { ansi }: Settings): Whole {
  const bits = INTEGER_BITS[type];
  const bound = bits === 32 ? 0x80000000 : 2 ** (bits - 1);
  if (value >= -bound && value < bound) return typeof value === 'bigint' ? narrowed(value) : value + 0;
  if (ansi)
    fail(
      bits < 32 ? 'BINARY_ARITHMETIC_OVERFLOW' : 'ARITHMETIC_OVERFLOW',
      `${bits === 64 ? 'long' : 'integer'} overflow.`,
    );
  return narrowed(BigInt.asIntN(bits, BigInt(value)));
}

export function decimalResult(type: SqlType, { ansi }: Settings): (value: Exact) => Value {
  const [precision, scale] = digitsOf(type);
  return (value) => fitDecimal(value, precision, scale) ?? (ansi ? decimalOverflow(value, type) : null);
}

interface Operator {
  /** Also runs on two bigints. */
  plain: (a: number, b: number) => number;
  /** For decimals, where `plain` on their units at one scale will not do. */
  exactly?: (a: Exact, b: Exact) => Exact;
  /** The result's precision and scale, from those of the operands. */
  digits: (p1: number, s1: number, p2: number, s2: number) => [number, number];
  zeroError?: string;
}

const sumDigits: Operator['digits'] = (p1, s1, p2, s2) => [
  Math.max(p1 - s1, p2 - s2) + Math.max(s1, s2) + 1,
  Math.max(s1, s2),
];
const restDigits: Operator['digits'] = (p1, s1, p2, s2) => [
  Math.min(p1 - s1, p2 - s2) + Math.max(s1, s2),
  Math.max(s1, s2),
];

const OPERATORS = {
  '+': { plain: (a, b) => a + b, digits: sumDigits },
  '-': { plain: (a, b) => a - b, digits: sumDigits },
  '*': {
    plain: (a, b) => a * b,
    exactly: (a, b) => [a[0] * b[0], a[1] + b[1]],
    digits: (p1, s1, p2, s2) => [p1 + p2 + 1, s1 + s2],
  },
  '/': {
    plain: (a, b) => a / b,
    exactly: quotient,
    zeroError: 'DIVIDE_BY_ZERO',
    digits: (p1, s1, p2, s2) => [p1 - s1 + s2 + Math.max(6, s1 + p2 + 1), Math.max(6, s1 + p2 + 1)],
  },
  div: {
    plain: (a, b) => (a - (a % b)) / b,
    exactly: (a, b) => {
      const [left, right] = aligned(a, b);
      return [left / right, 0];
    },
    zeroError: 'DIVIDE_BY_ZERO',
    digits: () => [MAX_PRECISION, 0],
  },
  '%': {
    plain: (a, b) => a % b,

    digits: restDigits,
    zeroError: 'REMAINDER_BY_ZERO',
  },
  pmod: {
    plain: (a, b) => (a % b < 0 ? ((a % b) + b) % b : a % b),
    zeroError: 'REMAINDER_BY_ZERO',
    digits: restDigits,
  },
} satisfies Record<string, Operator>;

/** Beside a decimal, a whole literal counts only the digits that it has. */
const operandDigits = (arg: Bound): [number, number] =>
  arg.op === 'literal' && isInteger(arg.type)
    ? [String(arg.evaluate(NO_ROW)).replace('-', '').length, 0]
    : digitsOf(arg.type);

/** Past 38 digits, Spark gives up decimal places, but keeps at least 6. */
const adjusted = ([precision, scale]: [number, number]) =>
  decimal(
    precision,
    precision <= MAX_PRECISION ? scale : Math.max(MAX_PRECISION - precision + scale, Math.min(scale, 6)),
  );

function numericOperands(name: string, given: Bound[], settings: Settings): Bound[] {
  if (settings.ansi && given.every((arg) => arg.type === 'string')) mismatch(name, given);
  const args = given.map((arg) =>
    arg.type === 'string' && !settings.ansi ? coerce(arg, 'double', settings) : arg,
  );
  if (
    args.every((arg) => isDecimal(arg.type) || isInteger(arg.type)) &&
    args.some((arg) => isDecimal(arg.type))
  )
    return args;
  const unified = unify(name, args, settings);
  const { type } = unified[0]!;
  if (type !== 'void' && !isNumeric(type)) mismatch(name, given);
  if (name === 'div' && isFloating(type)) mismatch(name, given);
  const wanted = name === 'div' ? 'bigint' : name === '/' || type === 'void' ? 'double' : type;
  return isDecimal(type) ? unified : unified.map((arg) => coerce(arg, wanted, settings));
}

const arithmetic =
  (name: keyof typeof OPERATORS, orNull = false): Builder =>
  (given, settings, written) => {
    arity(written, given, 2);
    if (given.some(({ type }) => isTime(type) || isInterval(type)))
      return timeArithmetic(given, settings, name);
    const { plain, exactly, digits, zeroError }: Operator = OPERATORS[name];
    const args = numericOperands(name, given, settings);
    let { type } = args[0]!;
    let compute: (a: never, b: never) => Value =
      type === 'float' ? (a, b) => Math.fround(plain(a, b)) : plain;
    if (args.some((arg) => isDecimal(arg.type))) {
      type = adjusted(digits(...operandDigits(args[0]!), ...operandDigits(args[1]!)));
      const fit = decimalResult(type, settings);
      compute = (a: string | Whole, b: string | Whole) => {
        settings.meter.spend(zeroError ? 20 : 3);
        if (exactly) return fit(exactly(exact(a), exact(b)));
        const [left, right, scale] = aligned(exact(a), exact(b));
        return fit([plain(left as never, right as never) as never, scale]);
      };
    } else if (isInteger(type)) {
      const integer = type;
      compute = (a: Whole, b: Whole) => {
        const quick = typeof a === 'number' && typeof b === 'number' ? plain(a, b) : NaN;
        return fitInteger(
          Number.isSafeInteger(quick) ? quick : plain(BigInt(a) as never, BigInt(b) as never),
          integer,
          settings,
        );
      };
    }
    const [left, right] = args as [Bound, Bound];
    // Spark looks at the divisor first, and if that settles the answer, the dividend cannot fail.
    const divide = (row: Row) => {
      const b = right.evaluate(row);
      const isZero = Number(b) === 0;
      const a = b === null || (isZero && (orNull || !settings.ansi)) ? null : left.evaluate(row);
      if (a === null) return null;
      return isZero
        ? fail(zeroError!, `${/%|pmod/.test(name) ? 'Remainder' : 'Division'} by zero.`)
        : compute(a as never, b as never);
    };
    const result = derived(
      orNull ? written : name,
      args,
      type,
      zeroError ? divide : unlessNull(args, compute),
    );
    return name === 'div' ? coerce(result, 'bigint', settings) : result;
  };

export const numeric = (arg: Bound, settings: Settings, name: string) =>
  isNumeric(arg.type) ? arg : expecting('double', arg, settings, name);

/** Runs `change` exactly, whatever the kind of number. */
function changed(
  name: string,
  args: Bound[],
  type: SqlType,
  settings: Settings,
  change: (value: Exact) => Exact,
): Bound {
  const fit = isDecimal(type)
    ? decimalResult(type, settings)
    : isInteger(type)
      ? (value: Exact) => fitInteger(unitsAt(value, 0), type, settings)
      : ([units, scale]: Exact) => (type === 'float' ? Math.fround : Number)(Number(`${units}e${-scale}`));
  const compute = (value: string | Whole) =>
    typeof value !== 'number' || Number.isFinite(value) ? fit(change(exact(value))) : value;
  return derived(name, args, type, unlessNull([args[0]!], compute));
}

/** `change` also runs on a bigint. */
const signed =
  (change: (value: number) => number): Builder =>
  (args, settings, name) => {
    arity(name, args, 1);
    const arg = isInterval(args[0]!.type) ? args[0]! : numeric(args[0]!, settings, name);
    if (isFloating(arg.type)) return nullSafe(name, [arg], arg.type, change);
    return changed(name, [arg], arg.type, settings, ([units, scale]) => [
      change(units as never) as never,
      scale,
    ]);
  };

const rounding =
  (mode: Rounding): Builder =>
  (args, settings, name) => {
    arity(name, args, 1, 2);
    const arg = numeric(args[0]!, settings, name);
    if (args[1] && !isConstant(args[1])) mismatch(name, args);
    const wanted = args[1] ? expecting('int', args[1], settings, name).evaluate(NO_ROW) : 0;
    const places = Math.max(-400, Math.min(400, Number(wanted)));
    let { type } = arg;
    if (isDecimal(type)) {
      const [precision, scale] = digitsOf(type);
      const kept = Math.max(0, Math.min(scale, places));
      type = decimal(Math.max(precision - scale + 1 + kept, 1 - places), kept);
    }
    if (wanted === null) return constant(type, null);
    return changed(name, args.with(0, arg), type, settings, (value) => [
      unitsAt(value, places, mode),
      places,
    ]);
  };

const toWhole =
  (mode: 'floor' | 'ceiling'): Builder =>
  (args, settings, name) => {
    if (args.length === 2) throw new Unsupported(`${name}(value, scale)`);
    arity(name, args, 1);
    const arg = numeric(args[0]!, settings, name);
    if (isFloating(arg.type)) {
      // Java stops a double at the edge of BIGINT, even in ANSI mode.
      const whole = nullSafe(name, [arg], 'double', mode === 'floor' ? Math.floor : Math.ceil);
      return cast(whole, 'bigint', 'legacy');
    }
    const [precision, scale] = digitsOf(arg.type);
    const type = isInteger(arg.type) ? 'bigint' : scale ? decimal(precision - scale + 1, 0) : arg.type;
    return changed(name, [arg], type, settings, (value) => [unitsAt(value, 0, mode), 0]);
  };

const bitwise =
  (combine: (a: bigint, b: bigint) => bigint): Builder =>
  (given, settings, name) => {
    const args = unify(name, given, settings);
    if (!isInteger(args[0]!.type)) mismatch(name, given);
    return nullSafe(name, args, args[0]!.type, (a: Whole, b: Whole = 0) =>
      narrowed(combine(BigInt(a), BigInt(b))),
    );
  };

const logarithm = (log: (value: number) => number) =>
  strict('double', 'double', (value: number) => (value > 0 ? log(value) : null));

export const NUMBERS: Library = {
  '+': arithmetic('+'),
  '-': arithmetic('-'),
  '*': arithmetic('*'),
  '/': arithmetic('/'),
  div: arithmetic('div'),
  '% mod': arithmetic('%'),
  pmod: arithmetic('pmod'),
  try_divide: arithmetic('/', true),
  try_mod: arithmetic('%', true),
  '&': bitwise((a, b) => a & b),
  '|': bitwise((a, b) => a | b),
  '^': bitwise((a, b) => a ^ b),
  '~': bitwise((a) => ~a),
  negative: signed((value) => -value),
  positive: signed((value) => value),
  abs: signed((value) => (value < 0 ? -value : value)),
  round: rounding('half-up'),
  bround: rounding('half-even'),
  floor: toWhole('floor'),
  'ceil ceiling': toWhole('ceiling'),
  'pow power': strict('double double', 'double', Math.pow),
  sqrt: strict('double', 'double', Math.sqrt),
  exp: strict('double', 'double', Math.exp),
  'sign signum': strict('double', 'double', Math.sign),
  pi: strict('', 'double', () => Math.PI),
  ln: logarithm(Math.log),
  log10: logarithm(Math.log10),
  log2: logarithm(Math.log2),
  log: strict('double double?', 'double', (base: number, value?: number) => {
    if (base <= 0 || (value ?? 1) <= 0) return null;
    return value === undefined ? Math.log(base) : Math.log(value) / Math.log(base);
  }),
  'rand random': (args, settings, name) => {
    arity(name, args, 0, 1);
    if (args[0] && !(isConstant(args[0]) && isInteger(args[0].type))) mismatch(name, args);
    const random = args[0] ? seededRandom(Number(args[0].evaluate(NO_ROW))) : settings.random;
    return derived(name, args, 'double', random, true);
  },
};
