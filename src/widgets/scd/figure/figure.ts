import { sum } from 'd3-array';
import type { Frame } from '../../../../sims/scd/index.ts';
import { fitted, textWidth, type Box } from '../../../figure/labels.ts';
import { group, label, line, rect, target, type Figure, type Marks } from '../../../figure/marks.ts';
import { clamp } from '../../../figure/scale.ts';
import { dateText, queryOf, type ScdView } from '../look.ts';
import { TEXT } from '../text.ts';
import { AXIS_HEIGHT } from './lane.ts';
import { markLanes } from './mark-lanes.ts';
import { revenueChart, revenueHeight } from './revenue.ts';
import { ribbons } from './ribbons.ts';

const HEADING_HEIGHT = 30;
const NARROW_LANES = 5;
const STACK_WIDTH = 640;

const leastLaneHeight = ({ scenario }: ScdView) => (scenario.rival ? 78 : 42);

/** How many keys the figure has room for. */
export const laneRoom = (view: ScdView): number =>
  view.height === undefined
    ? NARROW_LANES
    : Math.max(1, Math.floor((view.height - HEADING_HEIGHT - AXIS_HEIGHT) / leastLaneHeight(view)));

/** The present load and its phases, each of which leads to its step. They wrap where the figure is narrow. */
function heading(view: ScdView, { load, timeMs }: Frame): { marks: Marks; bottom: number } {
  const { width, run, lang, step } = view;
  const t = TEXT[lang];
  if (!load) return { marks: [], bottom: HEADING_HEIGHT };
  const font = { size: 15, bold: true };
  const title = fitted(
    `${t.load} ${load.index + 1}: ${t.kinds[load.kind]}, ${dateText(view, timeMs)}`,
    width,
    font,
  );
  const wordWidths = load.phases.map((phase) => textWidth(t.phases[phase]));
  const padding = clamp((width - sum(wordWidths)) / wordWidths.length, 2, 16);
  const widths = wordWidths.map((each) => each + padding);
  let [x, y] = [width - sum(widths), 0];
  if (x < textWidth(title, font)) [x, y] = [0, 24];
  const phases = load.phases.map((phase, index) => {
    const [across, at] = [widths[index]!, run.loads[load.index]!.firstStep + index];
    if (x + across > width + 1) [x, y] = [0, y + 26];
    x += across;
    return group(
      [
        at === step
          ? rect(x - across + 1, y + 1, across - 2, 21, { fill: 'ink', radius: 3 })
          : line(x - across + 2, y + 21, x - 2, y + 21, { stroke: at < step ? 'ink' : 'well', width: 2 }),
        label(x - across / 2, y + 16, t.phases[phase], {
          anchor: 'middle',
          colour: at === step ? 'paper' : at < step ? 'ink' : 'soft',
        }),
        target(x - across, y, across, 24),
      ],
      { control: { label: t.phases[phase], selected: at === step, pick: () => view.seek(at) } },
    );
  });
  return { marks: [label(0, 16, title, font), phases], bottom: y + HEADING_HEIGHT };
}

export function figureOf(
  view: ScdView,
  frame = view.run.frame(view.step, queryOf(view, laneRoom(view))),
): Figure {
  const { width, scenario, formats, lang } = view;
  const t = TEXT[lang];
  const head = heading(view, frame);
  const stacked = view.height === undefined && width < STACK_WIDTH;
  const laneCount = Math.max(2, frame.lanes.length);
  const bottom = view.height ?? head.bottom + AXIS_HEIGHT + 24 + laneCount * (leastLaneHeight(view) + 10);
  const chartWidth = scenario.highWaterMark || stacked ? 0 : scenario.rival ? 290 : 240;
  const lanes: Box = { left: 0, top: head.bottom, right: width - chartWidth, bottom };
  const chart: Box = stacked
    ? { left: 0, top: bottom + 8, right: width, bottom: bottom + 8 + revenueHeight(view, frame) }
    : { ...lanes, left: lanes.right + 20, right: width };
  return {
    width,
    height: scenario.highWaterMark ? bottom : chart.bottom,
    alt: t.alt(formats.number(frame.keyCount), formats.number(frame.loader.rowCount)),
    marks: [
      head.marks,
      scenario.highWaterMark
        ? markLanes(view, frame, lanes, queryOf(view, laneRoom(view)))
        : [ribbons(view, frame, lanes), revenueChart(view, frame, chart)],
      frame.lanes.length === 0 &&
        label(lanes.right / 2, (lanes.top + bottom) / 2, t.noKeys, {
          anchor: 'middle',
          colour: 'soft',
          halo: 'well',
        }),
    ],
  };
}
