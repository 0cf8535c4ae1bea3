import type { Task } from '../../../sims/core/task.ts';
import { dateText } from '../say.ts';
import { looksLikeDate } from '../table/dates.ts';
import type { Interview } from '../table/interview.ts';
import { plainNumber } from '../table/numbers.ts';
import { cellsOf, type Cell, type Sheet } from '../table/sheet.ts';
import { asText, decimalMarkOf, timesOf } from '../table/values.ts';

const isDay = (cell: Cell) => cell === null || (/^(?!\d\d?:)/.test(String(cell)) && looksLikeDate(cell));
/** With a leading zero or a plus sign it is a code. */
const isAmount = (cell: Cell) =>
  typeof cell !== 'string' || /^-?(?!0\d)\d[\d., \u00a0]*(?:e[-+]\d+)?$/i.test(cell);

function asAmounts(interview: Interview, sheets: readonly Sheet[], name: string): Cell[][] | undefined {
  let decimals = 0;
  const columns: (string | null)[][] = [];
  for (const sheet of sheets) {
    const mark = decimalMarkOf(interview, sheet, name);
    const plain = cellsOf(sheet, name).map((cell) =>
      typeof cell === 'string'
        ? plainNumber(cell.replaceAll('\u00a0', ' '), mark)
        : cell === null
          ? null
          : String(cell),
    );
    if (plain.includes(undefined)) return undefined;
    for (const text of plain)
      if (text?.includes('.')) decimals = Math.max(decimals, text.length - text.indexOf('.') - 1);
    columns.push(plain as (string | null)[]);
  }
  // With no fraction anywhere, "12.345.678" is more likely a document's number than an amount.
  if (decimals === 0) return undefined;
  const padded = (text: string | null) => {
    if (text === null || text.includes('e')) return text;
    const [whole, fraction = ''] = text.split('.');
    return `${whole}.${fraction.padEnd(decimals, '0')}`;
  };
  return columns.map((cells) => cells.map(padded));
}

/**
 * One attribute from each table, as text. A column of dates or of amounts gets one spelling throughout, or a file
 * that was saved another way would open a false version for every row.
 */
export function* attributeOf(interview: Interview, sheets: readonly Sheet[], name: string): Task<Cell[][]> {
  const given = sheets.map((sheet) => cellsOf(sheet, name));
  const all = (holds: (cell: Cell) => boolean) => given.every((cells) => cells.every(holds));
  const amounts = all(isAmount) && asAmounts(interview, sheets, name);
  if (amounts) return amounts;
  if (!all(once(isDay))) return given.map(asText);
  const columns: Cell[][] = [];
  const textOf = once((timeMs: number) => (Number.isNaN(timeMs) ? null : dateText(timeMs)));
  for (const sheet of sheets) columns.push(Array.from(yield* timesOf(interview, sheet, name), textOf));
  return columns;
}

/** Dates repeat, and are slow to read and write. */
function once<Given, Result>(work: (given: Given) => Result): (given: Given) => Result {
  const known = new Map<Given, Result>();
  return (given) => (known.has(given) ? known : known.set(given, work(given))).get(given)!;
}
