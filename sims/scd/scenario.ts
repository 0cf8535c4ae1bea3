import * as v from 'valibot';
import { checkAmong, checkCount, checkOneOf } from '../core/checks.ts';
import { duplicateError, pairError, ruleError, typeError, valueError } from '../core/input-error.ts';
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
  parseWith,
  seed,
  span,
  text,
  variant,
} from '../core/schema.ts';
import { DEFAULT_DAY_MS, instantMs, spanMs } from '../core/time.ts';

export const LIMITS = {
  loads: 1000,
  keyColumns: 8,
  columns: 100,
  inlineRows: 20_000,
  loadRows: 2_000_000,
  totalRows: 5_000_000,
  generatedCells: 30_000_000,
  rivalFactRows: 5_000_000,
} as const;

/** The columns that the loader adds to a dimension. */
export const HOUSEKEEPING = [
  'surrogate_key',
  'valid_from',
  'valid_to',
  'is_current',
  'is_deleted',
  'is_inferred',
] as const;

const name = label(100);

const cell = v.nullable(v.union([text(1000), v.pipe(v.number(), v.finite()), v.boolean()]));
const MAX_CELLS = LIMITS.keyColumns + LIMITS.columns + 3;

const generator = object({
  rows: integer(0, LIMITS.loadRows),
  seed: v.optional(seed, 1),
  day: v.optional(integer(1, 10_000), 1),
  changed: v.optional(number(0, 1), 0.1),
  churn: v.optional(number(0, 1), 0.01),
  keys: v.optional(integer(1, LIMITS.loadRows)),
  skew: v.optional(number(0, 20), 0),
  over: v.optional(span, '1d'),
});

const rowSource = {
  rows: v.optional(list(list(cell, MAX_CELLS), LIMITS.inlineRows)),
  dataset: v.optional(name),
  columns: v.optional(list(name, MAX_CELLS)),
  generate: v.optional(generator),
};

const rivalLookups = ['current', 'as-of', 'between'] as const;
const at = v.optional(instant);

const loadSchema = variant('kind', [
  object({ kind: v.literal('full'), at: instant, ...rowSource }),
  object({ kind: v.literal('incremental'), at: instant, ...rowSource }),
  object({ kind: v.literal('cdc'), at, ...rowSource }),
  object({
    kind: v.literal('facts'),
    at,
    lookup: choice('as-of', 'current'),
    missing: choice('unknown', 'infer'),
    rivalLookup: v.optional(v.picklist(rivalLookups)),
    ...rowSource,
  }),
  object({ kind: v.literal('placeholders'), at, ...rowSource }),
  object({ kind: v.literal('rekey'), at }),
  object({ kind: v.literal('source'), at, ...rowSource }),
  object({ kind: v.literal('replace'), at, from: instant, to: instant, ...rowSource }),
]);

export const scenarioSchema = object({
  ...envelope('scd'),
  table: v.optional(name, 'dim_customer'),
  key: list(name, LIMITS.keyColumns, 1),
  columns: list(object({ name, type: v.optional(v.picklist([0, 1, 2, 3, 6]), 2) }), LIMITS.columns, 1),
  type1: choice('all-versions', 'current-version'),
  deletes: choice('close', 'tombstone', 'ignore'),
  firstFrom: choice('dawn', 'event'),
  reportBy: v.optional(name),
  rival: v.optional(
    object({
      lookup: choice(...rivalLookups),
      softDelete: choice('always', 'full-only'),
      placeholder: v.optional(v.nullable(text()), 'Unknown'),
      omitDeletedFlag: flagOr(false),
    }),
  ),
  highWaterMark: v.optional(
    object({
      column: v.optional(name, 'modified'),
      type: choice('time', 'number', 'text'),
      filter: choice('>=', '>'),
      lookback: v.optional(span, 0),
      update: choice('>=', '>'),
      dedupe: flagOr(true),
      softDelete: choice('not-in-source', 'not-in-batch', 'none'),
      updateAll: flagOr(false),
    }),
  ),
  loads: v.optional(list(loadSchema, LIMITS.loads), []),
});

export type Scenario = v.InferOutput<typeof scenarioSchema>;
/** A scenario as people write it, with the defaults left out. */
export type ScenarioInput = Omit<v.InferInput<typeof scenarioSchema>, 'loads'> & { loads?: LoadInput[] };
export type Settings = Omit<Scenario, 'loads'>;
export type Load = v.InferOutput<typeof loadSchema>;
export type LoadInput = v.InferInput<typeof loadSchema>;
export type LoadKind = Load['kind'];
export type LoadOf<Kind extends LoadKind> = Extract<Load, { kind: Kind }>;
export type GeneratorSettings = v.InferOutput<typeof generator>;
export type RivalSettings = NonNullable<Settings['rival']>;
export type MarkSettings = NonNullable<Settings['highWaterMark']>;
export type ColumnSettings = Settings['columns'][number];

export const opensVersion = ({ type }: ColumnSettings): boolean => type === 2 || type === 6;

/** Whether each version holds its own value, as against one value for all the rows of a key. */
export const isPerVersion = (column: ColumnSettings, { type1 }: Settings): boolean =>
  opensVersion(column) || (column.type === 1 && type1 === 'current-version');

