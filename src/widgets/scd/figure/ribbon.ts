import { groupBy } from '../../../../sims/core/lists.ts';
import type { Frame, Lane, Sale, Side, Version } from '../../../../sims/scd/index.ts';
import { guessBadge, RIVAL_STROKE } from '../../../figure/guess.ts';
import { fitted, LabelSpace, textWidth } from '../../../figure/labels.ts';
import {
  arrowhead,
  circle,
  cross,
  group,
  label,
  line,
  path,
  polygon,
  px,
  rect,
  target,
} from '../../../figure/marks.ts';
import type { Marks, Style } from '../../../figure/marks.ts';
import { beside } from '../../../figure/motifs.ts';
import {
  covers,
  EFFECT_COLOURS,
  groupOf,
  isPicked,
  isSalePicked,
  pick,
  stateOf,
  timeOf,
  valueText,
} from '../look.ts';
import type { ScdView } from '../look.ts';
import { TEXT } from '../text.ts';

interface Place {
  x: (timeMs: number) => number;
  left: number;
  right: number;
  /** The top of the ribbon. Pins and notes stand above it. */
  y: number;
  height: number;
  /** The room above it. */
  headroom: number;
  asOf: number;
}

const STYLES: Record<ReturnType<typeof stateOf>, Style> = {
  current: { fill: 'water-pale', stroke: 'water' },
  closed: { fill: 'paper', stroke: 'rule' },
  deleted: { fill: 'amber-pale', stroke: 'amber' },
  inferred: { fill: 'paper', stroke: 'amber', dash: '2 3' },
};

const groupsOf = <Item>(items: Item[], keyOf: (item: Item) => string) =>
  [...groupBy(items, keyOf).values()] as [Item, ...Item[]][];

