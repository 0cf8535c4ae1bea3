import { range, sum } from 'd3-array';
import { checkAmong } from '../../core/checks.ts';
import type { Value } from '../../core/dataset.ts';
import { missingError } from '../../core/input-error.ts';
import { NONE } from '../../core/lists.ts';
import type { MeasureValue } from '../../core/run.ts';
import { instantMs, isoTime } from '../../core/time.ts';
import { FINDING_KINDS } from '../findings.ts';
import { DRIFTS, type Mark } from '../high-water-mark.ts';
import type { Model } from '../model.ts';
import { OUTCOME_NAMES } from '../rules.ts';
import { UNITS_PER_AMOUNT, UNKNOWN_GROUP, type Series } from '../store/revenue.ts';
import { covers, DELETED, INFERRED, OPEN, type RowState } from '../store/table.ts';
import { rivalReport } from './frame.ts';
import {
  factsOf,
  saleOf,
  tableOf,
  valueNames,
  verdictStep,
  versionsOf,
  type Side,
  type Version,
} from './rows.ts';

type Reader = (model: Model, step: number, of: string | undefined) => MeasureValue;

const sumOver = (count: number, term: (index: number) => number | boolean) =>
  sum(range(count), (index) => Number(term(index)));

const asMeasure = (value: Value | undefined): MeasureValue =>
  value === undefined ? '' : value === null || typeof value === 'bigint' ? String(value ?? 'NULL') : value;

function required(of: string | undefined): string {
  if (of === undefined) throw missingError('of');
  return of;
}

/** The one option that `of` names, or all of them. */
function among<Option extends string>(options: readonly Option[], of: string | undefined): readonly Option[] {
  if (of === undefined) return options;
  checkAmong('of', of, options);
  return [of as Option];
}

const ROW_TESTS = {
  rows: () => true,
  current: ({ to }: RowState) => to === OPEN,
  live: ({ to, flags }: RowState) => to === OPEN && !(flags & DELETED),
  deleted: ({ flags }: RowState) => Boolean(flags & DELETED),
  inferred: ({ flags }: RowState) => Boolean(flags & INFERRED),
};

const rowCount =
  (side: Side, which: keyof typeof ROW_TESTS): Reader =>
  (model, step, of) => {
    const table = tableOf(model, side);
    // `WHERE is_deleted = 0` finds nothing where the flag is NULL.
    if (!table || (side === 'rival' && which === 'live' && model.settings.rival?.omitDeletedFlag)) return 0;
    if (of === undefined) return table.counts[which].sumThrough(step);
    const key = model.staging.keys.find(of);
    return key === undefined
      ? 0
      : table.rowsOf(key, step).rows.filter((row) => ROW_TESTS[which](table.at(row, step)!)).length;
  };

/** The version of a key that covers a time, at a step. */
export function versionAsOf(
  model: Model,
  side: Side,
  step: number,
  label: string,
  timeMs: number,
): Version | null {
  const key = model.staging.keys.find(label);
  const row =
    key === undefined
      ? NONE
      : (tableOf(model, side)?.find(key, step, (state) => covers(state, timeMs)) ?? NONE);
  return row === NONE ? null : versionsOf(model, side, key!, [row], step)[0]!;
}

/** `of` is "key", "key/column", "key@date" or "key/column@date". */
const valueOf =
  (side: Side): Reader =>
  (model, step, of) => {
    let label = required(of);
    const dateAt = label.lastIndexOf('@');
    const dateMs = dateAt < 0 ? NaN : instantMs(label.slice(dateAt + 1));
    if (!Number.isNaN(dateMs)) label = label.slice(0, dateAt);
    const names = valueNames(model, side);
    const named = names.find((name) => label.endsWith(`/${name}`));
    if (named) label = label.slice(0, -named.length - 1);
    const version = versionAsOf(model, side, step, label, Number.isNaN(dateMs) ? Number.MAX_VALUE : dateMs);
    return asMeasure(
      version?.values[names.indexOf(named ?? model.settings.columns[model.staging.reportColumn]!.name)],
    );
  };

const revenue =
  (series: Series): Reader =>
  ({ revenue: { groups }, revenue }, step, of) => {
    const units = revenue.at(step);
    const isNamed = (group: number) =>
      of === undefined || (group !== UNKNOWN_GROUP && String(asMeasure(groups[group])) === of);
    return sumOver(groups.length, (group) => isNamed(group) && units(series, group)) / UNITS_PER_AMOUNT;
  };

const unknownRevenue =
  (series: Series): Reader =>
  ({ revenue }, step) =>
    revenue.at(step)(series, UNKNOWN_GROUP) / UNITS_PER_AMOUNT;

const factsWhere =
  (side: Side, test: (sale: ReturnType<typeof saleOf>) => boolean): Reader =>
  (model, step) =>
    sumOver(factsOf(model, side)?.countAt(step) ?? 0, (fact) => test(saleOf(model, side, fact, step)));

