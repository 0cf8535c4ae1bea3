import { shown } from '../../../sims/core/input-error.ts';
import type { Task } from '../../../sims/core/task.ts';
import type { Localized } from '../../figure/language.ts';
import { FileError } from '../importer.ts';
import { dateText, say, withoutEmails } from '../say.ts';
import { dateReader, orderShownBy, TIME_UNITS, unitShownBy, type DateOrder, type TimeUnit } from './dates.ts';
import type { Interview } from './interview.ts';
import { looksLikeNumber, markShownBy, readNumber, type DecimalMark } from './numbers.ts';
import { cellsOf, type Cell, type Sheet } from './sheet.ts';

const ROWS_BETWEEN_PAUSES = 16_384;
const WITNESS_ROWS = 1000;
const BACKSLASH = 92;
const LATEST_MS = Date.UTC(10_000, 0, 2);

/** Database tools write the word. */
export const isNull = (cell: Cell): cell is null =>
  cell === null || cell === 'NULL' || cell === 'null' || cell === '\\N';

export function cellError(sheet: Sheet, name: string, row: number, complaint: Localized): FileError {
  const cell = cellsOf(sheet, name)[row]!;
  const got = cell === null ? say('empty', 'vazio') : withoutEmails(shown(cell));
  const cause = say('"{name}" is {got}; {complaint}.', '"{name}" é {got}; {complaint}.', {
    name,
    got,
    complaint,
  });
  return new FileError(sheet.name, cause, sheet.rowNumbers[row]);
}

/** The spelling that a column's own cells prove, or else the rest of its file. Failing both, the first cell in doubt. */
function spellingOf<Spelling extends string>(
  sheet: Sheet,
  name: string,
  shownBy: (cell: Cell) => Spelling | 'either' | undefined,
): { proven?: Spelling; doubt?: Localized } {
  const cells = cellsOf(sheet, name);
  let doubtful: number | undefined;
  for (let row = 0; row < cells.length; row++) {
    const spelling = shownBy(cells[row]!);
    if (spelling === 'either') doubtful ??= row;
    else if (spelling) return { proven: spelling };
  }
  if (doubtful === undefined) return {};
  const witnesses = new Set(sheet.columns.flatMap((other) => other.slice(0, WITNESS_ROWS).map(shownBy)));
  const proofs = [...witnesses].filter((each): each is Spelling => each !== undefined && each !== 'either');
  if (proofs.length === 1) return { proven: proofs[0] };
  const complaint = say('it can be read in two ways', 'dá para ler de dois jeitos');
  return { doubt: cellError(sheet, name, doubtful, complaint).text };
}

// While a question is open, reading goes on in either spelling, so that the other questions are found too.

export function decimalMarkOf(interview: Interview, sheet: Sheet, name: string): DecimalMark {
  const { proven, doubt } = spellingOf(sheet, name, markShownBy);
  const options = {
    point: say('a point: 1,234.5', 'ponto: 1,234.5'),
    comma: say('a comma: 1.234,5', 'vírgula: 1.234,5'),
  };
  const label = say('Decimal mark', 'Separador decimal');
  return (
    proven ?? (doubt && interview.ask({ id: 'decimal-mark', label, options, why: doubt, sheet })) ?? 'point'
  );
}

/** Asks only if there is a doubt to give as the reason. */
export function askDateOrder(interview: Interview, doubt: Localized | undefined, sheet?: Sheet): DateOrder {
  const options = {
    'day-first': say('day first: 31/12', 'dia primeiro: 31/12'),
    'month-first': say('month first: 12/31', 'mês primeiro: 12/31'),
  };
  const label = say('Order of dates', 'Ordem das datas');
  return (doubt && interview.ask({ id: 'date-order', label, options, why: doubt, sheet })) ?? 'day-first';
}

function* convert(
  sheet: Sheet,
  name: string,
  read: (cell: string | number) => number,
  complaint: Localized,
): Task<Float64Array> {
  const cells = cellsOf(sheet, name);
  const values = new Float64Array(cells.length);
  const fill = (from: number, to: number) => {
    for (let row = from; row < to; row++) {
      const cell = cells[row]!;
      const value = cell === null ? NaN : read(cell);
      if (Number.isNaN(value) && !isNull(cell)) throw cellError(sheet, name, row, complaint);
      values[row] = value;
    }
  };
  for (let from = 0; from < cells.length; from += ROWS_BETWEEN_PAUSES) {
    fill(from, Math.min(cells.length, from + ROWS_BETWEEN_PAUSES));
    yield from / cells.length;
  }
  return values;
}

