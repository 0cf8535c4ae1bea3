// The arithmetic operators: the type of each result, and what happens on overflow.
import type { Value } from '../../core/dataset.ts';
import { cast, coerce, derived, mismatch, NO_ROW, unify, type Bound, type Settings } from '../bound.ts';
import { decimalOverflow } from '../cast.ts';
import { fail } from '../errors.ts';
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
import { arity, unlessNull, type Builder } from './signature.ts';
import { aligned, exact, fitDecimal, quotient, type Exact } from '../decimal.ts';

export type Whole = number | bigint;

/** Checks a whole number against its type: an error in ANSI mode, and otherwise it wraps around. */
export function fitInteger(value: Whole, type: IntegerType, { ansi }: Settings, operands = 1): Whole {
  const bits = INTEGER_BITS[type];
  const bound = bits === 32 ? 0x80000000 : 2 ** (bits - 1);
  if (value >= -bound && value < bound) return typeof value === 'bigint' ? narrowed(value) : value + 0;
  if (ansi)
    fail(
      bits < 32 && operands > 1 ? 'BINARY_ARITHMETIC_OVERFLOW' : 'ARITHMETIC_OVERFLOW',
      `${{ tinyint: 'byte', smallint: 'short', int: 'integer', bigint: 'long' }[type]} overflow.`,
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

export const arithmetic =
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
          2,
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
    return name === 'div' ? cast(result, 'bigint', 'legacy') : result;
  };
