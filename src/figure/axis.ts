import { DAY_MS, HOUR_MS, midnightMs, MINUTE_MS, SECOND_MS } from '../../sims/core/time.ts';
import type { Formats } from './format.ts';
import { LabelSpace } from './labels.ts';
import { label, line, type Marks } from './marks.ts';

const times = (unitMs: number, ...counts: number[]) => counts.map((count) => count * unitMs);
const INTERVALS_MS = [
  ...times(SECOND_MS, 1, 2, 5, 10, 15, 30),
  ...times(MINUTE_MS, 1, 2, 5, 10, 15, 30),
  ...times(HOUR_MS, 1, 2, 3, 6, 12),
  ...times(DAY_MS, 1, 2, 7, 14, 28, 91, 364),
];

/** At most about `count` round times in the range. Days count from the day of `startMs`. */
export function timeTicks(fromMs: number, toMs: number, count: number, startMs = fromMs): number[] {
  const leastMs = (toMs - fromMs) / Math.max(1, count);
  const intervalMs = INTERVALS_MS.find((ms) => ms >= leastMs) ?? Math.ceil(leastMs / DAY_MS) * DAY_MS;
  const originMs = midnightMs(startMs);
  const ticks: number[] = [];
  for (
    let ms = originMs + Math.ceil((fromMs - originMs) / intervalMs) * intervalMs;
    ms <= toMs;
    ms += intervalMs
  )
    ticks.push(ms);
  return ticks;
}

/** A clock time, or the day's number at a midnight after the start. */
export function timeTickText(timeMs: number, startMs: number, formats: Formats): string {
  const day = (timeMs - midnightMs(startMs)) / DAY_MS + 1;
  return Number.isInteger(day) && day > 1 ? formats.day(day) : formats.clock(timeMs);
}

/** A rule with ticks below it. Labels that would collide, or leave `space`, are left out. */
export function bottomAxis(
  [left, right]: [number, number],
  y: number,
  ticks: { x: number; text: string }[],
  space = new LabelSpace({ left: left - 24, right: right + 24, top: y, bottom: y + 30 }),
): Marks {
  return [
    line(left, y, right, y, { stroke: 'rule' }),
    ticks.map(({ x, text }) => [
      line(x, y, x, y + 4, { stroke: 'rule' }),
      space.place(label(x, y + 17, text, { anchor: 'middle', colour: 'soft' })),
    ]),
  ];
}
