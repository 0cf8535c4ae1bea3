import type { History } from './history.ts';
import { cuSecondsBetween, type Operation } from './operation.ts';

const nextReportMs = ({
  startMs,
  durationMs,
  reportedUntilMs,
  reportEveryMs = Infinity,
}: Operation): number => Math.min(startMs + durationMs, reportedUntilMs + reportEveryMs);

/** The admitted operations that have usage left to report, filed under the timepoint of their next report. */
export class InFlight {
  private readonly due = new Map<number, Operation[]>();
  private readonly pending = new Set<Operation>();

  constructor(private readonly history: History) {}

  add(operation: Operation): void {
    if (operation.cuSeconds === 'pending') return void this.pending.add(operation);
    this.pending.delete(operation);
    const step = this.history.stepAt(nextReportMs(operation));
    const operations = this.due.get(step);
    if (operations) operations.push(operation);
    else this.due.set(step, [operation]);
  }

  awaitsUsage(operation: Operation): boolean {
    return this.pending.has(operation);
  }

  /** Hands over each report that falls in `step`. */
  report(step: number, book: (operation: Operation, cuSeconds: number) => void): void {
    const operations = this.due.get(step);
    if (!operations) return;
    // An operation that reports again within this timepoint joins the end of this same list.
    for (const operation of operations) {
      const untilMs = nextReportMs(operation);
      book(operation, cuSecondsBetween(operation, operation.reportedUntilMs, untilMs));
      operation.reportedUntilMs = untilMs;
      if (untilMs < operation.startMs + operation.durationMs) this.add(operation);
    }
    this.due.delete(step);
  }

  /** A pause cancels everything, and bills the share of each run time that has passed unreported. */
  cancelAll(nowMs: number): { cancelled: number; inFlightCuSeconds: number } {
    const operations = [...[...this.due.values()].flat(), ...this.pending];
    let inFlightCuSeconds = 0;
    for (const operation of operations) {
      operation.cancelledMs = nowMs;
      if (operation.spec.billable === false || operation.reportedUntilMs >= nowMs) continue;
      inFlightCuSeconds += cuSecondsBetween(operation, operation.reportedUntilMs, nowMs);
    }
    this.due.clear();
    this.pending.clear();
    return { cancelled: operations.length, inFlightCuSeconds };
  }
}
