import * as v from 'valibot';
import {
  choice,
  envelope,
  flagOr,
  instant,
  integer,
  label,
  list,
  number,
  object,
  seed,
  span,
  text,
  variant,
} from '../core/schema.ts';
import { SKUS } from '../capacity/index.ts';

export const LIMITS = {
  days: 14,
  files: 200,
  /** In all the files together. */
  rows: 5000,
  columns: 50,
  pipelines: 10,
  activities: 20,
  /** That the triggers and retries could make. */
  attempts: 2000,
  events: 100,
} as const;

export const FEEDS = ['sales', 'customers'] as const;
export const ACTIVITIES = [
  'ingest',
  'clean',
  'dimension',
  'facts',
  'report',
  'dashboard',
  'optimize',
  'alert',
] as const;
export const CONDITIONS = ['success', 'failure', 'completion', 'skip'] as const;
export const METHODS = ['copyInto', 'autoLoader', 'append'] as const;
export const EVOLUTION_MODES = ['addNewColumns', 'rescue', 'failOnNewColumns', 'none'] as const;
export const VIOLATION_ACTIONS = ['warn', 'drop', 'fail'] as const;
export const LAKEHOUSES = ['shop', 'landing'] as const;
export const TABLES = [
  'bronze.sales',
  'bronze.customers',
  'silver.sales',
  'silver.customers',
  'silver.visits',
  'gold.fact_sales',
  'gold.dim_customer',
] as const;

const name = label(60);
const path = label(200);

const cell = v.nullable(v.union([text(200), v.pipe(v.number(), v.finite())]));
const price = (byDefault: number) => v.optional(number(0, 100_000), byDefault);

const file = object({
  feed: choice(...FEEDS),
  name,
  at: instant,
  header: v.optional(list(name, LIMITS.columns, 1)),
  rows: v.optional(list(list(cell, LIMITS.columns), LIMITS.rows)),
  dataset: v.optional(text(200)),
});

const activity = object({
  do: v.picklist(ACTIVITIES),
  name: v.optional(name),
  after: v.optional(list(object({ activity: name, on: choice(...CONDITIONS) }), 2 * LIMITS.activities), []),
  retries: v.optional(integer(0, 10), 0),
  retryEvery: v.optional(span, '30s'),
});

const pipeline = object({
  name,
  at: v.optional(instant),
  every: v.optional(span),
  onFile: v.optional(v.picklist(FEEDS)),
  activities: list(activity, LIMITS.activities, 1),
});

const event = variant('do', [
  object({
    at: instant,
    do: v.literal('crash'),
    activity: name,
    when: choice('after-write', 'before-write'),
  }),
  object({ at: instant, do: v.literal('rerun'), pipeline: name }),
  object({ at: instant, do: v.picklist(['loseCheckpoint', 'updateSchema', 'deleteShortcut']) }),
  object({ at: instant, do: v.picklist(['moveTarget', 'pointShortcut']), to: path }),
  object({ at: instant, do: v.literal('select'), table: name }),
]);

const NIGHTLY_STEPS = ['ingest', 'clean', 'dimension', 'facts', 'report'] as const;

/** The plain pipeline: each activity follows the success of the one before. */
export const NIGHTLY = {
  name: 'ETL',
  at: '02:00',
  every: '1d',
  activities: NIGHTLY_STEPS.map((kind, index) => ({
    do: kind,
    after: NIGHTLY_STEPS.slice(Math.max(0, index - 1), index).map((before) => ({ activity: before })),
  })),
};

export const scenarioSchema = object({
  ...envelope('medallion'),
  days: v.optional(integer(1, LIMITS.days), 7),
  sku: v.optional(v.picklist(SKUS), 'F2'),
  /** Made-up nightly exports. `false` leaves only `files`. */
  shop: v.optional(
    v.lazy((value) =>
      value === false
        ? v.literal(false)
        : object({
            seed: v.optional(seed, 1),
            salesPerDay: v.optional(integer(1, 300), 12),
            dirty: flagOr(false),
            discountsFromDay: v.optional(integer(1, LIMITS.days)),
          }),
    ),
    {},
  ),
  files: v.optional(list(file, LIMITS.files), []),
  /** What the sales files call each of silver's columns. */
  columns: v.optional(
    object({
      sale_id: v.optional(name, 'sale_id'),
      sold_on: v.optional(name, 'sold_on'),
      customer_id: v.optional(name, 'customer_id'),
      amount: v.optional(name, 'amount'),
      discount: v.optional(name, 'discount'),
    }),
    {},
  ),
  lake: v.optional(
    object({
      shortcut: v.optional(path, 'Files/raw'),
      target: v.optional(path, 'Files/exports'),
      defaultLakehouse: choice(...LAKEHOUSES),
      readFrom: v.optional(path, 'Files/raw'),
    }),
    {},
  ),
  ingest: v.optional(
    object({
      method: choice(...METHODS),
      force: flagOr(false),
      mergeSchema: flagOr(false),
      schemaEvolutionMode: choice(...EVOLUTION_MODES),
      inferSchema: flagOr(false),
    }),
    {},
  ),
  silver: v.optional(
    object({
      dedupe: flagOr(true),
      nullAmount: choice('keep', 'zero'),
      expectations: v.optional(
        list(object({ expect: text(300), action: choice(...VIOLATION_ACTIONS) }), 10),
        [],
      ),
    }),
    {},
  ),
  gold: v.optional(object({ extracts: choice('all', 'latest'), lookup: choice('as-of', 'current') }), {}),
  stream: v.optional(
    object({
      trigger: v.optional(span, '30m'),
      window: v.optional(span, '1m'),
      delay: v.optional(span, '1m'),
    }),
  ),
  pipelines: v.optional(list(pipeline, LIMITS.pipelines), [NIGHTLY]),
  events: v.optional(list(event, LIMITS.events), []),
  /** In CU-seconds, except `cus`: how many CUs an activity draws, which sets how long it takes. */
  costs: v.optional(
    object({
      perRun: price(300),
      perFile: price(6),
      perMb: price(2),
      perStreamHour: price(1800),
      cus: v.optional(number(1, 10_000), 8),
    }),
    {},
  ),
});

export type Scenario = v.InferOutput<typeof scenarioSchema>;
/** A scenario as people write it, with the defaults left out. */
export type ScenarioInput = v.InferInput<typeof scenarioSchema>;
export type Pipeline = Scenario['pipelines'][number];
export type Activity = Pipeline['activities'][number];
export type ActivityKind = Activity['do'];
export type Condition = (typeof CONDITIONS)[number];
export type TimedEvent = Scenario['events'][number];
export type Feed = (typeof FEEDS)[number];
export type TableName = (typeof TABLES)[number];
export type Lakehouse = (typeof LAKEHOUSES)[number];

export const nameOf = (each: Pick<Activity, 'name' | 'do'>): string => each.name ?? each.do;
