import { greatest, least, range, sum } from 'd3-array';
import { throughShortcut, type Journey, type LandedFile } from '../../../../sims/medallion/index.ts';
import { groupBy } from '../../../../sims/core/lists.ts';
import type { Box } from '../../../figure/labels.ts';
import { circle, cross, group, path, px, type Marks, type Point, type Style } from '../../../figure/marks.ts';
import type { MedallionView } from '../look.ts';

export const ROW_STYLES = {
  settled: { fill: 'water' },
  fresh: { fill: 'reed' },
  seen: { stroke: 'water' },
  twice: { fill: 'amber' },
  warned: { stroke: 'amber', width: 2 },
  removed: { stroke: 'rule' },
  dropped: { stroke: 'brick', width: 2 },
  wrong: { fill: 'brick' },
} satisfies Record<string, Style>;
export type RowState = keyof typeof ROW_STYLES;

const PADDING = 4;
const PITCHES = { most: 15, least: 4 };

/** A row keeps one place in every node, so a gap or an odd mark shows at a glance. Each file starts a line if it can. */
function placesOf(files: LandedFile[], width: number, height: number) {
  const sizes = files.map(({ rows }) => rows.length);
  const linesOf = (columns: number) => sum(sizes, (size) => Math.ceil(size / columns));
  const pitchOf = (columns: number) => Math.min(PITCHES.most, width / columns, height / linesOf(columns));
  // The longest file is cut into lines of one length, and into more only for much larger dots.
  const longest = Math.max(1, ...sizes);
  const even = greatest(
    range(1, 20).map((lines) => Math.ceil(longest / lines)),
    (columns) => pitchOf(columns) * columns ** 0.25,
  )!;
  const byFile = pitchOf(even) >= PITCHES.least;
  const columns = byFile ? even : Math.floor(width / PITCHES.least);
  const pitch = byFile ? pitchOf(even) : PITCHES.least;
  // With more rows than places, a dot stands for several.
  const stride = byFile ? 1 : Math.ceil(sum(sizes) / (columns * Math.max(1, Math.floor(height / pitch))));
  const across = Math.min(PITCHES.most, width / columns);
  const down = byFile ? Math.min(PITCHES.most, height / linesOf(columns)) : pitch;
  const starts = new Map<LandedFile, number>();
  let next = 0;
  for (const file of files) {
    starts.set(file, next);
    next += byFile ? Math.ceil(file.rows.length / columns) * columns : file.rows.length;
  }
  const placeOf = (file: LandedFile, row: number) => Math.floor((starts.get(file)! + row) / stride);
  const pointOf = (place: number): Point => ({
    x: PADDING + ((place % columns) + 0.5) * across,
    y: PADDING + (Math.floor(place / columns) + 0.5) * down,
  });
  return { radius: 0.4 * pitch, placeOf, pointOf };
}

const isWrong = ({ reported: [line], truth }: Journey) =>
  line !== undefined && (truth ? line.city !== truth.city || line.cents !== truth.cents : line.cents !== 0);

interface Dot {
  at: Point;
  journey: Journey;
  state: RowState;
}

/** The sales rows as dots, in each of the five stages. */
export class Rows {
  readonly stages: Dot[][];
  /** For each stage, how many rows are in each state. */
  readonly counts: Partial<Record<RowState, number>>[] = [];
  private readonly radius: number;
  private readonly followed: (Point | undefined)[] = [];

  constructor(
    private readonly view: MedallionView,
    private readonly boxes: Box[],
  ) {
    const { run, step, ui } = view;
    const { left, top, right, bottom } = boxes[0]!;
    const files = run.recording.files.filter(({ feed }) => feed === 'sales');
    const { radius, placeOf, pointOf } = placesOf(
      files,
      right - left - 2 * PADDING,
      bottom - top - 2 * PADDING,
    );
    const byFile = [...groupBy(run.journeys(step), ({ file }) => file.id).values()];
    this.radius = radius;
    this.stages = boxes.map((_, stage) => {
      const dots = new Map<number, Dot>();
      const counts = (this.counts[stage] = {} as (typeof this.counts)[number]);
      for (const journeys of byFile) {
        const stateOf = this.judge(stage, journeys[0]!.file);
        for (const [row, journey] of journeys.entries()) {
          const [state, place] = [stateOf(journey), placeOf(journey.file, row)];
          if (!state) continue;
          counts[state] = (counts[state] ?? 0) + 1;
          if (journey.source === ui.row) this.followed[stage] = pointOf(place);
          // Of the rows that share a dot, the odd one shows.
          if (!dots.has(place) || (state !== 'settled' && state !== 'fresh'))
            dots.set(place, { at: pointOf(place), journey, state });
        }
      }
      return [...dots.values()];
    });
  }

