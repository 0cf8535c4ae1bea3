import { initialTransition, setup, transition, type SnapshotFrom } from 'xstate';
import type { Gauge } from './gauges.ts';
import type { JobSpec, Outcome } from './operation.ts';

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

/** Which thresholds a timepoint's gauges are past. */
export interface Reading extends Record<Gauge, boolean> {
  type: 'reading';
  overagePays: boolean;
  surgeReached: boolean;
  surgeRecovered: boolean;
}

export type StageEvent = Reading | { type: 'pause' } | { type: 'resume' } | { type: 'surge-off' };

const when = (flag: Exclude<keyof Reading, 'type'>, target: string) => ({
  guard: ({ event }: { event: Reading }) => event[flag],
  target,
});

export const stageMachine = setup({ types: { events: {} as StageEvent } }).createMachine({
  id: 'capacity',
  initial: 'Active',
  states: {
    Active: {
      type: 'parallel',
      on: { pause: 'ManuallyPaused' },
      states: {
        throttling: {
          initial: 'NotOverloaded',
          // On the parent, so that any stage can follow any other. The first line that holds wins.
          on: {
            reading: [
              when('overagePays', '.NotOverloaded'),
              when('pct24h', '.AllRejected'),
              when('pct60m', '.InteractiveRejected'),
              when('pct10m', '.InteractiveDelay'),
              { target: '.NotOverloaded' },
            ],
          },
          states: { NotOverloaded: {}, InteractiveDelay: {}, InteractiveRejected: {}, AllRejected: {} },
        },
        surge: {
          initial: 'off',
          states: {
            off: { on: { reading: when('surgeReached', 'on') } },
            on: { on: { reading: when('surgeRecovered', 'off'), 'surge-off': 'off' } },
          },
        },
      },
    },
    ManuallyPaused: { on: { resume: 'Active' } },
  },
});

const readingKey = (reading: Reading): number =>
  +reading.pct10m |
  (+reading.pct60m << 1) |
  (+reading.pct24h << 2) |
  (+reading.overagePays << 3) |
  (+reading.surgeReached << 4) |
  (+reading.surgeRecovered << 5);

/** A state of the machine. It remembers where each event leads, as a transition costs 20 µs and a month has 86,400. */
export class State {
  private static readonly known = new Map<string, State>();
  static readonly initial = State.of(initialTransition(stageMachine)[0]);

  readonly stage: Stage;
  readonly surgeActive: boolean;
  /** As in Fabric's System events. */
  readonly reason: string;
  private readonly successors = new Map<number | string, State>();

  private constructor(private readonly snapshot: SnapshotFrom<typeof stageMachine>) {
    const { value } = snapshot;
    this.stage = value === 'ManuallyPaused' ? value : value.Active.throttling;
    this.surgeActive = snapshot.matches({ Active: { surge: 'on' } });
    const combined = this.stage === 'NotOverloaded' ? '' : `${this.stage}And`;
    this.reason =
      this.surgeActive && this.stage !== 'AllRejected' ? `${combined}SurgeProtectionActive` : this.stage;
  }

  private static of(snapshot: SnapshotFrom<typeof stageMachine>): State {
    const key = JSON.stringify(snapshot.value);
    const state = State.known.get(key) ?? new State(snapshot);
    State.known.set(key, state);
    return state;
  }

  after(event: StageEvent): State {
    const key = event.type === 'reading' ? readingKey(event) : event.type;
    let next = this.successors.get(key);
    if (!next) this.successors.set(key, (next = State.of(transition(stageMachine, this.snapshot, event)[0])));
    return next;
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
