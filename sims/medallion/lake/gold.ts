import type { Dataset } from '../../core/dataset.ts';
import { InputError } from '../../core/input-error.ts';
import { groupBy } from '../../core/lists.ts';
import type { Task } from '../../core/task.ts';
import { isoTime } from '../../core/time.ts';
import { ScdEngine, type LoadInput, type Measure } from '../../scd/index.ts';
import type { Row } from '../../sql/index.ts';
import { Failure, type Result } from '../facts.ts';
import type { Scenario } from '../scenario.ts';
import { centsOf, type SilverCustomer, type SilverSale } from './cleaning.ts';
import type { Tables } from './tables.ts';

const DIMENSION =
  'surrogate_key INT, customer_id STRING, city STRING, valid_from TIMESTAMP, valid_to TIMESTAMP, is_current BOOLEAN';
const FACTS = 'sale_id STRING, sold_on DATE, surrogate_key INT, revenue DECIMAL(14,2), _source STRING';

function rowsOf({ rowCount, columns }: Dataset, ...names: string[]): Row[] {
  const wanted = names.map((name) => columns.get(name)!);
  return Array.from({ length: rowCount }, (_, row) => wanted.map((cells) => cells[row] ?? null));
}

/** Silver to gold. The SCD model decides every version and every lookup; this stores its tables in Delta. */
export class Gold {
  readonly engine = new ScdEngine({
    format: 1,
    sim: 'scd',
    key: ['customer_id'],
    columns: [{ name: 'city', type: 2 }],
  });
  /** How many loads the engine has been given. */
  loads = 0;
  /** The dates of the extracts that the dimension has taken. */
  extracts: readonly number[] = [];
  readonly #sales = new Map<string, SilverSale>();
  #dimensionChanged = false;
  readonly #settings: Scenario['gold'];
  readonly #tables: Tables;

  constructor(settings: Scenario['gold'], tables: Tables) {
    this.#settings = settings;
    this.#tables = tables;
  }

  *loadDimension(): Task<Result> {
    const customers = (yield* this.#tables.select('SELECT * FROM silver.customers')).rows as SilverCustomer[];
    const lastMs = this.extracts.at(-1) ?? -Infinity;
    const waiting = [
      ...groupBy(
        customers.filter(([asOfMs]) => asOfMs !== null && asOfMs > lastMs),
        ([asOfMs]) => asOfMs,
      ).values(),
    ].sort((a, b) => a[0]![0]! - b[0]![0]!);
    const taken = this.#settings.extracts === 'all' ? waiting : waiting.slice(-1);
    let versions = 0;
    for (const extract of taken) {
      const asOfMs = extract[0]![0]!;
      const rows = extract.map(([, customer, city]) => [customer, city]);
      versions += this.#load({ kind: 'full', at: isoTime(asOfMs).slice(0, 10), rows })('rows');
      this.extracts = [...this.extracts, asOfMs];
      this.#dimensionChanged = true;
      yield 0;
    }
    const dimension = yield* this.engine.run().dimension(Infinity);
    const rows = rowsOf(
      dimension,
      'surrogate_key',
      'customer_id',
      'city',
      'valid_from',
      'valid_to',
      'is_current',
    );
    this.#tables.write('gold.dim_customer', 'overwrite', DIMENSION, rows);
    return { kind: 'dimension', extracts: taken.length, passedOver: waiting.length - taken.length, versions };
  }

  *loadFacts(): Task<Result> {
    const { lookup } = this.#settings;
    const silver = (yield* this.#tables.select('SELECT * FROM silver.sales')).rows as SilverSale[];
    yield* this.#tables.select('SELECT surrogate_key FROM gold.dim_customer');
    const run = this.engine.run();
    const rekeys =
      this.#dimensionChanged &&
      lookup === 'as-of' &&
      (run.measure('misplacedFacts', Infinity) || run.measure('unknownFacts', Infinity));
    const moved = rekeys ? this.#load({ kind: 'rekey' })('rekeyedFacts') : 0;
    this.#dimensionChanged = false;

    // Gold trusts silver: a sale that silver holds twice is two facts.
    const fresh = new Map<string, SilverSale>();
    for (const copies of groupBy(silver, ([id]) => id).values()) {
      for (const [copy, sale] of copies.entries()) {
        const factId = `${sale[0] ?? 'NULL'}${copy ? ` #${copy + 1}` : ''}`;
        if (!this.#sales.has(factId)) fresh.set(factId, sale);
      }
    }
    const rows = [...fresh].map(([factId, sale]) => [factId, sale[1], sale[2], centsOf(sale) / 100]);
    const growth = rows.length > 0 ? this.#load({ kind: 'facts', lookup, rows }) : () => 0;
    for (const [factId, sale] of fresh) this.#sales.set(factId, sale);
    yield 0;

    const facts = rowsOf(yield* this.engine.run().factTable(Infinity), 'fact_id', 'surrogate_key').map(
      ([factId, key]) => {
        const sale = this.#sales.get(String(factId))!;
        return [sale[0], sale[1], key!, (centsOf(sale) / 100).toFixed(2), sale[5]];
      },
    );
    this.#tables.write('gold.fact_sales', 'overwrite', FACTS, facts);
    return { kind: 'facts', added: growth('facts'), unknown: growth('unknownFacts'), moved };
  }

  /** The sources of the sales in the fact table. */
  get sources(): Set<string> {
    return new Set([...this.#sales.values()].map((sale) => sale[5]));
  }

  /** Gives a reader of how far the load moved each of the SCD model's measures. */
  #load(input: LoadInput): (name: Measure) => number {
    try {
      const { rejection, firstStep, lastStep } = this.engine.apply(input);
      this.loads++;
      if (rejection) throw new Failure({ kind: 'load-rejected', reason: rejection.reason });
      const run = this.engine.run();
      return (name) => Number(run.measure(name, lastStep)) - Number(run.measure(name, firstStep - 1));
    } catch (error) {
      throw error instanceof InputError
        ? new Failure({ kind: 'engine', errorClass: null, message: error.message })
        : error;
    }
  }
}
