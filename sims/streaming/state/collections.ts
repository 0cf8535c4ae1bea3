import { firstWhere, grown, NONE } from '../../core/lists.ts';

/** A growing list of numbers. A million rows are a few of these, not a million objects. */
export class Column {
  #data: Float64Array | Int32Array;
  length = 0;
  readonly #Cells: new (length: number) => Float64Array | Int32Array;

  constructor(Cells: new (length: number) => Float64Array | Int32Array = Float64Array) {
    this.#Cells = Cells;
    this.#data = new Cells(8);
  }

  at(index: number): number {
    return this.#data[index]!;
  }

  set(index: number, value: number): void {
    this.#data[index] = value;
  }

  /** Like `set`, but pads with zeros up to an index beyond the end. */
  put(index: number, value: number): void {
    if (index >= this.length) this.extend(index + 1 - this.length);
    this.#data[index] = value;
  }

  /** Adds `count` zeros and returns the index of the first. */
  extend(count: number): number {
    const first = this.length;
    this.length += count;
    if (this.length > this.#data.length) this.reserve(this.length * 4);
    return first;
  }

  /** Memory that is never written costs nothing, and room made early saves copying. */
  reserve(capacity: number): void {
    if (capacity > this.#data.length) this.#data = grown(this.#data, new this.#Cells(capacity));
  }

  push(value: number): number {
    if (this.length === this.#data.length) this.reserve(this.length * 4);
    this.#data[this.length] = value;
    return this.length++;
  }

  /** Adds `count` zeros, to be filled in before the column next grows. */
  append(count: number): Float64Array | Int32Array {
    const first = this.extend(count);
    return this.#data.subarray(first, first + count);
  }

  /** How many values are at most `limit`, in a column that ascends. */
  countUpTo(limit: number): number {
    return firstWhere(this.length, (index) => this.at(index) > limit);
  }
}

/** For steps, rows and keys, in half the memory. */
export const wholeNumbers = (): Column => new Column(Int32Array);

/** A table of this many buckets stays in the processor's cache. */
const CACHED_BUCKETS = 2 ** 16;

/**
 * Numbers each distinct pair of a whole number and a key, from 0. A Map would need a string for each event.
 * Each bucket is a chain with its highest pair first. A stream's pairs mostly rise, so they are found or added
 * at the front, and the table need only grow if they come in another order.
 */
export class PairIndex {
  #buckets = new Int32Array(16).fill(NONE);
  readonly #position = new Column();
  readonly #key = wholeNumbers();
  readonly #lower = wholeNumbers();
  /** Where the last search ended: its bucket, and the pair that it last passed. */
  #bucket = 0;
  #higher = NONE;
  #passed = 0;

  get size(): number {
    return this.#key.length;
  }

  find(position: number, key: number): number {
    const { length } = this.#buckets;
    if (this.size > length && (length < CACHED_BUCKETS || this.#passed > this.size)) this.#grow();
    return this.#search(position, key);
  }

  /** The pair's number, which is the former `size` if the pair is new. */
  add(position: number, key: number): number {
    const id = this.find(position, key);
    if (id !== NONE) return id;
    this.#position.push(position);
    this.#key.push(key);
    return this.#link(this.#lower.push(NONE));
  }

  /** Returns how many pairs it had. */
  clear(): number {
    const { size } = this;
    if (size === 0) return 0;
    this.#buckets = (this.#buckets.length > 16 * size ? new Int32Array(16) : this.#buckets).fill(NONE);
    this.#position.length = this.#key.length = this.#lower.length = this.#passed = 0;
    return size;
  }

  #search(position: number, key: number): number {
    const mixed =
      Math.imul(position | 0, 0x9e3779b1) ^ Math.imul(key + ((position / 2 ** 32) << 20), 0x85ebca6b);
    this.#bucket = (mixed ^ (mixed >>> 15)) & (this.#buckets.length - 1);
    this.#higher = NONE;
    for (let id = this.#buckets[this.#bucket]!; id !== NONE; id = this.#lower.at(id)) {
      const excess = this.#position.at(id) - position || this.#key.at(id) - key;
      if (excess <= 0) return excess === 0 ? id : NONE;
      this.#higher = id;
      this.#passed++;
    }
    return NONE;
  }

  #link(id: number): number {
    const buckets = this.#buckets;
    const bucket = this.#bucket;
    const lower = this.#lower;
    const higher = this.#higher;
    lower.set(id, higher === NONE ? buckets[bucket]! : lower.at(higher));
    if (higher === NONE) buckets[bucket] = id;
    else lower.set(higher, id);
    return id;
  }

  #grow(): void {
    this.#buckets = new Int32Array(2 ** Math.ceil(Math.log2(this.size) + 1)).fill(NONE);
    for (let id = 0; id < this.size; id++) {
      this.#search(this.#position.at(id), this.#key.at(id));
      this.#link(id);
    }
    this.#passed = 0;
  }
}

/** Ids by the time they fall due, earliest first, then lowest id first (a binary heap). */
export class DueQueue {
  /** A time and an id for each entry. Beyond the last, times are Infinity. */
  #cells = new Float64Array(16).fill(Infinity);
  #end = 0;

  get nextMs(): number {
    return this.#cells[0]!;
  }

  push(dueMs: number, id: number): void {
    if (this.#end + 4 > this.#cells.length)
      this.#cells = grown(this.#cells, new Float64Array(2 * this.#cells.length).fill(Infinity));
    this.#rise((this.#end += 2) - 2, dueMs, id);
  }

  /** The hole sinks to the bottom with no branch to mispredict, and the last entry rises from there. */
  pop(): number {
    const cells = this.#cells;
    const first = cells[1]! | 0;
    const end = (this.#end -= 2);
    const dueMs = cells[end]!;
    cells[end] = Infinity;
    if (end === 0) return first;
    let hole = 0;
    for (let child = 2; child < end; child = 2 * hole + 2) {
      const left = cells[child]!;
      const right = cells[child + 2]!;
      child += 2 * (+(right < left) | (+(right === left) & +(cells[child + 3]! < cells[child + 1]!)));
      cells[hole] = cells[child]!;
      cells[hole + 1] = cells[child + 1]!;
      hole = child;
    }
    this.#rise(hole, dueMs, cells[end + 1]!);
    return first;
  }

  #rise(hole: number, dueMs: number, id: number): void {
    const cells = this.#cells;
    while (hole > 0) {
      const parent = ((hole - 2) >> 2) << 1;
      if (cells[parent]! < dueMs || (cells[parent] === dueMs && cells[parent + 1]! <= id)) break;
      cells[hole] = cells[parent]!;
      cells[hole + 1] = cells[parent + 1]!;
      hole = parent;
    }
    cells[hole] = dueMs;
    cells[hole + 1] = id;
  }
}
