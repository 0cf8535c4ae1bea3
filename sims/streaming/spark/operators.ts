import { firstWhere, NONE } from '../../core/lists.ts';
import { DROPPED, DUPLICATE, KEPT, PARTLY_DROPPED, type History } from '../history.ts';
import { DueQueue, PairIndex, wholeNumbers } from '../state/collections.ts';
import { FixedWindows, gridOf } from '../state/fixed-windows.ts';
import { Sessions } from '../state/sessions.ts';
import { Store, type Share } from '../state/store.ts';

/** The batch under way. `lateMs` is -Infinity if the query has no watermark. */
export interface Pass {
  step: number;
  lateMs: number;
  delayMs: number | null;
}

export interface Operator {
  readonly store: Store;
  /** Groups that a watermark may evict, by their end. */
  readonly expiry: DueQueue;
  /** Returns the event's fate. */
  take(event: number, pass: Pass): number;
  /** Spark's metric for the batch that is ending. It counts something different for each operator. */
  countDropped(): number;
}

/** How many windows these stretches cover, for each key apart. */
function windowsIn(stretches: { key: number; first: number; end: number }[]): number {
  let [count, lastKey, lastEnd] = [0, NONE, 0];
  for (const { key, first, end } of stretches.sort(
    (a, b) => a.key - b.key || a.first - b.first || a.end - b.end,
  )) {
    count += end - (key === lastKey ? Math.max(first, lastEnd) : first);
    lastKey = key;
    lastEnd = end;
  }
  return count;
}

function fixedWindows(history: History): Operator {
  const { events, settings } = history;
  const { mode } = settings.spark;
  const store = new FixedWindows(gridOf(settings.window, 'starts'), events.length);
  const expiry = new DueQueue();
  const writtenStep = wholeNumbers();
  const droppedPanes = new PairIndex();
  const dropped: Parameters<typeof windowsIn>[0] = [];
  const visitor = {
    eachStep: mode === 'update',
    visit(group: number, opened: boolean) {
      history.countUpdates(1);
      if (opened) expiry.push(store.endMs.at(group), writtenStep.push(NONE));
      if (mode !== 'update' || writtenStep.at(group) === history.step) return;
      writtenStep.set(group, history.step);
      history.write(group, history.step);
    },
  };
  return {
    store,
    expiry,
    take(event, pass) {
      const timeMs = events.timeMs.at(event);
      const key = history.groupKey(event);
      const first = store.first(timeMs);
      const last = store.last(timeMs);
      // The windows that end after the late watermark are those that hold it, and all later ones.
      const firstOpen = mode === 'complete' ? first : Math.max(first, store.first(pass.lateMs));
      if (firstOpen <= last) store.add(timeMs, key, events.value.at(event), pass.step, firstOpen, visitor);
      if (firstOpen === first) return KEPT;
      if (droppedPanes.add(store.paneOf(timeMs), key) === dropped.length)
        dropped.push({ key, first, end: Math.min(firstOpen, last + 1) });
      return firstOpen > last ? DROPPED : PARTLY_DROPPED;
    },
    countDropped: () => droppedPanes.clear() && windowsIn(dropped.splice(0)),
  };
}

function sessions(history: History, gapMs: number): Operator {
  const { events } = history;
  const store = new Sessions(events.length);
  const expiry = new DueQueue();
  const dropped = new PairIndex();
  /** Each key's sessions in time order. The evicted ones come first. */
  const sessionsOf: number[][] = [];
  const reaches = (group: number, timeMs: number) => store.isOpen(group) && store.endMs.at(group) >= timeMs;
  const touches = (own: number[], index: number, endMs: number) =>
    index < own.length && store.startMs.at(own[index]!) <= endMs;

  /** Most events are recent, so the search widens from the newest session back. */
  function firstReaching(own: number[], timeMs: number): number {
    let span = 1;
    while (span <= own.length && reaches(own[own.length - span]!, timeMs)) span *= 2;
    if (span <= 2) return own.length + 1 - span;
    const from = Math.max(0, own.length - span);
    return from + firstWhere(own.length - from, (index) => reaches(own[from + index]!, timeMs));
  }

  return {
    store,
    expiry,
    take(event, pass) {
      const startMs = events.timeMs.at(event);
      const endMs = startMs + gapMs;
      const key = history.groupKey(event);
      if (endMs <= pass.lateMs) {
        dropped.add(startMs, key);
        return DROPPED;
      }
      const own = (sessionsOf[key] ??= []);
      const at = firstReaching(own, startMs);
      if (!touches(own, at, endMs)) {
        history.countUpdates((own.length - at) >> 8);
        const group = store.open(startMs, endMs, key, pass.step);
        if (at === own.length) own.push(group);
        else own.splice(at, 0, group);
        expiry.push(endMs, group);
      }
      store.join(event, own[at]!, pass.step, events.value.at(event), startMs, endMs);
      while (touches(own, at + 1, endMs)) store.merge(own.splice(at + 1, 1)[0]!, own[at]!, pass.step);
      return KEPT;
    },
    countDropped: () => dropped.clear(),
  };
}

/** An entry starts at the time of the event that made it, and ends when a watermark may evict it. */
class SeenKeys extends Store {
  readonly entryOf = wholeNumbers();

  override shares(event: number): Share[] {
    const group = this.entryOf.at(event);
    return group === NONE ? [] : [{ group, startMs: this.startMs.at(group), endMs: this.endMs.at(group) }];
  }
}

function deduplication(history: History): Operator {
  const { events, settings } = history;
  const byTime = settings.duplicatesBy === 'keyAndTime';
  const store = new SeenKeys();
  const expiry = new DueQueue();
  const identities = new PairIndex();
  const latestEntry = wholeNumbers();
  let dropped = 0;

  function expiresMs(timeMs: number, delayMs: number | null): number {
    if (delayMs === null) return Infinity;
    if (settings.operation === 'dropDuplicatesWithinWatermark') return timeMs + delayMs;
    return byTime ? timeMs : Infinity;
  }

  return {
    store,
    expiry,
    take(event, pass) {
      const timeMs = events.timeMs.at(event);
      const key = events.key.at(event);
      if (timeMs <= pass.lateMs) {
        store.entryOf.push(NONE);
        dropped++;
        return DROPPED;
      }
      const identity = identities.add(byTime ? timeMs : 0, key);
      if (identity === latestEntry.length) latestEntry.push(NONE);
      let entry = latestEntry.at(identity);
      const seen = entry !== NONE && store.isOpen(entry);
      if (!seen) {
        entry = store.open(timeMs, expiresMs(timeMs, pass.delayMs), key, pass.step);
        latestEntry.set(identity, entry);
        expiry.push(store.endMs.at(entry), entry);
        history.write(event, pass.step);
      }
      store.entryOf.push(entry);
      return seen ? DUPLICATE : KEPT;
    },
    countDropped() {
      const count = dropped;
      dropped = 0;
      return count;
    },
  };
}

function passThrough(history: History): Operator {
  return {
    store: new Store(),
    expiry: new DueQueue(),
    take(event, { step }) {
      history.write(event, step);
      return KEPT;
    },
    countDropped: () => 0,
  };
}

export function operatorFor(history: History): Operator {
  const { operation, window } = history.settings;
  if (operation === 'passThrough') return passThrough(history);
  if (operation !== 'aggregate') return deduplication(history);
  return window?.type === 'session' ? sessions(history, window.gapMs) : fixedWindows(history);
}
