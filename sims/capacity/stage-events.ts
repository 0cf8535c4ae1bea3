import type { Gauge } from './gauges.ts';

/** Which thresholds a timepoint's gauges are past. */
export interface Reading extends Record<Gauge, boolean> {
  type: 'reading';
  overagePays: boolean;
  surgeReached: boolean;
  surgeRecovered: boolean;
}

export type StageEvent = Reading | { type: 'pause' } | { type: 'resume' } | { type: 'surge-off' };

const FLAGS = ['pct10m', 'pct60m', 'pct24h', 'overagePays', 'surgeReached', 'surgeRecovered'] as const;
const COMMANDS = ['pause', 'resume', 'surge-off'] as const;

/** Every event that there can be, in the order of `eventIndex`. */
export const allEvents = (): StageEvent[] => [
  ...Array.from({ length: 2 ** FLAGS.length }, (_, bits) => {
    const flags = Object.fromEntries(FLAGS.map((flag, bit) => [flag, Boolean((bits >> bit) & 1)]));
    return { type: 'reading', ...flags } as Reading;
  }),
  ...COMMANDS.map((type) => ({ type })),
];

export const eventIndex = (event: StageEvent): number =>
  event.type === 'reading'
    ? +event.pct10m |
      (+event.pct60m << 1) |
      (+event.pct24h << 2) |
      (+event.overagePays << 3) |
      (+event.surgeReached << 4) |
      (+event.surgeRecovered << 5)
    : 2 ** FLAGS.length + COMMANDS.indexOf(event.type);