/** Looks at the column's spelling only when a cell is more than digits. */
function numberReader(interview: Interview, sheet: Sheet, name: string) {
  let mark: DecimalMark | undefined;
  return (cell: string | number) =>
    typeof cell === 'number' || /^\d{1,19}$/.test(cell)
      ? Number(cell)
      : readNumber(cell, (mark ??= decimalMarkOf(interview, sheet, name)));
}

/** A column as numbers, with NaN where it is empty. Any other cell is refused. */
export function numbersOf(interview: Interview, sheet: Sheet, name: string): Task<Float64Array> {
  const complaint = say(
    'it must be a number, written like the others',
    'precisa ser um número, escrito como os outros',
  );
  return convert(sheet, name, numberReader(interview, sheet, name), complaint);
}

function timeUnitOf(interview: Interview, sheet: Sheet, name: string, row: number, count: number): TimeUnit {
  const options = {
    'excel-days': say('Excel days', 'dias do Excel'),
    seconds: say('seconds', 'segundos'),
    milliseconds: say('milliseconds', 'milissegundos'),
  };
  const why = cellError(
    sheet,
    name,
    row,
    say('that is a time with no unit', 'é um horário sem unidade'),
  ).text;
  const label = say('Times are counted in', 'Horários contados em');
  return (
    unitShownBy(count) ?? interview.ask({ id: 'time-unit', label, options, why, sheet }) ?? 'milliseconds'
  );
}

/** A column as epoch milliseconds, with NaN where it is empty. Any other cell is refused. */
export function timesOf(interview: Interview, sheet: Sheet, name: string): Task<Float64Array> {
  const cells = cellsOf(sheet, name);
  const firstRow = cells.findIndex((cell) => !isNull(cell));
  const first = cells[firstRow] ?? '';
  const complaint = say(
    'it must be a real date, written like the others, such as {example}',
    'precisa ser uma data real, escrita como as outras, como {example}',
    { example: dateText(Date.UTC(2026, 2, 31, 9, 30)) },
  );
  if (!looksLikeNumber(first)) {
    const { proven, doubt } = spellingOf(sheet, name, orderShownBy);
    const read = dateReader(proven ?? askDateOrder(interview, doubt, sheet));
    return convert(sheet, name, (cell) => read(String(cell)), complaint);
  }
  const readCount = numberReader(interview, sheet, name);
  const toMs = TIME_UNITS[timeUnitOf(interview, sheet, name, firstRow, readCount(first))];
  const read = (cell: string | number) => {
    const timeMs = toMs(readCount(cell));
    return Math.abs(timeMs) < LATEST_MS ? timeMs : NaN;
  };
  return convert(sheet, name, read, complaint);
}

/** Passes `values` on, unless one is missing or out of range. */
export function within(
  sheet: Sheet,
  name: string,
  values: Float64Array,
  [least, most]: [number, number],
  complaint: Localized,
): Float64Array {
  for (let row = 0; row < values.length; row++)
    if (!(values[row]! >= least && values[row]! <= most)) throw cellError(sheet, name, row, complaint);
  return values;
}

/** Times that every row must have. */
export function* requiredTimesOf(interview: Interview, sheet: Sheet, name: string): Task<Float64Array> {
  const complaint = say('it must be a date from 1900 to 2999', 'precisa ser uma data de 1900 a 2999');
  return within(
    sheet,
    name,
    yield* timesOf(interview, sheet, name),
    [Date.UTC(1900, 0), Date.UTC(3000, 0) - 1],
    complaint,
  );
}

function isText(cells: Cell[]): boolean {
  for (let row = 0; row < cells.length; row++) {
    const cell = cells[row]!;
    if (
      typeof cell === 'string'
        ? (cell.length === 4 || cell.charCodeAt(0) === BACKSLASH) && isNull(cell)
        : cell !== null
    )
      return false;
  }
  return true;
}

/** The cells with any numbers written out, and with no word for NULL. */
export const asText = (cells: Cell[]): Cell[] =>
  isText(cells) ? cells : cells.map((cell) => (isNull(cell) ? null : String(cell)));

/** A column of ids, as text. A data frame writes "12.0" once one of them is missing, and that is still id 12. */
export function idsOf(sheet: Sheet, name: string): Cell[] {
  const cells = asText(cellsOf(sheet, name));
  const isPadded = cells.every((cell) => cell === null || /^\d+\.0$/.test(String(cell)));
  return isPadded ? cells.map((cell) => cell && String(cell).slice(0, -2)) : cells;
}
