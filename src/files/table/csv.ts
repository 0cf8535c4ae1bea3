import Papa from 'papaparse';
import type { Task } from '../../../sims/core/task.ts';
import { FileError } from '../importer.ts';
import { say } from '../say.ts';
import { Grid, HEAD_ROWS } from './grid.ts';
import type { Sheet } from './sheet.ts';

const SEPARATORS = ['\t', ';', ',', '|'];
const HEAD_CHARACTERS = 2 ** 18;
/** Small enough for a slice's rows to die young, which is most of the speed. */
const SLICE_CHARACTERS = 2 ** 16;

const headOf = (text: string, delimiter: string) =>
  Papa.parse<string[]>(text.slice(0, HEAD_CHARACTERS), {
    delimiter,
    newline: '\n',
    preview: HEAD_ROWS,
    fastMode: false,
  }).data;

/** The one that cuts the most rows to one width. Papa's own guess is thrown by title rows and decimal commas. */
function separatorOf(text: string): string {
  const scores = SEPARATORS.map((separator) => {
    const widths = headOf(text, separator).map((row) => row.length);
    const score = (width: number) => widths.filter((other) => other === width).length + width / 1000;
    return Math.max(0, ...widths.filter((width) => width > 1).map(score));
  });
  return SEPARATORS[scores.indexOf(Math.max(...scores))]!;
}

/** CSV, TSV or pasted cells. Lines end in "\n". */
export function* readCsv(name: string, given: string): Task<Sheet> {
  const delimiter = /^sep=(.)\n/i.exec(given)?.[1] ?? separatorOf(given);
  let text = given.replace(/^sep=.\n/i, '\n').replace(/\n$/, '');
  let head = headOf(text, delimiter);
  // A file with a space after each separator has one before its opening quotes too, which would hide them.
  if (head.some((row) => row.length > 1 && row.slice(1).every((cell) => cell.startsWith(' ')))) {
    text = text.replaceAll(`${delimiter} "`, `${delimiter}"`);
    head = headOf(text, delimiter);
  }
  const grid = new Grid(name, delimiter, head);
  for (let from = 0, length = SLICE_CHARACTERS; from < text.length;) {
    const isLast = from + length >= text.length;
    const parser = new Papa.Parser({ delimiter, newline: '\n' });
    const { data, errors, meta } = parser.parse(
      text.slice(from, from + length),
      0,
      !isLast,
    ) as Papa.ParseResult<string[]>;
    const broken = errors.find(({ row = 0 }) => row < data.length);
    if (broken) {
      const cause = say(
        'a quote opens a value and does not close it. The file may be cut short, or a quote inside the value is not doubled.',
        'uma aspa abre um valor e não o fecha. O arquivo pode estar cortado, ou há uma aspa não duplicada dentro do valor.',
      );
      throw new FileError(name, cause, grid.rowsSeen + (broken.row ?? 0) + 1);
    }
    grid.add(data);
    from = isLast ? text.length : from + meta.cursor;
    length = data.length === 0 ? 4 * length : SLICE_CHARACTERS;
    yield from / text.length;
  }
  return grid.finish();
}
