import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  DAY_MS,
  DEFAULT_DAY_MS,
  instantMs,
  instantText,
  isInstant,
  spanMs,
  spanText,
} from '../../../sims/core/time.ts';

test.each([
  [90, 90_000],
  ['1h 30m', 5_400_000],
  ['8 days', 8 * DAY_MS],
  ['1.5 Horas', 5_400_000],
])('%s is a span', (span, ms) => expect(spanMs(span)).toBe(ms));

test.each(['', '90', '1,5h', '-5m', '3 weeks', '1h30', -1, Infinity])('%s is not a span', (span) =>
  expect(spanMs(span)).toBeNaN(),
);

test.each([
  '24:00',
  '9:5',
  'day 0 09:00',
  '2026-02-30',
  '2100-02-29',
  '2026-01-32',
  '2026-13-01',
  '2026-01-00',
  '01/03/2026',
  '2026-01-05 25:00',
])('%s is not an instant', (instant) => {
  expect(instantMs(instant)).toBeNaN();
  expect(isInstant(instant)).toBe(false);
});

test('a clock time is on the day of the start, and a span counts from the start', () => {
  const startMs = instantMs('2026-03-02 08:00');
  expect(instantMs('day 2 09:30', startMs)).toBe(Date.UTC(2026, 2, 3, 9, 30));
  expect(instantMs('90m', startMs)).toBe(Date.UTC(2026, 2, 2, 9, 30));
});

test('what is written reads back exactly', () => {
  fc.assert(
    fc.property(fc.integer({ min: -2 * DAY_MS, max: 400 * DAY_MS }), (ms) => {
      expect(spanMs(spanText(Math.abs(ms)))).toBe(Math.abs(ms));
      expect(instantMs(instantText(DEFAULT_DAY_MS + ms))).toBe(DEFAULT_DAY_MS + ms);
    }),
  );
});

test('a date reads as the platform reads it, in any year', () => {
  const date = fc.date({ min: new Date('0000-01-01'), max: new Date('9999-12-31'), noInvalidDate: true });
  fc.assert(fc.property(date, (date) => instantMs(date.toISOString()) === date.getTime()));
  expect(instantMs('2024-02-29T9:05:07.5')).toBe(Date.UTC(2024, 1, 29, 9, 5, 7, 500));
});
