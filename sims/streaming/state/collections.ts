import { firstWhere } from '../../core/run.ts';

/** No such row. */
export const NONE = -1;

/** A growing list of numbers. A million rows are a few of these, not a million objects. */
export class Column {
  private data = new Float64Array(8);
  length = 0;

  at(index: number): number {
    return this.data[index]!;
  }

  set(index: number, value: number): void {
    this.data[index] = value;
  }

  /** Like `set`, but pads with zeros up to an index beyond the end. */
  put(index: number, value: number): void {
    if (index >= this.length) this.extend(index + 1 - this.length);
    this.data[index] = value;
  }

  /** Adds `count` zeros and returns the index of the first. */
  extend(count: number): number {
    const first = this.length;
    this.length += count;
    if (this.length > this.data.length) this.reserve(this.length * 2);
    return first;
  }

  reserve(capacity: number): void {
    if (capacity <= this.data.length) return;
    const larger = new Float64Array(capacity);
    larger.set(this.data);
    this.data = larger;
  }

  push(value: number): number {
    const index = this.extend(1);
    this.data[index] = value;
    return index;
  }

  /** How many values are at most `limit`, in a column that ascends. */
  countUpTo(limit: number): number {
    return firstWhere(this.length, (index) => this.at(index) > limit);
  }
}

/** Numbers each distinct pair of a whole number and a key, from 0. A Map would need a string for each event. */
export class PairIndex {
  private slots = new Int32Array(16).fill(NONE);
  private readonly pairs = new Column();

  get size(): number {
    return this.pairs.length / 2;
  }

  find(position: number, key: number): number {
    return this.slots[this.slotOf(position, key)]!;
  }

  /** The pair's number, which is the former `size` if the pair is new. */
  add(position: number, key: number): number {
    const slot = this.slotOf(position, key);
    if (this.slots[slot] !== NONE) return this.slots[slot]!;
    const id = (this.slots[slot] = this.size);
    this.pairs.push(position);
    this.pairs.push(key);
    if (this.pairs.length > this.slots.length) this.grow();
    return id;
  }

  private slotOf(position: number, key: number): number {
    const mask = this.slots.length - 1;
    const mixed =
      Math.imul(position | 0, 0x9e3779b1) ^ Math.imul(key + ((position / 2 ** 32) << 20), 0x85ebca6b);
    for (let slot = (mixed ^ (mixed >>> 15)) & mask; ; slot = (slot + 1) & mask) {
      const id = this.slots[slot]!;
      if (id === NONE || (this.pairs.at(2 * id) === position && this.pairs.at(2 * id + 1) === key))
        return slot;
    }
  }

  private grow(): void {
    this.slots = new Int32Array(this.slots.length * 4).fill(NONE);
    for (let id = 0; id < this.size; id++) {
      this.slots[this.slotOf(this.pairs.at(2 * id), this.pairs.at(2 * id + 1))] = id;
    }
  }
}

/** Ids by the time they fall due, earliest first, then lowest id first (a binary heap). */
export class DueQueue {
  private readonly times: number[] = [];
  private readonly ids: number[] = [];

  get nextMs(): number {
    return this.times.length > 0 ? this.times[0]! : Infinity;
  }

  push(dueMs: number, id: number): void {
    let hole = this.times.length;
    while (hole > 0 && !this.precedes((hole - 1) >> 1, dueMs, id)) hole = this.fill(hole, (hole - 1) >> 1);
    this.times[hole] = dueMs;
    this.ids[hole] = id;
  }

  pop(): number {
    const first = this.ids[0]!;
    const dueMs = this.times.pop()!;
    const id = this.ids.pop()!;
    const size = this.times.length;
    if (size === 0) return first;
    let hole = 0;
    for (let child = 1; child < size; child = 2 * hole + 1) {
      if (child + 1 < size && this.precedes(child + 1, this.times[child]!, this.ids[child]!)) child++;
      if (!this.precedes(child, dueMs, id)) break;
      hole = this.fill(hole, child);
    }
    this.times[hole] = dueMs;
    this.ids[hole] = id;
    return first;
  }

  private precedes(index: number, dueMs: number, id: number): boolean {
    const timeMs = this.times[index]!;
    return timeMs < dueMs || (timeMs === dueMs && this.ids[index]! <= id);
  }

  private fill(hole: number, from: number): number {
    this.times[hole] = this.times[from]!;
    this.ids[hole] = this.ids[from]!;
    return from;
  }
}
