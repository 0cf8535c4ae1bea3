import { DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS } from '../core/time.ts';
import { fail, Unsupported } from './errors.ts';

/** Unlike `Date.UTC`, this does not read the years 0 to 99 as 1900 to 1999. Months count from 1. */
export const dayMs = (year: number, month: number, day: number) =>
  new Date(0).setUTCFullYear(year, month - 1, day);

/** NaN for a day that the calendar does not have. */
export function validDayMs(year: number, month: number, day: number): number {
  const ms = dayMs(year, month, day);
  const date = new Date(ms);
  return date.getUTCMonth() + 1 === month && date.getUTCDate() === day ? ms : NaN;
}

const clockMs = (hour: number, minute: number, second: number, fraction = '') =>
  hour < 24 && minute < 60 && second < 60
    ? hour * HOUR_MS + minute * MINUTE_MS + second * SECOND_MS + Number(fraction.padEnd(3, '0').slice(0, 3))
    : NaN;

export function partsOf(ms: number) {
  const date = new Date(ms);
  return {
    year: date.getUTCFullYear(),
    month: date.getUTCMonth() + 1,
    day: date.getUTCDate(),
    hour: date.getUTCHours(),
    minute: date.getUTCMinutes(),
    second: date.getUTCSeconds(),
    millisecond: date.getUTCMilliseconds(),
    /** Monday is 0. */
    weekday: (date.getUTCDay() + 6) % 7,
  };
}

export const dayOfYear = (ms: number) => Math.floor((ms - dayMs(partsOf(ms).year, 1, 1)) / DAY_MS) + 1;

/** Keeps the day of the month, or takes the last one if the new month is shorter. */
export function addMonths(ms: number, months: number): number {
  const { year, month, day } = partsOf(ms);
  const sameDayMs = Math.min(dayMs(year, month + months, day), dayMs(year, month + months + 1, 0));
  return sameDayMs + ms - dayMs(year, month, day);
}

/** As CAST reads a date: a year, perhaps a month and day, and then anything. NaN if it is not one. */
export function readDate(text: string): number {
  const [, year, month = 1, day = 1] =
    /^(\d{4})(?:-(\d\d?)(?:-(\d\d?)(?:[ T].*)?)?)?$/.exec(text.trim()) ?? [];
  return validDayMs(Number(year), Number(month), Number(day));
}

const CLOCK = /^(?:(\d\d?)(?::(\d\d?)(?::(\d\d?)(?:\.(\d*))?)?)? ?(?:Z|UTC|([+-])(\d\d?):?(\d\d)?)?)?$/;

export function readTimestamp(text: string): number {
  const clock = CLOCK.exec(text.trim().replace(/^[^ T]*[ T]?/, ''));
  // A time of today, or in a named zone.
  if (/^\d\d?:\d\d(:[\d.]+)?$/.test(text) || (!clock && /:\d\d\S* ([A-Z]{3}|\w+\/\w+)/.test(text)))
    throw new Unsupported(`TIMESTAMP '${text}'`);
  if (!clock) return NaN;
  const [, hour = 0, minute = 0, second = 0, fraction, sign, zoneHours = 0, zoneMinutes = 0] = clock;
  const zoneMs = (sign === '-' ? -1 : 1) * clockMs(+zoneHours, +zoneMinutes, 0);
  return readDate(text) + clockMs(+hour, +minute, +second, fraction) - zoneMs;
}

const MONTHS = 'January February March April May June July August September October November December'.split(
  ' ',
);
const WEEKDAYS = 'Monday Tuesday Wednesday Thursday Friday Saturday Sunday'.split(' ');
const PATTERN_PIECE = /'((?:[^']|'')*)'|([a-zA-Z])\2*|[^]/g;

/** Two quotes stand for one, inside quotes or out. */
const literalText = (piece: string, quoted = piece) => quoted.replaceAll("''", "'") || "'";

const TOO_LONG = /^(aa|[dHhms]{3}|D{4}|[EMLQq]{5}|y{7}|S{10})/;

