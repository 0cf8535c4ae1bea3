import { cellAt, type Value } from '../../core/dataset.ts';
import { recordOf } from '../../core/lists.ts';
import { emptyReport, type CheckReport, type Finding } from '../findings.ts';
import type { Drift, Mark } from '../high-water-mark.ts';
import type { Model } from '../model.ts';
import { checkRows } from '../rival.ts';
import { OUTCOME_NAMES, type Outcome } from '../rules.ts';
import { rowLayout, type LoadKind } from '../scenario.ts';
import { NULL_KEY } from '../store/keys.ts';
import { SERIES, UNITS_PER_AMOUNT, UNKNOWN_GROUP, type Series } from '../store/revenue.ts';
import { loadOfRef, rowOfRef } from '../store/refs.ts';
import type { Phase, Rejection, StagedLoad } from '../store/staging.ts';
import {
  factsOf,
  saleOf,
  tableOf,
  valueNames,
  verdictOf,
  verdictStep,
  versionsOf,
  type Sale,
  type Side,
  type Verdict,
  type Version,
} from './rows.ts';

export const FRAME_LIMITS = {
  lanes: 24,
  versions: 24,
  sales: 24,
  events: 6,
  stagedRows: 100,
  groups: 12,
} as const;

/** Which keys a frame shows when there are more than fit. Unasked, it picks those that tell most about the load. */
export interface FrameQuery {
  /** Part of a key, in any case. An exact match comes first. */
  search?: string;
  /** Pages through the keys, or the matches, in order of appearance. */
  offset?: number;
  /** How many keys there is room for, if fewer than the limit. */
  lanes?: number;
  /** A key to keep among those that the frame picks. */
  including?: string;
}

/** One key's ribbon and pins in one table: its latest versions and facts. */
export interface Ribbon {
  /** `change` is what this very step did to the row. */
  versions: (Version & { change: 'inserted' | 'updated' | null })[];
  versionCount: number;
  sales: Sale[];
  findings: Finding[];
}

export interface Lane {
  /** Null gathers the rows and facts whose key is NULL. */
  key: string | null;
  /** What earlier CDC batches said of the key, in the report's column, if it is little enough to draw. */
  events: { timeMs: number; value: Value }[];
  loader: Ribbon;
  rival: Ribbon | null;
  /** Whether the present full extract lacks the key, and so deletes it. */
  absent: boolean;
  /** How a high-water-mark target differs from its source, once the load is done. */
  drift: Drift | null;
}

export interface StagedRow {
  /** Its index in the load's `rows` or dataset. */
  row: number;
  key: string | null;
  /** In the order of `layout`. */
  cells: Value[];
  /** Null until the load has compared it. */
  verdict: Verdict | null;
  /** High-water-mark loads: whether it passes the filter, from that phase on. */
  read?: boolean;
}

export interface LoadView {
  index: number;
  kind: LoadKind;
  phase: Phase;
  phases: readonly Phase[];
  layout: string[];
  rowCount: number;
  /** The rows of the keys on show. */
  rows: StagedRow[];
  outcomes: Partial<Record<Outcome, number>>;
  rejection: Rejection | null;
  /** High-water-mark loads, from the `mark` phase on. */
  mark: { value: Mark | null; threshold: Mark | null } | null;
}

export interface TableView {
  columns: string[];
  /** Not counting the Unknown member. */
  rowCount: number;
  factCount: number;
}

export type RevenueRow = { group: Value; unknown: boolean } & Record<Series, number>;

export interface RevenueView {
  by: string;
  /** The largest groups, in order of appearance, then Unknown. */
  groups: RevenueRow[];
  others: { groups: number } & Record<Series, number>;
  total: Record<Series, number>;
}

export interface Frame {
  step: number;
  timeMs: number;

  /** Null at step 0. */
  load: LoadView | null;
  keyCount: number;
  lanes: Lane[];
  /** Whether more keys, or more matches, follow those on show. */
  more: boolean;
  loader: TableView;
  /** Its `check` is as of the last finished load. */
  rival: (TableView & { check: CheckReport }) | null;
  revenue: RevenueView;
}

const outcomeCounts = (staged: StagedLoad): Partial<Record<Outcome, number>> =>
  Object.fromEntries(
    OUTCOME_NAMES.map((outcome) => [outcome, staged.countOf(outcome)] as const).filter(
      ([, count]) => count > 0,
    ),
  );

/** The first row of each outcome, the most telling first. */
export const exampleRows = (staged: StagedLoad): number[] => [
  ...staged.outcomeExamples.filter((_, code) => staged.outcomeCounts[code]! > 0),
];

export const rivalReport = (model: Model, step: number): CheckReport =>
  model.rival?.loads[model.doneBy(step)]?.report ?? emptyReport();

