import { DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS } from '../../core/time.ts';

const UNITS = [
  { name: 'day', short: 'd', ms: DAY_MS },
  { name: 'hour', short: 'h', ms: HOUR_MS },
  { name: 'minute', short: 'm', ms: MINUTE_MS },
  { name: 'second', short: 's', ms: SECOND_MS },
  { name: 'millisecond', short: 'ms', ms: 1 },
] as const;

/** The largest unit in which all these spans are whole. */
export const unitOf = (...spansMs: number[]) =>
  UNITS.find(({ ms }) => spansMs.every((spanMs) => (spanMs || SECOND_MS) % ms === 0))!;

/** "90 seconds" or "1 minute". */
export function inWords(spanMs: number): string {
  const { name, ms } = unitOf(spanMs);
  return `${spanMs / ms} ${name}${spanMs === ms ? '' : 's'}`;
}

/** Joins lines, leaving out those that do not apply. */
export const lines = (...all: (string | false)[]): string => all.filter((line) => line !== false).join('\n');
