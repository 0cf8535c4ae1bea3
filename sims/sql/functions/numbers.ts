import Big from 'big.js';
import type { Value } from '../../core/dataset.ts';
import { seededRandom } from '../../core/random.ts';
import { coerce, derived, isConstant, mismatch, NO_ROW, unify, type Bound, type Settings } from '../bound.ts';
import { decimalOverflow, fitDecimal } from '../cast.ts';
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
import { arity, expecting, strict, unlessNull, type Builder, type Library } from './signature.ts';

export type Whole = number | bigint;

// Our own constructor, so that these settings reach nobody else. Cutting first keeps the later rounding exact.
export const Exact = Big();
Exact.DP = MAX_PRECISION + 2;
Exact.RM = Big.roundDown;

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

export function decimalResult(type: SqlType, { ansi }: Settings): (value: Big) => Value {
  const [precision, scale] = digitsOf(type);
  return (value) => fitDecimal(value, precision, scale) ?? (ansi ? decimalOverflow(value, type) : null);
}

interface Operator {
  /** Also runs on two bigints. */
  plain: (a: number, b: number) => number;
  exact: (a: Big, b: Big) => Big;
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
  '+': { plain: (a, b) => a + b, exact: (a, b) => a.plus(b), digits: sumDigits },
  '-': { plain: (a, b) => a - b, exact: (a, b) => a.minus(b), digits: sumDigits },
  '*': {
    plain: (a, b) => a * b,
    exact: (a, b) => a.times(b),
    digits: (p1, s1, p2, s2) => [p1 + p2 + 1, s1 + s2],
  },
  '/': {
    plain: (a, b) => a / b,
    exact: (a, b) => a.div(b),
    zeroError: 'DIVIDE_BY_ZERO',
    digits: (p1, s1, p2, s2) => [p1 - s1 + s2 + Math.max(6, s1 + p2 + 1), Math.max(6, s1 + p2 + 1)],
  },
  div: {
    plain: (a, b) => (a - (a % b)) / b,
    exact: (a, b) => a.div(b).round(0),
    zeroError: 'DIVIDE_BY_ZERO',
    digits: () => [MAX_PRECISION, 0],
  },
  '%': {
    plain: (a, b) => a % b,
    exact: (a, b) => a.mod(b),
    digits: restDigits,
    zeroError: 'REMAINDER_BY_ZERO',
  },
  pmod: {
    plain: (a, b) => (a % b < 0 ? ((a % b) + b) % b : a % b),
    zeroError: 'REMAINDER_BY_ZERO',
    digits: restDigits,
    exact: (a, b) => (a.mod(b).lt(0) ? a.mod(b).plus(b).mod(b) : a.mod(b)),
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
    const { plain, exact, digits, zeroError }: Operator = OPERATORS[name];
    const args = numericOperands(name, given, settings);
    let { type } = args[0]!;
    let compute: (a: never, b: never) => Value =
      type === 'float' ? (a, b) => Math.fround(plain(a, b)) : plain;
    if (args.some((arg) => isDecimal(arg.type))) {
      type = adjusted(digits(...operandDigits(args[0]!), ...operandDigits(args[1]!)));
      const fit = decimalResult(type, settings);
      compute = (a: string | Whole, b: string | Whole) => {
        settings.meter.spend(zeroError ? 20 : 3);
        return fit(exact(Exact(String(a)), Exact(String(b))));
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
function exactly(
  name: string,
  args: Bound[],
  type: SqlType,
  settings: Settings,
  change: (value: Big) => Big,
): Bound {
  const fit = isDecimal(type)
    ? decimalResult(type, settings)
    : (value: Big) =>
        isInteger(type) ? fitInteger(BigInt(value.toFixed(0)), type, settings) : value.toNumber();
  const compute = (value: string | Whole) => {
    if (typeof value !== 'number' || Number.isFinite(value)) return fit(change(Exact(String(value))));
    return isInteger(type) ? null : value;
  };
  return derived(name, args, type, unlessNull([args[0]!], compute));
}

const signed =
  (change: (value: Big) => Big): Builder =>
  (args, settings, name) => {
    arity(name, args, 1);
    const arg = isInterval(args[0]!.type) ? args[0]! : numeric(args[0]!, settings, name);
    return exactly(name, [arg], arg.type, settings, change);
  };

const rounding =
  (mode: Big.RoundingMode): Builder =>
  (args, settings, name) => {
    arity(name, args, 1, 2);
    const arg = numeric(args[0]!, settings, name);
    if (args[1] && !isConstant(args[1])) mismatch(name, args);
    const places = Math.max(
      -400,
      Math.min(400, Number(args[1] ? expecting('int', args[1], settings, name).evaluate(NO_ROW) : 0)),
    );
    let { type } = arg;
    if (isDecimal(type)) {
      const [precision, scale] = digitsOf(type);
      const kept = Math.max(0, Math.min(scale, places));
      type = decimal(Math.max(precision - scale + 1 + kept, 1 - places), kept);
    }
    return exactly(name, args.with(0, arg), type, settings, (value) => value.round(places, mode));
  };

const toWhole =
  (sign: number): Builder =>
  (args, settings, name) => {
    if (args.length === 2) throw new Unsupported(`${name}(value, scale)`);
    arity(name, args, 1);
    const arg = numeric(args[0]!, settings, name);
    const [precision, scale] = isDecimal(arg.type) ? digitsOf(arg.type) : [];
    const type = scale === undefined ? 'bigint' : scale ? decimal(precision! - scale + 1, 0) : arg.type;
    return exactly(name, [arg], type, settings, (value) =>
      value.round(0, value.s === sign ? Big.roundUp : Big.roundDown),
    );
  };

const bitwise =
  (combine: (a: bigint, b: bigint) => bigint): Builder =>
  (given, settings, name) => {
    const args = unify(name, given, settings);
    if (!isInteger(args[0]!.type)) mismatch(name, given);
    return derived(
      name,
      args,
      args[0]!.type,
      unlessNull(args, (a: Whole, b: Whole = 0) => narrowed(combine(BigInt(a), BigInt(b)))),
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
  negative: signed((value) => value.neg()),
  positive: signed((value) => value),
  abs: signed((value) => value.abs()),
  round: rounding(Big.roundHalfUp),
  bround: rounding(Big.roundHalfEven),
  floor: toWhole(-1),
  'ceil ceiling': toWhole(1),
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
