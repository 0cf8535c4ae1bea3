import { BLOCK_ROWS, cellAt, isPacked, type Column, type Value } from '../../core/dataset.ts';
import { NONE } from '../../core/lists.ts';

// Values are never copied. A ref packs a load and a row of its batch into one integer; `LIMITS` makes them fit.
const ROW_BITS = 21;
export const refOf = (load: number, row: number): number => (load << ROW_BITS) | row;
export const loadOfRef = (ref: number): number => ref >> ROW_BITS;
export const rowOfRef = (ref: number): number => ref & ((1 << ROW_BITS) - 1);

const rows = new Int32Array(BLOCK_ROWS + 1);

/** Brings cells into the cache, and then the strings that they point at. The result means nothing. */
function warm(cells: ArrayLike<Value>, count: number): number {
  let sum = 0;
  for (let at = 0; at < count; at++) if (cells[Math.max(0, rows[at]!)] === null) sum++;
  for (let at = 0; at < count; at++) {
    const cell = cells[Math.max(0, rows[at]!)];
    if (typeof cell === 'string') sum += cell.length;
  }
  return sum;
}

/**
 * A quick test of `count` rows of `given`, from `start`, against the rows that `refs` point at. It keeps the refs
 * that it finds equal, and turns the rest to `NONE`. `columnsOf` gives the columns of a load.
 */
export function keepEqual(
  given: readonly Column[],
  start: number,
  count: number,
  refs: Int32Array,
  columnsOf: (load: number) => readonly Column[],
): void {
  // It reads only one load, which for an extract is nearly always enough: the one that a majority vote finds.
  let load = NONE;
  for (let at = 0, lead = 0; at < count; at++) {
    if (refs[at] === NONE) continue;
    if (lead === 0) load = loadOfRef(refs[at]!);
    lead += loadOfRef(refs[at]!) === load ? 1 : -1;
  }
  if (load === NONE) return;
  for (let at = 0; at < count; at++) rows[at] = loadOfRef(refs[at]!) === load ? rowOfRef(refs[at]!) : NONE;
  columnsOf(load).forEach((held, column) => {
    const cells = given[column]!;
    if (isPacked(held) && isPacked(cells)) return held.keepEqual(rows, count, cells, start);
    // Unless it is used, that reading would be compiled away.
    if (!isPacked(held)) rows[count] = warm(held, count);
    for (let at = 0; at < count; at++)
      if (rows[at] !== NONE && cellAt(held, rows[at]!) !== cellAt(cells, start + at)) rows[at] = NONE;
  });
  for (let at = 0; at < count; at++) if (rows[at] === NONE) refs[at] = NONE;
}
