import { remembered } from '../../../../sims/core/lists.ts';
import type { FileView, Strata } from '../../../../sims/delta/index.ts';
import { fitted, textWidth } from '../../../figure/labels.ts';
import { cross, group, label, rect, type Marks, type Style } from '../../../figure/marks.ts';
import { runsOf } from '../../../figure/sampling.ts';
import type { DeltaView, TableLook } from '../look.ts';
import { verdictText } from '../reasons.ts';
import { WORDS, WRITERS, type Words } from '../words.ts';
import { onGround, type Plot } from './plot.ts';

export type Layer = Strata['files'][number];

export const PAINTS = {
  live: { fill: 'water-pale', stroke: 'water' },
  tombstone: { fill: 'amber-hatch', stroke: 'amber' },
  vacuumed: { stroke: 'brick', dash: '3 3' },
  untracked: { fill: 'amber-pale', stroke: 'amber', dash: '3 3' },
  'change-data': { fill: 'reed-pale', stroke: 'reed' },
} satisfies Record<Layer['state'], Style>;

/** A file's bar: solid in the versions that use it, and hatched while it is only a tombstone. */
export function drawLife(
  { spans, state }: Pick<Layer, 'spans' | 'state'>,
  { x, now, left }: Plot,
  y: number,
  height: number,
  lit = false,
): Marks {
  const bar = (from: number, to: number, style: Style) =>
    rect(
      Math.max(left, from),
      y,
      Math.max(1, to - Math.max(left, from)),
      height,
      height < 6 ? { fill: style.fill, stroke: style.fill ? undefined : 'brick', width: 0.5 } : style,
    );
  if (!spans.length) return bar(now - 14, now, PAINTS[state]);
  return spans.slice(-8).map(({ from, until }, index, shown) => {
    const end = until === undefined ? now : x(until);
    if (state === 'vacuumed') return bar(x(from), end, PAINTS.vacuumed);
    const next = shown[index + 1];
    return [
      until !== undefined && bar(end, next ? x(next.from) : now, PAINTS.tombstone),
      bar(x(from), end, lit ? { fill: 'water', stroke: 'ink' } : PAINTS.live),
    ];
  });
}

export const rangeText = ({ min, max }: FileView['stats'][number]) =>
  min === max ? (min ?? 'NULL') : `${min}–${max}`;

/** What tells a file from its neighbours: its partition, or the range of the column that matters most. */
export function contentText(file: FileView, { column, scan }: TableLook): string {
  if (file.kind !== 'data') return file.kind === 'vector' ? 'vector' : 'cdc';
  const partition = Object.values(file.partition).map((value) => value ?? 'NULL');
  const asked = file.stats.find((each) => each.column === column);
  const stats = asked ?? file.stats[0];
  return partition.length && !(scan && asked)
    ? `${partition.join('/')}/`
    : stats
      ? `${stats.column} ${rangeText(stats)}`
      : '';
}

/** What this step's query or writers did with a file, or else its state. */
export function noteText(file: FileView, { frame, scan }: TableLook, words: Words): string {
  const { say, rows, bytes, span, states, number } = words;
  const verdict = scan?.files.find(({ path }) => path === file.path)?.verdict;
  if (verdict) return verdictText(verdict, words);
  const by = (list: 'read' | 'written') =>
    (['first', 'second'] as const)
      .flatMap((writer) => (frame.race?.[writer][list].includes(file.path) ? WRITERS[writer] : []))
      .join(', ');
  if (by('written')) return `${say('by', 'de')} ${by('written')}, ${states[file.state]}`;
  if (by('read')) return `${say('read by', 'lido por')} ${by('read')}`;
  if (file.state === 'tombstone') {
    const leftMs = (file.deletableMs ?? 0) - frame.timeMs;
    return `tombstone, ${leftMs > 0 ? say(`${span(leftMs)} left`, `mais ${span(leftMs)}`) : say('expired', 'vencido')}`;
  }
  if (file.state !== 'live') return states[file.state];
  if (file.kind === 'vector') return 'deletion vector';
  return `${rows(file.rowCount)}, ${file.deletedRowCount ? `${number(file.deletedRowCount)} ${say('marked', 'no vector')}` : bytes(file.size)}${file.vOrdered ? ', V' : ''}`;
}

