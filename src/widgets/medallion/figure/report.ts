import type { CityTotal } from '../../../../sims/medallion/index.ts';
import { guessBadge, RIVAL_STROKE } from '../../../figure/guess.ts';
import { fitted, textWidth, type Box } from '../../../figure/labels.ts';
import { group, label, line, rect, target, type Marks, type Paint } from '../../../figure/marks.ts';
import { linear } from '../../../figure/scale.ts';
import { money, UNKNOWN, when, type MedallionView } from '../look.ts';
import { TEXT } from '../text.ts';

const HEADER_HEIGHT = 36;
const PITCHES = { least: 24, most: 34 };

const sumOf = (totals: CityTotal[], city: string): CityTotal => ({
  city,
  cents: totals.reduce((sum, { cents }) => sum + cents, 0),
  trueCents: totals.reduce((sum, { trueCents }) => sum + trueCents, 0),
});

/** Revenue by city as the report shows it, beside what the files say. A bar's ink tick is the truth. */
export function report(view: MedallionView, { left, top, right, bottom }: Box): Marks {
  const { run, step, formats, rival } = view;
  const t = TEXT[view.lang];
  const { report: cities, refreshedMs } = run.frame(step);
  const { lake, progress } = run.at(step);
  // What has yet to reach the report is missing, but not lost.
  const isBehind = lake.files.some(({ feed, id }) => feed === 'sales' && !progress.report.files.has(id));
  const room = Math.floor((bottom - top - HEADER_HEIGHT) / PITCHES.least) - 1;
  const named = cities.length > room ? cities.slice(0, room - 1) : cities;
  const others = cities.length > room ? [sumOf(cities.slice(room - 1), t.others)] : [];
  const total = sumOf(cities, t.total);
  const lines = [...named, ...others, total];
  const pitch = Math.min(PITCHES.most, (bottom - top - HEADER_HEIGHT) / lines.length);
  const guesses = view.guesses.filter(({ claim }) => claim.measure === 'revenue' && claim.of === undefined);
  const widest = Math.max(...lines.map(({ trueCents }) => textWidth(money(formats, trueCents))), 28);
  const reportRight = right - widest - 12;
  const scaleOf = (amounts: number[]) =>
    linear([0, Math.max(1, ...amounts)], [left, right - (guesses.length ? 12 : 1)]);
  const amountsOf = (some: CityTotal[]) => some.flatMap(({ cents, trueCents }) => [cents, trueCents]);
  const [cityX, totalX] = [
    scaleOf(amountsOf([...named, ...others])),
    scaleOf([...amountsOf([total]), ...guesses.map(({ claim }) => 100 * Number(claim.value))]),
  ];

  function row(each: CityTotal, index: number): Marks {
    const { city, cents, trueCents } = each;
    const y = top + HEADER_HEIGHT + index * pitch;
    const x = (amount: number) => (each === total ? totalX : cityX)(Math.max(0, amount));
    const [name, shown, wrong] = [city ?? UNKNOWN, money(formats, cents), cents !== trueCents];
    const [barTop, barHeight] = [y + 17, Math.min(8, pitch - 19)];
    const bar = (from: number, to: number, fill: Paint) =>
      to > from && rect(x(from), barTop, Math.max(1, x(to) - x(from)), barHeight, { fill });
    const isCity = named.includes(each);
    const pick =
      isCity && wrong && !view.hideFuture ? () => view.setUi({ panel: 'why', city: name }) : undefined;
    const before =
      rival &&
      (isCity || each === total) &&
      rival.run.measure('revenue', rival.step, isCity ? name : undefined);
    const rivalCents = typeof before === 'number' ? Math.round(100 * before) : cents;
    return [
      group(
        [
          target(left, y, right - left, pitch),
          label(left, y + 13, fitted(name, reportRight - left - textWidth(shown, { bold: true }) - 6), {
            bold: each === total,
          }),
          label(reportRight, y + 13, shown, { anchor: 'end', bold: wrong, underline: Boolean(pick) }),
          label(right, y + 13, money(formats, trueCents), { anchor: 'end', colour: 'soft' }),
          bar(0, Math.min(cents, trueCents), 'water'),
          bar(cents, trueCents, isBehind ? 'rule-hatch' : 'brick-hatch'),
          bar(trueCents, cents, 'amber-hatch'),
          line(x(trueCents), barTop - 1, x(trueCents), barTop + barHeight + 1, { stroke: 'ink', width: 2 }),
          rivalCents !== cents &&
            rect(left, barTop - 1, Math.min(right, x(rivalCents)) - left, barHeight + 2, {
              ...RIVAL_STROKE,
              width: 1.5,
              dash: '3 2',
            }),
        ],
        { key: `city-${index}`, control: pick && { label: t.walkBack, pick } },
      ),
      each === total &&
        guesses.map((guess) =>
          guessBadge(guess, x(100 * Number(guess.claim.value)), barTop + barHeight + 11),
        ),
    ];
  }

  const freshness = refreshedMs === undefined ? t.neverRefreshed : t.refreshed(when(formats, refreshedMs));
  return [
    label(left, top + 13, t.revenue, { bold: true }),
    label(right, top + 13, freshness, { anchor: 'end', colour: 'soft' }),
    label(reportRight, top + 30, t.report, { anchor: 'end', colour: 'soft' }),
    label(right, top + 30, t.truth, { anchor: 'end', colour: 'soft' }),
    lines.map(row),
  ];
}
