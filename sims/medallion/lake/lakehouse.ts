import { groupBy } from '../../core/lists.ts';
import type { Task } from '../../core/task.ts';
import { keyOf } from '../../sql/index.ts';
import { ROW_BYTES } from '../cost.ts';
import { Failure, type Result } from '../facts.ts';
import { FEEDS, type ActivityKind, type Feed, type Scenario } from '../scenario.ts';
import { sourceOf, type LandedFile } from '../shop.ts';
import {
  cleaned,
  declared,
  declaredSales,
  SILVER_CUSTOMERS,
  SILVER_SALES,
  type SilverSale,
  type Verdict,
} from './cleaning.ts';
import { Gold } from './gold.ts';
import { Ingestion, SOURCE } from './ingestion.ts';
import { emptyLake, filesOf, pathProblem, type OneLake } from './onelake.ts';
import { schemaText, Tables } from './tables.ts';

/** One fact, as the report counts it. A null city is Unknown. */
export interface ReportLine {
  source: string;
  city: string | null;
  cents: number;
}

/** How far the data has got. Each stage holds the sales files that it has seen, by id. Replaced, never changed. */
export interface Progress {
  /** The steps at which each file, of either feed, was loaded. */
  bronze: ReadonlyMap<string, readonly number[]>;
  silver: {
    files: ReadonlySet<string>;
    sales: readonly SilverSale[];
    verdicts: ReadonlyMap<string, Verdict>;
  };
  gold: { files: ReadonlySet<string>; sources: ReadonlySet<string>; extracts: readonly number[] };
  report: { files: ReadonlySet<string>; lines: readonly ReportLine[]; step?: number };
}

const REPORT_SQL = `SELECT f._source, d.city, f.revenue
FROM gold.fact_sales f LEFT JOIN gold.dim_customer d ON f.surrogate_key = d.surrogate_key`;

/** The data, and what each kind of activity does to it. An activity that fails throws a `Failure`. */
export class Lakehouse {
  readonly tables = new Tables();
  readonly gold: Gold;
  readonly ingestions: Record<Feed, Ingestion>;
  lake: OneLake;
  progress: Progress = {
    bronze: new Map(),
    silver: { files: new Set(), sales: [], verdicts: new Map() },
    gold: { files: new Set(), sources: new Set(), extracts: [] },
    report: { files: new Set(), lines: [] },
  };
  readonly #landingOrder: Map<string, number>;
  readonly #scenario: Scenario;

  constructor(scenario: Scenario, files: LandedFile[]) {
    this.#scenario = scenario;
    const { ingest, gold, lake } = scenario;
    this.gold = new Gold(gold, this.tables);
    this.ingestions = {
      sales: new Ingestion(ingest),
      customers: new Ingestion({ ...ingest, inferSchema: false }),
    };
    this.lake = emptyLake(lake);
    const sources = files.flatMap((file) => file.rows.map((_, row) => sourceOf(file, row)));
    this.#landingOrder = new Map(sources.map((source, order) => [source, order]));
  }

  *perform(kind: ActivityKind, step: number, runStartMs: number): Task<Result> {
    const { tables, gold } = this;
    switch (kind) {
      case 'ingest':
        return this.#ingest(step, runStartMs);
      case 'clean':
        return yield* this.#clean();
      case 'dimension': {
        const result = yield* gold.loadDimension();
        this.#advance({ gold: { ...this.progress.gold, extracts: gold.extracts } });
        return result;
      }
      case 'facts': {
        const result = yield* gold.loadFacts();
        this.#advance({
          gold: { ...this.progress.gold, files: this.progress.silver.files, sources: gold.sources },
        });
        return result;
      }
      case 'report': {
        const { rows } = yield* tables.select(REPORT_SQL);
        const lines = rows.map(([source, city, revenue]) => ({
          source: source as string,
          city: city as string | null,
          cents: Math.round(Number(revenue) * 100),
        }));
        this.#advance({ report: { files: this.progress.gold.files, lines, step } });
        return { kind, facts: lines.length };
      }
      case 'dashboard': {
        const { rows } = yield* tables.select('SELECT sum(clicks) FROM silver.visits');
        return { kind, clicks: Number(rows[0]![0]), files: tables.sizes['silver.visits']!.files };
      }
      case 'optimize': {
        const filesBefore = tables.sizes['silver.visits']?.files ?? 0;
        tables.optimize('silver.visits');
        return { kind, filesBefore, filesAfter: tables.sizes['silver.visits']!.files };
      }
      case 'alert':
        return { kind };
    }
  }

  #advance(change: Partial<Progress>): void {
    this.progress = { ...this.progress, ...change };
  }

  #ingest(step: number, runStartMs: number): Result {
    const problem = pathProblem(this.lake, this.#scenario.lake);
    if (problem) throw new Failure({ kind: problem });
    const result: Result = { kind: 'ingest', files: 0, ignored: 0, again: 0, sales: 0, unknownColumns: [] };
    for (const feed of FEEDS) {
      const listing = filesOf(this.lake, feed);
      const batch = this.ingestions[feed].read(listing, runStartMs);
      const { files, columns, rows, mergeSchema } = batch;
      result.ignored += listing.length - files.length;
      if (files.length === 0) continue;
      this.tables.count(files.length, rows.length * ROW_BYTES);
      this.tables.write(`bronze.${feed}`, 'append', schemaText(columns), rows, mergeSchema);
      this.ingestions[feed].remember(batch);
      const bronze = new Map(this.progress.bronze);
      result.files += files.length;
      result.again += files.filter(({ id }) => bronze.has(id)).length;
      result.sales += feed === 'sales' ? rows.length : 0;
      result.unknownColumns.push(...batch.unknownColumns);
      for (const { id } of files) bronze.set(id, [...(bronze.get(id) ?? []), step]);
      this.#advance({ bronze });
    }
    return result;
  }

  /** Rebuilds silver from all of bronze, so running it twice does no harm. */
  *#clean(): Task<Result> {
    const { tables } = this;
    const scenario = this.#scenario;
    const landingOrder = this.#landingOrder;
    const sales = declaredSales(yield* tables.select('SELECT * FROM bronze.sales'), scenario.columns);
    sales.sort((a, b) => landingOrder.get(a[5])! - landingOrder.get(b[5])!);
    const { rows, verdicts, counts } = cleaned(sales, scenario.silver);
    yield 0;
    tables.write('silver.sales', 'overwrite', schemaText([...SILVER_SALES, SOURCE]), rows);
    this.#advance({ silver: { files: new Set(this.progress.bronze.keys()), sales: rows, verdicts } });

    const bronze = tables.sizes['bronze.customers']
      ? yield* tables.select('SELECT * FROM bronze.customers')
      : { columns: [], rows: [] };
    const customers = groupBy(declared(bronze, SILVER_CUSTOMERS), (row) => keyOf(row.slice(0, -1)));
    tables.write(
      'silver.customers',
      'overwrite',
      schemaText([...SILVER_CUSTOMERS, SOURCE]),
      [...customers.values()].map(([first]) => first!),
    );
    return { kind: 'clean', read: sales.length, kept: rows.length, ...counts };
  }
}
