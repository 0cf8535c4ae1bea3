import type { Task } from '../../../sims/core/task.ts';
import { FileError } from '../importer.ts';
import { say } from '../say.ts';
import { CellStore } from './cell-store.ts';
import { Grid, HEAD_ROWS } from './grid.ts';
import { PackedCells } from './packed.ts';
import { Scanner } from './scanner.ts';
import { TABLE_LIMITS, tooMany, type Cell, type Sheet } from './sheet.ts';

const SEPARATORS = ['\t', ';', ',', '|'];
const HEAD_BYTES = 2 ** 18;
const BYTES_BETWEEN_PAUSES = 2 ** 16;
/** The last row may end in empty cells that belong to no column. */
const MOST_CELLS = TABLE_LIMITS.cells + HEAD_BYTES;

const OPEN_QUOTE = say(
  'a quote opens a value and does not close it. The file may be cut short, or a quote inside the value is not doubled.',
  'uma aspa abre um valor e não o fecha. O arquivo pode estar cortado, ou há uma aspa não duplicada dentro do valor.',
);

function headOf(bytes: Uint8Array, separator: string): Cell[][] {
  const scanner = new Scanner(bytes.subarray(0, HEAD_BYTES), separator, MOST_CELLS);
  const { store } = scanner;
  const rows: Cell[][] = [];
  for (let count; rows.length < HEAD_ROWS && (count = scanner.next());)
    rows.push(store.slice(store.count - count, count));
  return rows;
}

/** The one that cuts the most rows to one width, so that neither title rows nor decimal commas mislead. */
function separatorOf(bytes: Uint8Array): string {
  const scores = SEPARATORS.map((separator) => {
    const widths = headOf(bytes, separator).map((row) => row.length);
    const score = (width: number) => widths.filter((other) => other === width).length + width / 1000;
    return Math.max(0, ...widths.filter((width) => width > 1).map(score));
  });
  return SEPARATORS[scores.indexOf(Math.max(...scores))]!;
}

/** Leaves in the store only the rows of the table, each as wide as the table. False once there are no more. */
function addSome(scanner: Scanner, grid: Grid, firstName: CellStore): boolean {
  const { store } = scanner;
  const { width } = grid;
  for (const pauseAt = scanner.at + BYTES_BETWEEN_PAUSES; scanner.at < pauseAt;) {
    const first = store.count;
    const count = scanner.next();
    if (count === 0) return false;
    if (store.count > MOST_CELLS) throw tooMany(grid.name, 'cells');
    const isOrdinary =
      grid.isPastHead &&
      count >= width &&
      store.sizeOf(first, width) > 0 &&
      store.sizeOf(first + width, count - width) === 0 &&
      !store.equals(first, firstName, 0);
    if (isOrdinary) grid.addOrdinary();
    const end = isOrdinary || grid.add(store.slice(first, count)) ? first + width : first;
    while (store.count < end) store.close(store.end);
    store.count = end;
  }
  return true;
}

/** CSV, TSV or pasted cells, in UTF-8. */
export function* readCsv(name: string, given: Uint8Array): Task<Sheet> {
  const [hint = '', hinted] =
    /^"?sep=(.)"?(?=[\r\n])/i.exec(
      new TextDecoder('utf-8', { ignoreBOM: true }).decode(given.subarray(0, 16)),
    ) ?? [];
  const bytes = given.subarray(new TextEncoder().encode(hint).length);
  const separator = hinted ?? separatorOf(bytes);
  const head = headOf(bytes, separator);
  if (head.length === 0) throw new FileError(name, OPEN_QUOTE, 1);
  const [scanner, grid] = [new Scanner(bytes, separator, MOST_CELLS), new Grid(name, separator, head)];
  const { store } = scanner;
  const firstName = CellStore.of(String(grid.header[0] ?? ''));
  for (let isFirst = true; addSome(scanner, grid, firstName); isFirst = false) {
    const progress = scanner.at / bytes.length;
    // With room for as many cells as the start suggests, they are seldom copied as they grow.
    if (isFirst) store.reserveCells(Math.min(MOST_CELLS, Math.ceil((1.1 * store.count) / progress)));
    yield Math.min(1, progress);
  }
  if (scanner.isBroken) throw new FileError(name, OPEN_QUOTE, grid.rowsSeen + 1);
  return grid.finish((column, rowCount) => new PackedCells(store, column, grid.width, rowCount));
}