function chooseKeys(
  model: Model,
  staged: StagedLoad,
  { search, offset, including, lanes: room = FRAME_LIMITS.lanes }: FrameQuery,
): { keys: number[]; more: boolean } {
  const { keys } = model.staging;
  const lanes = Math.max(1, Math.min(FRAME_LIMITS.lanes, Math.floor(room) || 1));
  const chosen = new Set<number>();
  const skip = Math.max(0, Math.floor(offset ?? 0)) || 0;
  const offer = (key: number | undefined) =>
    key !== undefined && key !== NULL_KEY && key < staged.keyCount && chosen.add(key);
  const pattern = search
    ? new RegExp(search.slice(0, 1000).replace(/[$()*+.?[\\\]^{|}]/g, '\\$&'), 'i')
    : undefined;
  if (search) offer(keys.find(search));
  else if (offset === undefined && staged.keyCount > lanes + 1) {
    const few = 3;
    if (including !== undefined) offer(keys.find(including));
    for (const row of exampleRows(staged)) offer(staged.keyIds[row]);
    for (const { key } of model.rival?.loads[staged.index]!.traps.values() ?? []) offer(keys.find(key ?? ''));
    for (const some of [staged.absentKeys, model.marks?.loads[staged.index]!.drift.keys() ?? []]) {
      let taken = 0;
      for (const key of some)
        if (taken++ < few) offer(key);
        else break;
    }
    for (let at = 0; at < Math.min(lanes >> 1, staged.touchedKeys.length); at++)
      offer(staged.touchedKeys.get(at));
    staged.keyIds.slice(0, lanes).forEach(offer);
  }
  const start = pattern ? 0 : skip;
  const wanted = skip - start + lanes;
  for (let key = start + 1; key < staged.keyCount && chosen.size <= wanted; key++) {
    if (!pattern || pattern.test(keys.label(key)!)) chosen.add(key);
  }
  const page = [...chosen].slice(wanted - lanes, wanted);
  return { keys: pattern ? page : page.sort((a, b) => a - b), more: chosen.size > wanted };
}

function ribbonOf(model: Model, side: Side, key: number, step: number): Ribbon {
  const table = tableOf(model, side)!;
  const { rows, total } = table.rowsOf(key, step, FRAME_LIMITS.versions);
  const staged = model.loadAt(step)!;
  const overwritten = (row: number, { values }: Version) =>
    staged.phases[step - staged.firstStep] === 'overwrite' &&
    earlier()
      .get(row)!
      .some((value, column) => value !== values[column]);
  let before: Map<number, Value[]> | undefined;
  const earlier = () => {
    const kept = rows.filter((row) => table.at(row, step - 1));
    return (before ??= new Map(
      versionsOf(model, side, key, kept, step - 1).map(({ values }, place) => [kept[place]!, values]),
    ));
  };
  return {
    versions: versionsOf(model, side, key, rows, step).map((version, place) => ({
      ...version,
      change:
        table.changeSince(rows[place]!, step - 1, step) ??
        (overwritten(rows[place]!, version) ? 'updated' : null),
    })),
    versionCount: total,
    sales: factsOf(model, side)!
      .latestOf(key, step, FRAME_LIMITS.sales)
      .map((fact) => saleOf(model, side, fact, step)),
    // Half a load is no state to judge the loader by: nobody outside its transaction sees it.
    findings:
      model.marks || (side === 'loader' && step < staged.lastStep)
        ? []
        : checkRows(table, model.staging.keys.label(key), rows, step),
  };
}

function eventsOf({ dimension, staging }: Model, key: number, load: number): Lane['events'] {
  const events: Lane['events'] = [];
  dimension.events.eachUpsert(key, load, (ref) => {
    const timeMs = staging.loads[loadOfRef(ref)]!.batch.times?.[rowOfRef(ref)];
    if (timeMs !== undefined && events.length <= FRAME_LIMITS.events)
      events.push({ timeMs, value: staging.value(ref, staging.reportColumn) });
  });
  return events.length > FRAME_LIMITS.events ? [] : events;
}

function laneOf(model: Model, staged: StagedLoad, key: number, step: number): Lane {
  return {
    key: model.staging.keys.label(key)!,
    events: eventsOf(model, key, staged.index - 1),
    loader: ribbonOf(model, 'loader', key, step),
    rival: model.rival ? ribbonOf(model, 'rival', key, step) : null,
    absent: step >= verdictStep(staged) && staged.absentKeys.has(key),
    drift: (step === staged.lastStep && model.marks?.loads[staged.index]!.drift.get(key)) || null,
  };
}

