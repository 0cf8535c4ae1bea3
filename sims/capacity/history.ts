import { grown } from '../core/lists.ts';
import type { CapacityFact } from './facts.ts';
import { GAUGES } from './gauges.ts';
import { BookingLog, OperationLog, type Booking } from './logs.ts';
import type { Operation } from './operation.ts';
import { TIMEPOINT_MS, TIMEPOINTS_A_DAY, type Sku } from './sku.ts';
import type { State } from './stages.ts';
import type { Period } from './workload.ts';

/** What the admin has set. One object serves every timepoint until something changes. */
export interface Settings {
  sku: Sku;
  budgetCuSeconds: number;
  surge?: { reject: number; recover: number };
  overageCuHours?: number;
  /** Overage is on, and was under its threshold at the last check. */
  overagePays: boolean;
  /** The timepoint of the last pause, which settled every earlier booking. */
  settledAtStep: number;
}

const NO_ENTRIES = new Float64Array(0);
const RARE_COLUMNS = ['nonBillable', 'carryforward', 'debtChange', 'overagePaid', 'pauseBilled'] as const;
const COLUMNS = ['background', 'interactive', ...GAUGES, ...RARE_COLUMNS] as const;

/** Fresh memory costs as much as the arithmetic, so columns that nothing was written to share these. */
let zeros = NO_ENTRIES;

/** The engine's append-only record: a column entry for each timepoint, and logs in order of time. */
export class History {
  // In CU-seconds, but for the gauges.
  background = NO_ENTRIES;
  interactive = NO_ENTRIES;
  nonBillable = NO_ENTRIES;
  /** Debt brought in: after any pause, before any overage payment. */
  carryforward = NO_ENTRIES;
  debtChange = NO_ENTRIES;
  overagePaid = NO_ENTRIES;
  pauseBilled = NO_ENTRIES;
  pct10m = NO_ENTRIES;
  pct60m = NO_ENTRIES;
  pct24h = NO_ENTRIES;
  readonly states: State[] = [];
  readonly settings: Settings[] = [];

  readonly operations: OperationLog;
  readonly bookings: BookingLog;
  /** The facts that the columns cannot tell: what the admin did, and what came of it. */
  readonly adminFacts = new Map<number, CapacityFact[]>();
  readonly systemEvents: { step: number; reason: string }[] = [];

  readonly startMs: number;
  #unwritten = NO_ENTRIES;

  constructor({ startMs, endMs }: Period, expectedOperations: number) {
    this.operations = new OperationLog(expectedOperations);
    this.bookings = new BookingLog(expectedOperations);
    this.startMs = startMs;
    this.reserve(this.stepAt(endMs));
  }

  reserve(timepoints: number): void {
    if (timepoints > this.background.length) this.#grow(Math.max(timepoints, 2 * this.background.length));
  }

  writable(name: (typeof RARE_COLUMNS)[number]): Float64Array {
    return this[name] === this.#unwritten
      ? (this[name] = new Float64Array(this.background.length))
      : this[name];
  }

  #grow(length: number): void {
    if (zeros.length < length) zeros = new Float64Array(length);
    const unwritten = zeros.subarray(0, length);
    for (const name of COLUMNS) {
      const shared = this[name] === this.#unwritten && RARE_COLUMNS.some((rare) => rare === name);
      this[name] = shared ? unwritten : grown(this[name], new Float64Array(length));
    }
    this.#unwritten = unwritten;
  }

  timeAt(step: number): number {
    return this.startMs + step * TIMEPOINT_MS;
  }

  stepAt(timeMs: number): number {
    return Math.floor((timeMs - this.startMs) / TIMEPOINT_MS);
  }

  /** Submitted in the timepoints from `fromStep` up to, but not including, `toStep`. */
  operationsIn(fromStep: number, toStep = fromStep + 1): Operation[] {
    return this.operations.between(this.timeAt(fromStep), this.timeAt(toStep));
  }

  eachOperationIn(fromStep: number, toStep: number, visit: (operation: Operation) => void): void {
    this.operations.each(this.timeAt(fromStep), this.timeAt(toStep), visit);
  }

  /** The bookings that have a slice in `sliceStep`, of those reported by `knownAtStep`. */
  bookingsCovering(sliceStep: number, knownAtStep = sliceStep): Booking[] {
    const fromStep = Math.max(sliceStep - TIMEPOINTS_A_DAY, this.settings[knownAtStep]!.settledAtStep);
    return this.bookings.between(fromStep, knownAtStep + 1, sliceStep);
  }
}
