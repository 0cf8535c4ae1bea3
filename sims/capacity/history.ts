import { firstWhere } from '../core/run.ts';
import type { CapacityFact } from './facts.ts';
import type { Operation } from './operation.ts';
import { TIMEPOINT_MS, TIMEPOINTS_A_DAY, type Sku } from './sku.ts';
import type { State } from './stages.ts';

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

/** One report of usage, cut into equal slices from `step` on. */
export interface Booking {
  step: number;
  timepoints: number;
  cuSeconds: number;
  operation: Operation;
}

/** The items of an ascending list whose key is in [from, to). */
export function between<T>(items: readonly T[], keyOf: (item: T) => number, from: number, to: number): T[] {
  const indexOf = (key: number) => firstWhere(items.length, (index) => keyOf(items[index]!) >= key);
  return items.slice(indexOf(from), indexOf(to));
}

/** The engine's append-only record: a column entry for each timepoint, and logs in order of time. */
export class History {
  // In CU-seconds, but for the gauges.
  readonly background: number[] = [];
  readonly interactive: number[] = [];
  readonly nonBillable: number[] = [];
  /** Debt brought in: after any pause, before any overage payment. */
  readonly carryforward: number[] = [];
  readonly debtChange: number[] = [];
  readonly overagePaid: number[] = [];
  readonly pauseBilled: number[] = [];
  readonly pct10m: number[] = [];
  readonly pct60m: number[] = [];
  readonly pct24h: number[] = [];
  readonly states: State[] = [];
  readonly settings: Settings[] = [];

  readonly operations: Operation[] = [];
  readonly bookings: Booking[] = [];
  /** The facts that the columns cannot tell: what the admin did, and what came of it. */
  readonly adminFacts: { step: number; fact: CapacityFact }[] = [];
  readonly systemEvents: { step: number; reason: string }[] = [];

  constructor(readonly startMs: number) {}

  timeAt(step: number): number {
    return this.startMs + step * TIMEPOINT_MS;
  }

  stepAt(timeMs: number): number {
    return Math.floor((timeMs - this.startMs) / TIMEPOINT_MS);
  }

  /** Submitted in the timepoints from `fromStep` up to, but not including, `toStep`. */
  operationsIn(fromStep: number, toStep = fromStep + 1): Operation[] {
    return between(this.operations, ({ atMs }) => atMs, this.timeAt(fromStep), this.timeAt(toStep));
  }

  bookingsIn(fromStep: number, toStep = fromStep + 1): Booking[] {
    return between(this.bookings, ({ step }) => step, fromStep, toStep);
  }

  /** The bookings that have a slice in `sliceStep`, of those reported by `knownAtStep`. */
  bookingsCovering(sliceStep: number, knownAtStep = sliceStep): Booking[] {
    const fromStep = Math.max(sliceStep - TIMEPOINTS_A_DAY, this.settings[knownAtStep]!.settledAtStep);
    return this.bookingsIn(fromStep, knownAtStep + 1).filter(
      ({ step, timepoints }) => step + timepoints > sliceStep,
    );
  }
}