export const laneHeights = (compact: boolean) =>
  compact ? { least: 28, most: 34 } : { least: 17, most: 56 };

/** One lane for each file. If they do not fit, neighbours that lived and died together share one. */
export function lanesOf(look: TableLook, room: number): FileView[][] | undefined {
  const { files, fileCount } = look.table;
  if (files.length < fileCount) return undefined;
  if (files.length <= room) return files.map((file) => [file]);
  const verdicts = new Map(look.scan?.files.map(({ path, verdict }) => [path, verdict.kind]));
  const fate = remembered((file: FileView) =>
    JSON.stringify([file.spans, file.state, file.kind, verdicts.get(file.path)]),
  );

  for (const shares of [(file: FileView) => !file.inVersion, () => true]) {
    const lanes = runsOf(files, (file, first) => shares(file) && fate(file) === fate(first));
    if (lanes.length <= room) return lanes;
  }
  return undefined;
}

export function drawLanes(view: DeltaView, look: TableLook, plot: Plot, lanes: FileView[][]): Marks {
  const words = WORDS[view.lang];
  const { x, top, bottom, left, now, width, compact } = plot;
  const { version } = look.table.at;
  const pitch = Math.min(laneHeights(compact).most, (bottom - top - 6) / lanes.length);
  const thickness = compact ? 9 : Math.min(pitch - 5, 0.66 * pitch);
  const barY = compact ? 17 : (pitch - thickness) / 2;
  const textY = compact ? 13 : pitch / 2 + 4.5;
  return lanes.map((files, index) => {
    const [file, last] = [files[0]!, files.at(-1)!];
    const verdict = look.scan?.files.find(({ path }) => path === file.path)?.verdict;
    const lit = verdict?.kind === 'read';
    const selected = files.some(({ number }) => `${number}` === view.ui.file);
    const alone = file === last;
    const name = alone ? `#${file.number}` : `#${file.number}–${last.number}`;
    const note =
      alone || verdict || file.state !== 'live'
        ? noteText(file, look, words)
        : words.bytes(files.reduce((sum, { size }) => sum + size, 0));
    const font = { bold: lit || selected };
    const noteShown = fitted(note, compact ? width * 0.56 : width - now - 10, font);
    const nameWidth = textWidth(name, { bold: true }) + 5;
    const whole = alone ? contentText(file, look) : words.files(files.length);
    const room = (compact ? width - textWidth(noteShown, font) - 16 : left - 4) - nameWidth;
    // The range says more than the name of its column.
    const content =
      textWidth(whole) > room && alone && !whole.endsWith('/') ? whole.replace(/^\S+ /, '') : whole;
    const colour = (look.scan ? lit : file.inVersion) ? 'ink' : 'soft';
    const halo = compact ? 'well' : undefined;
    const pick = () => view.setUi({ file: selected ? undefined : `${file.number}`, panel: 'parquet' });
    const born = file.state !== 'vacuumed' && !look.scan && file.spans.some(({ from }) => from === version);
    const texts = [
      label(compact ? 4 : 0, textY, name, { bold: true, colour, halo, underline: selected }),
      label(nameWidth + (compact ? 4 : 0), textY, fitted(content, room), { colour, halo }),
    ];
    return group(
      [
        drawLife(file, plot, barY, thickness, lit),
        born &&
          rect(x(version), barY, Math.max(3, x(version + 1) - x(version)), thickness, {
            fill: 'reed-dots',
            stroke: 'reed',
          }),
        file.state === 'vacuumed' && cross(now - 9, barY + thickness / 2, 3.5),
        compact
          ? onGround(label(width - 4, textY, noteShown, { ...font, colour, anchor: 'end' }), 'well')
          : label(now + 8, textY, noteShown, { ...font, colour }),
        // Thin lanes are too small to be buttons. The Files panel reaches every file by keyboard.
        group([rect(0, 0, left || 80, pitch, { fill: 'transparent' }), texts], {
          control: { pick, selected, label: pitch >= 24 && !compact ? note : undefined },
        }),
      ],
      { key: file.path, at: { x: 0, y: top + 4 + index * pitch }, enter: 'fade' },
    );
  });
}