  nearest(stage: number, { x, y }: Point): Journey | undefined {
    const { left, top } = this.boxes[stage]!;
    const distance = ({ at }: Dot) => Math.hypot(left + at.x - x, top + at.y - y);
    return least(this.stages[stage]!, distance)?.journey;
  }

  /** A file's furthest dots keep one key from node to node, so they glide on and leave a copy behind. */
  marks(): Marks {
    const furthest = new Map<string, number>();
    for (const [stage, dots] of this.stages.entries())
      for (const { journey } of dots) furthest.set(journey.file.id, stage);
    const at = (stage: number) => ({ x: this.boxes[stage]!.left, y: this.boxes[stage]!.top });
    const isFront = (stage: number) => (dot: Dot) => furthest.get(dot.journey.file.id) === stage;
    const fronts = this.stages.flatMap((dots, stage) =>
      [...groupBy(dots.filter(isFront(stage)), ({ journey }) => journey.file.id)].map(([id, own]) =>
        group(this.drawn(own), { key: `rows-${id}`, at: at(stage), enter: 'fade' }),
      ),
    );
    return [
      this.stages.map((dots, stage) =>
        group(this.drawn(dots.filter((dot) => !isFront(stage)(dot))), {
          key: `copies-${stage}`,
          at: at(stage),
        }),
      ),
      fronts.sort((a, b) => (a.key! < b.key! ? -1 : 1)),
      this.followed.map(
        (point, stage) =>
          point &&
          circle(at(stage).x + point.x, at(stage).y + point.y, this.radius + 3, { stroke: 'ink', width: 2 }),
      ),
    ];
  }

  private drawn(dots: Dot[]): Marks {
    return [...groupBy(dots, ({ state }) => state).values()].map((alike) => {
      const { state } = alike[0]!;
      const style: Style = ROW_STYLES[state];
      const radius = this.radius - (style.fill ? 0 : 0.5);
      // After its first move a mark's outline is relative, so it is worked out once for all.
      const outline = (state === 'dropped' ? cross : circle)(0, 0, radius, style).d.replace('M', 'm');
      const outlines = alike.map(({ at }) => `M${px(at.x)},${px(at.y)}${outline}`);
      return path(outlines.join(''), style);
    });
  }

  /** How the rows of one file stand in a stage. A row that is not there has no state. */
  private judge(stage: number, file: LandedFile): (journey: Journey) => RowState | false | undefined {
    const { run, step } = this.view;
    const [{ lake, progress }, before] = [run.at(step), run.at(step - 1)];
    const plain = (wasThere: boolean) => (wasThere ? 'settled' : 'fresh');
    const [isStored, isSeen] = [lake.files.includes(file), throughShortcut(lake).includes(file)];
    const landed = plain(before.lake.files.includes(file));
    const judges: ((journey: Journey) => RowState | false | undefined)[] = [
      () => isStored && landed,
      () => isSeen && 'seen',
      ({ loads }) => loads.length > 0 && (loads.length > 1 ? 'twice' : plain(loads[0] !== step)),
      ({ verdict }) => {
        if (verdict?.kind !== 'kept') return verdict && (verdict.kind === 'dropped' ? 'dropped' : 'removed');
        if (verdict.copies > 1) return 'twice';
        return verdict.warnings.length > 0 ? 'warned' : plain(before.progress.silver.files.has(file.id));
      },
      (journey) => {
        if (!progress.gold.sources.has(journey.source)) return false;
        if (journey.reported.length > 1) return 'twice';
        return isWrong(journey) ? 'wrong' : plain(before.progress.gold.sources.has(journey.source));
      },
    ];
    return judges[stage]!;
  }
}
