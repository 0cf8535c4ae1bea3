import { cellAt, isPacked, type Column } from '../../core/dataset.ts';
import { NONE } from '../../core/lists.ts';
import { BLOCK_ROWS } from './column.ts';

// Values are never copied. A ref packs a load and a row of its batch into one integer; `LIMITS` makes them fit.
const ROW_BITS = 21;
export const refOf = (load: number, row: number): number => (load << ROW_BITS) | row;
export const loadOfRef = (ref: number): number => ref >> ROW_BITS;
export const rowOfRef = (ref: number): number => ref & ((1 << ROW_BITS) - 1);

const rows = new Int32Array(BLOCK_ROWS);
/** Takes what is read only to bring it into the cache, or the read would be compiled away. */
const warmed = new Int32Array(BLOCK_ROWS);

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
    if (!isPacked(held))
      for (let at = 0; at < count; at++)
        warmed[at] = typeof held[Math.max(0, rows[at]!)] === 'string' ? 0 : 1;
    for (let at = 0; at < count; at++)
      if (rows[at] !== NONE && cellAt(held, rows[at]!) !== cellAt(cells, start + at)) rows[at] = NONE;
  });
  for (let at = 0; at < count; at++) if (rows[at] === NONE) refs[at] = NONE;
}
