import { sum } from 'd3-array';
import { firstWhere, grown, NONE } from '../../core/lists.ts';

/** Long loops pause after this many turns, which is a few milliseconds of work. */
export const PAUSE_TURNS = 8192;
export const shouldPause = (turn: number): boolean => (turn + 1) % PAUSE_TURNS === 0;

/**
 * A large load spends its time waiting for memory. Reading this many scattered places in one short loop lets the
 * waits overlap, and leaves them all in the cache for the next loop.
 */
export const BLOCK_ROWS = 256;

// Memory that is never written costs nothing, so small columns grow in long strides to save copying.
const roomFor = (index: number) => (index < 2 ** 19 ? 4 : 2) * index + 16;

/** A growing column of whole numbers, mostly links. A place never written holds `NONE`. */
export class Links {
  /** Holds complements, so that fresh memory reads as `NONE` without being filled. */
  #cells = new Int32Array(0);
  length = 0;

  get(index: number): number {
    return index < this.length ? ~this.#cells[index]! : NONE;
  }

  /** Many columns are nearly all `NONE`, which past the end needs no memory. */
  set(index: number, value: number): void {
    if (index >= this.length) {
      if (value === NONE) return;
      if (index >= this.#cells.length) this.#cells = grown(this.#cells, new Int32Array(roomFor(index)));
      this.length = index + 1;
    }
    this.#cells[index] = ~value;
  }

  push(value: number): number {
    if (this.length === this.#cells.length)
      this.#cells = grown(this.#cells, new Int32Array(roomFor(this.length)));
    this.#cells[this.length++] = ~value;
    return this.length - 1;
  }

  /** How many values are at most `limit`, in a column that ascends. */
  countUpTo(limit: number): number {
    return firstWhere(this.length, (index) => this.get(index) > limit);
  }
}

/** A growing column of times or sums, 0 where never written. Apart from `Links`, so that each compiles to one array type. */
export class Numbers {
  #cells = new Float64Array(0);

  get(index: number): number {
    return index < this.#cells.length ? this.#cells[index]! : 0;
  }

  set(index: number, value: number): void {
    if (index >= this.#cells.length) this.#cells = grown(this.#cells, new Float64Array(roomFor(index)));
    this.#cells[index] = value;
  }

  add(index: number, amount: number): void {
    this.set(index, this.get(index) + amount);
  }

  /** For a column of changes by step: the running total. */
  sumThrough(index: number): number {
    return sum(this.#cells.subarray(0, index + 1));
  }
}
