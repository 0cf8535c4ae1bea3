import type { Value } from '../../../sims/core/dataset.ts';
import { DAY_MS } from '../../../sims/core/time.ts';
import {
  timeReader,
  type Effect,
  type Frame,
  type FrameQuery,
  type Mark,
  type Sale,
  type Scenario,
  type ScdRun,
  type Side,
  type Version,
} from '../../../sims/scd/index.ts';
import type { Colour } from '../../figure/palette.ts';
import type { Panel, View } from '../../player/widget.ts';
import { TEXT } from './text.ts';

export type ScdView = View<Scenario, ScdRun>;
export type ScdPanel = Panel<Scenario, ScdRun>;

export const EFFECT_COLOURS: Record<Effect, Colour> = {
  inserted: 'reed',
  versioned: 'reed',
  overwritten: 'water',
  deleted: 'amber',
  ignored: 'rule',
  rejected: 'brick',
};

export const loadAt = ({ loads }: ScdRun, step: number) =>
  loads.findLast(({ firstStep }) => firstStep <= step);

export const queryOf = ({ ui }: ScdView, lanes?: number): FrameQuery => ({
  search: ui.search,
  offset: ui.offset ? Number(ui.offset) : undefined,
  including: ui.key,
  lanes,
});

/** NULL and empty text are different values, and neither may show as a blank. */
export const valueText = (value: Value | undefined): string =>
  value === '' ? '""' : String(value ?? 'NULL');

/** "5 Mar", with the year where it is not the run's first, and the time where it is not midnight. */
export function dateText({ run, lang }: Pick<ScdView, 'run' | 'lang'>, timeMs: number | null): string {
  const date = new Date(timeMs ?? NaN);
  if (Number.isNaN(date.getTime())) return 'NULL';
  const year = date.getUTCFullYear();
  return [
    date.getUTCDate(),
    TEXT[lang].months.split(' ')[date.getUTCMonth()],
    year !== new Date(run.extentMs[0]).getUTCFullYear() && year,
    timeMs! % DAY_MS && date.toISOString().slice(-13, timeMs! % 60_000 ? -5 : -8),
  ]
    .filter(Boolean)
    .join(' ');
}

/** The spelling that a scenario reads back. */
export const isoText = (timeMs: number): string =>
  new Date(timeMs)
    .toISOString()
    .replace(/(T00:00:00)?(\.000)?Z$/, '')
    .replace('T', ' ');

export const timeOf = (cell: Value | undefined): number => timeReader()(cell ?? null) ?? NaN;

export const markText = (view: ScdView, mark: Mark | null | undefined): string =>
  view.scenario.highWaterMark?.type === 'time' ? dateText(view, Number(mark ?? NaN)) : valueText(mark);

/** Where the as-of line stands: where the reader left it, or else at the present load. */
export function asOfMs({ ui, run, step }: ScdView): number {
  const timeMs = timeOf(ui.asOf);
  return Number.isNaN(timeMs) ? run.timeAt(step) : timeMs;
}

export const covers = ({ fromMs, toMs }: Version, timeMs: number): boolean =>
  (fromMs ?? -Infinity) <= timeMs && timeMs < (toMs ?? Infinity);

/** The value by which the report groups a version. */
export const groupOf = (frame: Frame, side: Side, { values }: Version): string =>
  valueText(values[frame[side]!.columns.indexOf(frame.revenue.by)]);

export function stateOf({ deleted, inferred, current }: Version) {
  return deleted ? 'deleted' : inferred ? 'inferred' : current ? 'current' : 'closed';
}

// The figure and the tables share one selection: a key, perhaps one of its versions, perhaps one of its facts.

const versionId = (side: Side, surrogateKey: number) => `${side}:${surrogateKey}`;

export function isPicked({ ui }: ScdView, key: string | null, side?: Side, surrogateKey = 0): boolean {
  return key === ui.key && (!side || !ui.version || ui.version === versionId(side, surrogateKey));
}

export const isSalePicked = (view: ScdView, side: Side, { id, key, surrogateKey }: Sale): boolean =>
  view.ui.fact ? view.ui.fact === String(id) : isPicked(view, key, side, surrogateKey);

/** Picking the same thing again lets it go. */
export function pick(view: ScdView, key: string | null, side?: Side, row?: Version | Sale): void {
  const fact = row && 'id' in row ? String(row.id) : undefined;
  const version = side && row && versionId(side, row.surrogateKey);
  const { ui } = view;
  if (ui.key === key && ui.version === version && ui.fact === fact)
    view.setUi({ key: undefined, version: undefined, fact: undefined });
  else view.setUi({ key: key ?? undefined, version, fact, tab: fact ? 'facts' : (side ?? ui.tab) });
}
