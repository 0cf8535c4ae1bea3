import type { History } from '../history.ts';
import { Column, NONE } from '../state/collections.ts';
import { FixedWindows, gridOf, roundUp } from '../state/fixed-windows.ts';
import { include, noTotals, type Totals } from '../state/ledger.ts';
import { Sessions } from '../state/sessions.ts';
import { Store, Tallies, type Share } from '../state/store.ts';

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
class SlidingRows extends Tallies {
  override shares(_event: number, step: number, timestampMs: number, key: number): Share[] {
    const shares = [];
    for (let group = 0, end = this.openedStep.countUpTo(step); group < end; group++) {
      const startMs = this.startMs.at(group);
      const endMs = this.endMs.at(group);
      if (startMs < timestampMs && timestampMs <= endMs && this.key.at(group) === key)
        shares.push({ group, startMs, endMs });
    }
    return shares;
  }
}

/** The events inside one key's sliding window, as two stacks, so that one can leave without a recount. */
class Slide {
  lastRowMs = -Infinity;
  private entering: { timestampMs: number; value: number }[] = [];
  private entered = noTotals();
  /** Oldest last, each with the totals of itself and all before it here. */
  private readonly leaving: (Totals & { timestampMs: number })[] = [];

  enter(timestampMs: number, value: number): void {
    this.entering.push({ timestampMs, value });
    include(this.entered, 1, value, value, value);
  }

  totalsAfter(startMs: number): Totals {
    const { leaving } = this;
    while ((leaving.at(-1) ?? this.entering[0] ?? { timestampMs: Infinity }).timestampMs <= startMs) {
      if (leaving.length === 0) this.turnOver();
      leaving.pop();
    }
    const { count, sum, min, max } = leaving.at(-1) ?? noTotals();
    const totals = { count, sum, min, max };
    include(totals, this.entered.count, this.entered.sum, this.entered.min, this.entered.max);
    return totals;
  }

  private turnOver(): void {
    const totals = noTotals();
    for (const { timestampMs, value } of this.entering.reverse()) {
      include(totals, 1, value, value, value);
      this.leaving.push({
        count: totals.count,
        sum: totals.sum,
        min: totals.min,
        max: totals.max,
        timestampMs,
      });
    }
    this.entering = [];
    this.entered = noTotals();
  }
}

function sliding(history: History, setAlarm: SetAlarm, sizeMs: number): Operator {
  const store = new SlidingRows(2 * history.events.length);
  const slides: Slide[] = [];
  return {
    store,
    inOrder: true,
    take(event, timestampMs) {
      const key = history.groupKey(event);
      (slides[key] ??= new Slide()).enter(timestampMs, history.events.value.at(event));
      setAlarm(timestampMs, key, key);
      setAlarm(timestampMs + sizeMs, key, key);
    },
    ring(key, timeMs, step) {
      const slide = slides[key]!;
      if (timeMs <= slide.lastRowMs) return false;
      slide.lastRowMs = timeMs;
      const totals = slide.totalsAfter(timeMs - sizeMs);
      return (
        totals.count > 0 &&
        emit(history, store, store.record(timeMs - sizeMs, timeMs, key, step, totals), step)
      );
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
