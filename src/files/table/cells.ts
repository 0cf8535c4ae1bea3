import { cellAt, type Column } from '../../../sims/core/dataset.ts';
import { NONE } from '../../../sims/core/lists.ts';
import { part, type Task } from '../../../sims/core/task.ts';
import { PackedCells } from './packed.ts';
import type { Cell } from './sheet.ts';

/** A column of a table. Both kinds have `length`, `at` and `slice`; whole columns are read with the tasks below. */
export type Cells = Cell[] | PackedCells;

const ROWS_BETWEEN_PAUSES = 2048;

/**
 * Calls `visit` with what `read` makes of each cell, until it returns true. Gives that row, or `NONE`. A cell that
 * repeats may be read only once, so `read` is told the row only to name it in an error.
 */
export function* walk<Result>(
  cells: Cells,
  read: (cell: Cell, row: number) => Result,
  visit: (result: Result, row: number) => unknown,
): Task<number> {
  const walkSome =
    cells instanceof PackedCells
      ? cells.walker(read, visit)
      : (from: number, to: number) => {
          for (let row = from; row < to; row++) if (visit(read(cells[row]!, row), row) === true) return row;
          return NONE;
        };
  for (let from = 0; from < cells.length; from += ROWS_BETWEEN_PAUSES) {
    const found = walkSome(from, Math.min(cells.length, from + ROWS_BETWEEN_PAUSES));
    if (found !== NONE) return found;
    yield from / cells.length;
  }
  return NONE;
}

/** The first row whose cell passes, or `NONE`. */
export const findRow = (cells: Cells, test: (cell: Cell) => boolean): Task<number> =>
  walk(cells, test, (passes) => passes);

export function* someCell(cells: Cells, test: (cell: Cell) => boolean): Task<boolean> {
  return (yield* findRow(cells, test)) !== NONE;
}

export function* mapCells<Result>(cells: Cells, read: (cell: Cell, row: number) => Result): Task<Result[]> {
  const results = new Array<Result>(cells.length);
  yield* walk(cells, read, (result, row) => void (results[row] = result));
  return results;
}

/** Like `map`, for work that pauses. */
export function* each<Given, Result>(
  given: readonly Given[],
  task: (one: Given, index: number) => Task<Result>,
): Task<Result[]> {
  const results: Result[] = [];
  for (const [index, one] of given.entries())
    results.push(yield* part(task(one, index), index, given.length));
  return results;
}

/** The rows in which a column is empty. */
export function emptyRows(cells: Cells): number[] {
  if (cells instanceof PackedCells) return cells.rowsOf('');
  const rows = [];
  for (let row = cells.indexOf(null); row >= 0; row = cells.indexOf(null, row + 1)) rows.push(row);
  return rows;
}

export function rowsUpTo(count: number): Int32Array {
  const rows = new Int32Array(count);
  for (let row = 0; row < count; row++) rows[row] = row;
  return rows;
}

/** Some rows of a column. Packed cells stay packed. */
export function pick(cells: Cells, rows: readonly number[]): Cells;
export function pick(cells: Column, rows: readonly number[]): Column;
export function pick(cells: Column, rows: readonly number[]): Column {
  return cells instanceof PackedCells
    ? PackedCells.gather([[cells, rows]])
    : rows.map((row) => cellAt(cells, row));
}

/** Columns one after another. */
export function joinedCells(parts: readonly Column[]): Column {
  if (parts.every((part) => part instanceof PackedCells))
    return PackedCells.gather(parts.map((part) => [part, rowsUpTo(part.length)]));
  const cells = [];
  for (const part of parts) for (let row = 0; row < part.length; row++) cells.push(cellAt(part, row));
  return cells;
}
