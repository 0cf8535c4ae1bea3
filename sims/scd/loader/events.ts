import { NONE } from '../../core/lists.ts';
import { Links, Numbers } from '../store/column.ts';
import { loadOfRef } from '../store/refs.ts';

/**
 * All that the source ever said of each key, latest first. It includes what the dimension does not show (an upsert
 * that changed nothing, a delete with nothing to delete), because a late change can make that visible.
 */
export class EventLog {
  readonly latest = new Links();
  readonly earlier = new Links();
  readonly times = new Numbers();
  /** The time of the latest event of all. */
  newestMs = -Infinity;
  /** An upsert's ref, or for a delete the complement of its ref, which is negative. */
  readonly #refs = new Links();
  /** The load that replaced an event with another at the same instant. */
  readonly #replacedIn = new Map<number, number>();

  isDelete(event: number): boolean {
    return this.#refs.get(event) < 0;
  }

  ref(event: number): number {
    const ref = this.#refs.get(event);
    return ref < 0 ? ~ref : ref;
  }

  /** The ref of a key's latest event if that is an upsert, or else `NONE`. */
  lastWord(key: number): number {
    return Math.max(NONE, this.#refs.get(this.latest.get(key)));
  }

  /** Whether the event stood once the given load was done. */
  stands(event: number, load: number): boolean {
    return (
      loadOfRef(this.ref(event)) <= load &&
      (this.#replacedIn.size === 0 || (this.#replacedIn.get(event) ?? Infinity) > load)
    );
  }

  /** The event that follows a place in a key's list. A place is the event before it, or `NONE` for the front. */
  after(key: number, place: number): number {
    return place === NONE ? this.latest.get(key) : this.earlier.get(place);
  }

  /** Moves on from `place` to where an event at this time belongs. */
  seek(key: number, place: number, timeMs: number): number {
    for (
      let event = this.after(key, place);
      event !== NONE && this.times.get(event) > timeMs;
      event = this.earlier.get(event)
    )
      place = event;
    return place;
  }

  /** The event at exactly this time, given the place that `seek` found. */
  at(key: number, place: number, timeMs: number): number {
    const event = this.after(key, place);
    return event !== NONE && this.times.get(event) === timeMs ? event : NONE;
  }

  /** `replaced` is the event that `at` found, if any. */
  insert(key: number, place: number, timeMs: number, ref: number, isDelete: boolean, replaced: number): void {
    if (replaced !== NONE) this.#replacedIn.set(replaced, loadOfRef(ref));
    const event = this.#refs.push(isDelete ? ~ref : ref);
    this.earlier.set(event, this.after(key, place));
    this.times.set(event, timeMs);
    if (timeMs > this.newestMs) this.newestMs = timeMs;
    if (place === NONE) this.latest.set(key, event);
    else this.earlier.set(place, event);
  }

  /** The first event of each of `count` keys in a row: an upsert, whose ref rises with the key. */
  start(key: number, count: number, timeMs: number, ref: number): void {
    const event = this.#refs.length;
    this.#refs.setRun(event, count, ref, 1);
    this.earlier.setRun(event, count, NONE, 0);
    this.times.append(event, count, timeMs);
    this.latest.setRun(key, count, event, 1);
    this.newestMs = Math.max(this.newestMs, timeMs);
  }

  /** Calls `visit` with the ref of each upsert that stood after a load, latest first. */
  eachUpsert(key: number, load: number, visit: (ref: number) => void): void {
    for (let event = this.latest.get(key); event !== NONE; event = this.earlier.get(event)) {
      if (!this.isDelete(event) && this.stands(event, load)) visit(this.ref(event));
    }
  }
}
