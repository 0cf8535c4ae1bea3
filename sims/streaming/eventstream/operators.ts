import { NONE } from '../../core/lists.ts';
import type { History } from '../history.ts';
import { Column } from '../state/collections.ts';
import { FixedWindows, gridOf, roundUp } from '../state/fixed-windows.ts';
import { include, noTotals, type Totals } from '../state/ledger.ts';
import { Sessions } from '../state/sessions.ts';
import { FinalRows, Store, type Share } from '../state/store.ts';

/** Asks for `ring(id, timeMs, …)` once the watermark of `key` is past `timeMs`. It may ring twice. */
export type SetAlarm = (timeMs: number, id: number, key: number) => void;

export interface Operator {
  readonly store: Store;
  /** Events wait until the watermark passes them, and are then taken in timestamp order. */
  readonly inOrder: boolean;
  take(event: number, timestampMs: number, step: number): void;
  /** Returns whether anything happened. */
  ring(id: number, timeMs: number, step: number): boolean;
}

function emit(history: History, store: Store, group: number, step: number): true {
  store.close(group, step);
  history.write(group, step);
  return true;
}

function fixedWindows(history: History, setAlarm: SetAlarm): Operator {
  const store = new FixedWindows(gridOf(history.settings.window, 'ends'), history.events.length);
  const visitor = {
    eachStep: false,
    visit(group: number, opened: boolean) {
      history.countUpdates(1);
      if (opened) setAlarm(store.endMs.at(group), group, store.key.at(group));
    },
  };
  return {
    store,
    inOrder: false,
    take(event, timestampMs, step) {
      store.add(
        timestampMs,
        history.groupKey(event),
        history.events.value.at(event),
        step,
        store.first(timestampMs),
        visitor,
      );
    },
    ring: (group, _timeMs, step) => store.isOpen(group) && emit(history, store, group, step),
  };
}

function sessions(history: History, setAlarm: SetAlarm, gapMs: number, maxDurationMs: number): Operator {
  const store = new Sessions(history.events.length);
  const latest: { group: number; timeoutMs: number }[] = [];
  /** A session has one live alarm, which is set again if the session has grown by the time it rings. */
  const alarmMs = new Column();

  function arm(group: number): void {
    alarmMs.put(group, store.endMs.at(group));
    setAlarm(alarmMs.at(group), group, store.key.at(group));
  }

  return {
    store,
    inOrder: true,
    take(event, timestampMs, step) {
      const key = history.groupKey(event);
      const own = (latest[key] ??= { group: NONE, timeoutMs: -Infinity });
      const opens = own.group === NONE || !store.isOpen(own.group);
      if (opens) {
        // Within the timeout of a session that was cut, the next one starts at the cut.
        const startMs =
          timestampMs <= own.timeoutMs ? roundUp(timestampMs, maxDurationMs) - maxDurationMs : timestampMs;
        own.group = store.open(startMs, startMs, key, step);
      }
      own.timeoutMs = timestampMs + gapMs;
      const startMs = store.startMs.at(own.group);
      // The maximum is checked only at its own multiples.
      const endMs = Math.min(own.timeoutMs, roundUp(startMs + maxDurationMs, maxDurationMs));
      store.join(event, own.group, step, history.events.value.at(event), startMs, endMs);
      if (opens) arm(own.group);
    },
    ring(group, timeMs, step) {
      if (!store.isOpen(group) || alarmMs.at(group) !== timeMs) return false;
      if (store.endMs.at(group) === timeMs) return emit(history, store, group, step);
      arm(group);
      return false;
    },
  };
}

/** A sliding window's row is final as soon as it exists. */
class SlidingRows extends FinalRows {
  readonly #history: History;

  constructor(history: History) {
    super();
    this.#history = history;
  }

  /** An event's rows come after its arrival, and those of one key come in time order. */
  override shares(event: number, step: number, timestampMs: number, key: number): Share[] {
    const shares = [];
    const first = this.openedStep.countUpTo(this.#history.arrivalStep(event) - 1);
    for (let group = first, end = this.openedStep.countUpTo(step); group < end; group++) {
      if (this.key.at(group) !== key) continue;
      const [startMs, endMs] = [this.startMs.at(group), this.endMs.at(group)];
      if (startMs >= timestampMs) break;
      if (timestampMs <= endMs) shares.push({ group, startMs, endMs });
    }
    return shares;
  }
}

/** The events inside one key's sliding window, as two stacks, so that one can leave without a recount. */
class Slide {
  lastRowMs = -Infinity;
  /** When the alarm for the next event to leave will ring. */
  leavesMs = -Infinity;
  /** A timestamp and a value for each event, newest last. */
  readonly #entering: number[] = [];
  readonly #entered = noTotals();
  /** For each event, oldest last: the count, sum, least and greatest of itself and all before it here, and its timestamp. */
  readonly #leaving: number[] = [];

  get oldestMs(): number {
    const leaving = this.#leaving;
    const entering = this.#entering;
    return leaving.length > 0 ? leaving[leaving.length - 1]! : entering.length > 0 ? entering[0]! : Infinity;
  }

  enter(timestampMs: number, value: number): void {
    this.#entering.push(timestampMs, value);
    include(this.#entered, 1, value, value, value);
  }

  totalsAfter(startMs: number): Totals {
    const leaving = this.#leaving;
    const entered = this.#entered;
    while (this.oldestMs <= startMs) {
      if (leaving.length === 0) this.#turnOver();
      for (let field = 0; field < 5; field++) leaving.pop();
    }
    const totals = { count: entered.count, sum: entered.sum, min: entered.min, max: entered.max };
    const top = leaving.length - 5;
    if (top >= 0) include(totals, leaving[top]!, leaving[top + 1]!, leaving[top + 2]!, leaving[top + 3]!);
    return totals;
  }

  #turnOver(): void {
    const entering = this.#entering;
    const leaving = this.#leaving;
    const totals = noTotals();
    while (entering.length > 0) {
      const value = entering.pop()!;
      include(totals, 1, value, value, value);
      leaving.push(totals.count, totals.sum, totals.min, totals.max, entering.pop()!);
    }
    Object.assign(this.#entered, noTotals());
  }
}

function sliding(history: History, setAlarm: SetAlarm, sizeMs: number): Operator {
  const store = new SlidingRows(history);
  const slides: Slide[] = [];
  return {
    store,
    inOrder: true,
    take(event, timestampMs) {
      const key = history.groupKey(event);
      (slides[key] ??= new Slide()).enter(timestampMs, history.events.value.at(event));
      setAlarm(timestampMs, key, key);
    },
    ring(key, timeMs, step) {
      const slide = slides[key]!;
      if (timeMs <= slide.lastRowMs) return false;
      slide.lastRowMs = timeMs;
      const totals = slide.totalsAfter(timeMs - sizeMs);
      if (totals.count === 0) return false;
      if (slide.leavesMs <= timeMs) setAlarm((slide.leavesMs = slide.oldestMs + sizeMs), key, key);
      return emit(history, store, store.record(timeMs - sizeMs, timeMs, key, step, totals), step);
    },
  };
}

export function operatorFor(history: History, setAlarm: SetAlarm): Operator {
  const { window } = history.settings;
  if (window?.type === 'session') return sessions(history, setAlarm, window.gapMs, window.maxDurationMs);
  if (window?.type === 'sliding') return sliding(history, setAlarm, window.sizeMs);
  if (window) return fixedWindows(history, setAlarm);
  return {
    store: new Store(),
    inOrder: true,
    take: (event, _timestampMs, step) => history.write(event, step),
    ring: () => false,
  };
}
