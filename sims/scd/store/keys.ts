import type { Value } from '../../core/dataset.ts';
import type { Task } from '../../core/task.ts';
import { BLOCK_ROWS, Links, shouldPause } from './column.ts';

export type Cells = ArrayLike<Value>;

/** The id shared by all rows with a NULL in their key. As in SQL, it matches nothing. */
export const NULL_KEY = 0;

/** A key as text: "0101", or "BR|0101" for a composite one. So 7 and "7" are one key. Null if any part is NULL. */
export function keyLabel(columns: readonly Cells[], row: number): string | null {
  if (columns.length === 1) {
    const value = columns[0]![row] ?? null;
    return value === null || typeof value === 'string' ? value : String(value);
  }
  const parts = columns.map((column) => column[row] ?? null);
  return parts.includes(null) ? null : parts.map((part) => String(part).replace(/[\\|]/g, '\\$&')).join('|');
}

/** FNV-1a, with its high bits folded down because only the low ones pick a slot. */
function hashOf(label: string): number {
  let hash = 0x811c9dc5 | 0;
  for (let index = 0; index < label.length; index++)
    hash = Math.imul(hash ^ label.charCodeAt(index), 0x01000193);
  return hash ^ (hash >>> 15);
}

const block = {
  given: new Array<string | null>(BLOCK_ROWS).fill(null),
  hashes: new Int32Array(BLOCK_ROWS),
  guesses: new Int32Array(BLOCK_ROWS),
};

/** Numbers the business keys in order of appearance. */
export class Keys {
  readonly labels: (string | null)[] = [null];
  /** The staged row in which each key first appeared. */
  readonly origin = new Links();
  /** An open hash table of (id, hash) pairs, where id 0 is a free slot. A `Map` was the larger part of a big load. */
  #slots = new Int32Array(64);

  get count(): number {
    return this.labels.length;
  }

  find(label: string): number | undefined {
    return this.#slots[this.#slotOf(label, hashOf(label))] || undefined;
  }

  /** The ids of a load's rows, whose refs start at `firstRef`. */
  *addAll(columns: readonly Cells[], ids: Int32Array, firstRef: number): Task<void> {
    this.#reserve(ids.length + 1);
    for (let start = 0; start < ids.length; start += BLOCK_ROWS) {
      this.#addBlock(columns, ids, firstRef, start, Math.min(BLOCK_ROWS, ids.length - start));
      if (shouldPause(start + BLOCK_ROWS - 1)) yield start / ids.length;
    }
  }

  #addBlock(columns: readonly Cells[], ids: Int32Array, firstRef: number, start: number, count: number) {
    const { labels } = this;
    const slots = this.#slots;
    const { given, hashes, guesses } = block;
    const mask = slots.length - 1;
    for (let at = 0; at < count; at++) hashes[at] = hashOf((given[at] = keyLabel(columns, start + at)) ?? '');
    for (let at = 0; at < count; at++) guesses[at] = slots[(hashes[at]! << 1) & mask]!;
    for (let at = 0; at < count; at++) {
      let slot = (hashes[at]! << 1) & mask;
      while (slots[slot] !== 0 && slots[slot + 1] !== hashes[at]) slot = (slot + 2) & mask;
      ids[start + at] = slots[slot]!;
    }
    for (let at = 0; at < count; at++) guesses[at] = labels[ids[start + at]!]?.length ?? 0;
    for (let at = 0; at < count; at++) {
      const label = given[at] as string | null;
      if (guesses[at] !== label?.length || labels[ids[start + at]!] !== label)
        ids[start + at] = this.#add(label, firstRef + start + at, hashes[at]!);
    }
  }

  #add(label: string | null, ref: number, hash: number): number {
    if (label === null) return NULL_KEY;
    this.#reserve(this.count + 1);
    const slot = this.#slotOf(label, hash);
    if (this.#slots[slot] === 0) {
      this.origin.set(this.count, ref);
      this.#slots[slot] = this.labels.push(label) - 1;
      this.#slots[slot + 1] = hash;
    }
    return this.#slots[slot]!;
  }

  /** Makes room for this many keys in all, with the table at most half full. */
  #reserve(count: number): void {
    const old = this.#slots;
    if (4 * count <= old.length) return;
    this.#slots = new Int32Array(2 ** Math.ceil(Math.log2(4 * count)));
    for (let from = 0; from < old.length; from += 2) {
      if (old[from] === 0) continue;
      const slot = this.#slotOf(null, old[from + 1]!);
      this.#slots[slot] = old[from]!;
      this.#slots[slot + 1] = old[from + 1]!;
    }
  }

  /** The slot that holds a label, or the free one where it belongs. */
  #slotOf(label: string | null, hash: number): number {
    const slots = this.#slots;
    const mask = slots.length - 1;
    let slot = (hash << 1) & mask;
    while (slots[slot] !== 0 && (slots[slot + 1] !== hash || this.labels[slots[slot]!] !== label))
      slot = (slot + 2) & mask;
    return slot;
  }
}
