import { GAUGES, STAGES } from '../../../../sims/capacity/index.ts';
import { bottomAxis, timeTicks, timeTickText } from '../../../figure/axis.ts';
import { LabelSpace } from '../../../figure/labels.ts';
import { group, line, rect, type Figure, type Marks, type Point } from '../../../figure/marks.ts';
import { lineTag, NOW } from '../../../figure/motifs.ts';
import { clamp } from '../../../figure/scale.ts';
import { STAGE_PAINTS, type CapacityView } from '../look.ts';
import { TEXT } from '../text.ts';
import { basin } from './basin.ts';
import { gauges, waits, WAITS_HEIGHT } from './gauges.ts';
import { Lanes, lanesHeight } from './lanes.ts';
import { STAGE_DIAGRAM_HEIGHT, stageDiagram } from './stage-diagram.ts';
import { TimeScale } from './time-scale.ts';
import { UsagePlot } from './usage.ts';

const TICKS_WIDTH = 52;
const SIDE_WIDTH = 244;
const AXIS_HEIGHT = 24;
const STRIP_HEIGHT = 7;

/** The stage that the capacity was in, as a strip between the reservoir and the basin. */
function stageStrip(time: TimeScale, top: number): Marks {
  return STAGES.slice(1).map((stage) =>
    time
      .stretches(time.past, (bin) => bin.stage === stage)
      .map(({ left, right }) =>
        rect(left, top, Math.max(2, right - left), STRIP_HEIGHT, { fill: STAGE_PAINTS[stage] }),
      ),
  );
}

/** The time axis, with the present as a handle on it. */
function timeAxis(view: CapacityView, time: TimeScale, y: number): Marks {
  const { run, formats } = view;

  const space = new LabelSpace({
    left: time.left - 24,
    right: Math.min(view.width, time.right + 20),
    top: y,
    bottom: y + AXIS_HEIGHT,
  });
  const now = lineTag(NOW[view.lang], time.nowX, y + 13, [0, time.right + 4]);
  space.reserve(now.box);
  const count = (time.right - time.left) / 70;
  const ticks = timeTicks(run.timeAt(time.fromStep), run.timeAt(time.toStep), count, run.timeAt(0)).map(
    (ms) => ({
      x: time.xAt(ms),
      text: timeTickText(ms, run.timeAt(0), formats),
    }),
  );
  const drag = ({ x }: Point) => view.seek(time.stepAt(x));
  return [
    bottomAxis([time.left, time.right], y, ticks, space),
    group(now.marks, { key: 'now', control: { cursor: 'ew-resize', drag } }),
  ];
}

function overTime(view: CapacityView, right: number, height: number): Marks {
  const time = new TimeScale(view, TICKS_WIDTH, right);
  const plotTop = lanesHeight(view) + 6;
  const basinBottom = height - AXIS_HEIGHT;
  const basinTop = basinBottom - Math.max(62, 0.3 * (basinBottom - plotTop));
  const plotBottom = basinTop - STRIP_HEIGHT - 8;
  const plot = new UsagePlot(view, time, plotTop, plotBottom);
  return [
    plot.marks(),
    stageStrip(time, plotBottom + 4),
    basin(view, time, basinTop, basinBottom),
    line(time.nowX, 0, time.nowX, plotTop, { stroke: 'rule', opacity: 0.5 }),
    line(time.nowX, plotTop, time.nowX, basinBottom + 4, { stroke: 'ink' }),
    new Lanes(view, time).marks(),
    plot.annotations(),
    timeAxis(view, time, basinBottom),
  ];
}

function altOf({ run, step, lang, formats }: CapacityView): string {
  const t = TEXT[lang];
  const frame = run.frame(step);
  const clock = formats.clock(frame.timeMs, run.timeAt(0));
  const readings = GAUGES.map((gauge) => formats.percent(frame.gauges[gauge].pct)).join(', ');
  const [usage, debt] = [formats.percent(frame.utilizationPct), formats.number(frame.carryforward)];
  return t.alt(frame.settings.sku, clock, t.stages[frame.stage], usage, debt, readings);
}

/** Time runs across on the left. The gauges and the stage machine stand beside it, or under it when narrow. */
export function reservoir(view: CapacityView): Figure {
  const { width, height } = view;
  const alt = altOf(view);
  if (height !== undefined) {
    const left = width - SIDE_WIDTH;
    // Where it is too low for all three, the waits give way: the margin has them too.
    const waitsHeight = height < 330 ? 0 : WAITS_HEIGHT;
    const gaugesBottom = clamp(height - STAGE_DIAGRAM_HEIGHT - waitsHeight - 14, 90, 290);
    const marks = [
      overTime(view, left - 24, height),
      gauges(view, { left, top: 2, right: width, bottom: gaugesBottom }),
      waitsHeight > 0 && waits(view, left, width, gaugesBottom + 4),
      stageDiagram(view, left, width, gaugesBottom + waitsHeight + 14),
    ];
    return { width, height, alt, marks };
  }
  const top = lanesHeight(view) + 280;
  const split = Math.max(132, 0.42 * width);
  const bottom = top + STAGE_DIAGRAM_HEIGHT;
  const marks = [
    overTime(view, width - 4, top - 10),
    gauges(view, { left: 0, top, right: split - 6, bottom: bottom - 10 }),
    stageDiagram(view, split + 2, width, top),
    waits(view, 0, width, bottom),
  ];
  return { width, height: bottom + WAITS_HEIGHT, alt, marks };
}