/** A column's name in the dimension, then that of the companion which types 3 and 6 add. */
export const storedNames = ({ name, type }: ColumnSettings): string[] =>
  type === 3 ? [name, `${name}_previous`] : type === 6 ? [name, `${name}_current`] : [name];

/** What each cell of a row means in a load of this kind. */
export function rowLayout(settings: Settings, kind: LoadKind): string[] {
  const member = [...settings.key, ...settings.columns.map((column) => column.name)];
  if (kind === 'rekey') return [];
  if (kind === 'cdc') return ['changed_at', 'operation', ...member];
  if (kind === 'facts') return ['fact_id', 'fact_date', ...settings.key, 'amount'];
  return settings.highWaterMark ? [settings.highWaterMark.column, ...member] : member;
}

/** When a load runs, given when the one before it ran. The clock never goes back, even for a stale extract. */
export const loadTimeMs = (load: Load, clockMs: number | undefined): number =>
  load.at === undefined ? (clockMs ?? DEFAULT_DAY_MS) : Math.max(clockMs ?? -Infinity, instantMs(load.at));

/** In the unit of the mark: milliseconds for times, and a plain amount for numbers. */
export const lookbackOf = ({ type, lookback }: MarkSettings): number =>
  type === 'time' ? spanMs(lookback) : Number(lookback);

function checkNames({ table, key, columns, highWaterMark, reportBy }: Settings): void {
  const names = [
    ...key.map((part, index) => [`key[${index}]`, part] as const),
    ...columns.flatMap((column, index) =>
      storedNames(column).map((stored) => [`columns[${index}].name`, stored] as const),
    ),
    ...(highWaterMark ? [['highWaterMark.column', highWaterMark.column] as const] : []),
  ];
  const checkSpelling = (path: string, given: string) => {
    // No quoting keeps a line break from a SQL client, nor "${" from Spark's variable substitution.
    if (/\p{Cc}|\$\{/u.test(given)) {
      throw valueError(path, given, 'name-characters', '; use a name without line breaks or "${"');
    }
  };
  checkSpelling('table', table);
  const taken = new Set<string>([...HOUSEKEEPING]);
  for (const [path, given] of names) {
    checkSpelling(path, given);
    if (taken.has(given.toLowerCase())) throw duplicateError(path, given);
    taken.add(given.toLowerCase());
  }
  if (reportBy !== undefined)
    checkAmong(
      'reportBy',
      reportBy,
      columns.map((column) => column.name),
    );
}

function checkMark({ highWaterMark: mark, rival }: Settings): void {
  if (!mark) return;
  if (rival) throw pairError('rival', 'excludes', 'highWaterMark');
  const path = 'highWaterMark.lookback';
  if (mark.type === 'text' && spanMs(mark.lookback) > 0) throw pairError(path, 'excludes', 'type "text"');
  if (mark.type === 'number' && typeof mark.lookback !== 'number') {
    throw typeError(path, mark.lookback, 'number');
  }
}

function checkLoad(settings: Settings, load: Load, path: string): void {
  const mark = settings.highWaterMark;
  if ((load.kind === 'source' || load.kind === 'replace') !== Boolean(mark)) {
    throw pairError(`${path}.kind`, mark ? 'excludes' : 'needs', 'highWaterMark');
  }
  if (load.kind === 'replace' && mark?.type !== 'time') {
    throw pairError(`${path}.kind`, 'needs', 'highWaterMark.type "time"');
  }
  if (load.kind === 'rekey') return;
  checkOneOf(path, load, 'rows', 'dataset', 'generate');
  if (load.columns && !load.dataset) throw pairError(`${path}.columns`, 'needs', 'dataset');

  const layout = rowLayout(settings, load.kind);
  const checkWidth = (place: string, cells: unknown[], mayStopAt = layout.length) => {
    if (cells.length === layout.length || cells.length === mayStopAt) return;
    const values = { got: cells.length, layout: layout.join(', ') };
    throw ruleError(place, 'row-width', values, `has ${values.got} values; give it ${values.layout}`);
  };
  const keyEnd = settings.key.length + 2;
  if (load.columns) checkWidth(`${path}.columns`, load.columns);
  load.rows?.forEach((row, index) => {
    const keyOnly = load.kind === 'cdc' && isDelete(row[1]);
    checkWidth(`${path}.rows[${index}]`, row, keyOnly ? keyEnd : undefined);
  });
}

export const isDelete = (operation: unknown): boolean => /^\s*d(elete)?\s*$/i.test(String(operation));

export function parseLoad(settings: Settings, data: unknown, index: number): Load {
  const path = `loads[${index}]`;
  checkCount('loads', index + 1, LIMITS.loads);
  const load = parseWith(loadSchema, data, path);
  checkLoad(settings, load, path);
  return load;
}

/** Checks untrusted data and fills in the defaults. Throws `InputError`. */
export function parseScenario(data: unknown): Scenario {
  const scenario = parseWith(scenarioSchema, data);
  checkNames(scenario);
  checkMark(scenario);
  scenario.loads.forEach((load, index) => checkLoad(scenario, load, `loads[${index}]`));
  return scenario;
}
