import { least, max } from 'd3-array';
import { spanText } from '../../../../sims/core/time.ts';
import type { TradeOffPoint } from '../../../../sims/streaming/index.ts';
import { bottomAxis } from '../../../figure/axis.ts';
import { LabelSpace } from '../../../figure/labels.ts';
import {
  circle,
  group,
  label,
  line,
  path,
  polyline,
  rect,
  type Control,
  type Figure,
} from '../../../figure/marks.ts';
import { beside } from '../../../figure/motifs.ts';
import { linear } from '../../../figure/scale.ts';
import { captionOf } from '../captions.ts';
import { change } from '../edits.ts';
import { settingsIn, type StreamingView } from '../look.ts';
import { tradeOffSeries } from '../tables.ts';
import { TEXT } from '../text/index.ts';

const AXIS_PX = 42;
const TITLE_PX = 22;

/** What each delay loses, how long it makes results wait, and how much state it holds. Each point is a whole run. */
export function tradeOff(view: StreamingView, points: TradeOffPoint[]): Figure {
  const { width, height = 440, lang, formats } = view;
  const t = TEXT[lang];
  const { delayMs, engine } = settingsIn(view.run);
  const [left, right, bottom] = [22, width - 24, height - AXIS_PX];
  const x = linear([0, points.at(-1)!.delayMs], [left, right]);
  const own = Math.max(
    0,
    points.findIndex((point) => point.delayMs === delayMs),
  );
  const ownX = x(points[own]!.delayMs);
  const series = tradeOffSeries(view);
  const rowPx = bottom / series.length;

  const charts = series.map(({ title, colour, read, text }, row) => {
    const [top, base] = [row * rowPx + TITLE_PX, (row + 1) * rowPx];
    const y = linear([0, max(points, read) || 1], [base - 8, top + 24]);
    const known = points
      .filter((point) => read(point) !== null && !point.refusal)
      .map((point) => ({ x: x(point.delayMs), y: y(read(point)!), text: text(read(point)!) }));
    const space = new LabelSpace({ left: 0, right: width, top, bottom: base });
    const mine = known.find((point) => point.x === ownX);
    const placed =
      mine && space.place(...beside(mine.text, ownX - 8, ownX + 8, [mine.y - 8], { bold: true, size: 16 }));
    space.reserve({ left: ownX - 1, right: ownX + 1, top, bottom: base });
    return [
      rect(0, top, width, base - top, { fill: 'well' }),
      line(ownX, top, ownX, base, { stroke: 'ink', width: 3 }),
      rect(0, top - 15, 11, 11, { fill: colour }),
      label(16, top - 5, title, { bold: true, size: 14 }),
      path(polyline(known), { stroke: colour, width: 2.5 }),
      placed,
      read(points.at(-1)!) === null &&
        space.place(label(right, (top + base) / 2, `${t.neverCloses} →`, { anchor: 'end', colour: 'soft' })),
      known.map((point, index) => [
        circle(point.x, point.y, point === mine ? 6 : 3.5, { fill: colour, stroke: 'paper' }),
        point.text !== known[index - 1]?.text &&
          space.place(
            label(point.x, point.y - 9, point.text, { anchor: 'middle', colour: 'soft', halo: 'well' }),
          ),
      ]),
    ];
  });

  const choose = (point?: TradeOffPoint, gesture?: object) =>
    point && change(view, 'query.delay', spanText(point.delayMs), { gesture });
  const nearest = (at: number) => least(points, ({ delayMs }) => Math.abs(x(delayMs) - at));
  const name = engine === 'eventstream' ? t.outOfOrder : t.sentence.delay;
  const control: Control = {
    label: `${name}: ${formats.duration(points[own]!.delayMs)}`,
    cursor: 'ew-resize',
    pick: (at) => at && choose(nearest(at.x)),
    drag: ({ x: at, gesture }) => choose(nearest(at), gesture),
    nudge: (dx) => choose(points[own + Math.sign(dx)]),
  };
  const ticks = [points[own]!, ...points].map((point) => ({
    x: x(point.delayMs),
    text: formats.duration(point.delayMs),
  }));
  return {
    width,
    height,
    alt: captionOf(view).text,
    marks: [
      charts,
      bottomAxis([left, right], bottom, ticks),
      label(width / 2, height - 5, engine === 'kql' ? t.noWatermark : `${name} →`, {
        anchor: 'middle',
        colour: 'soft',
      }),
      view.editable && group(rect(0, 0, width, bottom, { fill: 'transparent' }), { key: 'delay', control }),
    ],
  };
}