/** One key in one table: its versions, the facts pinned to them, and what the present load brings. */
export function ribbon(view: ScdView, frame: Frame, lane: Lane, side: Side, place: Place): Marks {
  const { x, left, right, y, height, headroom, asOf } = place;
  const { versions, versionCount, sales, findings } = lane[side]!;
  const t = TEXT[view.lang];
  const [middle, headY, cutX] = [y + height / 2, y - 10, x(asOf)];
  const ends = ({ fromMs, toMs }: Pick<Version, 'fromMs' | 'toMs'>) =>
    [fromMs === null ? left : x(fromMs), toMs === null ? right : x(toMs)] as const;

  const space = new LabelSpace({ left, right, top: y - Math.max(24, headroom), bottom: y });
  const occupy = (at: number, half: number) =>
    space.reserve({ left: at - half, right: at + half, top: y - 20, bottom: y });
  const note = (at: number, text: string, bold = false) =>
    space.place(
      ...beside(text, at - 9, at + 9, [y - 5], { bold }),
      label(at + 26, y - 5, text, { bold, halo: 'well' }),
      label(Math.max(at, left + textWidth(text, { bold }) / 2 + 1), y - 24, text, {
        bold,
        anchor: 'middle',
        halo: 'well',
      }),
    );

  const wedge = (at: number, style: Style) => path(`M${px(at)},${px(y - 2)}l-6,-12h12Z`, style);

  /** Rows with the same dates are drawn as one pile. */
  function pile(copies: [(typeof versions)[0], ...typeof versions]): Marks {
    const [version] = copies;
    const [from, to] = ends(version);
    if (to - from < 3) return line(from, y, from, y + height, { stroke: 'rule' });
    const state = stateOf(version);
    const isCut = covers(version, asOf);
    const [start, end] = [from + 1.5, to - 1.5];
    const [notch, tip] = [version.fromMs === null ? 6 : 0, version.toMs === null ? 8 : 0];
    const outline = (dy: number) =>
      polygon(
        [
          [start, y],
          [end - tip, y],
          [end, middle],
          [end - tip, y + height],
          [start, y + height],
          [start + notch, middle],
        ].map(([across, down]) => ({ x: across!, y: down! + dy })),
      );
    const picked = copies.some(({ surrogateKey }) => isPicked(view, lane.key, side, surrogateKey));
    const style: Style = {
      ...STYLES[state],
      width: version.change ? 2.5 : 1.5,
      ...(version.change === 'inserted' && state === 'current' && { fill: 'reed-pale', stroke: 'reed' }),
      ...(side === 'rival' && RIVAL_STROKE),
      ...(picked && view.ui.version && { stroke: 'ink', width: 3 }),
    };
    const name = groupOf(frame, side, version);
    const whole = copies.map((copy) => `${groupOf(frame, side, copy)} #${copy.surrogateKey}`).join(' + ');
    const font = { size: 14, bold: isCut };
    const words = state === 'deleted' || state === 'inferred' ? `${whole}, ${t.states[state]}` : whole;
    // The words keep clear of the as-of line, on whichever side of it has room.
    let [textLeft, textRight] = [start + notch + 5, end - tip - 2];
    if (isCut && textLeft + textWidth(words, font) > cutX - 4) {
      if (textRight - cutX > cutX - textLeft) textLeft = Math.max(textLeft, cutX + 7);
      else textRight = cutX - 4;
    }
    const room = textRight - textLeft;
    const text = [words, whole].find((each) => textWidth(each, font) <= room) ?? fitted(name, room, font);
    return group(
      [
        copies.length > 1 && path(outline(4), { fill: 'brick' }),
        path(outline(0), { fill: 'paper' }),
        path(outline(0), style),
        isCut && line(cutX, y - 1, cutX, y + height + 1, { stroke: 'ink', width: 3 }),
        label(textLeft, middle + 5, text, font),
      ],
      {
        key: `${side}-${version.surrogateKey}`,
        enter: version.change === 'inserted' ? 'melt' : undefined,
        control: { pick: () => pick(view, lane.key, side, version) },
      },
    );
  }

  /** A fact stands at its date. If it joins a version that lies elsewhere, a thread leads there. */
  function pin(copies: [Sale, ...Sale[]]): Marks {
    const [sale] = copies;
    const at = x(sale.dateMs ?? -Infinity);
    const unknown = sale.surrogateKey < 0;
    let joined = unknown && 'Unknown';
    const threads = copies.flatMap(({ misplaced, surrogateKey }) => {
      const version = misplaced && versions.find((each) => each.surrogateKey === surrogateKey);
      if (!version) return [];
      if (copies.length === 1) joined = fitted(groupOf(frame, side, version), 110);
      const [from, to] = ends(version);
      const inset = Math.min(24, (to - from) / 2);
      const end = at < from ? from + inset : to - inset;
      return [
        path(`M${px(at)},${px(headY)}V${px(y + 5)}H${px(end)}`, { stroke: 'brick', width: 2 }),
        arrowhead(end + Math.sign(end - at) * 5, y + 5, end < at ? Math.PI : 0, 'brick'),
      ];
    });
    const wrong = unknown || sale.misplaced || copies.length > 1;
    const fill = wrong ? 'brick' : side === 'rival' ? 'plum' : 'water';
    const amount = view.formats.compact(sale.amount) + (copies.length > 1 ? ` × ${copies.length}` : '');
    return group(
      [
        !unknown && !sale.misplaced && line(at, headY, at, y + 3, { stroke: fill, width: 2 }),
        threads,
        isSalePicked(view, side, sale) && circle(at, headY, 7.5, { stroke: 'ink', width: 1.5 }),
        unknown ? cross(at, headY, 4) : circle(at, headY, 4.5, { fill }),
        (joined && note(at, `${amount} → ${joined}`, true)) || note(at, amount, wrong),
        target(at - 12, y - 22, 24, 24),
      ],
      {
        key: `${side}-sale-${sale.id}`,
        enter: 'drop',
        control: { pick: () => pick(view, lane.key, side, sale) },
      },
    );
  }

  /** The staged rows, hovering over the place where each would land. */
  function arrivals(): Marks {
    const { load } = frame;
    if (!load || side === 'rival' || load.phase === 'lookup') return [];
    const rows = load.rows.filter(({ key }) => key === lane.key).slice(0, 12);
    const now = x(frame.timeMs);
    return [
      lane.absent && [cross(now, headY, 4, { stroke: 'amber', width: 2 }), note(now, t.absent)],
      groupsOf(rows, ({ cells }) => String(cells)).map(({ 0: { cells, verdict }, length }) => {
        const isSale = load.kind === 'facts';
        const at = isSale || load.kind === 'cdc' ? x(timeOf(cells[isSale ? 1 : 0]) || frame.timeMs) : now;
        const cell = isSale ? cells.at(-1) : cells[load.layout.lastIndexOf(frame.revenue.by)];
        const isDelete = load.kind === 'cdc' && /^\s*d/i.test(String(cells[1]));
        const changes = verdict?.changes ?? [];
        const elsewhere = !changes.some(({ column }) => column === frame.revenue.by) && changes[0];
        const words = elsewhere ? `${elsewhere.column} ${valueText(elsewhere.to)}` : valueText(cell);
        const value = fitted(isDelete ? 'delete' : words, 110) + (length > 1 ? ` × ${length}` : '');
        return [
          isSale
            ? circle(at, headY, 4, { fill: 'paper', stroke: 'water', width: 1.5 })
            : wedge(at, {
                fill: verdict ? EFFECT_COLOURS[verdict.effect] : 'paper',
                stroke: verdict ? 'paper' : 'ink',
              }),
          (verdict && note(at, `${value}: ${t.effects[verdict.effect]}`)) || note(at, value),
        ];
      }),
    ];
  }

  /** The time between a delete and a return, when no version answers for the key. */
  function absences(): Marks {
    return versions.slice(1).map((next, index) => {
      const [from, to] = [ends(versions[index]!)[1], ends(next)[0]];
      return (
        versions[index]!.deleted === true &&
        to - from > 3 && [
          line(from, middle, to, middle, { stroke: 'amber', width: 2, dash: '2 4' }),
          to - from > 70 && label(from + 12, middle + 5, t.findings.gap, { size: 14, halo: 'well' }),
        ]
      );
    });
  }

  /** Where the recipe's table lacks what the right one holds today. */
  function shortfall(): Marks {
    const truth = lane.loader.versions.at(-1);
    if (side !== 'rival' || !truth?.current || truth.deleted || truth.inferred) return [];
    const value = groupOf(frame, 'loader', truth);
    if (versions.some((each) => each.current && groupOf(frame, side, each) === value)) return [];
    const [last, text] = [versions.at(-1), `${t.shouldBe} ${fitted(value, 110)}`];
    const from = Math.max(ends(truth)[0], last ? ends(last)[last.current ? 0 : 1] : x(frame.timeMs));
    // The words go in the ribbon if they clear its own, which the as-of line may have pushed along.
    const takenTo = last?.current ? ends(last)[0] + 2 * textWidth(groupOf(frame, side, last)) + 90 : left;
    const hasRoom = takenTo <= from && from + textWidth(text, { bold: true }) + 20 < right;
    return [
      rect(from, y + height, right - from, 5, { fill: 'brick-hatch' }),
      hasRoom
        ? label(from + 9, middle + 5, text, { bold: true })
        : (note(right + 5, text, true) ?? note(from, text, true)),
    ];
  }

  /** Guesses at what this key's row will hold, in a line at its open end. */
  function guesses(): Marks {
    let end = right - 4;
    return view.guesses
      .filter(
        ({ claim }) => claim.measure === (side === 'rival' ? 'rivalValue' : 'value') && claim.of === lane.key,
      )
      .reverse()
      .map((guess) => {
        const text = fitted(guess.claim.value === '' ? t.noRow : String(guess.claim.value), 70);
        const at = (end -= textWidth(text) + 32);
        if (at < left) return undefined;
        space.reserve({ left: at + 4, right: at + 28 + textWidth(text), top: y - 20, bottom: y });
        return guessBadge(guess, at + 14, y - 12, label(at + 28, y - 7, text, { halo: 'well' }));
      });
  }

  for (const { dateMs } of sales) occupy(x(dateMs ?? -Infinity), 4);
  if (side === 'loader') for (const { timeMs } of lane.events) occupy(x(timeMs), 4);
  if (side === 'loader' && frame.load?.kind === 'cdc')
    for (const { key, cells } of frame.load.rows) if (key === lane.key) occupy(x(timeOf(cells[0])), 4);
  occupy(cutX, 1);
  const ghost = side === 'loader' && lane.key !== null && view.rival;
  return [
    groupsOf(versions, ({ fromMs, toMs }) => `${fromMs} ${toMs}`).map(pile),
    // The other run's version at the as-of line, where its dates are not those of one of ours.
    [ghost && ghost.run.asOf(ghost.step, lane.key!, asOf)].map((other) => {
      if (!other || versions.some(({ fromMs, toMs }) => fromMs === other.fromMs && toMs === other.toMs))
        return [];
      return line(ends(other)[0], y + height + 3, ends(other)[1], y + height + 3, RIVAL_STROKE);
    }),
    absences(),
    guesses(),
    versionCount > versions.length &&
      note(left, `${t.earlier}: ${view.formats.number(versionCount - versions.length)}`),
    groupsOf(sales, ({ id }) => String(id)).map(pin),
    arrivals(),
    shortfall(),
    side === 'loader' &&
      lane.events.map(({ timeMs, value }) => [
        wedge(x(timeMs), { fill: 'rule', stroke: 'paper' }),
        note(x(timeMs), fitted(valueText(value), 110)),
      ]),
    groupsOf(findings, ({ kind }) => (kind === 'several-current' ? 'overlap' : kind)).map((faults) => {
      const [from, to] = ends(faults.at(-1)!);
      const text = t.findings[faults.at(-1)!.kind];
      return [
        to - from < 3
          ? cross(from, middle, 5)
          : rect(from, y + height, to - from, 5, { fill: 'brick-hatch' }),
        note(to + 5, text, true) ?? note(from, text, true),
      ];
    }),
  ];
}
