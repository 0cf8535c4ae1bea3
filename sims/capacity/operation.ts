import { TIMEPOINTS_A_DAY } from './sku.ts';

export const JOB_TYPES = ['background', 'interactive'] as const;
export type JobType = (typeof JOB_TYPES)[number];

/** What every operation of one job has in common. */
export interface JobSpec {
  name?: string;
  type: JobType;
  /** How many timepoints its usage is spread over, where that is not the default of its type. */
  smoothing?: number;
  billable?: boolean;
  /** Real-Time Intelligence skips the delay stage. */
  realTime?: boolean;
}

/** One request to the capacity. */
export interface Request {
  spec: JobSpec;
  atMs: number;
  durationMs: number;
  /** "pending" admits it now and leaves its usage to a later `report` input. */
  cuSeconds: number | 'pending';
  reportEveryMs?: number;
  /** Its job's place in the scenario. */
  job?: number;
}

export const OUTCOMES = ['ran', 'delayed', 'rejected', 'rejectedSurge', 'rejectedPaused'] as const;
export type Outcome = (typeof OUTCOMES)[number];

export interface Operation extends Request {
  /** Its place among all operations, in order of submission. */
  index: number;
  job: number;
  outcome: Outcome;
  /** The time of the pause that cancelled it. */
  cancelledMs: number | undefined;
}

export const DELAY_MS = 20_000;
export const INTERACTIVE_TIMEPOINTS = { least: 10, most: 128 };

export const wasAdmitted = (outcome: Outcome): boolean => outcome === 'ran' || outcome === 'delayed';

export const knownCuSeconds = ({ cuSeconds }: Request): number => (cuSeconds === 'pending' ? 0 : cuSeconds);

/** Usage is taken to be even over the run time. */
export const cuSecondsBetween = (request: Request, fromMs: number, toMs: number): number =>
  knownCuSeconds(request) * (request.durationMs === 0 ? 1 : (toMs - fromMs) / request.durationMs);

export const startMs = ({ atMs, outcome }: Operation): number =>
  outcome === 'delayed' ? atMs + DELAY_MS : atMs;

/** When it stops using the capacity. */
export const endMs = (operation: Operation): number =>
  operation.cancelledMs ??
  (operation.cuSeconds === 'pending' ? Infinity : startMs(operation) + operation.durationMs);

/** How Fabric picks between 10 and 128 is not public: 10 is what users see, and `auto` is a guess. */
export function smoothingTimepoints(spec: JobSpec, budgetsUsed: number, auto: boolean): number {
  if (spec.smoothing !== undefined) return spec.smoothing;
  if (spec.type === 'background') return TIMEPOINTS_A_DAY;
  const { least, most } = INTERACTIVE_TIMEPOINTS;
  return auto ? Math.min(most, Math.max(least, Math.ceil(budgetsUsed))) : least;
}
