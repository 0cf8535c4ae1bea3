import { firstWhere } from '../core/lists.ts';
import type { Task } from '../core/task.ts';
import { KEPT, NO_WATERMARKS, type History, type Machine, type Watermarks } from './history.ts';
import { Column, wholeNumbers } from './state/collections.ts';
import { FixedWindows, gridOf, stepsFrom } from './state/fixed-windows.ts';
import { include, noTotals } from './state/ledger.ts';
import { FinalRows, Store, type Share } from './state/store.ts';

/** KQL's datetimes count from 0001-01-01, a Monday, so `bin` does too. */
export const KQL_ZERO_MS = -62_135_596_800_000;

/** KQL's `bin_at`, by the arithmetic that places its windows; with `at` left out, `bin` of a number or a timespan. */
export const binAt = (value: number | null, size: number | null, at = 0): number | null =>
  value === null || size === null || size <= 0 ? null : at + stepsFrom(at, size, value) * size;

/** KQL's `row_window_session`. Call the result with each row in turn, and it returns that row's session start. */
export function rowWindowSession(maxFromFirstMs: number, maxGapMs: number) {
  const last = { startMs: -Infinity, timeMs: -Infinity };
  return (timeMs: number, restart: boolean): number => {
    if (restart || timeMs >= last.startMs + maxFromFirstMs || timeMs >= last.timeMs + maxGapMs)
      last.startMs = timeMs;
    last.timeMs = timeMs;
    return last.startMs;
  };
}

/** The answer to one query: sessions by key, then start. */
class SessionRows extends FinalRows {
  override shares(_event: number, _step: number, timeMs: number, key: number): Share[] {
    const isLater = (group: number) => (this.key.at(group) - key || this.startMs.at(group) - timeMs) > 0;
    const group = firstWhere(this.key.length, isLater) - 1;
    return [{ group, startMs: this.startMs.at(group), endMs: this.endMs.at(group) }];
  }
}

/** A query over the rows stored so far. Nothing is late and nothing is final. */
export class Kql implements Machine {
  readonly #bins: FixedWindows | undefined;
  readonly #visitor = { eachStep: false, visit: () => this.#history.countUpdates(1) };
  /** The stored rows by key, then time. Copies, as a query reads these far faster in their own order. */
  readonly #sorted = {
    event: wholeNumbers(),
    key: wholeNumbers(),
    timeMs: new Column(),
    value: new Column(),
  };
  /** The last answer over all the rows, and the last over only some: a drawing asks for both in turn. */
  readonly #answers = new Map<boolean, { step: number; store: Store }>();
  readonly #history: History;

  constructor(history: History) {
    this.#history = history;
    const { operation, window } = history.settings;
    const binned = operation === 'aggregate' && window?.type !== 'session';
    this.#bins = binned
      ? new FixedWindows(gridOf(window, 'starts', KQL_ZERO_MS), history.events.length)
      : undefined;
  }

  arrive(event: number): void {
    const history = this.#history;
    const bins = this.#bins;
    const timeMs = history.events.timeMs.at(event);
    history.fates.push(KEPT);
    bins?.add(
      timeMs,
      history.groupKey(event),
      history.events.value.at(event),
      history.step,
      bins.first(timeMs),
      this.#visitor,
    );
    if (history.settings.operation === 'passThrough') history.write(event, history.step);
  }

  /** Sorts now, so that the first seek need not. */
  *end(): Task<void> {
    if (this.#history.settings.window?.type !== 'session') return;
    yield this.#history.progress;
    this.#sortRows();
  }

  watermarksAt(): Watermarks {
    return NO_WATERMARKS;
  }

  storeAt(step: number): Store {
    const { window } = this.#history.settings;
    if (window?.type !== 'session') return this.#bins ?? new Store();
    const whole = step === this.#history.step;
    if (this.#answers.get(whole)?.step !== step)
      this.#answers.set(whole, { step, store: this.#sessionsAt(step, window.gapMs, window.maxDurationMs) });
    return this.#answers.get(whole)!.store;
  }

  /** One new row can move every later cut, so the query is run again. A session is shown to last one gap past its last row. */
  #sessionsAt(step: number, gapMs: number, maxDurationMs: number): Store {
    this.#sortRows();
    const { event, key, timeMs, value } = this.#sorted;
    const stored = this.#history.arrivedBy(step);
    const sessionStart = rowWindowSession(maxDurationMs, gapMs);
    const store = new SessionRows();
    const session = { key: -1, startMs: NaN, lastMs: NaN, totals: noTotals() };
    const finish = () =>
      session.totals.count > 0 &&
      store.record(session.startMs, session.lastMs + gapMs, session.key, step, session.totals);
    for (let row = 0; row < event.length; row++) {
      if (event.at(row) >= stored) continue;
      const restart = key.at(row) !== session.key;
      const startMs = sessionStart(timeMs.at(row), restart);
      if (restart || startMs !== session.startMs) {
        finish();
        session.key = key.at(row);
        session.startMs = startMs;
        session.totals = noTotals();
      }
      session.lastMs = timeMs.at(row);
      include(session.totals, 1, value.at(row), value.at(row), value.at(row));
    }
    finish();
    return store;
  }

  #sortRows(): void {
    const history = this.#history;
    const sorted = this.#sorted;
    if (sorted.event.length === history.arrived) return;
    const { timeMs, value } = history.events;
    const eventsOf: number[][] = [];
    for (let event = 0; event < history.arrived; event++)
      (eventsOf[history.groupKey(event)] ??= []).push(event);
    for (const column of Object.values(sorted)) column.reserve(history.arrived);
    let row = 0;
    eventsOf.forEach((events, key) => {
      for (const event of events.sort((a, b) => timeMs.at(a) - timeMs.at(b))) {
        sorted.event.put(row, event);
        sorted.key.put(row, key);
        sorted.timeMs.put(row, timeMs.at(event));
        sorted.value.put(row++, value.at(event));
      }
    });
  }
}
