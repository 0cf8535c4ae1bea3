import type { Value } from '../../../sims/core/dataset.ts';
import { DAY_MS } from '../../../sims/core/time.ts';
import { rowLayout, type Load, type LoadKind, type Scenario } from '../../../sims/scd/index.ts';
import { patched } from '../../player/editing.ts';
import { isoText, valueText, type ScdView } from './look.ts';

type Rows = Value[][];

export const rowsOf = (load: Load | undefined): Rows | undefined =>
  load && 'rows' in load ? load.rows : undefined;

const isMemberLoad = ({ kind }: Load) => kind !== 'facts' && kind !== 'rekey';

export const change = (view: ScdView, fields: Partial<Record<keyof Scenario, unknown>>): boolean =>
  view.edit({ ...view.scenario, ...fields });

export const changeLoad = (view: ScdView, index: number, fields: object): boolean =>
  change(view, {
    loads: patched(view.scenario.loads, index, fields),
  });

/** The column of a staged row that holds a time, or -1. */
export const timeColumn = ({ highWaterMark }: Scenario, kind: LoadKind): number =>
  kind === 'facts' ? 1 : kind === 'cdc' || highWaterMark?.type === 'time' ? 0 : -1;

/** An empty field or NULL is NULL, and "" is empty text. A number stays one where its column holds numbers. */
export function changeCell(view: ScdView, index: number, row: number, column: number, typed: string): void {
  const { scenario, formats } = view;
  const load = scenario.loads[index]!;
  const rows = rowsOf(load)!;
  const layout = rowLayout(scenario, load.kind);
  const isAmount = load.kind === 'facts' && column === layout.length - 1;
  const holdsNumbers = isAmount || rows.some((cells) => typeof cells[column] === 'number');
  const number = holdsNumbers ? formats.parseNumber(typed) : NaN;
  const words = new Map<string, Value>([
    ['', null],
    ['NULL', null],
    [valueText(''), ''],
  ]);
  if (rows.some((cells) => typeof cells[column] === 'boolean')) words.set('true', true).set('false', false);
  const value = words.has(typed) ? words.get(typed)! : Number.isNaN(number) ? typed : number;
  const cells = layout.map((_, at) => (at === column ? value : (rows[row]![at] ?? null)));
  changeLoad(view, index, { rows: rows.with(row, cells) });
}

/** A row to start from: the last one written for a load like this, dated `timeMs`. */
function newRow({ scenario }: ScdView, kind: LoadKind, timeMs: number): Value[] {
  const { key, columns, loads, highWaterMark } = scenario;
  const width = key.length + columns.length;
  const members = loads.filter(isMemberLoad).flatMap((load) => {
    const whole = rowLayout(scenario, load.kind).length;
    return rowsOf(load)?.filter((row) => row.length === whole) ?? [];
  });
  const member = members.at(-1)?.slice(-width) ?? [...key.map(() => 'K1'), ...columns.map(() => null)];
  const date = isoText(timeMs);
  if (kind === 'facts') {
    const ids = loads.flatMap((load) => (load.kind === 'facts' ? (load.rows ?? []) : []));
    const id = ids.reduce((most, [each]) => Math.max(most, Number(each) || 0), 0) + 1;
    return [id, date, ...member.slice(0, key.length), 100];
  }
  if (kind === 'cdc') return [date, 'update', ...member];
  return highWaterMark
    ? [highWaterMark.type === 'time' ? date : (members.at(-1)?.[0] ?? 1), ...member]
    : member;
}

export function addRow(view: ScdView, index: number): void {
  const load = view.scenario.loads[index]!;
  const rows = rowsOf(load)!;
  const last = isMemberLoad(load) && load.kind !== 'cdc' ? rows.at(-1) : undefined;
  changeLoad(view, index, {
    rows: [...rows, last ?? newRow(view, load.kind, view.run.loads[index]!.timeMs)],
  });
}

/** Adds a load a week after the last, and goes to it. An extract starts as the one before, so as to delete nobody. */
export function addLoad(view: ScdView, kind: LoadKind): void {
  const { scenario, run } = view;
  const timeMs = run.timeAt(Infinity) + 7 * DAY_MS;
  const [at, to] = [isoText(timeMs), isoText(timeMs + DAY_MS)];
  const previous =
    kind === 'full' || kind === 'source' ? scenario.loads.findLast((load) => load.kind === kind) : undefined;
  const load = {
    ...(previous ?? (kind !== 'rekey' && { rows: [newRow(view, kind, timeMs)] })),
    ...(kind === 'replace' && { from: at, to }),
    kind,
    at,
  };
  view.edit({ ...scenario, loads: [...scenario.loads, load] }, { step: run.length });
}

/** Adds a column, NULL in every written row, or takes one away with its cells. */
export function spliceColumn(view: ScdView, index: number, name?: string): void {
  const { scenario } = view;
  const { columns } = scenario;
  const spliced = <Item>(items: Item[], at: number, item: Item) =>
    name === undefined ? items.toSpliced(at, 1) : items.toSpliced(at, 0, item);
  change(view, {
    columns: spliced<object>(columns, index, { name }),
    reportBy: scenario.reportBy === columns[index]?.name ? undefined : scenario.reportBy,
    loads: scenario.loads.map((load) => {
      const whole = rowLayout(scenario, load.kind).length;
      const at = whole - columns.length + index;
      const rows =
        isMemberLoad(load) && rowsOf(load)?.map((row) => (row.length < whole ? row : spliced(row, at, null)));
      return rows ? { ...load, rows } : load;
    }),
  });
}

/** Opens another scenario at its end. It is an edit, so it can be undone. */
export const startOver = (view: ScdView, scenario: object): boolean =>
  view.edit(scenario, {
    step: Infinity,
    ui: Object.fromEntries(
      ['key', 'version', 'fact', 'asOf', 'search', 'offset', 'tab'].map((name) => [name, undefined]),
    ),
  });
