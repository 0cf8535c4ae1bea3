import * as v from 'valibot';
import { checkOneOf, checkSpan } from '../core/checks.ts';
import { pairError, valueError } from '../core/input-error.ts';
import { envelope, flag, integer, list, object, option, parseWith, span, text } from '../core/schema.ts';
import { dateTimeMs, DAY_MS } from '../core/time.ts';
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

  /** In place of `columns` and `rows`: a SELECT. */
  query: v.optional(sql),
  mode: option('append', 'overwrite', 'error', 'ignore'),
  mergeSchema: flag,
  overwriteSchema: flag,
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
  engine: option('4.1', '3.2'),
  preset: option('open-source', 'fabric'),
  ansi: flag,
  isolation: option('Serializable', 'WriteSerializable'),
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
  throw valueError(path, date, 'date', '; use a date such as "2026-01-05" or "2026-01-05 09:30"');
}

function checkWrite(path: string, given: TypedWrite): void {
  const { columns } = given;
  const first = checkOneOf(path, given, 'rows', 'query');
  if (first === 'query' && columns !== undefined) throw pairError(`${path}.columns`, 'excludes', first);
  if (first !== 'query' && columns === undefined) throw pairError(`${path}.${first}`, 'needs', 'columns');
}

/** Checks untrusted data. SQL is not checked here: an error in it is part of the simulation. */
export function parseScenario(data: unknown): DeltaScenario {
  const scenario = parseWith(scenarioSchema, data);
  checkDate('start', scenario.start);
  checkSpan('pace', scenario.pace ?? 0, 0, DAY_MS);
  for (const part of ['setup', 'steps'] as const) {
    scenario[part]?.forEach((item, index) => {
      if (typeof item === 'string') return;
      const path = `${part}[${index}]`;
      if ('at' in item) checkDate(`${path}.at`, item.at);
      if ('wait' in item) checkSpan(`${path}.wait`, item.wait, 0, LIMITS.waitDays * DAY_MS);
      if ('repeat' in item) checkSpan(`${path}.every`, item.every ?? 0, 0, LIMITS.waitDays * DAY_MS);
      if ('write' in item) checkWrite(`${path}.write`, item.write);
    });
  }
  return scenario;
}
