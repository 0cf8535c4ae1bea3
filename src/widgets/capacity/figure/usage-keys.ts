import type { Bin } from '../../../../sims/capacity/index.ts';
import { RIVAL_STROKE } from '../../../figure/guess.ts';
import { SWATCH_WIDTH, textWidth, type LabelSpace } from '../../../figure/labels.ts';
import { arrowhead, label, px, type Marks, type Style } from '../../../figure/marks.ts';
import { beside } from '../../../figure/motifs.ts';
import { near, runsOf } from '../../../figure/sampling.ts';
import { clamp } from '../../../figure/scale.ts';
import { TYPE_PAINTS, type CapacityView } from '../look.ts';
import { TEXT } from '../text.ts';
import { usageOf, type TimeScale } from './time-scale.ts';

export const BOOKED: Style = { fill: 'water-pale', stroke: 'water' };
export const BOOKED_INTERACTIVE: Style = { fill: 'reed-pale', stroke: 'reed' };
export const TO_COME: Style = { stroke: 'soft', width: 1 };
const BURNDOWN: Style = { fill: 'amber-pale', stroke: 'amber' };

interface Plot {
  view: CapacityView;
  time: TimeScale;
  space: LabelSpace;
  top: number;
  y: (cuSeconds: number) => number;
  /** As `y`, but a sliver of usage still shows. */
  level: (cuSeconds: number) => number;
}

/** Each kind of mark is named once, beside its widest stretch. */
export function usageKeys(plot: Plot): Marks {
  const { view, time, space, y, level } = plot;
  const t = TEXT[view.lang];
  // Neighbouring bins at the same levels are one column.
  const solidY = (bin: Bin) => (bin.fromStep > view.step ? Infinity : px(level(usageOf(bin))));
  const columns = runsOf(
    [...time.past, ...time.future].map((bin) => ({ bin, solidY: solidY(bin) })),
    (each, first) => each.solidY === first.solidY && each.bin.budget === first.bin.budget,
  ).map((run) => ({
    left: time.x(run[0].bin.fromStep),
    right: time.x(run.at(-1)!.bin.toStep),
    budgetY: y(run[0].bin.budget),
    solidY: run[0].solidY,
  }));
  const name = (
    text: string,
    swatch: Style,
    bins: Bin[],
    test: (bin: Bin) => boolean,
    topOf: (bin: Bin) => number,
  ) => {
    const width = textWidth(text) + SWATCH_WIDTH;
    const spots = time
      .stretches(bins, test)
      .slice(0, 3)
      .filter(({ left, right }) => right - left >= 4)
      .flatMap(({ left, right, middle }) => {
        const xs = [(left + right - width) / 2, left + 4, right - width - 4, right + 6, left - width - 6].map(
          (x) => clamp(x, time.left + 5, time.right - width - 4),
        );
        const top = topOf(middle);
        return [-7, -24, 17, 34].flatMap((dy) => xs.map((x): [number, number] => [x, top + dy]));
      });
    // A label may lie on the ground or on a pale fill, never on a solid one or on the budget line.
    const isClear = (x: number, baseline: number) =>
      columns.every(
        ({ left, right, budgetY, solidY }) =>
          right < x || left > x + width || (Math.abs(baseline - 4 - budgetY) >= 9 && baseline + 2 < solidY),
      );
    for (const spot of spots) {
      const key = isClear(spot[0], spot[1]) && space.keyed(text, swatch, [spot]);
      if (key) return key;
    }
    return undefined;
  };
  const surface = (bin: Bin) => level(usageOf(bin));
  const mostlyInteractive = time.future.every(({ background }) => background === 0);
  const within = (bin: Bin) => usageOf(bin) <= bin.budget;
  return [
    rawKey(plot),
    name(t.spill, { fill: 'amber-hatch', stroke: 'amber' }, time.past, (bin) => !within(bin), surface),
    name(
      t.booked,
      mostlyInteractive ? BOOKED_INTERACTIVE : BOOKED,
      time.future,
      (bin) => usageOf(bin) > 0,
      surface,
    ),
    name(
      t.burndown,
      BURNDOWN,
      time.past,
      ({ burndown }) => burndown > 0,
      (bin) => y(usageOf(bin) + bin.burndown),
    ),
    name(
      t.types.background,
      { fill: TYPE_PAINTS.background },
      time.past,
      (bin) => bin.background > 0 && bin.interactive === 0 && within(bin),
      surface,
    ),
    name(
      t.types.interactive,
      { fill: TYPE_PAINTS.interactive },
      time.past,
      (bin) => bin.interactive > 0 && within(bin),
      surface,
    ),
    name(
      t.nonBillable,
      { fill: 'rule-hatch' },
      time.past,
      (bin) => bin.nonBillable > 0,
      (bin) => y(usageOf(bin) + bin.nonBillable),
    ),
    name(
      t.toCome,
      TO_COME,
      time.toCome,
      (bin) => usageOf(bin) > 0,
      (bin) => Math.min(...near(time.toCome, time.toCome.indexOf(bin), 60).map(surface)),
    ),
    view.rival &&
      name(
        view.rival.label,
        { ...RIVAL_STROKE, dash: '3 2' },
        time.rival,
        (bin) => usageOf(bin) > 0,
        surface,
      ),
  ];
}

/** The tallest burst is named with its true height, which is often off the scale. */
function rawKey({ time, y, top, view, space }: Plot): Marks {
  const t = TEXT[view.lang];
  const peak = Math.max(...time.past.map(({ raw }) => raw));
  const [stretch] = time.stretches(time.past, ({ raw }) => raw > 0 && raw >= peak * 0.999);
  if (!stretch) return undefined;
  const text = `${t.rawBurst}: ${view.formats.compact(peak)}`;
  const middleX = (stretch.left + stretch.right) / 2;
  const placings = [15, 33, 51].flatMap((dy) => [
    ...beside(text, stretch.left - 6, stretch.right + 6, [y(peak) + dy]),
    label(middleX, y(peak) + dy + 6, text, { halo: 'paper', anchor: 'middle' }),
  ]);
  return [y(peak) === top && arrowhead(middleX, top - 3, -Math.PI / 2, 'soft', 9), space.place(...placings)];
}
