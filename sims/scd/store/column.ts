import { sum } from 'd3-array';
import { firstWhere, grown, NONE } from '../../core/lists.ts';

/** Long loops pause after this many turns, which is a few milliseconds of work. */
export const PAUSE_TURNS = 8192;
export const shouldPause = (turn: number): boolean => (turn + 1) % PAUSE_TURNS === 0;

// Small columns grow in long strides, to save copying. Large ones grow less, as every 64 MB sets off the collector.
const roomFor = (index: number) => Math.ceil((index < 2 ** 19 ? 4 : 1.5) * index) + 16;

/**
 * A growing column of whole numbers, mostly links. A place never written holds `NONE`.
 * A first load leaves most columns constant or counting up. Such a start is kept as a formula, in no memory.
 */
export class Links {
  /** The places after the run. It holds complements, so that fresh memory reads as `NONE` without being filled. */
  #cells = new Int32Array(0);
  /** The places before this hold `#first + place * #stride`. */
  #runLength = 0;
  #first = NONE;
  #stride = 0;
  length = 0;

  get(index: number): number {
    if (index >>> 0 < this.#runLength) return (this.#first + Math.imul(index, this.#stride)) | 0;
    return index >>> 0 < this.length ? ~this.#cells[index - this.#runLength]! : NONE;
  }

  /** Many columns are nearly all `NONE`, which past the end needs no memory. */
  set(index: number, value: number): void {
    if ((index - this.#runLength) >>> 0 >= this.#cells.length) {
      if (value === this.get(index)) return;
      if (index < this.#runLength) this.#spellOut();
      else this.#cells = grown(this.#cells, new Int32Array(roomFor(index - this.#runLength)));
    }
    if (index >= this.length) this.length = index + 1;
    this.#cells[index - this.#runLength] = ~value;
  }

  push(value: number): number {
    const index = this.length;
    this.set(index, value);
    this.length = index + 1;
    return index;
  }

  /** Writes `count` places from `index` on, with values that rise by `stride`. */
  setRun(index: number, count: number, value: number, stride: number): void {
    const first = value - index * stride;
    // Keys count from 1, which leaves place 0 to `NONE`.
    const starts = this.length === 0 && (index === 0 || (index === 1 && first === NONE));
    if (
      starts ||
      (index === this.#runLength && index === this.length && first === this.#first && stride === this.#stride)
    ) {
      this.#first = first;
      this.#stride = stride;
      this.length = this.#runLength = index + count;
    } else for (let at = 0; at < count; at++) this.set(index + at, value + at * stride);
  }

  #spellOut(): void {
    const [first, stride, end] = [this.#first, this.#stride, this.#runLength];
    const cells = new Int32Array(Math.ceil(1.125 * end) + this.#cells.length);
    for (let place = 0; place < end; place++) cells[place] = ~(first + place * stride);
    cells.set(this.#cells, end);
    this.#cells = cells;
    this.#runLength = 0;
  }

  /** How many values are at most `limit`, in a column that ascends. */
  countUpTo(limit: number): number {
    return firstWhere(this.length, (index) => this.get(index) > limit);
  }
}

/** A growing column of times or sums, 0 where never written. Apart from `Links`, so that each compiles to one array type. */
export class Numbers {
  #cells = new Float64Array(0);
  /** The places before this hold `#first`, and `#cells` holds the rest. */
  #runLength = 0;
  #first = 0;

  get(index: number): number {
    if (index < this.#runLength) return this.#first;
    const place = index - this.#runLength;
    return place < this.#cells.length ? this.#cells[place]! : 0;
  }

  set(index: number, value: number): void {
    const place = index - this.#runLength;
    if (place >= this.#cells.length) this.#cells = grown(this.#cells, new Float64Array(roomFor(place)));
    this.#cells[place] = value;
  }

  /** Appends a value `count` times, to a column that ends at `index` and is only ever appended to. */
  append(index: number, count: number, value: number): void {
    if (index === 0) this.#first = value;
    if (index === this.#runLength && value === this.#first) this.#runLength += count;
    else for (let at = 0; at < count; at++) this.set(index + at, value);
  }

  add(index: number, amount: number): void {
    this.set(index, this.get(index) + amount);
  }

  /** For a column of changes by step: the running total. */
  sumThrough(index: number): number {
    return sum(this.#cells.subarray(0, index + 1));
  }
}
