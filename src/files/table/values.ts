import { shown } from '../../../sims/core/input-error.ts';
import { NONE } from '../../../sims/core/lists.ts';
import type { Task } from '../../../sims/core/task.ts';
import type { Localized } from '../../figure/language.ts';
import { FileError } from '../importer.ts';
import { dateText, say, withoutEmails } from '../say.ts';
import { findRow, mapCells, rowsUpTo, someCell, walk, type Cells } from './cells.ts';
import { dateReader, orderShownBy, TIME_UNITS, unitShownBy, type DateOrder, type TimeUnit } from './dates.ts';
import type { Interview } from './interview.ts';
import { looksLikeNumber, markShownBy, readNumber, type DecimalMark } from './numbers.ts';
import { PackedCells } from './packed.ts';
import { cellsOf, type Cell, type Sheet } from './sheet.ts';

const WITNESS_ROWS = 1000;
const LATEST_MS = Date.UTC(10_000, 0, 2);

/** Database tools write a word. */
const NULL_WORDS = ['NULL', 'null', '\\N'];

export const isNull = (cell: Cell): cell is null => cell === null || NULL_WORDS.includes(cell as string);

export function cellError(sheet: Sheet, name: string, row: number, complaint: Localized): FileError {
  const cell = cellsOf(sheet, name).at(row) ?? null;
  const got = cell === null ? say('empty', 'vazio') : withoutEmails(shown(cell));
  const cause = say('"{name}" is {got}; {complaint}.', '"{name}" é {got}; {complaint}.', {
    name,
    got,
    complaint,
  });
  return new FileError(sheet.name, cause, sheet.rowNumbers[row]);
}

/** The spelling that a column's own cells prove, or else the rest of its file. Failing both, the first cell in doubt. */
function* spellingOf<Spelling extends string>(
  sheet: Sheet,
  name: string,
  shownBy: (cell: Cell) => Spelling | 'either' | undefined,
): Task<{ proven?: Spelling; doubt?: Localized }> {
  let [proven, doubtful]: [Spelling?, number?] = [];
  yield* walk(cellsOf(sheet, name), shownBy, (spelling, row) => {
    if (spelling === 'either') doubtful ??= row;
    else proven = spelling;
    return proven !== undefined;
  });
  if (proven) return { proven };
  if (doubtful === undefined) return {};
  const witnesses = new Set(sheet.columns.flatMap((other) => other.slice(0, WITNESS_ROWS).map(shownBy)));
  const proofs = [...witnesses].filter((each): each is Spelling => each !== undefined && each !== 'either');
  if (proofs.length === 1) return { proven: proofs[0] };
  const complaint = say('it can be read in two ways', 'dá para ler de dois jeitos');
  return { doubt: cellError(sheet, name, doubtful, complaint).text };
}

// While a question is open, reading goes on in either spelling, so that the other questions are found too.

