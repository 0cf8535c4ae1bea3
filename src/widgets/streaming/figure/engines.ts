import { ENGINES, type Comparison, type Fate } from '../../../../sims/streaming/index.ts';
import { fitted, LabelSpace, textWidth, wrapped } from '../../../figure/labels.ts';
import { group, label, line, rect, target, type Figure } from '../../../figure/marks.ts';
import { well } from '../../../figure/motifs.ts';
import { captionOf } from '../captions.ts';
import { change } from '../edits.ts';
import { ENGINE_NAMES, settingsIn, type StreamingView } from '../look.ts';
import { TEXT } from '../text/index.ts';
import { eventLabels, eventMarks, glyph, reserveEvents } from './events.ts';
import { eventTimeAxis, plotOf, rangesOf } from './plot.ts';
import { sea } from './shore.ts';
import { bands, LANE_PX, laneCount, lanes } from './windows.ts';

const AXIS_Y = 22;
const MARKS_PX = 22;
const NAMES_PX = 176;
const NARROW_HEAD_PX = 42;
const TOLD = ['adjusted', 'partly-dropped', 'dropped'] as const;

/** The end of the same events in each engine, one small tide under another, with the windows on which they part marked. */
export function threeEngines(
  view: StreamingView,
  { runs, refusals, windows, partedEvents }: Comparison,
): Figure {
  const { width, lang, formats } = view;
  const t = TEXT[lang];
  const narrow = width < 600;
  const lanesPx = Math.min(laneCount(settingsIn(view.run)), narrow ? 4 : 2) * LANE_PX;
  const height = view.height ?? AXIS_Y + MARKS_PX + 3 * (NARROW_HEAD_PX + lanesPx + 130);
  const rowPx = (height - AXIS_Y - MARKS_PX) / ENGINES.length;
  const [left, right] = [narrow ? 4 : NAMES_PX, width - 4];
  const ranges = rangesOf(runs.spark, runs.eventstream, runs.kql);
  const parted = new Set(partedEvents.map(({ event }) => event.id));

  const plots = ENGINES.map((engine, index) => {
    const rowTop = AXIS_Y + MARKS_PX + index * rowPx;
    const top = rowTop + (narrow ? NARROW_HEAD_PX : 0) + lanesPx + 2;
    return {
      engine,
      rowTop,
      plot: plotOf(view, runs[engine], Infinity, ranges, { left, right, top, bottom: rowTop + rowPx - 8 }),
    };
  });
  const rows = plots.map(({ engine, rowTop, plot }) => {
    const { top, frame } = plot;
    const refusal = refusals[engine];
    const counts: { fate: Fate; text: string }[] = TOLD.filter((fate) => frame.fates[fate] > 0).map(
      (fate) => ({ fate, text: `${t.fates[fate]}: ${formats.compact(frame.fates[fate])}` }),
    );
    if (counts.length === 0 && !refusal) counts.push({ fate: 'kept', text: t.allCounted });
    const open = engine === 'spark' && frame.windows.some(({ delivered }) => !delivered);
    const name = ENGINE_NAMES[engine];
    const current = engine === settingsIn(view.run).engine;
    const note = (index: number) =>
      narrow ? { x: 2 + index * 150, y: rowTop + 35 } : { x: 2, y: rowTop + 54 + index * 18 };
    const notes = [
      ...counts.map(({ fate, text }) => ({
        text,
        sample: (x: number, y: number) => glyph(fate, x + 5, y - 4, 5),
      })),
      ...(open
        ? [
            {
              text: t.notWritten,
              sample: (x: number, y: number) => rect(x, y - 10, 11, 11, { stroke: 'water', dash: '3 2' }),
            },
          ]
        : []),
    ];
    reserveEvents(plot);
    return group([
      group(
        [
          label(0, rowTop + 15, name, { size: 16, bold: true, underline: view.editable }),
          target(0, rowTop, textWidth(name, { size: 16, bold: true }), 20),
        ],
        {
          control: view.editable
            ? {
                label: name,
                selected: current,
                pick: () => change(view, 'engine', engine, { ui: { view: 'tide' }, step: Infinity }),
              }
            : undefined,
        },
      ),
      label(narrow ? right : 0, rowTop + (narrow ? 15 : 33), t.evidence[engine], {
        colour: 'soft',
        anchor: narrow ? 'end' : 'start',
      }),
      notes
        .slice(0, narrow ? 2 : 3)
        .map(({ text, sample }, index) => [
          sample(note(index).x, note(index).y),
          label(note(index).x + 17, note(index).y, fitted(text, narrow && notes.length > 1 ? 135 : 155)),
        ]),
      well(plot),
      refusal
        ? wrapped(t.refusals[refusal.reason], right - left - 16).map((text, index) =>
            label(left + 8, top + 20 + index * 17, text),
          )
        : [
            bands(plot),
            sea(plot, 1.5),
            lanes(plot, top - lanesPx - 1, lanesPx / LANE_PX),
            eventLabels(plot, parted),
            eventMarks(plot, true),
          ],
    ]);
  });

  const first = plots[0]!.plot;
  const space = new LabelSpace({ left, right, top: 0, bottom: height });
  const spans = new Map(
    windows
      .filter(({ parts, startMs }) => parts && startMs !== null)
      .map(({ startMs, endMs }) => [`${startMs} ${endMs}`, [first.x(startMs!), first.x(endMs!)] as const]),
  );
  const marks = [...spans.values()].map(([from, to], index) => [
    line(from + 2, AXIS_Y + MARKS_PX - 4, Math.max(from + 4, to - 2), AXIS_Y + MARKS_PX - 4, {
      stroke: 'ink',
      width: 3,
    }),
    space.place(
      ...[`≠ ${t.differ}`, '≠']
        .filter((text) => text === '≠' || (index === 0 && textWidth(text, { bold: true }) < to - from))
        .map((text) => label((from + to) / 2, AXIS_Y + 14, text, { anchor: 'middle', bold: true })),
    ),
  ]);
  return {
    width,
    height,
    alt: `${captionOf(view).text} ${t.evidenceNote}`,
    marks: [
      eventTimeAxis(first, AXIS_Y),
      !narrow && label(0, AXIS_Y - 8, t.eventTime, { colour: 'soft' }),
      marks,
      rows,
    ],
  };
}
