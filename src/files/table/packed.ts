import { BLOCK_ROWS, FNV_PRIME, hashOf, type PackedColumn } from '../../../sims/core/dataset.ts';
import { CellStore, sameBytes } from './cell-store.ts';
import type { Cell } from './sheet.ts';

const [ZERO, ASCII_END] = [48, 0x80];
/** Any whole number this long is exact as a double. */
const MOST_DIGITS = 15;
const MOST_AHEAD_ROWS = 1024;
const MOST_MEMORY_BITS = 14;

const block = { starts: new Int32Array(BLOCK_ROWS), ends: new Int32Array(BLOCK_ROWS + 1) };

/** One column of a table whose cells are stored row by row, so that comparing a row reads one place in memory. */
export class PackedCells implements PackedColumn {
  readonly isPacked = true;
  private ahead: (string | null)[] = [];
  private aheadFrom = 0;

  constructor(
    private readonly store: CellStore,
    private readonly first: number,
    private readonly stride: number,
    readonly length: number,
  ) {}

  /** A column of the given rows of each part in turn. A row of -1 is NULL. */
  static gather(parts: readonly (readonly [cells: PackedCells, rows: ArrayLike<number>])[]): PackedCells {
    let [size, length] = [0, 0];
    for (const [cells, rows] of parts) {
      for (let at = 0; at < rows.length; at++) if (rows[at]! >= 0) size += cells.sizeAt(rows[at]!);
      length += rows.length;
    }
    const store = new CellStore(size, length);
    for (const [cells, rows] of parts)
      for (let at = 0; at < rows.length; at++)
        store.close(
          rows[at]! < 0 ? store.end : cells.store.copy(cells.cell(rows[at]!), store.words, store.end),
        );
    return new PackedCells(store, 0, 1, length);
  }

  /** Rows that are asked for in order are decoded ever further ahead. */
  at(row: number): string | null {
    const place = row - this.aheadFrom;
    if (place >= 0 && place < this.ahead.length) return this.ahead[place] ?? null;
    this.ahead =
      place === this.ahead.length
        ? this.slice(row, row + Math.min(2 * place + 1, MOST_AHEAD_ROWS))
        : [this.textAt(row) || null];
    this.aheadFrom = row;
    return this.ahead[0] ?? null;
  }

  slice(from: number, to: number): (string | null)[] {
    return this.store.slice(this.cell(from), Math.min(to, this.length) - from, this.stride);
  }

  isNullAt(row: number): boolean {
    return this.sizeAt(row) === 0;
  }

  addHashes(start: number, count: number, hashes: Int32Array): void {
    const { bytes, bounds } = this.store;
    const { stride } = this;
    const prime = FNV_PRIME;
    for (let place = 0, cell = this.cell(start); place < count; place++, cell += stride) {
      let hash = hashes[place]!;
      let bits = 0;
      for (let at = bounds[cell]!, end = bounds[cell + 1]!; at < end; at++) {
        bits |= bytes[at]!;
        hash = Math.imul(hash ^ bytes[at]!, prime);
      }
      // Only in ASCII are bytes and characters the same.
      hashes[place] = bits < ASCII_END ? hash : hashOf(this.at(start + place)!, hashes[place]!);
    }
  }

  equals(row: number, other: PackedCells, otherRow: number): boolean {
    return this.store.equals(this.cell(row), other.store, other.cell(otherRow));
  }

  keepEqual(rows: Int32Array, count: number, other: PackedCells, start: number): void {
    const { store, first, stride } = this;
    const { bytes, words, bounds } = store;
    const { starts, ends } = block;
    // The shorter these loops are, the more of their waits for memory overlap.
    for (let at = 0; at < count; at++) starts[at] = first + Math.max(0, rows[at]!) * stride;
    for (let at = 0; at < count; at++) {
      const cell = starts[at]!;
      starts[at] = bounds[cell]!;
      ends[at] = bounds[cell + 1]!;
    }
    let warmed = 0;
    for (let at = 0; at < count; at++) warmed ^= bytes[starts[at]!]! ^ bytes[ends[at]! + 3]!;
    // Unless it is used, that read would be compiled away.
    ends[count] = warmed;
    const otherWords = other.store.words;
    const otherBounds = other.store.bounds;
    for (let at = 0, cell = other.cell(start); at < count; at++, cell += other.stride) {
      const size = ends[at]! - starts[at]!;
      const otherStart = otherBounds[cell]!;
      if (rows[at]! < 0) continue;
      if (
        size !== otherBounds[cell + 1]! - otherStart ||
        !sameBytes(words, starts[at]!, otherWords, otherStart, size)
      )
        rows[at] = -1;
    }
  }

