import { NONE, remembered } from '../../../sims/core/lists.ts';
import type { Task } from '../../../sims/core/task.ts';
import { dateText } from '../say.ts';
import { each, mapCells, someCell, walk, type Cells } from '../table/cells.ts';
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
const isWhole = (cell: Cell) => Number.isSafeInteger(cell) || /^-?\d+$/.test(String(cell));
const isExcelDay = (cell: Cell) => /^\d{4,7}(?:[.,]\d+)?$/.test(String(cell));

const FLAGS = new Map([
  ...['true', 'True', 'TRUE', 'VERDADEIRO'].map((word) => [word, 'true'] as const),
  ...['false', 'False', 'FALSE', 'FALSO'].map((word) => [word, 'false'] as const),
]);

/** A column of mere words is seen to be one this soon. */
const WITNESS_ROWS = 5000;

function* isColumnOf(cells: Cells, holds: (cell: Cell) => boolean): Task<boolean> {
  let words = 0;
  const kindOf = (cell: Cell) => (cell === null || holds(cell) ? 'fitting' : isWord(cell) ? 'word' : 'other');
  const refutes = (kind: string, row: number) =>
    kind === 'other' || (kind === 'word' && ++words >= WITNESS_ROWS + row / 2);
  return (yield* walk(cells, kindOf, refutes)) === NONE;
}

const isFigure = (text: string) => /^-?\d[\d.]*$/.test(text);
const decimalsOf = (text: string) => (text.includes('.') ? text.length - text.indexOf('.') - 1 : 0);

/** Undefined if some cell is no amount after all. Otherwise all have a point and as many decimals as the longest. */
function* asAmounts(
  interview: Interview,
  sheets: readonly Sheet[],
  name: string,
  given: Cells[],
): Task<Cells[] | undefined> {
  let [most, hasWhole] = [0, false];
  const tables = [];
  for (const sheet of sheets) {
    const [cells, mark] = [cellsOf(sheet, name), yield* decimalMarkOf(interview, sheet, name)];
    const plain = (cell: string | number) =>
      typeof cell === 'number'
        ? String(cell)
        : (plainNumber(cell, mark) ??
          (isWord(cell) ? cell : plainNumber(cell.replaceAll('\u00a0', ' '), mark)));
    let [fewest, isRespelled] = [Infinity, false];
    const isNoAmount = yield* someCell(cells, (cell) => {
      if (isNull(cell)) return false;
      const text = plain(cell);
      if (text === undefined) return true;
      isRespelled ||= text !== String(cell);
      if (!isFigure(text)) return false;
      const decimals = decimalsOf(text);
      fewest = Math.min(fewest, decimals);
      most = Math.max(most, decimals);
      hasWhole ||= decimals === 0 && isWhole(cell);
      return false;
    });
    if (isNoAmount) return undefined;
    tables.push({ cells, plain, fewest, isRespelled });
  }
  // With no fraction anywhere, "12.345.678" is more likely a document's number than an amount.
  if (most === 0 && !hasWhole) return undefined;
  const padded = (text: string) =>
    most > decimalsOf(text) && isFigure(text)
      ? `${text}${text.includes('.') ? '' : '.'}${'0'.repeat(most - decimalsOf(text))}`
      : text;
  return yield* each(tables, function* ({ cells, plain, fewest, isRespelled }, index) {
    if (!isRespelled && fewest >= most) return given[index]!;
    return yield* mapCells(cells, (cell) => (isNull(cell) ? null : padded(plain(cell)!)));
  });
}

function asDates(interview: Interview, sheets: readonly Sheet[], name: string): Task<Cells[]> {
  // Dates repeat, and are slow to write.
  const textOf = remembered(dateText);
  return each(sheets, function* (sheet) {
    const given = cellsOf(sheet, name);
    const dates = (yield* someCell(given, isWord))
      ? yield* mapCells(given, (cell) => (isWord(cell) ? null : cell))
      : given;
    const columns = sheet.columns.map((cells) => (cells === given ? dates : cells));
    const times = yield* timesOf(interview, { ...sheet, columns }, name);
    return yield* mapCells(given, (cell, row) =>
      isNull(cell) ? null : isWord(cell) ? cell : textOf(times[row]!),
    );
  });
}

/**
 * One attribute from each table, as text. A column of dates, amounts, flags or codes gets one spelling throughout,
 * or a file that was saved another way would open a false version for every row.
 */
export function* attributeOf(interview: Interview, sheets: readonly Sheet[], name: string): Task<Cells[]> {
  const given = yield* each(sheets, (sheet) => asText(cellsOf(sheet, name)));
  function* all(holds: (cell: Cell) => boolean, columns = given): Task<boolean> {
    for (const cells of columns) if (!(yield* isColumnOf(cells, holds))) return false;
    return true;
  }
  const isNoFlag = (cell: Cell) => cell !== null && !FLAGS.has(cell as string);
  if (!(yield* each(given, (cells) => someCell(cells, isNoFlag))).includes(true))
    return yield* each(given, (cells) => mapCells(cells, (cell) => FLAGS.get(cell as string) ?? null));
  if (yield* all(isWhole)) {
    const read = idReader(interview, sheets, name);
    return yield* each(sheets, (sheet) => read(sheet, name));
  }
  const amounts = (yield* all(isAmount)) && (yield* asAmounts(interview, sheets, name, given));
  if (amounts) return amounts;
  const isKnownDay = remembered(isDay);
  const hasDays = yield* each(given, function* (cells) {
    return (yield* isColumnOf(cells, isKnownDay)) && (yield* someCell(cells, isKnownDay));
  });
  const others = given.filter((_, index) => !hasDays[index]);
  const areDates = hasDays.includes(true) && (yield* all(isExcelDay, others));
  return areDates ? yield* asDates(interview, sheets, name) : given;
}
