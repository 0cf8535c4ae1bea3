import type { Dataset, Value } from '../../../sims/core/dataset.ts';
import { part, type Task } from '../../../sims/core/task.ts';
import type { Scenario, ScdRun } from '../../../sims/scd/index.ts';
import type { Lang } from '../../figure/language.ts';
import type { Export } from '../importer.ts';
import { dateText, say } from '../say.ts';

const ROWS_BETWEEN_PAUSES = 2000;
/** What a spreadsheet would run as a formula. A negative number is only a number. */
const FORMULA = /^(?!-\d+(?:[.,]\d+)?$)\s*[=+\-@\t\r＝＋－＠]/;
const DECIMAL = /^-?\d+\.\d+$/;

/** Every separator is quoted, as another country's Excel would split the line at its own. */
function fieldOf(cell: Value): string {
  const text = String(cell ?? '').replace(FORMULA, "'$&");
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** CSV that the reader's Excel opens: with a byte-order mark, that language's separators, and no live formula. */
function* csvOf(
  { rowCount, columns }: Dataset,
  roles: { times: string[]; ids: string[] },
  lang: Lang,
): Task<string[]> {
  const write = (rows: Value[][]) =>
    rows.map((row) => `${row.map(fieldOf).join(lang === 'pt' ? ';' : ',')}\r\n`).join('');
  const cellsOf = [...columns].map(([name, cells]) => {
    const isTime = roles.times.includes(name);
    const takesComma = lang === 'pt' && !roles.ids.includes(name);
    return (row: number) => {
      const cell = cells[row] ?? null;
      if (isTime && typeof cell === 'number') return dateText(cell);
      return takesComma && DECIMAL.test(String(cell)) ? String(cell).replace('.', ',') : cell;
    };
  });
  const csv = [`\ufeff${write([[...columns.keys()]])}`];
  for (let from = 0; from < rowCount; from += ROWS_BETWEEN_PAUSES) {
    const length = Math.min(ROWS_BETWEEN_PAUSES, rowCount - from);
    csv.push(write(Array.from({ length }, (_, row) => cellsOf.map((cellOf) => cellOf(from + row)))));
    yield from / rowCount;
  }
  return csv;
}

/** The dimension as it stands at a step. An empty `valid_from` is the dawn of time, and an empty `valid_to` no end. */
export const dimensionExport: Export = {
  label: say('Save the dimension as CSV', 'Salvar a dimensão em CSV'),
  name: 'dimension.csv',
  *write({ scenario, run, step, lang }) {
    const { key, highWaterMark } = scenario as Scenario;
    const times = [
      'valid_from',
      'valid_to',
      ...(highWaterMark?.type === 'time' ? [highWaterMark.column] : []),
    ];
    const dimension = yield* part((run as ScdRun).dimension(step), 0, 2);
    return yield* part(csvOf(dimension, { times, ids: key }, lang), 1, 2);
  },
};
