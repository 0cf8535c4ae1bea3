import type { Task } from '../../../sims/core/task.ts';
import { FileError } from '../importer.ts';
import { say } from '../say.ts';
import { Grid, HEAD_ROWS } from './grid.ts';
import { Scanner } from './scanner.ts';
import type { Cell, Sheet } from './sheet.ts';

const SEPARATORS = ['\t', ';', ',', '|'];
const HEAD_CHARACTERS = 2 ** 18;
const ROWS_BETWEEN_PAUSES = 4096;

const OPEN_QUOTE = say(
  'a quote opens a value and does not close it. The file may be cut short, or a quote inside the value is not doubled.',
  'uma aspa abre um valor e não o fecha. O arquivo pode estar cortado, ou há uma aspa não duplicada dentro do valor.',
);

function headOf(text: string, separator: string): Cell[][] {
  const scanner = new Scanner(text.slice(0, HEAD_CHARACTERS), separator);
  const rows: Cell[][] = [];
  for (let row: Cell[] = []; rows.length < HEAD_ROWS && scanner.next(row); row = []) rows.push(row);
  return rows;
}

/** The one that cuts the most rows to one width, so that neither title rows nor decimal commas mislead. */
function separatorOf(text: string): string {
  const scores = SEPARATORS.map((separator) => {
    const widths = headOf(text, separator).map((row) => row.length);
    const score = (width: number) => widths.filter((other) => other === width).length + width / 1000;
    return Math.max(0, ...widths.filter((width) => width > 1).map(score));
  });
  return SEPARATORS[scores.indexOf(Math.max(...scores))]!;
}

function lineCount(text: string): number {
  let count = 1;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) count++;
  return count;
}

/** Apart from the generator, whose own loops are optimised late. */
function addSome(scanner: Scanner, grid: Grid): boolean {
  const row: Cell[] = [];
  for (let count = 0; count < ROWS_BETWEEN_PAUSES; count++) {
    if (!scanner.next(row)) return false;
    grid.add(row);
  }
  return true;
}

/** CSV, TSV or pasted cells. */
export function* readCsv(name: string, given: string): Task<Sheet> {
  const [hint = '', hinted] = /^"?sep=(.)"?(?=[\r\n])/i.exec(given) ?? [];
  const text = given.slice(hint.length);
  const separator = hinted ?? separatorOf(text);
  const head = headOf(text, separator);
  if (head.length === 0) throw new FileError(name, OPEN_QUOTE, 1);
  const [scanner, grid] = [new Scanner(text, separator), new Grid(name, separator, head, lineCount(text))];
  while (addSome(scanner, grid)) yield scanner.at / text.length;
  if (scanner.isBroken) throw new FileError(name, OPEN_QUOTE, grid.rowsSeen + 1);
  return grid.finish();
}
