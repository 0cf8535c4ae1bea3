import { HOUR_MS } from '../../../../sims/core/time.ts';
import type { Readability } from '../../../../sims/delta/index.ts';
import { boxOf, LabelSpace, textWidth } from '../../../figure/labels.ts';
import {
  cross,
  diamond,
  group,
  label,
  line,
  path,
  rect,
  target,
  type Marks,
  type Point,
} from '../../../figure/marks.ts';
import { lineTag, scrubbing, well } from '../../../figure/motifs.ts';
import { clamp } from '../../../figure/scale.ts';
import { pickVersion, type DeltaView, type TableLook } from '../look.ts';
import { WORDS } from '../words.ts';
import type { Plot } from './plot.ts';

const MOST_STRIPES = 150;

const pillText = (version: number) => `‹ v${version} ›`;

/** The ranges of versions that cannot be read, sampled if there are very many. */
function lostRanges({ strata, table }: TableLook, first: number) {
  const stride = Math.ceil((table.latestVersion + 1 - first) / MOST_STRIPES);
  const ranges: { why: Readability; from: number; until: number }[] = [];
  for (let from = first; from <= table.latestVersion; from += stride) {
    const [why = 'log-expired', until] = [
      strata.readability[from],
      Math.min(from + stride, table.latestVersion),
    ];
    const last = ranges.at(-1);
    if (last?.why === why) last.until = until;
    else ranges.push({ why, from, until });
  }
  return ranges.filter(({ why }) => why !== 'readable');
}

/** Commits as columns: what each did above, and below, the time between them and which can still be read. */
export function drawColumns(view: DeltaView, look: TableLook, plot: Plot): Marks {
  const { table, frame } = look;
  const { span, unreadable, number } = WORDS[view.lang];
  const { x, left, now, top, bottom, first, stretches, width, compact } = plot;
  const { version } = table.at;
  const space = new LabelSpace({
    left: compact ? 0 : left - 14,
    right: compact ? width : now + 40,
    top: 0,
    bottom: Infinity,
  });
  const centred = (at: number, y: number, text: string, style = {}) => {
    const half = textWidth(text, style) / 2;
    return label(clamp(at, half, width - half), y, text, { anchor: 'middle', ...style });
  };
  space.reserve(lineTag(pillText(version), x(version + 0.5), top - 12.5, [0, width]).box);

  const operations = stretches
    .toReversed()
    .sort(
      (a, b) =>
        Number(b.from <= version && version < b.until) - Number(a.from <= version && version < a.until),
    )
    .map(({ operation, from, until }, rank) => {
      const text = until - from > 2 ? `${operation} ×${number(until - from)}` : operation;
      const middle = (x(from) + x(until)) / 2;
      const style = rank ? { colour: 'soft' } : { bold: true };
      const placed = space.place(
        centred(middle, top - 30, text, style),
        centred(middle, top - 45, text, style),
      );
      return (
        placed && [
          placed,
          line(x(from) + 3, top - 25, Math.max(x(from) + 4, x(until) - 3), top - 25, { stroke: 'rule' }),
        ]
      );
    });

  const count = table.latestVersion + 1 - first;
  const stride = count <= 24 ? 1 : 10 ** Math.ceil(Math.log10(count / 20));
  const ticks = [table.latestVersion, ...stretches.map(({ from }) => from)];
  for (let tick = Math.ceil(first / stride) * stride; tick < table.latestVersion; tick += stride)
    ticks.push(tick);
  const isWide = (at: number) => x(at + 1) - x(at) > 14;

  const lost = lostRanges(look, first).map(({ why, from, until }) => [
    rect(x(from), bottom + 2, x(until) - x(from), 3, { fill: 'brick' }),
    [`v${from}${until - from > 1 ? `–${until - 1}` : ''}: ${unreadable[why]}`].map((text) => {
      const words = label(Math.min(x(from), width - textWidth(text) - 14) + 13, bottom + 19, text);
      return (
        space.claim({ ...boxOf(words), left: words.x - 13 }) && [
          cross(words.x - 9, bottom + 14.5, 3.5),
          words,
        ]
      );
    }),
  ]);
  const times = [...table.commits, { version: table.latestVersion + 1, timeMs: frame.timeMs }];
  const gaps = times.slice(1).map(({ version: next, timeMs }, index) => {
    const waitedMs = timeMs - times[index]!.timeMs;
    if (waitedMs < HOUR_MS || !isWide(next - 1)) return undefined;
    const text = `+${span(waitedMs)}`;
    const style = { colour: 'soft', halo: 'paper' };
    return [
      line(x(next), top, x(next), bottom + 6, { stroke: 'rule', dash: '2 3' }),
      space.place(centred(x(next), bottom + 19, text, style), centred(x(next), top - 45, text, style)),
    ];
  });

  return [
    well({ left, top, right: now, bottom }),
    path(
      table.commits
        .map(({ version: at }) => (isWide(at) ? `M${Math.round(x(at + 1))},${top}V${bottom}` : ''))
        .join(''),
      { stroke: 'paper', width: 2 },
    ),
    operations,
    ticks.map((tick) => space.place(centred(x(tick + 0.5), top - 8, `v${tick}`, { colour: 'soft' }))),
    count <= 120 &&
      table.commits.map(
        ({ checkpoint, version: at }) =>
          checkpoint !== undefined && diamond(x(at + 0.5), top, 4, { fill: 'ink' }),
      ),
    lost,
    gaps,
    group(target(left, top - 24, now - left, bottom - top + 24), {
      control: scrubbing((point) => moveTo(view, look, plot, point)),
    }),
  ];
}

const within = ({ table }: TableLook, { first }: Plot, version: number) =>
  clamp(Math.floor(version), first, table.latestVersion);

const moveTo = (view: DeltaView, look: TableLook, plot: Plot, point: Point) =>
  pickVersion(view, within(look, plot, plot.x.invert(point.x)));

/** The line that the reader drags. The files that it cuts are the table at that version. */
export function drawVersionLine(view: DeltaView, look: TableLook, plot: Plot): Marks {
  const { x, top, bottom, width } = plot;
  const { version } = look.table.at;
  const at = x(version + 0.5);
  return group(
    [
      line(0, top - 4, 0, bottom, { stroke: 'ink', width: 2.5 }),
      lineTag(pillText(version), 0, top - 12.5, [-at, width - at]).marks,
    ],
    {
      key: 'version',
      at: { x: at, y: 0 },
      control: {
        label: WORDS[view.lang].say(
          'Version line: drag it, or use the arrows',
          'Linha da versão: arraste ou use as setas',
        ),
        cursor: 'ew-resize',
        drag: (point) => moveTo(view, look, plot, point),
        nudge: (dx) => pickVersion(view, within(look, plot, version + dx)),
      },
    },
  );
}
