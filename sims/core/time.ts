import { remembered } from './lists.ts';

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

function readSpan(span: string): number {
  let totalMs = 0;
  const rest = span
    .toLowerCase()
    .replace(/(\d{1,12}(?:\.\d{1,6})?) ?([a-z]+)/g, (_, amount: string, unit: string) => {
      totalMs += Number(amount) * (UNITS.find(([pattern]) => pattern.test(unit))?.[1] ?? NaN);
      return '';
    });
  return span.trim() && !rest.trim() ? Math.round(totalMs) : NaN;
}

// A long list of jobs spells the same few spans again and again.
const knownSpans = new Map<string, number>();
const knownSpanMs = remembered(readSpan, knownSpans);

/** Whole milliseconds, or NaN if `span` is not one. */
export function spanMs(span: Span): number {
  if (typeof span === 'number') return span >= 0 && span < Infinity ? Math.round(span * SECOND_MS) : NaN;
  if (knownSpans.size > 10_000) knownSpans.clear();
  return knownSpanMs(span);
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

const TIME_OF_DAY = /(?:[01]?\d|2[0-3]):[0-5]\d(?::[0-5]\d(?:\.\d{1,3})?)?/.source;
const CLOCK = new RegExp(`^(?:(?:day|dia) ?[1-9]\\d{0,4},? )?${TIME_OF_DAY}$`, 'i');
const DATE_TIME = new RegExp(`^\\d{4}-(?:0[1-9]|1[0-2])-(?!00)\\d\\d(?:[T ]${TIME_OF_DAY}Z?)?$`);

/** Anything but a digit counts as 0, as in the hours of "T9:30". */
function digit(text: string, at: number): number {
  const value = at >= 0 && at < text.length ? text.charCodeAt(at) - 48 : 0;
  return value > 0 && value <= 9 ? value : 0;
}

const twoDigits = (text: string, at: number) => 10 * digit(text, at) + digit(text, at + 1);

/** The time of day around its first colon. Read by position, as a scenario may hold a million. */
function clockAt(text: string, colon: number): number {
  const minutes = 60 * twoDigits(text, colon - 2) + twoDigits(text, colon + 1);
  const milliseconds = colon + 7 < text.length ? 10 * twoDigits(text, colon + 7) + digit(text, colon + 9) : 0;
  return minutes * MINUTE_MS + twoDigits(text, colon + 4) * SECOND_MS + milliseconds;
}

/** "09:30" or "day 2 09:30", counted from midnight on day 1. */
function clockMs(text: string, colon: number): number {
  if (!CLOCK.test(text)) return NaN;
  let day = 0;
  for (let at = 3; at < colon - 2; at++)
    if (text[at] !== ' ' && text[at] !== ',') day = 10 * day + digit(text, at);
  return Math.max(0, day - 1) * DAY_MS + clockAt(text, colon);
}

// `Date.UTC` would read the years 0 to 99 as 1900 to 1999, so the months are counted from one that it reads right.
const monthStartMs = remembered((months: number) => Date.UTC(100, months - 1200));

/** "2026-01-05" or "2026-01-05 09:30:00", read as UTC. NaN for anything else, 30 February included. */
export function dateTimeMs(text: string): number {
  if (!DATE_TIME.test(text)) return NaN;
  const months = 1200 * twoDigits(text, 0) + 12 * twoDigits(text, 2) + twoDigits(text, 5) - 1;
  const day = twoDigits(text, 8);
  const dayMs = monthStartMs(months) + (day - 1) * DAY_MS;
  if (day > 28 && dayMs >= monthStartMs(months + 1)) return NaN;
  return dayMs + clockAt(text, text[12] === ':' ? 12 : 13);
}

/** Epoch milliseconds, or NaN if `instant` is not one. Day 1 is the day of `startMs`. */
export function instantMs(instant: Instant, startMs = DEFAULT_DAY_MS): number {
  if (typeof instant === 'number') return startMs + spanMs(instant);
  const text = instant.trim();
  if (text[4] === '-') return dateTimeMs(text);
  const colon = text.indexOf(':');
  return colon < 0 ? startMs + spanMs(text) : midnightMs(startMs) + clockMs(text, colon);
}

/** Whether `instantMs` can read it. The usual spellings need no arithmetic: every month has 28 days. */
export const isInstant = (instant: Instant): boolean =>
  (typeof instant === 'string' &&
    (instant[4] === '-' ? DATE_TIME.test(instant) && twoDigits(instant, 8) <= 28 : CLOCK.test(instant))) ||
  !Number.isNaN(instantMs(instant));

/** The exact spelling that `instantMs` reads back: "09:30" or "day 2 09:30:15". */
export function instantText(timeMs: number, startMs = DEFAULT_DAY_MS): string {
  const day = (midnightMs(timeMs) - midnightMs(startMs)) / DAY_MS + 1;
  const iso = isoTime(timeMs);
  const clock = iso.slice(11, 23).replace(/(:00)?\.000$/, '');
  if (day < 1) return `${iso.slice(0, 10)} ${clock}`;
  return day === 1 ? clock : `day ${day} ${clock}`;
}
