import { seededRandom } from '../../core/random.ts';
import {
  caster,
  fail,
  indexOfName,
  Meter,
  parseCondition,
  planQuery,
  Scope,
  SqlError,
} from '../../sql/index.ts';
import type { Column, Row } from '../../sql/index.ts';
import type { ResultSet } from '../../delta/index.ts';
import { Failure } from '../facts.ts';
import { START_MS } from '../pipeline.ts';
import type { Scenario } from '../scenario.ts';
import { SOURCE } from './ingestion.ts';
import { reader } from '../../delta/index.ts';

/** The declared schemas. */
export const SILVER_SALES = [
  { name: 'sale_id', type: 'string' },
  { name: 'sold_on', type: 'date' },
  { name: 'customer_id', type: 'string' },
  { name: 'amount', type: 'decimal(12,2)' },
  { name: 'discount', type: 'decimal(12,2)' },
] as const satisfies Column[];
export const SILVER_CUSTOMERS = [
  { name: 'as_of', type: 'date' },
  { name: 'customer_id', type: 'string' },
  { name: 'city', type: 'string' },
] as const satisfies Column[];

export type SilverSale = [
  id: string | null,
  dateMs: number | null,
  customer: string | null,
  amount: string | null,
  discount: string | null,
  source: string,
];
export type SilverCustomer = [
  asOfMs: number | null,
  customer: string | null,
  city: string | null,
  source: string,
];

/** What silver made of a source row. */
export type Verdict =
  | { kind: 'kept'; warnings: string[]; copies: number }
  | { kind: 'dropped'; expectation: string }
  | { kind: 'duplicate'; of: string };

export const centsOf = ([, , , amount, discount]: SilverSale): number =>
  amount === null ? 0 : Math.round(Number(amount) * 100) - Math.round(Number(discount) * 100);

/** Casts to the declared types. A value that does not fit, or a column that is not there, is NULL. */
export function declared(
  { columns, rows }: ResultSet,
  schema: readonly Column[],
  names = schema.map(({ name }) => name),
): Row[] {
  const casts = [...schema, SOURCE].map(({ type }, index) => {
    const position = indexOfName(columns, names[index] ?? SOURCE.name);
    const [toText, fromText] = [caster(columns[position]?.type ?? 'string', 'string', 'try'), reader(type)];
    return (row: Row) => {
      const value = row[position] ?? null;
      return value === null ? null : fromText(toText(value) as string);
    };
  });
  return rows.map((row) => casts.map((cast) => cast(row)));
}

export const declaredSales = (bronze: ResultSet, names: Scenario['columns']) =>
  declared(
    bronze,
    SILVER_SALES,
    SILVER_SALES.map(({ name }) => names[name]),
  ) as SilverSale[];

/** Compiles an expectation. A row meets it only if it is true: NULL is a violation. */
export function expectationTest(sql: string): (row: Row) => boolean {
  const noTables = () => fail('UNSUPPORTED_FEATURE', 'An expectation cannot read a table.');
  const catalog = { open: noTables, tableFunction: noTables };
  const context = {
    ansi: false,
    nowMs: START_MS,
    random: seededRandom(1),
    meter: new Meter(),
    catalog,
    plan: planQuery,
  };
  const { evaluate } = new Scope(SILVER_SALES, context).condition(parseCondition(sql).expression);
  return (row) => {
    try {
      return evaluate(row) === true;
    } catch (error) {
      throw error instanceof SqlError
        ? new Failure({ kind: 'engine', errorClass: error.errorClass, message: error.message })
        : error;
    }
  };
}

/** Expectations first, then duplicates (the first row of an id stays), then NULL amounts. Throws if one says to fail. */
export function cleaned(sales: SilverSale[], { expectations, dedupe, nullAmount }: Scenario['silver']) {
  const tests = expectations.map((expectation) => ({
    ...expectation,
    holds: expectationTest(expectation.expect),
  }));
  const verdicts = new Map<string, Verdict>();
  const firstOf = new Map<string | null, string>();
  const rows: SilverSale[] = [];
  const counts = { dropped: 0, duplicates: 0, warned: 0 };
  for (const sale of sales) {
    const [id, dateMs, customer, amount, discount, source] = sale;
    const broken = tests.filter(({ holds }) => !holds(sale));
    const [fatal, dropping] = ['fail', 'drop'].map((wanted) =>
      broken.find(({ action }) => action === wanted),
    );
    if (fatal) throw new Failure({ kind: 'expectation', expectation: fatal.expect, source });
    const [first, earlier] = [firstOf.get(id), verdicts.get(source)];
    if (dropping) {
      counts.dropped++;
      verdicts.set(source, earlier ?? { kind: 'dropped', expectation: dropping.expect });
    } else if (dedupe && first !== undefined) {
      counts.duplicates++;
      verdicts.set(source, earlier ?? { kind: 'duplicate', of: first });
    } else {
      counts.warned += Number(broken.length > 0);
      firstOf.set(id, source);
      const copies = earlier?.kind === 'kept' ? earlier.copies + 1 : 1;
      verdicts.set(source, { kind: 'kept', warnings: broken.map(({ expect }) => expect), copies });
      rows.push([id, dateMs, customer, amount ?? (nullAmount === 'zero' ? '0.00' : null), discount, source]);
    }
  }
  return { rows, verdicts, counts };
}
