import type { Gauge } from './gauges.ts';
import type { JobSpec, Outcome } from './operation.ts';
import { commandIndex, type Command } from './stage-events.ts';
import { STAGE_TABLE } from './stage-table.ts';

/** From mildest to worst, under their names in Fabric's System events. */
export const STAGES = [
  'NotOverloaded',
  'InteractiveDelay',
  'InteractiveRejected',
  'AllRejected',
  'ManuallyPaused',
] as const;
export type Stage = (typeof STAGES)[number];

/** The gauge that causes each throttling stage. */
export const STAGE_GAUGES: Partial<Record<Stage, Gauge>> = {
  InteractiveDelay: 'pct10m',
  InteractiveRejected: 'pct60m',
  AllRejected: 'pct24h',
};

/** A state of the stage machine. */
export class State {
  static readonly #all = STAGE_TABLE.map(
    ({ stage, surgeActive, next }) => new State(stage, surgeActive, next),
  );
  static readonly initial = State.#all[0]!;

  /** As in Fabric's System events. */
  readonly reason: string;
  readonly #next: number[];

  private constructor(
    readonly stage: Stage,
    readonly surgeActive: boolean,
    next: number[],
  ) {
    this.#next = next;
    const combined = stage === 'NotOverloaded' ? '' : `${stage}And`;
    this.reason = surgeActive && stage !== 'AllRejected' ? `${combined}SurgeProtectionActive` : stage;
  }

  after(command: Command): State {
    return State.#all[this.#next[commandIndex(command)]!]!;
  }

  /** It takes a reading's flags one by one, as an object for each timepoint would cost more than the books. */
  afterReading(
    pct10m: boolean,
    pct60m: boolean,
    pct24h: boolean,
    overagePays: boolean,
    surgeReached: boolean,
    surgeRecovered: boolean,
  ): State {
    const bits =
      (pct10m ? 1 : 0) |
      (pct60m ? 2 : 0) |
      (pct24h ? 4 : 0) |
      (overagePays ? 8 : 0) |
      (surgeReached ? 16 : 0) |
      (surgeRecovered ? 32 : 0);
    return State.#all[this.#next[bits]!]!;
  }

  /** What happens to a new operation. Operations in flight are never throttled. */
  admit({ type, realTime }: JobSpec): Outcome {
    if (this.stage === 'ManuallyPaused') return 'rejectedPaused';
    if (this.stage === 'AllRejected') return 'rejected';
    if (type === 'background') return this.surgeActive ? 'rejectedSurge' : 'ran';
    if (this.stage === 'InteractiveRejected') return 'rejected';
    return this.stage === 'InteractiveDelay' && !realTime ? 'delayed' : 'ran';
  }
}
