import { NONE } from '../../core/lists.ts';
import { reals, Table, wholes } from './table.ts';

/** A table of this many buckets stays in the processor's cache. */
const CACHED_BUCKETS = 2 ** 16;

/**
 * Gives a row to each distinct pair of a whole number and a key. A Map would need a string for each event.
 * Each bucket is a chain with its highest pair first. A stream's pairs mostly rise, so they are found or added
 * at the front, and the buckets need only grow if they come in another order.
 */
export class PairIndex extends Table {
  position = reals();
  key = wholes();
  lower = wholes();
  #buckets = new Int32Array(16).fill(NONE);
  #passed = 0;

  find(position: number, key: number): number {
    return this.#search(position, key, NONE);
  }

  /** The pair's row, which is the former `length` if the pair is new. */
  add(position: number, key: number): number {
    const row = this.#search(position, key, this.rows.add());
    if (row < this.length - 1) this.rows.length--;
    const { length } = this.#buckets;
    if (this.length > length && (length < CACHED_BUCKETS || this.#passed > this.length)) this.#spread();
    return row;
  }

  /** Returns how many pairs it had. */
  clear(): number {
    const { length } = this;
    if (length === 0) return 0;
    this.#buckets = (this.#buckets.length > 16 * length ? new Int32Array(16) : this.#buckets).fill(NONE);
    this.rows.length = this.#passed = 0;
    return length;
  }

  /** A pair that is missing is put in row `spare`, if there is one. */
  #search(position: number, key: number, spare: number): number {
    const buckets = this.#buckets;
    const { lower } = this;
    // The keys of one position lie side by side, so that a stream works in a small part of the table.
    const mixed = Math.imul(position ^ (position * 2 ** -32), 0x9e3779b1);
    const mask = buckets.length - 1;
    const bucket = ((mixed >> Math.clz32(mask)) + key) & mask;
    let higher = NONE;
    let row = buckets[bucket]!;
    for (; row >= 0; row = lower[row]!) {
      const excess = this.position[row]! - position || this.key[row]! - key;
      if (excess === 0) return row;
      if (excess < 0) break;
      higher = row;
      this.#passed++;
    }
    if (spare < 0) return spare;
    this.position[spare] = position;
    this.key[spare] = key;
    lower[spare] = row;
    return higher < 0 ? (buckets[bucket] = spare) : (lower[higher] = spare);
  }

  #spread(): void {
    this.#buckets = new Int32Array(2 ** Math.ceil(Math.log2(this.length) + 1)).fill(NONE);
    for (let row = 0; row < this.length; row++) this.#search(this.position[row]!, this.key[row]!, row);
    this.#passed = 0;
  }
}
