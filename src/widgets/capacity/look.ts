import type { CapacityRun, CapacityScenario, JobSpec, Stage } from '../../../sims/capacity/index.ts';
import { SECOND_MS } from '../../../sims/core/time.ts';
import type { Formats } from '../../figure/format.ts';
import type { Paint } from '../../figure/marks.ts';
import type { Panel, View } from '../../player/widget.ts';

export type CapacityView = View<CapacityScenario, CapacityRun>;
export type CapacityPanel = Panel<CapacityScenario, CapacityRun>;

const TYPE_COLOURS = { background: 'water', interactive: 'reed' } as const;
export const TYPE_PAINTS = { background: 'water', interactive: 'reed-dots' } as const;

export const colourOf = ({ billable, type }: JobSpec) => (billable === false ? 'rule' : TYPE_COLOURS[type]);

/** To the second, and never "0 s" for a wait that has not ended. */
export const minutesText = ({ duration }: Formats, minutes: number): string =>
  minutes ? duration(Math.max(1, Math.round(minutes * 60)) * SECOND_MS) : '0 min';

export const clockText = ({ run, formats }: CapacityView, timeMs: number): string =>
  formats.clock(timeMs, run.timeAt(0));

export const STAGE_PAINTS: Record<Stage, Paint> = {
  NotOverloaded: 'paper',
  InteractiveDelay: 'amber',
  InteractiveRejected: 'brick-hatch',
  AllRejected: 'brick',
  ManuallyPaused: 'rule',
};
