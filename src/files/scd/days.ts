import { DAY_MS, DEFAULT_DAY_MS } from '../../../sims/core/time.ts';
import { FileError } from '../importer.ts';
import { dateText, say, verbatim } from '../say.ts';
import { dateReader, orderShownBy } from '../table/dates.ts';
import type { Interview } from '../table/interview.ts';
import type { Sheet } from '../table/sheet.ts';
import { askDateOrder } from '../table/values.ts';

// When each extract was taken, from the name of its file.

const YEAR_FIRST =
  /(?<!\d)((?:19|20)\d\d)[-_./]?(0\d|1[0-2])[-_./]?([0-2]\d|3[01])(?:[T_ -]?([01]\d|2[0-3])[-_:.h]?([0-5]\d)(?:[-_:.]?([0-5]\d))?)?(?!\d)/g;
const YEAR_LAST = /(?<!\d)([0-3]\d)[-_.]?([0-3]\d)[-_.]?((?:19|20)\d\d)(?!\d)/g;

/** As in "sales_2026-03-01.csv", "sales_20260301_0930.csv" or "vendas_01-03-2026.csv". The file's own beats its folder's. */
export function dateInName({ name }: Sheet): string | undefined {
  const [, year, month, day, hour = '00', minute = '00', second = '00'] =
    [...name.matchAll(YEAR_FIRST)].at(-1) ?? [];
  if (year) return `${year}-${month}-${day} ${hour}:${minute}:${second}`;
  return [...name.matchAll(YEAR_LAST)].at(-1)?.slice(1).join('/');
}

/** Names that differ only in a number give an order; "old" and "new" do not. */
export const areNumbered = (sheets: readonly Sheet[]): boolean =>
  new Set(sheets.map(({ name }) => name.replace(/\d+|\.\w+$/g, ''))).size === 1 &&
  !sheets.some((sheet) => dateInName(sheet) || /(^|\/)part-\d/.test(sheet.name));

/** With a `madeUpDay`, an extract with no date is taken for that day of a series. NaN while the question is open. */
export function askExtractDay(interview: Interview, sheet: Sheet, madeUpDay: number | undefined): number {
  const named = dateInName(sheet);
  const why = say(
    '{name}: the date in its name can be read in two ways.',
    '{name}: a data no nome dá para ler de dois jeitos.',
    {
      name: sheet.name,
    },
  );
  const orders = named?.includes('/')
    ? interview.sheets.map((each) => orderShownBy(dateInName(each) ?? null))
    : [];
  const proven = orders.find((order) => order === 'day-first' || order === 'month-first');
  const read = dateReader(proven ?? askDateOrder(interview, orders.includes('either') ? why : undefined));
  const guessMs = named ? read(named) : DEFAULT_DAY_MS + (madeUpDay ?? NaN) * DAY_MS;
  const typed = interview.ask({
    id: `date:${sheet.name}`,
    label: verbatim(sheet.name),
    guess: Number.isNaN(guessMs) ? undefined : dateText(guessMs),
    why: named
      ? undefined
      : say('Its name has no date such as 2026-03-31.', 'O nome não traz uma data como 2026-03-31.'),
    group: say('When each extract was taken', 'Quando cada extração foi feita'),
  });
  if (typed === undefined) return NaN;
  if (/^\d{4}/.test(typed) && !Number.isNaN(read(typed))) return read(typed);
  throw new FileError(
    sheet.name,
    say(
      'write its date as 2026-03-31 or 2026-03-31 09:30.',
      'escreva a data como 2026-03-31 ou 2026-03-31 09:30.',
    ),
  );
}
