import { remembered } from '../../../sims/core/lists.ts';
import { DAY_MS, DEFAULT_DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS } from '../../../sims/core/time.ts';
import type { Cell } from './sheet.ts';

export type DateOrder = 'day-first' | 'month-first';

const MONTHS = 'jan feb|fev mar apr|abr may|mai jun jul aug|ago sep|set oct|out nov dec|dez'
  .split(' ')
  .map((start) => new RegExp(`^(?:${start})`, 'i'));

const CLOCK = /\d\d?:[0-5]\d(?::[0-5]\d(?:[.,]\d+)?)?/y;
const AFTER_CLOCK = /^(?:\s?([ap])\.?m\.?)?\s?(?:Z|UTC|GMT)?(?:([-+])(\d\d):?(\d\d)?)?$/i;
const [ZERO, COLON] = [48, 58];
const YEAR_FIRST = /^(\d{4})[-/.](\d\d?)[-/.](\d\d?)$/;
const YEAR_LAST = /^(\d\d?)[-/.](\d\d?)[-/.](\d{4}|\d\d)$/;
const DAY_THEN_NAME = /^(\d\d?)(?: de |[-/. ]+)(\p{L}{3,9})(?: de |[-/., ]+)(\d{4}|\d\d)$/u;
const NAME_THEN_DAY = /^(\p{L}{3,9})\.? (\d\d?),? (\d{4})$/u;

/** NaN for a day that does not exist. A two-digit year falls in 1930 to 2029, as in Excel. */
function dayMs(yearText: string, month: number, day: number): number {
  const short = Number(yearText);
  const date = new Date(0);
  date.setUTCFullYear(yearText.length > 2 ? short : short + (short < 30 ? 2000 : 1900), month - 1, day);
  return date.getUTCMonth() === month - 1 ? date.getTime() : NaN;
}

function readDay(text: string, order: DateOrder): number {
  const monthNamed = (name: string) => MONTHS.findIndex((month) => month.test(name)) + 1;
  let parts;
  if ((parts = YEAR_FIRST.exec(text))) return dayMs(parts[1]!, Number(parts[2]), Number(parts[3]));
  if ((parts = YEAR_LAST.exec(text))) {
    const [day, month] = order === 'day-first' ? [parts[1], parts[2]] : [parts[2], parts[1]];
    return dayMs(parts[3]!, Number(month), Number(day));
  }
  if ((parts = DAY_THEN_NAME.exec(text))) return dayMs(parts[3]!, monthNamed(parts[2]!), Number(parts[1]));
  if ((parts = NAME_THEN_DAY.exec(text))) return dayMs(parts[3]!, monthNamed(parts[1]!), Number(parts[2]));
  return text === '' ? DEFAULT_DAY_MS : NaN;
}

/** What follows a time of day: the half of the day, as the hours to add, and the zone, which is NaN if it is none. */
function readAfterClock(text: string): { halfHours?: number; zoneMs: number } {
  const parts = AFTER_CLOCK.exec(text);
  if (!parts) return { zoneMs: NaN };
  const [, half, sign, hours = 0, minutes = 0] = parts;
  const zoneMs = (sign === '-' ? -1 : 1) * (Number(hours) * HOUR_MS + Number(minutes) * MINUTE_MS);
  return { halfHours: half ? (/p/i.test(half) ? 12 : 0) : undefined, zoneMs };
}

/** The number that `count` digits spell, with zeros for any from `end` on. */
function digitsAt(text: string, start: number, count: number, end: number): number {
  let number = 0;
  for (let at = start; at < start + count; at++)
    number = 10 * number + (at < end ? text.charCodeAt(at) - ZERO : 0);
  return number;
}