function refuseLetter(piece: string): never {
  if (/[YWwuec]/.test(piece) || TOO_LONG.test(piece)) {
    fail(
      'INCONSISTENT_BEHAVIOR_CROSS_VERSION',
      `Fail to recognize the pattern '${piece}' in the DateTimeFormatter.`,
    );
  }
  throw new Unsupported(`'${piece}'`);
}

/** Writes a time by a Java pattern such as "dd/MM/yyyy HH:mm". */
export function formatTime(ms: number, pattern: string): string {
  const { year, month, day, hour, minute, second, millisecond, weekday } = partsOf(ms);
  const quarter = Math.ceil(month / 3);
  const numbers: Record<string, number> = {
    y: year,
    M: month,
    d: day,
    H: hour,
    h: hour % 12 || 12,
    m: minute,
    s: second,
    Q: quarter,
  };
  return pattern.replace(PATTERN_PIECE, (piece, quoted?: string, letter?: string) => {
    // Brackets mark an optional part, which is always written.
    if (!letter) return /^[[\]]/.test(piece) ? '' : literalText(piece, quoted);
    if (TOO_LONG.test(piece)) refuseLetter(piece);
    if (piece === 'QQQ') return `Q${quarter}`;
    if (piece === 'QQQQ') return `${['1st', '2nd', '3rd', '4th'][quarter - 1]} quarter`;
    const named = (name = '') => (piece.length > 3 ? name : name.slice(0, 3));
    if (letter === 'E') return named(WEEKDAYS[weekday]);
    if (letter === 'M' && piece.length > 2) return named(MONTHS[month - 1]);
    if (letter === 'a') return hour < 12 ? 'AM' : 'PM';
    if (letter === 'S') return String(millisecond).padStart(3, '0').padEnd(9, '0').slice(0, piece.length);
    const number = piece === 'yy' ? year % 100 : letter === 'D' ? dayOfYear(ms) : numbers[letter];
    return String(number ?? refuseLetter(piece)).padStart(piece.length, '0');
  });
}

/** Reads a time by a Java pattern. NaN if the text does not fit it. */
export function parseTime(text: string, pattern: string): number {
  const found = { y: 1970, M: 1, d: 1, H: 0, h: NaN, m: 0, s: 0, a: 0 };
  let fraction = '';
  let rest = text.toLowerCase();
  for (const [piece, quoted, letter] of pattern.matchAll(PATTERN_PIECE)) {
    let taken: string | undefined;
    if (piece === '[' || TOO_LONG.test(piece)) refuseLetter(piece);
    if (!letter) taken = literalText(piece, quoted).toLowerCase();
    else if (letter === 'a' || (letter === 'M' && piece.length > 2)) {
      const names =
        letter === 'a' ? ['am', 'pm'] : MONTHS.map((name) => name.slice(0, piece.length > 3 ? 9 : 3));
      const index = names.findIndex((name) => rest.startsWith(name.toLowerCase()));
      found[letter] = letter === 'a' ? index : index + 1;
      taken = names[index]?.toLowerCase();
    } else if (letter === 'S') taken = fraction = /^\d*/.exec(rest.slice(0, piece.length))![0];
    else if (letter in found) {
      taken = new RegExp(`^\\d{${piece.length},${Math.max(piece === 'y' ? 4 : 2, piece.length)}}`).exec(
        rest,
      )?.[0];
      found[letter as keyof typeof found] = Number(taken) + (piece === 'yy' ? 2000 : 0);
    } else refuseLetter(piece);
    if (taken === undefined || !rest.startsWith(taken)) return NaN;
    rest = rest.slice(taken.length);
  }
  const hour = Number.isNaN(found.h) ? found.H : (found.h % 12) + 12 * found.a;
  return rest || found.h > 12 || found.h < 1
    ? NaN
    : validDayMs(found.y, found.M, found.d) + clockMs(hour, found.m, found.s, fraction);
}
