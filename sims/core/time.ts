export const SECOND_MS = 1000;
export const MINUTE_MS = 60 * SECOND_MS;
export const HOUR_MS = 60 * MINUTE_MS;
export const DAY_MS = 24 * HOUR_MS;

/** Midnight UTC on Monday 5 January 2026: day 1 of a scenario that names no date. */
export const DEFAULT_DAY_MS = Date.UTC(2026, 0, 5);

/** A length of time as people write it: seconds as a number, or "90s", "15m", "1h 30m", "8 days". */
export type Span = number | string;

/** A moment as people write it: a span after the start, "09:30", "day 2 09:30" or "2026-01-05 09:30". */
export type Instant = number | string;

const UNITS: [pattern: RegExp, ms: number][] = [
  [/^(ms|milliseconds?)$/, 1],
  [/^(s|secs?|seconds?|segundos?)$/, SECOND_MS],
  [/^(m|mins?|minutes?|minutos?)$/, MINUTE_MS],
  [/^(h|hours?|horas?)$/, HOUR_MS],
  [/^(d|days?|dias?)$/, DAY_MS],
];

/** Whole milliseconds, or NaN if `span` is not one. */
export function spanMs(span: Span): number {
  if (typeof span === 'number') return span >= 0 && span < Infinity ? Math.round(span * SECOND_MS) : NaN;
  let totalMs = 0;
  const rest = span
    .toLowerCase()
    .replace(/(\d{1,12}(?:\.\d{1,6})?) ?([a-z]+)/g, (_, amount: string, unit: string) => {
      totalMs += Number(amount) * (UNITS.find(([pattern]) => pattern.test(unit))?.[1] ?? NaN);
      return '';
    });
  return span.trim() && !rest.trim() ? Math.round(totalMs) : NaN;
}

/** A span that may be negative: -5 or "-1ms". */
export function signedSpanMs(span: Span): number {
  if (typeof span === 'number') return span < 0 ? 0 - spanMs(-span) : spanMs(span);
  return span.startsWith('-') ? 0 - spanMs(span.slice(1)) : spanMs(span);
}

/** The exact spelling that `spanMs` reads back: 5,400,000 is "1h 30m". */
export function spanText(ms: number): string {
  if (ms < 0) return `-${spanText(-ms)}`;
  const parts = {
    d: Math.floor(ms / DAY_MS),
    h: Math.floor(ms / HOUR_MS) % 24,
    m: Math.floor(ms / MINUTE_MS) % 60,
    s: (ms % MINUTE_MS) / SECOND_MS,
  };
  const used = Object.entries(parts).filter(([, amount]) => amount > 0);
  return used.map(([unit, amount]) => `${amount}${unit}`).join(' ') || '0s';
}

/** "2026-01-05T09:30:00.000Z", which `instantMs` reads back. */
export const isoTime = (timeMs: number): string => new Date(timeMs).toISOString();

export const midnightMs = (timeMs: number): number => Math.floor(timeMs / DAY_MS) * DAY_MS;

const CLOCK = /^(?:(?:day|dia) ?[1-9]\d{0,4},? )?(?:[01]?\d|2[0-3]):[0-5]\d(?::[0-5]\d(?:\.\d{1,3})?)?$/i;

/** The number in two characters, of which the first may be a space or missing. */
const twoDigits = (text: string, at: number) =>
  10 * Math.max(0, text.charCodeAt(at) - 48 || 0) + text.charCodeAt(at + 1) - 48;

/** "09:30" or "day 2 09:30", counted from midnight on day 1. Read by position, as a scenario may hold a million. */
function clockMs(text: string): number {
  if (!CLOCK.test(text)) return NaN;
  const colon = text.indexOf(':');
  const day = colon > 2 ? parseInt(text.slice(3)) : 1;
  const minutes = ((day - 1) * 24 + twoDigits(text, colon - 2)) * 60 + twoDigits(text, colon + 1);
  const seconds = text.length === colon + 6 ? twoDigits(text, colon + 4) : Number(text.slice(colon + 4));
  return minutes * MINUTE_MS + Math.round(seconds * SECOND_MS);
}

/** "2026-01-05" or "2026-01-05 09:30:00", read as UTC. NaN for anything else, 30 February included. */
export function dateTimeMs(text: string): number {
  const [, date = '', clock = '00:00'] = /^(\d{4}-\d\d-\d\d)(?:[T ]([\d:.]+)Z?)?$/.exec(text) ?? [];
  const day = new Date(date);
  return day.getUTCDate() === twoDigits(date, 8) ? day.getTime() + clockMs(clock) : NaN;
}

/** Epoch milliseconds, or NaN if `instant` is not one. Day 1 is the day of `startMs`. */
export function instantMs(instant: Instant, startMs = DEFAULT_DAY_MS): number {
  if (typeof instant === 'number') return startMs + spanMs(instant);
  const text = instant.trim();
  if (text.includes('-')) return dateTimeMs(text);
  return text.includes(':') ? midnightMs(startMs) + clockMs(text) : startMs + spanMs(text);
}

/** The exact spelling that `instantMs` reads back: "09:30" or "day 2 09:30:15". */
export function instantText(timeMs: number, startMs = DEFAULT_DAY_MS): string {
  const day = (midnightMs(timeMs) - midnightMs(startMs)) / DAY_MS + 1;
  const iso = isoTime(timeMs);
  const clock = iso.slice(11, 23).replace(/(:00)?\.000$/, '');
  if (day < 1) return `${iso.slice(0, 10)} ${clock}`;
  return day === 1 ? clock : `day ${day} ${clock}`;
}
