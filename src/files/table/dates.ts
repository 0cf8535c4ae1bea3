import { DAY_MS, DEFAULT_DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS } from '../../../sims/core/time.ts';
import type { Cell } from './sheet.ts';

export type DateOrder = 'day-first' | 'month-first';

const MONTHS = 'jan feb|fev mar apr|abr may|mai jun jul aug|ago sep|set oct|out nov dec|dez'
  .split(' ')
  .map((start) => new RegExp(`^(?:${start})`, 'i'));

const CLOCK =
  /^(\d\d?):([0-5]\d)(?::([0-5]\d)(?:[.,](\d+))?)?(?:\s?([ap])\.?m\.?)?\s?(?:Z|UTC|GMT)?(?:([-+])(\d\d):?(\d\d)?)?$/i;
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

function readClock(text: string): number {
  const parts = CLOCK.exec(text);
  if (!parts) return NaN;
  const [, hour, minute, second = 0, fraction = '', half, sign, zoneHours = 0, zoneMinutes = 0] = parts;
  if (Number(hour) > (half ? 12 : 23)) return NaN;
  const hours = half ? (Number(hour) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hour);
  const zoneMs = (sign === '-' ? -1 : 1) * (Number(zoneHours) * HOUR_MS + Number(zoneMinutes) * MINUTE_MS);
  const milliseconds = Number(fraction.slice(0, 3).padEnd(3, '0'));
  return hours * HOUR_MS + Number(minute) * MINUTE_MS + Number(second) * SECOND_MS + milliseconds - zoneMs;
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
  const days = new Map<string, number>();
  return (text) => {
    if (text.length > 60) return NaN;
    const split = clockIndex(text);
    const day = text.slice(0, split);
    let timeMs = days.get(day);
    if (timeMs === undefined) days.set(day, (timeMs = readDay(withoutJoint(day), order)));
    return split === text.length ? timeMs : timeMs + readClock(text.slice(split));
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
