import type { CommitView, TableView } from '../../../../sims/delta/index.ts';
import { boxOf } from '../../../figure/labels.ts';
import { rect, type Label, type Marks } from '../../../figure/marks.ts';
import { runsOf } from '../../../figure/sampling.ts';
import { clamp, linear, type Scale } from '../../../figure/scale.ts';

/** Commits in a row that did the same thing. `until` is the version after the last. */
export interface Stretch {
  operation: string;
  from: number;
  until: number;
}

/** Where the strata lie. A version is the column from `x(version)` to `x(version + 1)`. */
export interface Plot {
  width: number;
  /** With no room for labels on either side, they go above the bars. */
  compact: boolean;
  left: number;
  /** The present, a little after the last column. */
  now: number;
  top: number;
  bottom: number;
  first: number;
  x: Scale;
  stretches: Stretch[];
}

export const COMPACT_WIDTH = 540;
export const GUTTERS = { left: 116, right: 172 };
const [COLUMN_PX, TAIL_PX] = [104, 18];
/** However long a stretch is, it takes no more than this many columns, so that what follows it can be seen. */
const STRETCH_COLUMNS = 4;

const verbOf = ({ operation }: CommitView) => operation.split(' ')[0]!;

const stretchesOf = (commits: CommitView[]): Stretch[] =>
  runsOf(commits, (commit, first) => verbOf(commit) === verbOf(first)).map(({ 0: first, length }) => ({
    operation: verbOf(first),
    from: first.version,
    until: first.version + length,
  }));

export function plotOf(
  { commits, latestVersion, earliestVersion, at }: TableView,
  width: number,
  top: number,
  bottom: number,
  labelsPx: number,
): Plot {
  const compact = width < COMPACT_WIDTH;
  const [left, right] = compact
    ? [0, width]
    : [clamp(labelsPx, GUTTERS.left, GUTTERS.right), width - GUTTERS.right];
  const first = Math.min(commits[0]!.version, earliestVersion);
  // Of a long history only the commits near the version line are known, and columns must hold still under a drag.
  const whole = commits.length > latestVersion - first;
  const stretches = stretchesOf(whole ? commits : commits.filter(({ version }) => version === at.version));
  const parts = whole ? stretches : [{ from: first, until: latestVersion + 1 }];
  let columns = 0;
  const ends = parts.map(({ from, until }) => (columns += Math.min(STRETCH_COLUMNS, until - from)));
  const columnPx = Math.min(whole && !compact ? COLUMN_PX : Infinity, (right - left - TAIL_PX) / columns);
  const x = linear(
    [first, ...parts.map(({ until }) => until)],
    [0, ...ends].map((column) => left + column * columnPx),
  );
  return { width, compact, left, now: x(latestVersion + 1) + TAIL_PX, top, bottom, first, x, stretches };
}

/** A label on a patch of ground, where a halo would be too thin to hide a heavy line or a hatch. */
export function onGround(words: Label, fill: 'paper' | 'well'): Marks {
  const { left, top, right, bottom } = boxOf(words);
  return [rect(left, top, right - left + 2, bottom - top, { fill }), words];
}