export function* decimalMarkOf(interview: Interview, sheet: Sheet, name: string): Task<DecimalMark> {
  const { proven, doubt } = yield* spellingOf(sheet, name, markShownBy);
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

type Reader = (cell: string | number) => number;

/** `plain` reads the cells that need no spelling, and gives undefined for any other. Only then is `spelled` asked. */
function* convert(
  sheet: Sheet,
  name: string,
  plain: (cell: string | number) => number | undefined,
  spelled: () => Task<Reader>,
  complaint: Localized,
): Task<Float64Array> {
  const cells = cellsOf(sheet, name);
  const values = new Float64Array(cells.length);
  const fill = (read: typeof plain) =>
    walk(
      cells,
      (cell, row) => {
        const value = cell === null ? NaN : read(cell);
        if (Number.isNaN(value) && !isNull(cell)) throw cellError(sheet, name, row, complaint);
        return value;
      },
      (value, row) => value === undefined || void (values[row] = value),
    );
  if ((yield* fill(plain)) !== NONE) yield* fill(yield* spelled());
  return values;
}

function readNumbers(
  interview: Interview,
  sheet: Sheet,
  name: string,
  complaint: Localized,
): Task<Float64Array> {
  function* spelled(): Task<Reader> {
    const mark = yield* decimalMarkOf(interview, sheet, name);
    return (cell) => readNumber(cell, mark);
  }
  return convert(sheet, name, (cell) => (typeof cell === 'number' ? cell : undefined), spelled, complaint);
}

/** A column as numbers, with NaN where it is empty. Any other cell is refused. */
export function numbersOf(interview: Interview, sheet: Sheet, name: string): Task<Float64Array> {
  const complaint = say(
    'it must be a number, written like the others',
    'precisa ser um número, escrito como os outros',
  );
  return readNumbers(interview, sheet, name, complaint);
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
export function* timesOf(interview: Interview, sheet: Sheet, name: string): Task<Float64Array> {
  const cells = cellsOf(sheet, name);
  const firstRow = yield* findRow(cells, (cell) => !isNull(cell));
  if (firstRow === NONE) return new Float64Array(cells.length).fill(NaN);
  const complaint = say(
    'it must be a real date, written like the others, such as {example}',
    'precisa ser uma data real, escrita como as outras, como {example}',
    { example: dateText(Date.UTC(2026, 2, 31, 9, 30)) },
  );
  if (looksLikeNumber(cells.at(firstRow)!)) {
    const times = yield* readNumbers(interview, sheet, name, complaint);
    const wrong = countsToTimes(
      times,
      TIME_UNITS[timeUnitOf(interview, sheet, name, firstRow, times[firstRow]!)],
    );
    if (wrong !== NONE) throw cellError(sheet, name, wrong, complaint);
    return times;
  }
  function* spelled(): Task<Reader> {
    const { proven, doubt } = yield* spellingOf(sheet, name, orderShownBy);
    const read = dateReader(proven ?? askDateOrder(interview, doubt, sheet));
    return (cell) => read(String(cell));
  }
  const inAnyOrder = dateReader('day-first');
  const plain = (cell: string | number) => (orderShownBy(cell) ? undefined : inAnyOrder(String(cell)));
  return yield* convert(sheet, name, plain, spelled, complaint);
}

/** In place. Gives the first row that holds no real time, or `NONE`. */
function countsToTimes(values: Float64Array, toMs: (count: number) => number): number {
  for (let row = 0; row < values.length; row++)
    if (!Number.isNaN(values[row]) && !(Math.abs((values[row] = toMs(values[row]!))) < LATEST_MS)) return row;
  return NONE;
}

/** Numbers or times as a model takes them, with NULL for NaN. */
export function withNulls(values: Float64Array): ArrayLike<number | null> {
  if (!values.some(Number.isNaN)) return values;
  const cells = new Array<number | null>(values.length);
  for (let row = 0; row < values.length; row++) cells[row] = Number.isNaN(values[row]) ? null : values[row]!;
  return cells;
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

/** The cells with any numbers written out, and with no word for NULL. */
export function* asText(cells: Cells): Task<Cells> {
  if (!(cells instanceof PackedCells))
    return yield* mapCells(cells, (cell) => (isNull(cell) ? null : String(cell)));
  const nulls = cells.rowsOf(...NULL_WORDS);
  yield 0;
  if (nulls.length === 0) return cells;
  const rows = rowsUpTo(cells.length);
  for (const row of nulls) rows[row] = NONE;
  return PackedCells.gather([[cells, rows]]);
}

/** A column of ids, as text. A data frame writes "12.0" once one of them is missing, and that is still id 12. */
export function* idsOf(sheet: Sheet, name: string): Task<Cells> {
  const cells = yield* asText(cellsOf(sheet, name));
  if (yield* someCell(cells, (cell) => cell !== null && !/^\d+\.0$/.test(String(cell)))) return cells;
  return yield* mapCells(cells, (cell) => cell && String(cell).slice(0, -2));
}
