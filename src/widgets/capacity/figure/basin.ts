import { tickStep } from 'd3-array';
import type { Bin } from '../../../../sims/capacity/index.ts';
import { RIVAL_STROKE } from '../../../figure/guess.ts';
import { LabelSpace } from '../../../figure/labels.ts';
import { group, label, path, polygon, polyline, rect, type Marks } from '../../../figure/marks.ts';
import { beside, scrubbing, well } from '../../../figure/motifs.ts';
import { linear } from '../../../figure/scale.ts';
import { explained } from '../edits.ts';
import type { CapacityView } from '../look.ts';
import { TEXT } from '../text.ts';
import { levelGuess } from './guesses.ts';
import type { TimeScale } from './time-scale.ts';

/** What tops the line collects here, and is read off a staff gauge. */
export function basin(view: CapacityView, time: TimeScale, top: number, bottom: number): Marks {
  const { run, step, formats, rival, hideFuture } = view;
  const t = TEXT[view.lang];
  const frame = run.frame(step);
  const guesses = view.guesses.filter(({ claim }) => claim.measure === 'carryforward');
  const deepest = Math.max(
    10 * frame.settings.budgetCuSeconds,
    run.peaks.debt,
    rival ? rival.run.peaks.debt : 0,
    ...guesses.map(({ claim }) => Number(claim.value)),
    ...time.future.map(({ debt }) => debt),
  );
  const grain = tickStep(0, deepest, 5);
  const full = Math.ceil(deepest / grain) * grain;
  const y = linear([0, full], [bottom, top + 20]);
  const surface = ({ debt }: Bin) => (debt > 0 ? Math.min(y(debt), bottom - 1.5) : bottom);
  const space = new LabelSpace({ left: time.left + 4, right: time.right - 2, top, bottom });
  const title = space.place(label(time.left + 12, top + 15, t.debt, { colour: 'soft', halo: 'well' }));

  const debt = frame.carryforward - frame.overagePaid + frame.add - frame.burndown;
  const text = debt > 0 ? formats.number(debt) : t.noDebt;
  const font = { size: debt > 0 ? 16 : 13, bold: debt > 0 };
  const reading = space.place(
    ...beside(text, time.nowX - 7, time.nowX + 7, [y(debt) - 6, y(debt) + 18], font),
  );

  const note = (words: string, { left, right }: { left: number; right: number }) =>
    space.place(
      ...[top + 34, top + 15, bottom - 6].flatMap((baseline) => [
        ...beside(words, left - 6, right + 6, [baseline]),
        label(right - 6, baseline, words, { halo: 'well', anchor: 'end' }),
      ]),
    );
  const payments = time.stretches(time.past, ({ overagePaid }) => overagePaid > 0);
  const pauses = time.stretches(time.past, ({ pauseBilled }) => pauseBilled > 0).slice(0, 20);
  const [projected] = hideFuture ? [] : time.stretches(time.future, (bin) => bin.debt > 0);
  const draining = time.future.slice(0, time.future.findLastIndex((bin) => bin.debt > 0) + 2);
  const owing = time.past.some((bin) => bin.debt > 0);
  const sofar = time.slope(time.past, y(run.history.carryforward[time.fromStep]!), surface);

  return [
    group(well({ left: time.left, right: time.right, top, bottom }), {
      control: scrubbing(({ x }) => view.seek(time.stepAt(x)), 'crosshair'),
    }),
    projected &&
      path(polyline(time.slope(draining, y(debt), surface)), { stroke: 'amber', dash: '5 4', width: 2 }),
    owing &&
      path(polygon([{ x: time.left, y: bottom }, ...sofar, { x: time.nowX, y: bottom }]), {
        fill: 'amber-hatch',
        stroke: 'amber',
      }),
    rival && path(polyline(time.slope(time.rival, bottom, surface)), RIVAL_STROKE),
    payments.map(({ left, right }) => rect(left, bottom - 8, Math.max(3, right - left), 8, { fill: 'ink' })),
    pauses.map(({ left }) => rect(left, top + 20, 3, bottom - top - 20, { fill: 'ink' })),
    [0, 1, 2, 3].map((part) =>
      rect(time.left, y((full * (part + 1)) / 4), 5, y(0) - y(full / 4), {
        fill: part % 2 ? 'paper' : 'ink',
        stroke: 'ink',
      }),
    ),
    [0, full].map((value) =>
      label(time.left - 7, y(value) + (value ? 6 : 1), formats.compact(value), {
        anchor: 'end',
        colour: 'soft',
      }),
    ),
    title,
    reading && explained(view, 'debt', reading, `${t.debt}: ${text}`),
    pauses[0] && note(`${t.pauseBill}: ${formats.number(pauses[0].middle.pauseBilled)}`, pauses[0]),
    payments[0] && note(t.overagePaid, payments[0]),
    projected &&
      space.place(
        ...[8, 30].map((dx) =>
          label(time.x(projected.middle.toStep) + dx, surface(projected.middle) - 8, t.ifNothingNew, {
            halo: 'well',
            colour: 'soft',
          }),
        ),
      ),
    guesses.map((guess, order) => levelGuess(time, guess, order, y(Number(guess.claim.value))).marks),
  ];
}