  /** The rows that hold exactly one of these short texts. */
  rowsOf(...texts: string[]): number[] {
    const { store, stride, length } = this;
    const wanted = texts.map((text) => CellStore.of(text));
    const sizes = wanted.reduce((bits, { end }) => bits | (1 << end), 0);
    const { bounds } = store;
    const rows = [];
    for (let row = 0, cell = this.first; row < length; row++, cell += stride) {
      if ((sizes & (1 << (bounds[cell + 1]! - bounds[cell]!))) === 0) continue;
      for (let each = 0; each < wanted.length; each++)
        if (store.equals(cell, wanted[each]!, 0)) rows.push(row);
    }
    return rows;
  }

  /**
   * A function that calls `visit` for a stretch of rows, as `walk` does. Stretches must come in order. A plain
   * whole number is read as a number, and a text that was met lately is neither decoded nor read again.
   */
  walker<Result>(read: (cell: Cell, row: number) => Result, visit: (result: Result, row: number) => unknown) {
    const { store } = this;
    const bits = Math.min(MOST_MEMORY_BITS, 33 - Math.clz32(this.length));
    // For each slot: a cell's hash, and its place in the store plus one.
    const remembered = new Int32Array(2 * 2 ** bits);
    const memory = new Array<Result>(2 ** bits);
    return (from: number, to: number): number => {
      const [slots, wholes] = [new Int32Array(to - from), new Float64Array(to - from)];
      const fresh: number[] = [];
      for (let row = from; row < to; row++) {
        const cell = this.cell(row);
        if ((wholes[row - from] = this.wholeIn(cell)) >= 0) continue;
        const hash = this.quickHashOf(cell);
        const slot = (slots[row - from] = hash >>> (32 - bits));
        const twin = remembered[2 * slot] === hash ? remembered[2 * slot + 1]! - 1 : -1;
        if (twin < 0 || !store.equals(cell, store, twin)) fresh.push(cell);
        remembered[2 * slot] = hash;
        remembered[2 * slot + 1] = cell + 1;
      }
      const texts = store.texts(fresh);
      for (let row = from, next = 0; row < to; row++) {
        const whole = wholes[row - from]!;
        const slot = slots[row - from]!;
        if (next < fresh.length && fresh[next] === this.cell(row))
          memory[slot] = read(texts[next++] || null, row);
        if (visit(whole >= 0 ? read(whole, row) : memory[slot]!, row) === true) return row;
      }
      return -1;
    };
  }

  private cell(row: number): number {
    return this.first + row * this.stride;
  }

  private sizeAt(row: number): number {
    return this.store.sizeOf(this.cell(row));
  }

  private textAt(row: number): string {
    const { bounds } = this.store;
    return this.store.decode(bounds[this.cell(row)]!, bounds[this.cell(row) + 1]!);
  }

  /** The cell as a number, or -1 if that would lose any of its spelling. */
  private wholeIn(cell: number): number {
    const { bytes, bounds } = this.store;
    const start = bounds[cell]!;
    const end = bounds[cell + 1]!;
    if (end === start || end - start > MOST_DIGITS || (bytes[start] === ZERO && end - start > 1)) return -1;
    let whole = 0;
    for (let at = start; at < end; at++) {
      const digit = bytes[at]! - ZERO;
      if (digit < 0 || digit > 9) return -1;
      whole = 10 * whole + digit;
    }
    return whole;
  }

  /** Four bytes at a time. Only its high bits are well mixed. */
  private quickHashOf(cell: number): number {
    const { words, bounds } = this.store;
    let at = bounds[cell]!;
    let size = bounds[cell + 1]! - at;
    let hash = 0;
    for (; size > 0; size -= 4, at += 4) {
      const word = words.getInt32(at, true) << (size < 4 ? 32 - 8 * size : 0);
      hash = Math.imul(hash ^ word, 0x9e3779b1);
      hash ^= hash >>> 15;
    }
    return Math.imul(hash, 0x9e3779b1);
  }
}
