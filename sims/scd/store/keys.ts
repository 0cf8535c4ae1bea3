import {
  BLOCK_ROWS,
  cellAt,
  hashOf,
  isNullAt,
  isPacked,
  sameCells,
  type Column,
} from '../../core/dataset.ts';
import { NONE } from '../../core/lists.ts';
import type { Task } from '../../core/task.ts';
import { Links, shouldPause } from './column.ts';
import { keepEqual, loadOfRef, refOf, rowOfRef } from './refs.ts';

/** The id shared by all rows with a NULL in their key. As in SQL, it matches nothing. */
export const NULL_KEY = 0;

const textAt = (column: Column, row: number) => String(cellAt(column, row));

/** A key as text: "0101", or "BR|0101" for a composite one. So 7 and "7" are one key. Null if any part is NULL. */
export function keyLabel(columns: readonly Column[], row: number): string | null {
  if (hasNull(columns, row)) return null;
  if (columns.length === 1) return textAt(columns[0]!, row);
  return columns.map((column) => textAt(column, row).replace(/[\\|]/g, '\\$&')).join('|');
}

function hasNull(columns: readonly Column[], row: number): boolean {
  for (let part = 0; part < columns.length; part++) if (isNullAt(columns[part]!, row)) return true;
  return false;
}

const block = { hashes: new Int32Array(BLOCK_ROWS), refs: new Int32Array(BLOCK_ROWS) };

/** The hashes of some rows, with their high bits folded down because only the low ones pick a slot. */
function hashesOf(columns: readonly Column[], start: number, count: number): Int32Array {
  const { hashes } = block;
  hashes.fill(0);
  for (const column of columns) {
    // Marks where a part begins, or (1, 11) and (11, 1) would collide.
    for (let at = 0; at < count; at++) hashes[at] = ~hashes[at]!;
    if (isPacked(column)) column.addHashes(start, count, hashes);
    else for (let at = 0; at < count; at++) hashes[at] = hashOf(textAt(column, start + at), hashes[at]!);
  }
  for (let at = 0; at < count; at++) hashes[at]! ^= hashes[at]! >>> 15;
  return hashes;
}

/**
 * Takes a block of rows whose ids are still only likely, since hashes collide. It puts in `refs` an earlier row of
 * each id whose key it finds equal, or `NONE`.
 */
export type Confirmation = (start: number, count: number, refs: Int32Array) => void;

/** Numbers keys in order of appearance. It holds no text, only the row in which each key first appeared. */
export class Keys {
  readonly origin = new Links();
  count = NULL_KEY + 1;
  /** The key's columns, by load. */
  readonly #columns: (readonly Column[])[] = [];
  /** An open hash table of (id, hash) pairs, where id 0 is a free slot. A `Map` was the larger part of a big load. */
  #slots = new Int32Array(64);

  label(key: number): string | null {
    const ref = this.origin.get(key);
    return ref === NONE ? null : keyLabel(this.#columns[loadOfRef(ref)]!, rowOfRef(ref));
  }

  find(label: string): number | undefined {
    const isComposite = this.#columns.at(-1)?.length !== 1;
    const parts = isComposite
      ? (`${label}|`.match(/(?:\\.|[^\\|])*\|/gs) ?? []).map((part) => part.replace(/\\(.)|\|/gs, '$1'))
      : [label];
    const columns = parts.map((part) => [part]);
    const key = this.#slots[this.#slotOf(hashesOf(columns, 0, 1)[0]!, columns, 0)]!;
    return this.label(key) === label ? key : undefined;
  }

  /** Puts in `ids` the id of each row of a load. */
  *addAll(columns: readonly Column[], ids: Int32Array, load: number, confirm?: Confirmation): Task<void> {
    confirm ??= (start, count, refs) => {
      for (let at = 0; at < count; at++) refs[at] = this.origin.get(ids[start + at]!);
      keepEqual(columns, start, count, refs, (each) => this.#columns[each]!);
    };
    this.#columns[load] = columns;
    this.#reserve(ids.length + 1);
    for (let start = 0; start < ids.length; start += BLOCK_ROWS) {
      this.#addBlock(ids, load, start, Math.min(BLOCK_ROWS, ids.length - start), confirm);
      if (shouldPause(start + BLOCK_ROWS - 1)) yield start / ids.length;
    }
  }

  #addBlock(ids: Int32Array, load: number, start: number, count: number, confirm: Confirmation): void {
    this.#reserve(this.count + count);
    const columns = this.#columns[load]!;
    const slots = this.#slots;
    const { origin } = this;
    const { refs } = block;
    const hashes = hashesOf(columns, start, count);
    const mask = slots.length - 1;
    let warmed = 0;
    for (let at = 0; at < count; at++) warmed ^= slots[(hashes[at]! << 1) & mask]!;
    // Unless it is used, that read would be compiled away.
    refs[0] = warmed;
    for (let at = 0; at < count; at++) {
      let slot = (hashes[at]! << 1) & mask;
      while (slots[slot] !== 0 && slots[slot + 1] !== hashes[at]) slot = (slot + 2) & mask;
      ids[start + at] = slots[slot]!;
    }
    confirm(start, count, refs);
    for (let at = 0; at < count; at++) {
      const row = start + at;
      if (refs[at] !== NONE) continue;
      // A key with a NULL is given no slot, and a free one reads as `NULL_KEY`.
      const slot = this.#slotOf(hashes[at]!, columns, row);
      if (slots[slot] === 0 && !hasNull(columns, row)) {
        origin.setRun(this.count, 1, refOf(load, row), 1);
        slots[slot] = this.count++;
        slots[slot + 1] = hashes[at]!;
      }
      ids[row] = slots[slot]!;
    }
  }

  /** Makes room for this many keys in all, with the table at most half full. */
  #reserve(count: number): void {
    const old = this.#slots;
    if (4 * count <= old.length) return;
    // Fresh memory that is read before it is written has to be mapped twice.
    this.#slots = new Int32Array(2 ** Math.ceil(Math.log2(4 * count))).fill(0);
    for (let from = 0; from < old.length; from += 2) {
      if (old[from] === 0) continue;
      const slot = this.#slotOf(old[from + 1]!, undefined, NONE);
      this.#slots[slot] = old[from]!;
      this.#slots[slot + 1] = old[from + 1]!;
    }
  }

  /** The slot that holds a row's key, or the free one where it belongs. */
  #slotOf(hash: number, columns: readonly Column[] | undefined, row: number): number {
    const slots = this.#slots;
    const mask = slots.length - 1;
    let slot = (hash << 1) & mask;
    while (
      slots[slot] !== 0 &&
      !(slots[slot + 1] === hash && columns && this.#is(slots[slot]!, columns, row))
    )
      slot = (slot + 2) & mask;
    return slot;
  }

  #is(key: number, columns: readonly Column[], row: number): boolean {
    const ref = this.origin.get(key);
    const held = this.#columns[loadOfRef(ref)]!;
    for (let part = 0; part < held.length; part++)
      if (!columns[part] || !sameCells(held[part]!, rowOfRef(ref), columns[part]!, row))
        return this.label(key) === keyLabel(columns, row);
    return true;
  }
}
