import { firstWhere } from '../core/run.ts';
import type { Task } from '../core/task.ts';
import type { EventLog } from './events.ts';
import type { Refusal } from './refusals.ts';
import { LIMITS } from './scenario.ts';
import type { Action, Settings } from './settings.ts';
import { Column } from './state/collections.ts';
import { tooMuchWork, type Store } from './state/store.ts';

/** What became of an event. The history stores the position in this list. */
export const FATES = [
  'kept',
  'late-but-kept',
  'adjusted',
  'duplicate',
  'partly-dropped',
  'dropped',
  'waiting',
  'future',
] as const;
export type Fate = (typeof FATES)[number];
export const [KEPT, LATE_BUT_KEPT, ADJUSTED, DUPLICATE, PARTLY_DROPPED, DROPPED, WAITING, FUTURE] = [
  0, 1, 2, 3, 4, 5, 6, 7,
];

/** One of Spark's micro-batches. Watermarks are null if the query has none. */
export interface Batch {
  id: number;
  step: number;
  /** It read the events from row `firstEvent` on. A no-data batch has none. */
  firstEvent: number;
  inputRows: number;
  delayMs: number | null;
  newestEventMs: number | null;
  /** State is evicted by this one, and Spark's progress report shows it. */
  watermarkMs: number | null;
  /** Rows are dropped by this one: the watermark of the batch before. */
  lateWatermarkMs: number | null;
  nextWatermarkMs: number | null;
  outputRows: number;
  numRowsDroppedByWatermark: number;
  numRowsTotal: number;
}

export type Happening =
  | { kind: 'batch' | 'crash' | 'replay'; batch: Batch }
  | { kind: 'restart'; delayMs: number | null; forgetsNoDataBatch: boolean }
  | { kind: 'refused'; refusal: Refusal }
  | { kind: 'idle' };

/** A step that is not the arrival of an event. */
interface Mark {
  step: number;
  timeMs: number;
  happening: Happening;
}

export interface Watermarks {
  watermarkMs: number | null;
  lateWatermarkMs: number | null;
}

/** One engine's rules. The timeline calls it in time order, and it writes what it does in the history. */
export interface Machine {
  /** Only KQL's sessions differ by step: they are worked out afresh from the rows stored by then. */
  storeAt(step: number): Store;
  watermarksAt(step: number): Watermarks;
  arrive?(event: number): void;
  /** When it will next do something of its own accord, or Infinity. */
  dueMs?(): number;
  tick?(): Task<void> | void;
  act?(action: Action): Task<void>;
  /** No more events will come. */
  end?(): Task<void>;
}

const WORK_BETWEEN_PAUSES = 16_384;

/** All that has happened, append-only. Step 0 is the start; each later step is an arrival or a mark. */
export class History {
  nowMs = -Infinity;
  arrived = 0;
  readonly marks: Mark[] = [];
  readonly batches: Batch[] = [];
  /** By event, once the engine has looked at it. */
  readonly fates = new Column();
  /** By event, in Eventstream: its timestamp (NaN if dropped), the checks it failed, and its watermark before it came. */
  readonly stamps = { timestampMs: new Column(), checks: new Column(), watermarkMs: new Column() };
  /** What was written, in order: groups if the query aggregates, otherwise events. */
  readonly sink = { row: new Column(), step: new Column() };
  private updates = 0;
  private effort = 0;

  constructor(
    readonly settings: Settings,
    readonly events: EventLog,
  ) {
    this.fates.reserve(events.length);
  }

  /** The latest step. */
  get step(): number {
    return this.arrived + this.marks.length;
  }

  /** The sink is a table that each batch or query replaces, not a list that grows. */
  get replacesSink(): boolean {
    const { engine, spark, operation } = this.settings;
    return (
      operation === 'aggregate' && (engine === 'kql' || (engine === 'spark' && spark.mode === 'complete'))
    );
  }

  groupKey(event: number): number {
    return this.settings.byKey ? this.events.key.at(event) : 0;
  }

  mark(happening: Happening): void {
    this.marks.push({ step: this.step + 1, timeMs: this.nowMs, happening });
  }

  write(row: number, step: number): void {
    this.sink.row.push(row);
    this.sink.step.push(step);
  }

  countUpdates(count: number): void {
    this.effort += count;
    if ((this.updates += count) > LIMITS.updates) throw tooMuchWork(LIMITS.updates, 'window updates');
  }

  /** Call it for each piece of work; now and then it is true. */
  shouldPause(): boolean {
    if (++this.effort < WORK_BETWEEN_PAUSES) return false;
    this.effort = 0;
    return true;
  }

  get progress(): number {
    return (this.arrived + this.fates.length) / (2 * this.events.length || 1);
  }

  markAt(step: number): Mark | undefined {
    const mark = this.marks[this.marksBy(step) - 1];
    return mark?.step === step ? mark : undefined;
  }

  marksBy(step: number): number {
    return firstWhere(this.marks.length, (index) => this.marks[index]!.step > step);
  }

  arrivedBy(step: number): number {
    return step - this.marksBy(step);
  }

  arrivalStep(event: number): number {
    return event + 1 + firstWhere(this.marks.length, (index) => this.marks[index]!.step - index - 1 > event);
  }

  batchesBy(step: number): number {
    return firstWhere(this.batches.length, (index) => this.batches[index]!.step > step);
  }

  latestBatch(step: number): Batch | undefined {
    return this.batches[this.batchesBy(step) - 1];
  }

  batchOf(event: number): Batch | undefined {
    return this.batches[
      firstWhere(this.batches.length, (index) => this.batches[index]!.firstEvent > event) - 1
    ];
  }

  /** How many events the engine has looked at. */
  judgedBy(step: number): number {
    if (this.settings.engine !== 'spark') return Math.min(this.arrivedBy(step), this.fates.length);
    const batch = this.latestBatch(step);
    return batch ? batch.firstEvent + batch.inputRows : 0;
  }

  /** For any step after the start. */
  timeAt(step: number): number {
    return this.markAt(step)?.timeMs ?? this.events.arrivalMs.at(this.arrivedBy(step) - 1);
  }
}
