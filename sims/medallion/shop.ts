import { sum } from 'd3-array';
import { checkCount } from '../core/checks.ts';
import { cellAt, datasetNamed, type Datasets } from '../core/dataset.ts';
import { seededRandom } from '../core/random.ts';
import { DAY_MS, HOUR_MS, instantMs, isoTime } from '../core/time.ts';
import { endMsOf, START_MS } from './pipeline.ts';
import { LIMITS, type Feed, type Scenario } from './scenario.ts';

export type Cell = string | null;

/** A CSV file. One that lands under the name of an earlier one replaces it. */
export interface LandedFile {
  /** Its name, with "(2)" and so on after that of a replacement. */
  id: string;
  feed: Feed;
  name: string;
  landedMs: number;
  header: string[];
  rows: Cell[][];
}

/** Where a row came from, such as "sales_03.csv:5". The header is line 1. */
export const sourceOf = ({ id }: LandedFile, row: number): string => `${id}:${row + 2}`;

const CITIES = ['Belém', 'Natal', 'Recife', 'Salvador'];
const CUSTOMERS = ['0101', '0102', '0103', '0104', '0105', '0106'];

/** Each night the shop exports the day before: its sales, and all its customers, one of whom has moved. */
function* nightlyExports({ shop, days, columns }: Scenario): Generator<Omit<LandedFile, 'id'>> {
  if (!shop) return;
  const random = seededRandom(shop.seed);
  const homes = CUSTOMERS.map((_, customer) => customer % CITIES.length);
  let saleCount = 0;
  for (let day = 1; day <= days; day++) {
    const landedMs = START_MS + (day - 1) * DAY_MS + HOUR_MS;
    const date = isoTime(landedMs - DAY_MS).slice(0, 10);
    const suffix = `_${String(day).padStart(2, '0')}.csv`;
    const discounts = day >= (shop.discountsFromDay ?? Infinity);
    const rows = Array.from({ length: shop.salesPerDay }, (_, sale): Cell[] => {
      const amount = 20 + 10 * Math.floor(random() * 18);
      const row = [
        `T${String(++saleCount).padStart(3, '0')}`,
        date,
        CUSTOMERS[sale % CUSTOMERS.length]!,
        amount.toFixed(2),
      ];
      return discounts ? [...row, (amount / 10).toFixed(2)] : row;
    });
    if (shop.dirty) soil(rows, day);
    const header = [
      columns.sale_id,
      columns.sold_on,
      columns.customer_id,
      columns.amount,
      ...(discounts ? [columns.discount] : []),
    ];
    yield { feed: 'sales', name: `sales${suffix}`, landedMs, header, rows };

    const mover = (day - 2) % CUSTOMERS.length;
    if (day > 1) homes[mover] = (homes[mover]! + 1) % CITIES.length;
    yield {
      feed: 'customers',
      name: `customers${suffix}`,
      landedMs,
      header: ['as_of', 'customer_id', 'city'],
      rows: CUSTOMERS.map((id, customer) => [date, id, CITIES[homes[customer]!]!]),
    };
  }
}

/** A row sent twice every day; in turn, an amount that is no number and a walk-in sale with no customer. */
function soil(rows: Cell[][], day: number): void {
  rows.push([...rows[0]!]);
  if (day % 3 === 2 && rows.length > 2) rows[1]![3] = 'n/a';
  if (day % 3 === 0 && rows.length > 2) rows[1]![2] = null;
}

const cellOf = (value: string | number | bigint | boolean | null = null): Cell =>
  value === null || value === '' ? null : String(value);

function ownFile(file: Scenario['files'][number], path: string, datasets: Datasets): Omit<LandedFile, 'id'> {
  const { feed, name, at, header = [], rows = [] } = file;
  const landing = { feed, name, landedMs: instantMs(at) };
  if (file.dataset === undefined) {
    return { ...landing, header, rows: rows.map((row) => header.map((_, column) => cellOf(row[column]))) };
  }
  const dataset = datasetNamed(`${path}.dataset`, file.dataset, datasets);
  checkCount(`${path}.dataset`, dataset.rowCount, LIMITS.rows);
  const columns = [...dataset.columns.values()];
  return {
    ...landing,
    header: [...dataset.columns.keys()],
    rows: Array.from({ length: dataset.rowCount }, (_, row) =>
      columns.map((cells) => cellOf(cellAt(cells, row))),
    ),
  };
}

/** Every file of the run, in the order in which they land. */
export function landedFiles(scenario: Scenario, datasets: Datasets): LandedFile[] {
  const files = [
    ...nightlyExports(scenario),
    ...scenario.files.map((file, index) => ownFile(file, `files[${index}]`, datasets)),
  ]
    .filter(({ landedMs }) => landedMs < endMsOf(scenario))
    .sort((a, b) => a.landedMs - b.landedMs);
  checkCount(
    'files',
    sum(files, ({ rows }) => rows.length),
    LIMITS.rows,
  );
  const ids = new Set<string>();
  return files.map((file) => {
    let id = file.name;
    for (let copy = 2; ids.has(id); copy++) id = `${file.name} (${copy})`;
    ids.add(id);
    return { ...file, id };
  });
}
