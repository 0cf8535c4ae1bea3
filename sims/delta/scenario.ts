import * as v from 'valibot';
import { InputError, shown } from '../core/input-error.ts';
import { envelope, integer, list, object, parseWith, span, text } from '../core/schema.ts';
import { dateTimeMs, DAY_MS, spanMs } from '../core/time.ts';
import { SQL_LIMITS } from '../sql/index.ts';
import { SKUS } from './direct-lake.ts';

export const LIMITS = {
  /** In `setup`, and again in `steps`. */
  steps: 50_000,
  /** In one step's SQL. */
  characters: 5_000_000,
  repeats: 50_000,
  /** In one table, ever written. */
  files: 200_000,
  /** Rows visited by all statements together, weighted as for one statement. */
  scenarioWork: 200_000_000,
  waitDays: 3650,
};

const sql = text(LIMITS.characters);
const cell = v.nullable(v.union([v.string(), v.number(), v.boolean()]));

const write = object({
  table: text(200),
  /** As PySpark takes a schema: "id INT, name STRING". */
  columns: v.optional(text(20_000)),
  rows: v.optional(list(list(cell, SQL_LIMITS.columns), SQL_LIMITS.rows)),
  /** In place of `rows`: the name of bulk data that has these columns. */
  dataset: v.optional(text(200)),
  /** In place of `columns` and `rows`: a SELECT. */
  query: v.optional(sql),
  mode: v.optional(v.picklist(['append', 'overwrite', 'error', 'ignore'])),
  mergeSchema: v.optional(v.boolean()),
  overwriteSchema: v.optional(v.boolean()),
  replaceWhere: v.optional(text(20_000)),
  partitionBy: v.optional(list(text(200), 20)),
  txn: v.optional(object({ appId: text(200), version: integer(0, Number.MAX_SAFE_INTEGER) })),
  tasks: v.optional(integer(1, 1000)),
});

const STEPS = {
  wait: object({ wait: span }),
  at: object({ at: text(30) }),
  race: object({ race: list(sql, 2, 2) }),
  repeat: object({ repeat: integer(1, LIMITS.repeats), sql, every: v.optional(span) }),
  write: object({ write }),
  /** Puts a CSV file in the lakehouse, for COPY INTO. */
  file: object({ file: text(500), text: text(LIMITS.characters) }),
  /** A copy of a real table, from a `FolderDataset`. */
  open: object({ open: object({ table: text(200), dataset: text(200) }) }),
};
const STEP_FIELDS = Object.keys(STEPS) as (keyof typeof STEPS)[];

// The field that a step has picks its schema, so that a fault is reported against the right one.
const step = v.lazy((input) => {
  if (typeof input !== 'object' || input === null || Array.isArray(input)) return sql;
  const field = STEP_FIELDS.find((name) => name in input);
  return field ? STEPS[field] : (v.strictObject({}, STEP_FIELDS.join(' ')) as never);
});

export const scenarioSchema = object({
  ...envelope('delta'),
  engine: v.optional(v.picklist(['4.1', '3.2'])),
  preset: v.optional(v.picklist(['open-source', 'fabric'])),
  ansi: v.optional(v.boolean()),
  isolation: v.optional(v.picklist(['Serializable', 'WriteSerializable'])),
  sku: v.optional(v.picklist(SKUS)),
  start: v.optional(text(30)),
  pace: v.optional(span),
  rowBytes: v.optional(integer(1, 1e10)),
  tasks: v.optional(integer(1, 1000)),
  setup: v.optional(list(step, LIMITS.steps)),
  steps: list(step, LIMITS.steps),
});

export type DeltaScenario = v.InferOutput<typeof scenarioSchema>;
export type DeltaStep = DeltaScenario['steps'][number];
export type DeltaOptions = Omit<DeltaScenario, 'format' | 'sim' | 'steps'>;
export type TypedWrite = v.InferOutput<typeof write>;

function checkDate(path: string, date: string | undefined): void {
  if (date === undefined || !Number.isNaN(dateTimeMs(date))) return;
  const got = shown(date);
  throw new InputError(path, {
    kind: 'rule',
    rule: 'date',
    values: { got },
    english: `is ${got}; use a date such as "2026-01-05" or "2026-01-05 09:30"`,
  });
}

function checkSpan(path: string, length: string | number | undefined, maxDays: number): void {
  if (spanMs(length ?? 0) > maxDays * DAY_MS)
    throw new InputError(path, { kind: 'too-large', got: shown(length), limit: `${maxDays}d` });
}

function checkWrite(path: string, { columns, rows, dataset, query }: TypedWrite): void {
  const [first, second] = Object.entries({ rows, dataset, query })
    .filter(([, value]) => value !== undefined)
    .map(([name]) => name);
  if (!first) throw new InputError(`${path}.rows`, { kind: 'missing' });
  if (second) throw new InputError(`${path}.${second}`, { kind: 'excludes', other: first });
  if (first === 'query' && columns !== undefined)
    throw new InputError(`${path}.columns`, { kind: 'excludes', other: first });
  if (first !== 'query' && columns === undefined)
    throw new InputError(`${path}.${first}`, { kind: 'needs', other: 'columns' });
}

/** Checks untrusted data. SQL is not checked here: an error in it is part of the simulation. */
export function parseScenario(data: unknown): DeltaScenario {
  const scenario = parseWith(scenarioSchema, data);
  checkDate('start', scenario.start);
  checkSpan('pace', scenario.pace, 1);
  for (const part of ['setup', 'steps'] as const) {
    scenario[part]?.forEach((item, index) => {
      if (typeof item === 'string') return;
      const path = `${part}[${index}]`;
      if ('at' in item) checkDate(`${path}.at`, item.at);
      if ('wait' in item) checkSpan(`${path}.wait`, item.wait, LIMITS.waitDays);
      if ('repeat' in item) checkSpan(`${path}.every`, item.every, LIMITS.waitDays);
      if ('write' in item) checkWrite(`${path}.write`, item.write);
    });
  }
  return scenario;
}
