import type { ResultSet } from '../../delta/index.ts';
import {
  centsOf,
  declared,
  declaredSales,
  SILVER_CUSTOMERS,
  type SilverCustomer,
  type SilverSale,
} from '../lake/cleaning.ts';
import { SOURCE } from '../lake/ingestion.ts';
import type { ReportLine } from '../lake/lakehouse.ts';
import { filesOf, type OneLake } from '../lake/onelake.ts';
import type { Scenario } from '../scenario.ts';
import { sourceOf, type LandedFile } from '../shop.ts';

export interface TrueLine extends ReportLine {
  sale: SilverSale;
  /** The extract that says where the customer lived. */
  extract?: { file: LandedFile; asOfMs: number };
}

export const asText = (file: LandedFile): ResultSet => ({
  columns: [...file.header.map((name) => ({ name, type: 'string' as const })), SOURCE],
  rows: file.rows.map((cells, row) => [...cells, sourceOf(file, row)]),
});

// Each seek asks again about the same files. A file belongs to one run, and so has one set of column names.
const salesByFile = new WeakMap<LandedFile, SilverSale[]>();

/** A file's rows, read with the declared types. */
export function salesOf(file: LandedFile, columns: Scenario['columns']): SilverSale[] {
  if (!salesByFile.has(file)) salesByFile.set(file, declaredSales(asText(file), columns));
  return salesByFile.get(file)!;
}

/**
 * The report worked out straight from the files, with no pipeline and none of its settings. A sale counts once,
 * in the city that the last extract up to its date gives. An extract's first word on a customer also covers the past.
 */
export function trueLines(lake: OneLake, columns: Scenario['columns']): TrueLine[] {
  const extracts = new Map<
    number,
    { file: LandedFile; asOfMs: number; cities: Map<string | null, string | null> }
  >();
  for (const file of filesOf(lake, 'customers')) {
    for (const [asOfMs, customer, city] of declared(asText(file), SILVER_CUSTOMERS) as SilverCustomer[]) {
      if (asOfMs === null || customer === null) continue;
      if (!extracts.has(asOfMs)) extracts.set(asOfMs, { file, asOfMs, cities: new Map() });
      extracts.get(asOfMs)!.cities.set(customer, city);
    }
  }
  const inOrder = [...extracts.values()].sort((a, b) => a.asOfMs - b.asOfMs);
  const lines = new Map<string, TrueLine>();
  for (const sale of filesOf(lake, 'sales').flatMap((file) => salesOf(file, columns))) {
    const [id, dateMs, customer, amount, , source] = sale;
    if (id === null || dateMs === null || amount === null || lines.has(id)) continue;
    const first = inOrder.find(({ cities }) => cities.has(customer));
    const extract =
      first && (dateMs < first.asOfMs ? first : inOrder.findLast(({ asOfMs }) => asOfMs <= dateMs));
    lines.set(id, {
      source,
      city: extract?.cities.get(customer) ?? null,
      cents: centsOf(sale),
      sale,
      extract,
    });
  }
  return [...lines.values()];
}

export interface CityTotal {
  /** Null is Unknown. */
  city: string | null;
  cents: number;
  trueCents: number;
}

/** Both reports by city, in alphabetical order with Unknown last. */
export function compared(reported: readonly ReportLine[], truth: readonly ReportLine[]): CityTotal[] {
  const totals = new Map<string | null, CityTotal>();
  for (const [lines, field] of [
    [reported, 'cents'],
    [truth, 'trueCents'],
  ] as const) {
    for (const { city, cents } of lines) {
      if (!totals.has(city)) totals.set(city, { city, cents: 0, trueCents: 0 });
      totals.get(city)![field] += cents;
    }
  }
  return [...totals.values()].sort((a, b) =>
    a.city === null ? 1 : b.city === null || a.city < b.city ? -1 : 1,
  );
}
