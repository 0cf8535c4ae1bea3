import { range } from 'd3-array';
import { windowGrid, type Group, type Settings } from '../../../../sims/streaming/index.ts';
import { textWidth } from '../../../figure/labels.ts';
import { group, label, line, path, rect, type Marks } from '../../../figure/marks.ts';
import { clamp } from '../../../figure/scale.ts';
import { litWindows, pickWindow, windowName } from '../look.ts';
import { TEXT } from '../text/index.ts';
import type { Plot } from './plot.ts';

export const LANE_PX = 19;
const MOST_LANES = 4;
const KEY_LANES = 6;
const MOST_CHECKS = 12;
const LEAST_BAND_PX = 6;

/** Fixed by the query, so that the plot keeps its height as windows come and go. */
export function laneCount({ window, byKey, operation }: Settings): number {
  if (!window) return operation.startsWith('drop') ? KEY_LANES : 0;
  if ('hopMs' in window) return Math.min(MOST_LANES, Math.ceil(window.sizeMs / window.hopMs) || 1);
  return window.type === 'sliding' ? MOST_LANES : window.type === 'session' && byKey ? 2 : 1;
}

/** Every other window of the engine's grid is a lighter band; sessions are bands where they happen to lie. */
export function bands(plot: Plot): Marks {
  const { x, top, bottom, settings, frame } = plot;
  const band = (fromMs: number, toMs: number) =>
    rect(x(fromMs), top, x(toMs) - x(fromMs), bottom - top, {}).d;
  const grid = windowGrid(settings);
  const [, fromMs, toMs] = x.range;
  let shapes =
    settings.window?.type === 'session'
      ? frame.windows.map(({ startMs, endMs }) => band(startMs!, endMs!))
      : [];
  if (grid && ((x(toMs) - x(fromMs)) * grid.hopMs) / (toMs - fromMs) >= LEAST_BAND_PX) {
    const { originMs, hopMs } = grid;
    const startOf = (window: number) => clamp(originMs + window * hopMs, fromMs, toMs);
    shapes = range(2 * Math.floor((fromMs - originMs) / hopMs / 2), (toMs - originMs) / hopMs, 2).map(
      (window) => band(startOf(window), startOf(window + 1)),
    );
  }
  const lit = litWindows(plot.view, plot.run);
  const picked = new Map(
    [...frame.windows, ...frame.keys]
      .filter((each) => each.startMs !== null && lit.has(windowName(each)))
      .map((each) => [windowName(each), each]),
  );
  return [
    path(shapes.join(''), { fill: 'paper', opacity: 0.6 }),
    [...picked.values()]
      .slice(0, MOST_LANES)
      .map(({ startMs, endMs }) => path(band(startMs!, endMs ?? Infinity), { stroke: 'water', dash: '2 3' })),
  ];
}

/** The only times at which Eventstream checks a session against its maximum. */
export function sessionChecks({ view, settings: { engine, window }, x, top, bottom, space }: Plot): Marks {
  if (engine !== 'eventstream' || window?.type !== 'session' || view.hideFuture) return undefined;
  const [first, end] = [x.range[1] / window.maxDurationMs, x.range[2] / window.maxDurationMs];
  return range(Math.ceil(first), end - first > MOST_CHECKS ? first : end).map((check) => {
    const at = x(check * window.maxDurationMs);
    return [
      line(at, top, at, bottom, { stroke: 'ink', dash: '6 4' }),
      space.place(label(at + 5, top + 15, TEXT[view.lang].checked, { halo: 'well' })),
    ];
  });
}

/** The same window of several keys is one bar, with their counts added. */
function merged(groups: Group[]) {
  const bars = new Map<string, Group & { count: number }>();
  for (const each of groups)
    bars.set(windowName(each), {
      ...each,
      count: (bars.get(windowName(each))?.count ?? 0) + (each.totals?.count ?? 0),
    });
  return [...bars.values()];
}

/** Windows and remembered keys as bars over the plot: pale while they are state, solid once a reader can see them. */
export function lanes(plot: Plot, top: number, count = laneCount(plot.settings)): Marks {
  const { view, frame, x } = plot;
  const lit = litWindows(view, plot.run);
  const ends = Array.from({ length: count }, () => -Infinity);
  let lane = -1;
  return merged([...frame.windows, ...frame.keys]).map((bar) => {
    const { startMs, endMs, count, delivered, totals, key, closedStep } = bar;
    if (startMs === null) return undefined;
    const [left, right] = [x(startMs), x(endMs ?? Infinity)];
    const free = range(ends.length)
      .map((next) => (lane + 1 + next) % ends.length)
      .find((each) => ends[each]! <= left + 0.1);
    if (free === undefined) return undefined;
    lane = free;
    ends[lane] = right;
    const [y, width] = [top + lane * LANE_PX, Math.max(2, right - left - 2)];
    const text = totals
      ? view.formats.compact(count < 10_000 ? count : Math.round(count / 1000) * 1000)
      : key!;
    const colour = totals && delivered ? 'reed' : closedStep === null ? 'water' : 'rule';
    const picked = lit.has(windowName(bar));
    return group(
      [
        rect(left + 1, y, width, LANE_PX - 2, {
          fill: colour === 'reed' ? 'reed-pale' : 'paper',
          stroke: picked ? 'ink' : colour,
          width: picked ? 2 : 1.2,
          dash: colour === 'water' ? '4 2' : undefined,
          radius: 2,
        }),
        textWidth(text, { bold: true }) < width - 2 &&
          label(left + 1 + width / 2, y + 13, text, { anchor: 'middle', bold: colour !== 'rule' }),
      ],
      { control: { pick: pickWindow(view, bar) } },
    );
  });
}

/** Each window that was written, as a bar at the time of writing. */
export function writes({ frame, run, x, y, space }: Plot): Marks {
  if (frame.sink.replaced || frame.density) return undefined;
  return frame.sink.rows.map(({ group: window, step, duplicate }) => {
    if (!window || window.startMs === null) return undefined;
    const atY = y(run.timeAt(step)) + (duplicate ? 6 : 0);
    space.reserve({
      left: x(window.startMs) + 6,
      right: x(window.endMs!) - 6,
      top: atY - 1,
      bottom: atY + 1,
    });
    return line(x(window.startMs) + 1, atY, Math.max(x(window.startMs) + 4, x(window.endMs!) - 1), atY, {
      stroke: duplicate ? 'amber' : 'reed',
      width: 4,
    });
  });
}
