import type { Task } from '../../../sims/core/task.ts';
import { dateText } from '../say.ts';
import { looksLikeDate } from '../table/dates.ts';
import type { Interview } from '../table/interview.ts';
import { plainNumber } from '../table/numbers.ts';
import { cellsOf, type Cell, type Sheet } from '../table/sheet.ts';
import { asText, decimalMarkOf, isNull, timesOf } from '../table/values.ts';
import { idReader } from './zeros.ts';

/** Such as "n/a", which may stand in a column of any kind. */
const isWord = (cell: Cell) => typeof cell === 'string' && !/\d/.test(cell);
const isDay = (cell: Cell) => /^(?!\d\d?:)/.test(String(cell)) && looksLikeDate(cell);
/** With a leading zero or a plus sign it is a code. */
const isAmount = (cell: Cell) => /^-?(?!0\d)\d[\d., \u00a0]*(?:e[-+]\d+)?$/i.test(String(cell));
const isWhole = (cell: Cell) => /^-?\d+$/.test(String(cell));
const isExcelDay = (cell: Cell) => /^\d{4,7}(?:[.,]\d+)?$/.test(String(cell));

const FLAGS = new Map([
  ...['true', 'True', 'TRUE', 'VERDADEIRO'].map((word) => [word, 'true'] as const),
  ...['false', 'False', 'FALSE', 'FALSO'].map((word) => [word, 'false'] as const),
]);

/** A column of mere words is seen to be one this soon. */
const WITNESS_ROWS = 5000;

/** Dates repeat, and are slow to read and write. */
function once<Given, Result>(work: (given: Given) => Result): (given: Given) => Result {
  const known = new Map<Given, Result>();
  return (given) => (known.has(given) ? known : known.set(given, work(given))).get(given)!;
}

function isColumnOf(cells: Cell[], holds: (cell: Cell) => boolean): boolean {
  let words = 0;
  return cells.every(
    (cell, row) => cell === null || holds(cell) || (isWord(cell) && ++words < WITNESS_ROWS + row / 2),
  );
}

function* asAmounts(
  interview: Interview,
  sheets: readonly Sheet[],
  name: string,
): Task<Cell[][] | undefined> {
  let decimals = 0;
  const columns: (string | null)[][] = [];
  for (const sheet of sheets) {
    yield 0;
    const mark = decimalMarkOf(interview, sheet, name);
    const plain = cellsOf(sheet, name).map((cell) => {
      if (isNull(cell)) return null;
      if (typeof cell === 'number' || isWord(cell)) return String(cell);
      return plainNumber(cell.replaceAll('\u00a0', ' '), mark);
    });
    if (plain.includes(undefined)) return undefined;
    for (const text of plain)
      if (text?.includes('.') && /^[-\d.]+$/.test(text))
        decimals = Math.max(decimals, text.length - text.indexOf('.') - 1);
    columns.push(plain as (string | null)[]);
  }
  // With no fraction anywhere, "12.345.678" is more likely a document's number than an amount.
  if (decimals === 0 && !sheets.some((sheet) => cellsOf(sheet, name).some(isWhole))) return undefined;
  const padded = (text: string | null) => {
    if (text === null || decimals === 0 || !/^-?\d[\d.]*$/.test(text)) return text;
    const [whole, fraction = ''] = text.split('.');
    return `${whole}.${fraction.padEnd(decimals, '0')}`;
  };
  yield 0;
  return columns.map((cells) => cells.map(padded));
}

function* asDates(interview: Interview, sheets: readonly Sheet[], name: string): Task<Cell[][]> {
  const columns: Cell[][] = [];
  const textOf = once(dateText);
  for (const sheet of sheets) {
    const given = cellsOf(sheet, name);
    const dates = sheet.columns.map((cells) =>
      cells === given ? cells.map((cell) => (isWord(cell) ? null : cell)) : cells,
    );
    const times = yield* timesOf(interview, { ...sheet, columns: dates }, name);
    columns.push(given.map((cell, row) => (isNull(cell) ? null : isWord(cell) ? cell : textOf(times[row]!))));
  }
  return columns;
}

/**
 * One attribute from each table, as text. A column of dates, amounts, flags or codes gets one spelling throughout,
 * or a file that was saved another way would open a false version for every row.
 */
export function* attributeOf(interview: Interview, sheets: readonly Sheet[], name: string): Task<Cell[][]> {
  const given = sheets.map((sheet) => asText(cellsOf(sheet, name)));
  yield 0;
  const all = (holds: (cell: Cell) => boolean) => given.every((cells) => isColumnOf(cells, holds));
  if (given.every((cells) => cells.every((cell) => cell === null || FLAGS.has(cell as string))))
    return given.map((cells) => cells.map((cell) => FLAGS.get(cell as string) ?? null));
  if (all(isWhole)) {
    const read = idReader(interview, sheets, name);
    return sheets.map((sheet) => read(sheet, name));
  }
  const amounts = all(isAmount) && (yield* asAmounts(interview, sheets, name));
  if (amounts) return amounts;
  const isKnownDay = once(isDay);
  const hasDays = given.map((cells) => isColumnOf(cells, isKnownDay) && cells.some(isKnownDay));
  const areDates =
    hasDays.includes(true) && given.every((cells, index) => hasDays[index] || isColumnOf(cells, isExcelDay));
  return areDates ? yield* asDates(interview, sheets, name) : given;
}