/** Logs have a different time in every row, so the digits are read where they stand. */
function readClock(text: string, start: number, readAfter: typeof readAfterClock): number {
  CLOCK.lastIndex = start;
  if (!CLOCK.test(text)) return NaN;
  const end = CLOCK.lastIndex;
  const { halfHours, zoneMs } = readAfter(text.slice(end));
  const colon = start + (text.charCodeAt(start + 1) === COLON ? 1 : 2);
  const hour = digitsAt(text, start, colon - start, end);
  if (hour > (halfHours === undefined ? 23 : 12)) return NaN;
  return (
    (halfHours === undefined ? hour : (hour % 12) + halfHours) * HOUR_MS +
    digitsAt(text, colon + 1, 2, end) * MINUTE_MS +
    digitsAt(text, colon + 4, 2, end) * SECOND_MS +
    digitsAt(text, colon + 7, 3, end) -
    zoneMs
  );
}

/** Where the time of day begins. */
function clockIndex(text: string): number {
  const colon = text.indexOf(':');
  if (colon < 0) return text.length;
  const tens = text.charAt(colon - 2);
  return Math.max(0, colon - (tens >= '0' && tens <= '9' ? 2 : 1));
}

const withoutJoint = (day: string) => day.replace(/(?<=\d)(?:T|,?\s+)$/, '');

/** Reads dates as epoch milliseconds, or NaN. A time with no zone is taken as it stands, as if in UTC. */
export function dateReader(order: DateOrder): (text: string) => number {
  // A column repeats few days many times.
  const dayOf = remembered((day: string) => readDay(withoutJoint(day), order));
  const readAfter = remembered(readAfterClock);
  return (text) => {
    if (text.length > 60) return NaN;
    const split = clockIndex(text);
    const midnightMs = dayOf(text.slice(0, split));
    return split === text.length ? midnightMs : midnightMs + readClock(text, split, readAfter);
  };
}

/** The only order in which a cell can be read, or "either" if the two give different days. */
export function orderShownBy(cell: Cell): DateOrder | 'either' | undefined {
  if (typeof cell !== 'string') return undefined;
  const parts = /^(\d\d?)[-/.](\d\d?)[-/.](?:\d{4}|\d\d)(?:$|[T,\s])/.exec(cell);
  if (!parts) return undefined;
  const [first, second] = [Number(parts[1]), Number(parts[2])];
  if (first === second || (first > 12 && second > 12)) return undefined;
  return first > 12 ? 'day-first' : second > 12 ? 'month-first' : 'either';
}

export const looksLikeDate = (cell: Cell): boolean =>
  typeof cell === 'string' &&
  /\d/.test(cell) &&
  !(Number.isNaN(dateReader('day-first')(cell)) && Number.isNaN(dateReader('month-first')(cell)));

export const EXCEL_DAYS_TO_1970 = 25_569;

/** The ways of writing a time as one number. */
export const TIME_UNITS = {
  seconds: (count: number) => Math.round(count * SECOND_MS),
  milliseconds: Math.floor,
  microseconds: (count: number) => Math.floor(count / 1e3),
  nanoseconds: (count: number) => Math.floor(count / 1e6),
  'excel-days': (days: number) => Math.round(((days - EXCEL_DAYS_TO_1970) * DAY_MS) / SECOND_MS) * SECOND_MS,
  yyyymmdd: (digits: number) =>
    dayMs(String(Math.floor(digits / 1e4)), Math.floor(digits / 100) % 100, digits % 100),
};

export type TimeUnit = keyof typeof TIME_UNITS;

/** Each unit puts the years 2001 to 2286 at a different number of digits. A smaller number could be anything. */
export function unitShownBy(count: number): TimeUnit | undefined {
  if (count >= 19_000_101 && count <= 99_991_231 && TIME_UNITS.yyyymmdd(count)) return 'yyyymmdd';
  const digits = Math.floor(Math.log10(count)) + 1;
  return ({ 10: 'seconds', 13: 'milliseconds', 16: 'microseconds', 19: 'nanoseconds' } as const)[digits];
}
