import type { CapacityRun, CapacityScenario, JobSpec, Stage } from '../../../sims/capacity/index.ts';
import type { Paint } from '../../figure/marks.ts';
import type { Panel, View } from '../../player/widget.ts';

export type CapacityView = View<CapacityScenario, CapacityRun>;
export type CapacityPanel = Panel<CapacityScenario, CapacityRun>;

export const TYPE_COLOURS = { background: 'water', interactive: 'reed' } as const;
export const TYPE_PAINTS = { background: 'water', interactive: 'reed-dots' } as const;

export const colourOf = ({ billable, type }: JobSpec) => (billable === false ? 'rule' : TYPE_COLOURS[type]);

export const STAGE_PAINTS: Record<Stage, Paint> = {
  NotOverloaded: 'paper',
  InteractiveDelay: 'amber',
  InteractiveRejected: 'brick-hatch',
  AllRejected: 'brick',
  ManuallyPaused: 'rule',
};