const judgedLoad = (model: Model, step: number) => {
  const staged = model.loadAt(step);
  return staged && step >= verdictStep(staged) ? staged : undefined;
};

const markLoad = (model: Model, step: number) => model.marks?.loads[model.loadAt(step)?.index ?? NONE];

function markText({ settings }: Model, mark: Mark | null | undefined): MeasureValue {
  if (typeof mark !== 'number' || settings.highWaterMark?.type !== 'time') return mark ?? '';
  return isoTime(mark)
    .replace(/(T00:00:00)?(\.000)?Z$/, '')
    .replace('T', ' ');
}

/** docs/scd.md says what each one means and what `of` names. */
export const MEASURES = {
  rows: rowCount('loader', 'rows'),
  currentRows: rowCount('loader', 'current'),
  liveRows: rowCount('loader', 'live'),
  deletedRows: rowCount('loader', 'deleted'),
  inferredRows: rowCount('loader', 'inferred'),
  value: valueOf('loader'),
  phase: (model, step) => model.loadAt(step)?.phases[step - model.loadAt(step)!.firstStep] ?? '',
  loads: (model, step) => model.doneBy(step) + 1,
  stagedRows: (model, step, of) => {
    if (of === undefined) return model.loadAt(step)?.batch.rowCount ?? 0;
    return judgedLoad(model, step)?.countOf(among(OUTCOME_NAMES, of)[0]!) ?? 0;
  },
  outcome: (model, step, of) => {
    const staged = judgedLoad(model, step);
    const key = model.staging.keys.find(required(of)) ?? NONE;
    const row = staged?.keyIds.indexOf(key) ?? NONE;
    return row !== NONE ? staged!.outcome(row) : staged?.absentKeys.has(key) ? 'deleted' : '';
  },
  rejection: (model, step) => judgedLoad(model, step)?.rejection?.reason ?? '',
  rejectedLoads: (model, step) =>
    model.staging.loads.filter((staged) => staged.rejection && verdictStep(staged) <= step).length,
  facts: ({ sales }, step) => sales.facts.countAt(step),
  unknownFacts: ({ dimension }, step) => dimension.unknownFacts.sumThrough(step),
  misplacedFacts: factsWhere('loader', ({ misplaced }) => misplaced),
  rekeyedFacts: ({ sales }, step) => sales.facts.movesAt(step),
  factGroup: (model, step, of) => {
    const fact = model.sales.find(required(of), step);
    const row = fact === NONE ? NONE : model.sales.versionOf(fact, step);
    if (row === NONE) return '';
    const column = valueNames(model, 'loader').indexOf(
      model.settings.columns[model.staging.reportColumn]!.name,
    );
    return asMeasure(versionsOf(model, 'loader', model.table.keyOf.get(row), [row], step)[0]!.values[column]);
  },
  revenue: revenue('asWas'),
  revenueAsIs: revenue('asIs'),
  unknownRevenue: unknownRevenue('asWas'),
  rivalRows: rowCount('rival', 'rows'),
  rivalCurrentRows: rowCount('rival', 'current'),
  rivalLiveRows: rowCount('rival', 'live'),
  rivalDeletedRows: rowCount('rival', 'deleted'),
  rivalValue: valueOf('rival'),
  rivalFacts: ({ rival }, step) => rival?.facts.countAt(step) ?? 0,
  rivalMisplacedFacts: factsWhere('rival', ({ misplaced }) => misplaced),
  rivalRevenue: revenue('rival'),
  rivalUnknownRevenue: unknownRevenue('rival'),
  rivalError: ({ revenue, rival }, step) => {
    const units = revenue.at(step);
    return (
      sumOver(rival ? revenue.groups.length : 0, (group) =>
        Math.abs(units('rival', group) - units('asWas', group)),
      ) / UNITS_PER_AMOUNT
    );
  },
  rivalFindings: (model, step, of) =>
    sum(among(FINDING_KINDS, of), (kind) => rivalReport(model, step).counts[kind]),
  rivalTraps: ({ rival, staging }, step, of) =>
    (rival?.loads ?? [])
      .flatMap(({ traps }, index) =>
        [...traps.values()].filter(({ phase }) => staging.loads[index]!.stepOf(phase) <= step),
      )
      .reduce((total, { trap, count }) => total + (of === undefined || trap === of ? count : 0), 0),
  mark: (model, step) => markText(model, markLoad(model, step)?.mark),
  rowsRead: (model, step) => markLoad(model, step)?.rowsRead ?? 0,
  wrongKeys: (model, step, of) =>
    sum(among(DRIFTS, of), (drift) => model.marks?.loads[model.doneBy(step)]?.driftCounts[drift]),
} satisfies Record<string, Reader>;

export type Measure = keyof typeof MEASURES;
