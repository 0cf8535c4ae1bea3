import type { Value } from '../core/dataset.ts';
import { DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS } from '../core/time.ts';
import { Unsupported } from './errors.ts';
import { isDecimal, isFloating, isInterval, isTime, type Row, type Column, type SqlType } from './types.ts';
import { exact } from './decimal.ts';

export type Present = NonNullable<Value>;
export type Comparator = (a: Present, b: Present) => number;

const natural: Comparator = (a, b) => (a < b ? -1 : a > b ? 1 : 0);

/** In Spark NaN equals itself and is greater than any other number. */
const floating: Comparator = (a, b) => natural(a, b) || Number(a !== a) - Number(b !== b);

/** Values of one type have one scale. */
const decimals: Comparator = (a, b) =>
  a === b ? 0 : Number(a) - Number(b) || Number(exact(a as string)[0] - exact(b as string)[0]);

/** By code point, as UTF-8 bytes sort. JavaScript's own order differs above U+FFFF. */
const strings = ((a: string, b: string) => {
  if (a === b) return 0;
  let index = 0;
  while (a.charCodeAt(index) === b.charCodeAt(index)) index++;
  return (a.codePointAt(index) ?? -1) - (b.codePointAt(index) ?? -1);
}) as Comparator;

export function comparator(type: SqlType): Comparator {
  if (type === 'string') return strings;
  return isDecimal(type) ? decimals : isFloating(type) ? floating : natural;
}

export function nullableComparator(type: SqlType, descending = false, nullsFirst = !descending) {
  const compare = comparator(type);
  return (a: Value, b: Value): number => {
    if (a === null || b === null) return a === b ? 0 : (a === null) === nullsFirst ? -1 : 1;
    return descending ? compare(b, a) : compare(a, b);
  };
}

/** One `Map` key for several values. Rows of the same types get the same key only if they are equal. */
export function keyOf(values: Row): Value {
  if (values.length === 1) return values[0]!;
  let key = '';
  for (const value of values) key += typeof value === 'string' ? `${value.length}:${value}` : `${value},`;
  return key;
}

/** A BIGINT in its one spelling: a number where that is exact. */
export const narrowed = (value: bigint) => (Number.isSafeInteger(Number(value)) ? Number(value) : value);

/** As Java prints it: "3.0", "1.0E7". */
function floatingText(value: number, type: SqlType): string {
  if (!Number.isFinite(value)) return String(value);
  if (Object.is(value, -0)) return '-0.0';
  let digits = 1;
  while (type === 'float' && digits < 9 && Math.fround(Number(value.toPrecision(digits))) !== value) digits++;
  const shortest = type === 'float' ? Number(value.toPrecision(digits)) : value;
  const size = Math.abs(shortest);
  const text = size === 0 || (size >= 1e-3 && size < 1e7) ? String(shortest) : shortest.toExponential();
  return text.replace(/^(-?\d+)(?=e|$)/, '$1.0').replace(/e\+?/, 'E');
}

/** Months for the first two, milliseconds for the others. */
export const INTERVAL_UNITS = {
  year: 12,
  month: 1,
  day: DAY_MS,
  hour: HOUR_MS,
  minute: MINUTE_MS,
  second: SECOND_MS,
};

function intervalText(amount: number, type: SqlType): string {
  const [, first, , last = first] = type.split(' ');
  const units = Object.entries(INTERVAL_UNITS);
  const at = (unit?: string) => units.findIndex(([name]) => name === unit);
  let rest = Math.abs(amount);
  const fields = units.slice(at(first), at(last) + 1).map(([name, size], index) => {
    const count = name === 'second' ? rest / size : Math.floor(rest / size);
    rest %= size;
    const separator = index === 0 ? '' : name === 'month' ? '-' : name === 'hour' ? ' ' : ':';
    return `${separator}${size > 12 && size < DAY_MS && count < 10 ? 0 : ''}${count}`;
  });
  return `INTERVAL '${amount < 0 ? '-' : ''}${fields.join('')}' ${type.slice(9).toUpperCase()}`;
}

export function isoText(ms: number): string {
  if (!(Math.abs(ms) <= 8.64e15)) throw new Unsupported('DATE > 275760-09-13');
  return new Date(ms).toISOString();
}

/** A value as `CAST(value AS STRING)` gives it. */
export function valueText(value: Present, type: SqlType): string {
  if (typeof value !== 'number') return String(value);
  if (isTime(type)) {
    const iso = isoText(value);
    return type === 'date' ? iso.slice(0, -14) : iso.replace('T', ' ').replace(/\.?0*Z$/, '');
  }
  if (isInterval(type)) return intervalText(value, type);
  return isFloating(type) ? floatingText(value, type) : String(value);
}

/** A value as a literal that reads back the same. */
export function valueSql(value: Value, type: SqlType): string {
  if (value === null) return 'NULL';
  const text = valueText(value, type);
  if (type === 'string') return `'${text.replace(/['\\]/g, '\\$&')}'`;
  if (isFloating(type) && !Number.isFinite(value)) return `CAST('${text}' AS ${type.toUpperCase()})`;
  return isTime(type) ? `${type.toUpperCase()}'${text}'` : text;
}

/** A dotted name in backticks, as Spark's messages give it. */
export const quoted = (parts: readonly string[]) =>
  parts.map((part) => `\`${part.replaceAll('`', '``')}\``).join('.');

export const nameSql = (name: string) => (/^[a-z_]\w*$/i.test(name) ? name : quoted([name]));

export const namesSql = (names: readonly string[]) => `(${names.map(nameSql).join(', ')})`;

/** "id INT, name STRING", which `parseColumns` reads back. */
export const columnsSql = (columns: readonly Column[]) =>
  columns.map(({ name, type }) => `${nameSql(name)} ${type.toUpperCase()}`).join(', ');
