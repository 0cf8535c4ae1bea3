import type { Value } from '../core/dataset.ts';

/**
 * Spark's name for a type. Dates and timestamps are held as epoch milliseconds, decimals as text at their
 * scale ("10.50"), and a BIGINT as a number unless it needs a bigint to stay exact.
 */
export type SqlType =
  | 'void'
  | 'boolean'
  | IntegerType
  | 'float'
  | 'double'
  | `decimal(${number},${number})`
  | 'string'
  | 'date'
  | 'timestamp'
  | `interval ${string}`;

export type IntegerType = 'tinyint' | 'smallint' | 'int' | 'bigint';
export type Row = readonly Value[];

export interface Column {
  name: string;
  type: SqlType;
}

export const INTEGER_BITS = { tinyint: 8, smallint: 16, int: 32, bigint: 64 };
const INTEGER_DIGITS = { tinyint: 3, smallint: 5, int: 10, bigint: 20 };
export const MAX_PRECISION = 38;

export const isInteger = (type: SqlType): type is IntegerType => type in INTEGER_BITS;
export const isDecimal = (type: SqlType) => type.startsWith('decimal');
export const isFloating = (type: SqlType) => type === 'double' || type === 'float';
export const isNumeric = (type: SqlType) => isInteger(type) || isFloating(type) || isDecimal(type);
export const isTime = (type: SqlType) => type === 'date' || type === 'timestamp';
export const isInterval = (type: SqlType) => type.startsWith('interval');
/** These count months; the other intervals count milliseconds. */
export const isMonthInterval = (type: SqlType) => /^interval (year|month)/.test(type);

export const widestInterval = (type: SqlType): SqlType =>
  isMonthInterval(type) ? 'interval year to month' : 'interval day to second';

export const decimal = (precision: number, scale: number): SqlType =>
  `decimal(${Math.min(precision, MAX_PRECISION)},${Math.min(scale, MAX_PRECISION)})`;

/** Precision and scale of a decimal, or of the decimal that holds an integer type. */
export function digitsOf(type: SqlType): [precision: number, scale: number] {
  if (isInteger(type)) return [INTEGER_DIGITS[type], 0];
  return [parseInt(type.slice(8)), parseInt(type.slice(type.indexOf(',') + 1))];
}

function widerNumber(a: SqlType, b: SqlType, ansi: boolean): SqlType {
  if (isInteger(a) && isInteger(b)) return INTEGER_BITS[a] > INTEGER_BITS[b] ? a : b;
  if (isFloating(a) || isFloating(b)) {
    return !ansi && [a, b].every((type) => type === 'float' || isInteger(type)) ? 'float' : 'double';
  }
  const [[p1, s1], [p2, s2]] = [digitsOf(a), digitsOf(b)];
  const whole = Math.max(p1 - s1, p2 - s2);
  const scale = Math.min(Math.max(s1, s2), MAX_PRECISION - whole);
  return decimal(whole + scale, scale);
}

/** The type in which two values meet in CASE, COALESCE, IN or UNION, if there is one. */
export function commonType(a: SqlType, b: SqlType, ansi: boolean): SqlType | undefined {
  if (a === b || b === 'void') return a;
  if (a === 'void') return b;
  if (isNumeric(a) && isNumeric(b)) return widerNumber(a, b, ansi);
  if (isTime(a) && isTime(b)) return 'timestamp';
  if (isInterval(a) && isInterval(b) && isMonthInterval(a) === isMonthInterval(b)) {
    return widestInterval(a);
  }
  if (a !== 'string' && b !== 'string') return undefined;
  const other = a === 'string' ? b : a;
  if (!ansi) return other === 'boolean' ? undefined : 'string';
  return isInteger(other) ? 'bigint' : isNumeric(other) ? 'double' : other;
}

export const sameName = (a: string, b: string) => a === b || a.toLowerCase() === b.toLowerCase();

export const indexOfName = (columns: readonly { name: string }[], name: string) =>
  columns.findIndex((column) => sameName(column.name, name));

/** Only the names and types. */
export const plainColumns = (columns: readonly Column[]): Column[] =>
  columns.map(({ name, type }) => ({ name, type }));
