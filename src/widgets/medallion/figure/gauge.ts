import { CU_SECONDS_A_CU_HOUR, isOver } from '../../../../sims/capacity/index.ts';
import { DAY_MS } from '../../../../sims/core/time.ts';
import { nameOf } from '../../../../sims/medallion/index.ts';
import { guessBadge, RIVAL_STROKE } from '../../../figure/guess.ts';
import { fitted, type Box } from '../../../figure/labels.ts';
import { group, label, line, rect, target, type Marks } from '../../../figure/marks.ts';
import { opener } from '../edits.ts';
import { cuHours, type MedallionView } from '../look.ts';
import { TEXT } from '../text.ts';

/** The top of the tank, and of the curve beside it. */
export const FULL_PCT = 125;
const TANK_WIDTH = 30;

/** The 24-hour gauge as a tank, and the jobs that filled it. */
export function gauge(view: MedallionView, { left, top, right, bottom }: Box): Marks {
  const { run, step, formats, rival, scenario } = view;
  const t = TEXT[view.lang];
  const pct = run.gaugePct(run.timeAt(step));
  const [rim, x] = [top + 22, left + TANK_WIDTH + 16];
  const y = (level: number) => bottom - (Math.min(FULL_PCT, level) / FULL_PCT) * (bottom - rim);
  const layer = (from: number, to: number, fill: 'water' | 'brick') =>
    to > from && rect(left + 4, y(to), TANK_WIDTH, y(from) - y(to), { fill });
  const across = (level: number, style: Parameters<typeof line>[4]) =>
    line(left, y(level), left + TANK_WIDTH + 8, y(level), style);
  const pick = opener(view, 'capacity');
  const jobs = run.spending(step, DAY_MS).filter(([, cuSeconds]) => cuSeconds > 0);
  const listTop = rim + 58;
  // The dearest, in the pipelines' order: ranked by cost, near equals would change places at every step.
  const order = scenario.pipelines.flatMap(({ activities }) => activities.map(nameOf));
  const listed = jobs
    .slice(0, Math.max(0, Math.floor((bottom - listTop) / 17)))
    .sort(([a], [b]) => order.indexOf(a) - order.indexOf(b));
  return [
    group(
      [
        target(left, top, right - left, bottom - top),
        label(left, top + 13, `${t.simulators.capacity} ${scenario.sku}`, {
          bold: true,
          underline: Boolean(pick),
        }),
        rect(left + 4, rim, TANK_WIDTH, bottom - rim, { fill: 'well' }),
        layer(0, Math.min(100, pct), 'water'),
        layer(100, pct, 'brick'),
        across(100, { stroke: 'ink', width: 3 }),
        rival && across(rival.run.gaugePct(rival.run.timeAt(rival.step)), RIVAL_STROKE),
        label(x, rim + 18, formats.percent(pct), { size: 20, bold: isOver(pct) }),
        label(x, rim + 35, t.spokenFor, { colour: 'soft' }),
      ],
      { key: 'capacity', control: pick && { label: t.open(t.simulators.capacity), pick } },
    ),
    listed.length > 0 && label(x, listTop, t.lastDay, { colour: 'soft' }),
    listed.map(([job, cuSeconds], index) => [
      label(x, listTop + 17 * (index + 1), fitted(job, right - x - 72)),
      label(
        right,
        listTop + 17 * (index + 1),
        cuHours(formats, Math.round((10 * cuSeconds) / CU_SECONDS_A_CU_HOUR) / 10),
        { anchor: 'end' },
      ),
    ]),
    view.guesses.map(
      (guess) =>
        guess.claim.measure === 'pct24h' &&
        guessBadge(guess, left + 4 + TANK_WIDTH / 2, y(Number(guess.claim.value))),
    ),
  ];
}
