import type { Gauge } from './gauges.ts';

/** Which thresholds a timepoint's gauges are past. */
export interface Reading extends Record<Gauge, boolean> {
  type: 'reading';
  overagePays: boolean;
  surgeReached: boolean;
  surgeRecovered: boolean;
}

export type StageEvent = Reading | { [Type in Command]: { type: Type } }[Command];
export type Command = (typeof COMMANDS)[number];

const FLAGS = ['pct10m', 'pct60m', 'pct24h', 'overagePays', 'surgeReached', 'surgeRecovered'] as const;
const COMMANDS = ['pause', 'resume', 'surge-off'] as const;

/** Every event that there can be, each reading at the index whose bits are its flags. */
export const allEvents = (): StageEvent[] => [
  ...Array.from({ length: 2 ** FLAGS.length }, (_, bits) => {
    const flags = Object.fromEntries(FLAGS.map((flag, bit) => [flag, Boolean((bits >> bit) & 1)]));
    return { type: 'reading', ...flags } as Reading;
  }),
  ...COMMANDS.map((type) => ({ type })),
];

export const commandIndex = (command: Command): number => 2 ** FLAGS.length + COMMANDS.indexOf(command);
