import type { Task } from '../core/task.ts';
import { KEPT, type History, type Machine, type Watermarks } from './history.ts';
import { NONE } from './state/collections.ts';
import { FixedWindows, gridOf, stepsFrom } from './state/fixed-windows.ts';
import { include, noTotals } from './state/ledger.ts';
import { Sessions, Store } from './state/store.ts';

/** KQL's datetimes count from 0001-01-01, a Monday, so `bin` does too. */
export const KQL_ZERO_MS = -62_135_596_800_000;

/** KQL's `bin_at`; with `at` left out, `bin` of a number or a timespan. */
export const binAt = (value: number | null, size: number | null, at = 0): number | null =>
  value === null || size === null || size <= 0 ? null : at + stepsFrom(at, size, value) * size;

/** KQL's `row_window_session`. Call the result with each row in turn, and it returns that row's session start. */
export function rowWindowSession(maxFromFirstMs: number, maxGapMs: number) {
  let startMs = -Infinity;
  let previousMs = -Infinity;
  return (timeMs: number, restart: boolean): number => {
    if (restart || timeMs >= startMs + maxFromFirstMs || timeMs >= previousMs + maxGapMs) startMs = timeMs;
    previousMs = timeMs;
    return startMs;
  };
}

/** A query over the rows stored so far. Nothing is late and nothing is final. */
export class Kql implements Machine {
  private readonly bins: FixedWindows | undefined;
  private readonly visitor = { eachStep: false, visit: () => this.history.countUpdates(1) };
  /** The stored rows by key, then time. */
  private readonly sorted: number[] = [];
  private answered: { step: number; store: Store } | undefined;

  constructor(private readonly history: History) {
    const { operation, window } = history.settings;
    const binned = operation === 'aggregate' && window?.type !== 'session';
    this.bins = binned ? new FixedWindows(gridOf(window, 'starts', KQL_ZERO_MS)) : undefined;
  }

  arrive(event: number): void {
    const { history, bins } = this;
    const timeMs = history.events.timeMs.at(event);
    history.fates.push(KEPT);
    bins?.add(
      timeMs,
      history.groupKey(event),
      history.events.value.at(event),
      history.step,
      bins.first(timeMs),
      this.visitor,
    );
    if (history.settings.operation === 'passThrough') history.write(event, history.step);
  }

  /** Sorts now, so that the first seek need not. */
  *end(): Task<void> {
    if (this.history.settings.window?.type !== 'session') return;
    yield this.history.progress;
    this.sortedRows();
  }

  watermarksAt(): Watermarks {
    return { watermarkMs: null, lateWatermarkMs: null };
  }

  storeAt(step: number): Store {
    const { window } = this.history.settings;
    if (window?.type !== 'session') return this.bins ?? new Store();
    if (this.answered?.step !== step)
      this.answered = { step, store: this.sessionsAt(step, window.gapMs, window.maxDurationMs) };
    return this.answered.store;
  }

  /** One new row can move every later cut, so the query is run again. A session is shown to last one gap past its last row. */
  private sessionsAt(step: number, gapMs: number, maxDurationMs: number): Sessions {
    const { history } = this;
    const { timeMs, value } = history.events;
    const stored = history.arrivedBy(step);
    const sessionStart = rowWindowSession(maxDurationMs, gapMs);
    const store = new Sessions();
    let [group, key, startMs, endMs, totals] = [NONE, NONE, NaN, NaN, noTotals()];
    const finish = () => group !== NONE && store.grow(group, step, totals, startMs, endMs);
    for (const event of this.sortedRows()) {
      if (event >= stored) continue;
      const restart = history.groupKey(event) !== key;
      const rowStartMs = sessionStart(timeMs.at(event), restart);
      if (restart || rowStartMs !== startMs) {
        finish();
        [key, startMs, totals] = [history.groupKey(event), rowStartMs, noTotals()];
        group = store.open(startMs, startMs, key, step);
      }
      endMs = timeMs.at(event) + gapMs;
      include(totals, 1, value.at(event), value.at(event), value.at(event));
      store.enrol(event, group, step);
    }
    finish();
    return store;
  }

  private sortedRows(): number[] {
    const { history, sorted } = this;
    if (sorted.length === history.arrived) return sorted;
    const { timeMs } = history.events;
    while (sorted.length < history.arrived) sorted.push(sorted.length);
    return sorted.sort((a, b) => history.groupKey(a) - history.groupKey(b) || timeMs.at(a) - timeMs.at(b));
  }
}
