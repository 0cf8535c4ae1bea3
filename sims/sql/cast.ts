import type { Value } from '../core/dataset.ts';
import { midnightMs, SECOND_MS } from '../core/time.ts';
import { readDate, readTimestamp } from './calendar.ts';
import { fail, Unsupported } from './errors.ts';
import {
  digitsOf,
  INTEGER_BITS,
  isDecimal,
  isFloating,
  isInteger,
  isInterval,
  isMonthInterval,
  isNumeric,
  isTime,
  type IntegerType,
  type SqlType,
} from './types.ts';
import { INTERVAL_UNITS, narrowed, valueSql, valueText, type Present } from './values.ts';
import { exact, exactText, fitDecimal, MAX_DIGITS, type Exact } from './decimal.ts';

/** A bad value raises an error (`ansi`), gives NULL (`try`), or gives NULL or wraps around (`legacy`). */
export type CastMode = 'ansi' | 'try' | 'legacy';
type Convert = (value: Present) => Value;

export const typeSql = (type: SqlType) => `"${type.toUpperCase()}"`;
const NUMBER = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d{1,3})?$/i;

export const decimalOverflow = (value: Exact, type: SqlType) =>
  fail('NUMERIC_VALUE_OUT_OF_RANGE', `${exactText(value)} cannot be represented as ${type.toUpperCase()}.`);

function malformed(value: Present, from: SqlType, to: SqlType, mode: CastMode, overflow = false): null {
  if (mode !== 'ansi') return null;
  const start = `The value ${valueSql(value, from)} of the type ${typeSql(from)} cannot be cast to ${typeSql(to)}`;
  return overflow
    ? fail('CAST_OVERFLOW', `${start} due to an overflow.`)
    : fail('CAST_INVALID_INPUT', `${start} because it is malformed.`);
}

function toInteger(from: SqlType, to: IntegerType, mode: CastMode): Convert {
  const bits = INTEGER_BITS[to];
  const bound = 2 ** (bits - 1);
  const spelling = mode === 'legacy' ? /^[+-]?\d{1,40}(\.\d*)?$/ : /^[+-]?\d{1,40}$/;
  return (value) => {
    let whole: number | bigint;
    if (typeof value === 'string') {
      if (from === 'string' && !spelling.test(value.trim())) return malformed(value, from, to, mode);
      whole = narrowed(BigInt(value.split('.')[0]!));
    } else whole = typeof value === 'bigint' ? value : Math.trunc(Number(value)) + 0;
    if (whole >= -bound && whole < bound)
      return Number.isSafeInteger(whole) ? whole : narrowed(BigInt(whole));
    if (mode !== 'legacy' || from === 'string') return malformed(value, from, to, mode, from !== 'string');
    if (Number.isNaN(whole)) return 0;
    // Java stops a double at the edge of INT or BIGINT, but wraps any other number around.
    const edge = 2n ** (bits === 64 ? 63n : 31n);
    if (isFloating(from)) whole = whole >= edge ? edge - 1n : whole < -edge ? -edge : whole;
    return narrowed(BigInt.asIntN(bits, BigInt(whole)));
  };
}

function toDecimal(from: SqlType, to: SqlType, mode: CastMode): Convert {
  const [precision, scale] = digitsOf(to);
  return (value) => {
    const text = String(from === 'boolean' ? Number(value) : value).trim();
    // Most numbers only need zeros added.
    const [, whole, fraction = ''] = /^(0|[1-9]\d*)(?:\.(\d+))?$/.exec(text) ?? [];
    if (whole && whole.length <= precision - scale && fraction.length <= scale)
      return scale ? `${whole}.${fraction.padEnd(scale, '0')}` : whole;
    if (!NUMBER.test(text)) return from === 'string' ? malformed(value, from, to, mode) : null;
    if (text.length > MAX_DIGITS) throw new Unsupported(`DECIMAL(> ${MAX_DIGITS})`);
    const number = exact(text);
    return fitDecimal(number, precision, scale) ?? (mode === 'ansi' ? decimalOverflow(number, to) : null);
  };
}

function toFloating(from: SqlType, to: SqlType, mode: CastMode): Convert {
  const round = to === 'float' ? Math.fround : Number;
  if (from !== 'string') return (value) => round(Number(value));
  return (value) => {
    const text = (value as string).trim();
    if (/^nan$/i.test(text)) return NaN;
    if (/^[+-]?inf(inity)?$/i.test(text)) return text.startsWith('-') ? -Infinity : Infinity;
    const digits = text.replace(/[df]$/i, '');
    return NUMBER.test(digits) ? round(Number(digits)) : malformed(value, from, to, mode);
  };
}

function fromString(to: SqlType, mode: CastMode): Convert {
  if (isInterval(to)) throw new Unsupported('CAST(STRING AS INTERVAL)');
  return (value) => {
    const text = (value as string).trim();
    if (to === 'boolean') {
      if (/^(t|true|y|yes|1)$/i.test(text)) return true;
      return /^(f|false|n|no|0)$/i.test(text) ? false : malformed(value, 'string', to, mode);
    }
    const ms = to === 'date' ? readDate(text) : readTimestamp(text);
    return Number.isNaN(ms) ? malformed(value, 'string', to, mode) : ms;
  };
}

/** As Java's BigDecimal prints itself: with an exponent once the first digit is past the sixth place. */
const scientific = (text: string) =>
  text.replace(
    /^(-?)0\.(0{6,})(\d)(\d*)$/,
    (_, sign: string, zeros: string, first: string, rest: string) =>
      `${sign}${first}${rest && '.'}${rest}E-${zeros.length + 1}`,
  );

export const unchanged: Convert = (value) => value;

/** The conversion of non-null values between two types. Throws if Spark has no such cast. */
export function caster(from: SqlType, to: SqlType, mode: CastMode): Convert {
  if (from === to || from === 'void') return unchanged;
  if (to === 'string' && isDecimal(from) && mode === 'legacy') return (text) => scientific(text as string);
  if (to === 'string') return (value) => valueText(value, from);
  if (isTime(from) && isTime(to)) return to === 'date' ? (ms) => midnightMs(ms as number) : unchanged;
  if (isInteger(from) && isInteger(to) && INTEGER_BITS[from] < INTEGER_BITS[to]) return unchanged;
  if (isNumeric(to) && (from === 'timestamp' || isInterval(from))) {
    const unit = from === 'timestamp' ? SECOND_MS : INTERVAL_UNITS[from.split(' ').at(-1) as 'day'];
    const convert = caster('double', to, mode);
    const whole = from === 'timestamp' && isInteger(to) ? Math.floor : Number;
    return (amount) => convert(whole((amount as number) / unit));
  }
  if (isNumeric(to) && from !== 'date') {
    return isInteger(to)
      ? toInteger(from, to, mode)
      : (isDecimal(to) ? toDecimal : toFloating)(from, to, mode);
  }
  if (from === 'string') return fromString(to, mode);
  if (isNumeric(from) && to === 'boolean') return (value) => Number(value) !== 0;
  if (isNumeric(from) && to === 'timestamp') return (value) => Math.round(Number(value) * SECOND_MS);
  if (isInterval(from) && isInterval(to) && isMonthInterval(from) === isMonthInterval(to)) return unchanged;
  if (from === 'date' && mode === 'legacy') return () => null;
  return fail('DATATYPE_MISMATCH', `Cannot cast ${typeSql(from)} to ${typeSql(to)}.`);
}
