import { GAUGES, isOver, type Gauge } from '../../../../sims/capacity/index.ts';
import { guessBadge, RIVAL_STROKE } from '../../../figure/guess.ts';
import { textWidth, type Box } from '../../../figure/labels.ts';
import { arrowhead, label, line, rect, target, type Marks, type Style } from '../../../figure/marks.ts';
import { explained } from '../edits.ts';
import { minutesText, type CapacityView } from '../look.ts';
import { TEXT } from '../text.ts';

/** The top of a tank; what is more overflows. */
const FULL_PCT = 160;
const LAYERS: Style[] = [
  { fill: 'amber-hatch', stroke: 'amber' },
  { fill: 'water-pale', stroke: 'water' },
  { fill: 'reed-pale', stroke: 'reed' },
];

/** The three percentages as tanks, each filled with the debt and then with what is booked in its window. */
export function gauges(view: CapacityView, { left, top, right, bottom }: Box): Marks {
  const { run, step, formats, rival } = view;
  const t = TEXT[view.lang];
  const frame = run.frame(step);
  const pitch = (right - left) / GAUGES.length;
  const [rim, floor, width] = [top + 30, bottom - 38, Math.min(38, pitch - 14)];
  const y = (pct: number) => floor - (Math.min(FULL_PCT, pct) / FULL_PCT) * (floor - rim);
  const middleOf = (gauge: Gauge) => left + pitch * (GAUGES.indexOf(gauge) + 0.5);
  const across = (gauge: Gauge, pct: number, style: Style) =>
    line(middleOf(gauge) - width / 2 - 4, y(pct), middleOf(gauge) + width / 2 + 4, y(pct), style);

  function tank(gauge: Gauge): Marks {
    const { pct, background, interactive } = frame.gauges[gauge];
    const middle = middleOf(gauge);
    const amounts = [frame.carryforward, background, interactive];
    const total = frame.carryforward + background + interactive;
    let share = 0;
    // An overflowing tank keeps its proportions.
    const layers = amounts.map((amount, layer) => {
      const height = amount > total * 1e-9 ? (amount / total) * (floor - y(pct)) : 0;
      return height > 0 && rect(middle - width / 2, floor - (share += height), width, height, LAYERS[layer]!);
    });
    const text =
      pct < (pitch < 60 ? 1000 : 10_000)
        ? formats.percent(pct)
        : `${formats.compact(Math.round(pct / 100))}×`;
    const size = textWidth(text, { size: 16, bold: true }) < pitch ? 16 : 13;
    return explained(
      view,
      gauge,
      [
        target(middle - pitch / 2, rim, pitch, bottom - rim),
        rect(middle - width / 2, rim, width, floor - rim, { fill: 'well' }),
        layers,
        pct > FULL_PCT && arrowhead(middle, rim - 10, -Math.PI / 2, 'ink', 9),
        label(middle, floor + 18, text, { anchor: 'middle', size, bold: isOver(pct), underline: true }),
        label(middle, floor + 34, t.windows[gauge], { anchor: 'middle', colour: 'soft' }),
      ],
      `${text} ${t.windows[gauge]}`,
    );
  }

  const { surge } = frame.settings;
  return [
    label(left, top + 12, right - left > 190 ? t.gaugesTitle : t.gaugesShort, { bold: true }),
    GAUGES.map(tank),
    line(left, y(100), right, y(100), { stroke: 'ink', width: 3 }),
    pitch > 70 && label(left + pitch, y(100) - 6, '100%', { anchor: 'middle', colour: 'soft' }),
    surge && [
      across('pct24h', surge.reject, { stroke: 'brick', width: 2 }),
      across('pct24h', surge.recover, { stroke: 'brick', dash: '2 2' }),
    ],
    rival && GAUGES.map((gauge) => across(gauge, rival.run.history[gauge][rival.step]!, RIVAL_STROKE)),
    view.guesses.map((guess, order) => {
      const gauge = GAUGES.find((each) => each === guess.claim.measure && step <= guess.claim.step);
      const pct = Number(guess.claim.value);
      return (
        gauge &&
        guessBadge(
          guess,
          Math.max(left + 11, middleOf(gauge) + (order % 2 ? 1 : -1) * (width / 2 + 4)),
          y(pct),
          across(gauge, pct, RIVAL_STROKE),
        )
      );
    }),
  ];
}

export const WAITS_HEIGHT = 50;

/** The Metrics app's estimate, beside the true wait. */
export function waits(view: CapacityView, left: number, right: number, top: number): Marks {
  const t = TEXT[view.lang];
  const frame = view.run.frame(view.step);
  const row = (index: number, name: string, number: string, minutes?: number) => {
    const text = minutes === undefined ? '?' : minutesText(view.formats, minutes);
    const baseline = top + 17 + 24 * index;
    return explained(
      view,
      number,
      [
        target(left, baseline - 17, right - left, 24),
        label(left, baseline, name, { colour: 'soft' }),
        label(right, baseline, text, { anchor: 'end', bold: true, underline: true }),
      ],
      `${name} ${text}`,
    );
  };
  return [
    row(0, t.toBurndown, 'minutesToBurndown', frame.minutesToBurndown),
    row(
      1,
      t.toRecovery,
      'recoveryMinutes',
      view.hideFuture ? undefined : frame.gauges.pct10m.recoveryMinutes,
    ),
  ];
}