function loadView(model: Model, staged: StagedLoad, step: number, keys: number[], whole: boolean): LoadView {
  const { batch, keyIds, load } = staged;
  const judged = step >= verdictStep(staged);
  const onShow = new Uint8Array(staged.keyCount);
  for (const key of keys) onShow[key] = 1;
  const rows = new Set(exampleRows(staged).filter((row) => onShow[keyIds[row]!]));
  for (let row = 0; row < batch.rowCount && rows.size < FRAME_LIMITS.stagedRows; row++)
    if (whole || onShow[keyIds[row]!]) rows.add(row);
  const marks = load.kind === 'source' ? model.marks : undefined;
  const mark = step >= staged.stepOf('mark') ? marks?.loads[staged.index] : undefined;
  return {
    index: staged.index,
    kind: load.kind,
    phase: staged.phases[step - staged.firstStep]!,
    phases: staged.phases,
    layout: rowLayout(model.settings, load.kind),
    rowCount: batch.rowCount,
    rows: [...rows]
      .sort((a, b) => a - b)
      .map((row) => ({
        row,
        key: model.staging.keys.label(keyIds[row]!)!,
        cells: batch.cells.map((column) => cellAt(column, row)),
        verdict: judged ? verdictOf(model, staged, row) : null,
        ...(marks && step >= staged.stepOf('filter') && { read: marks.isRead(staged, row) }),
      })),
    outcomes: judged ? outcomeCounts(staged) : {},
    rejection: judged ? staged.rejection : null,
    mark: mark ? { value: mark.mark, threshold: mark.threshold } : null,
  };
}

function tableView(model: Model, side: Side, step: number): TableView {
  const { counts } = tableOf(model, side)!;
  return {
    columns: valueNames(model, side),
    rowCount: counts.rows.sumThrough(step),
    factCount: factsOf(model, side)!.countAt(step),
  };
}

export function revenueView({ revenue, staging, settings }: Model, step: number): RevenueView {
  const units = revenue.at(step);
  const sizeOf = (group: number) =>
    Math.max(
      Math.abs(units('asWas', group)),
      Math.abs(units('asIs', group)),
      Math.abs(units('rival', group)),
    );
  const largest: { group: number; size: number }[] = [];
  const totals = recordOf(SERIES, () => 0);
  let used = 0;
  for (let group = 0; group < revenue.groups.length; group++) {
    const size = sizeOf(group);
    if (size === 0) continue;
    for (const series of SERIES) totals[series] += units(series, group);
    used++;
    if (group === UNKNOWN_GROUP || size <= (largest[FRAME_LIMITS.groups - 1]?.size ?? 0)) continue;
    largest.push({ group, size });
    largest.sort((a, b) => b.size - a.size).splice(FRAME_LIMITS.groups);
  }
  const shown = largest.map(({ group }) => group).sort((a, b) => a - b);
  if (sizeOf(UNKNOWN_GROUP) > 0) shown.push(UNKNOWN_GROUP);
  const amounts = (unitsOf: (series: Series) => number) =>
    recordOf(SERIES, (series) => unitsOf(series) / UNITS_PER_AMOUNT);
  return {
    by: settings.columns[staging.reportColumn]!.name,
    groups: shown.map((group) => ({
      group: revenue.groups[group]!,
      unknown: group === UNKNOWN_GROUP,
      ...amounts((series) => units(series, group)),
    })),
    others: {
      groups: used - shown.length,
      ...amounts((series) => shown.reduce((rest, group) => rest - units(series, group), totals[series])),
    },
    total: amounts((series) => totals[series]),
  };
}

export function frameOf(model: Model, step: number, timeMs: number, query: FrameQuery): Frame {
  const staged = model.loadAt(step);
  const { keys, more } = staged ? chooseKeys(model, staged, query) : { keys: [], more: false };
  const lanes = staged ? keys.map((key) => laneOf(model, staged, key, step)) : [];
  if (staged && !query.search) {
    const keyless = laneOf(model, staged, NULL_KEY, step);
    if (
      [keyless.loader, keyless.rival].some(
        (ribbon) => ribbon && ribbon.versionCount + ribbon.sales.length > 0,
      )
    )
      lanes.push(keyless);
    keys.push(NULL_KEY);
  }
  return {
    step,
    timeMs,

    load: staged
      ? loadView(model, staged, step, keys, !query.search && staged.batch.rowCount <= FRAME_LIMITS.stagedRows)
      : null,
    keyCount: staged ? staged.keyCount - 1 : 0,
    lanes,
    more,
    loader: tableView(model, 'loader', step),
    rival: model.rival ? { ...tableView(model, 'rival', step), check: rivalReport(model, step) } : null,
    revenue: revenueView(model, step),
  };
}
