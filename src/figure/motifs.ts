import { textWidth, type Box } from './labels.ts';
import {
  label,
  rect,
  target,
  type Control,
  type Label,
  type Marks,
  type Point,
  type Shape,
} from './marks.ts';
import { clamp } from './scale.ts';

// What recurs from figure to figure, and so must look and behave the same in each.

export const NOW = { en: 'now', pt: 'agora' };
/** Follows the name of a mark that can be dragged. */
export const MOVE_HINT = {
  en: 'Arrow keys move it; Delete removes it.',
  pt: 'As setas movem; Delete remove.',
};

/** The ground of a plot. */
export const well = ({ left, top, right, bottom }: Box): Shape =>
  rect(left, top, right - left, bottom - top, { fill: 'well' });

/** The dark tag that names a line which the reader moves, such as "now". It is centred on `x` as far as `within` allows. */
export function lineTag(
  text: string,
  x: number,
  y: number,
  within: [left: number, right: number],
): { box: Box; marks: Marks } {
  const width = textWidth(text, { bold: true }) + 12;
  const left = clamp(x - width / 2, within[0], within[1] - width);
  return {
    box: { left, right: left + width, top: y - 10, bottom: y + 10 },
    marks: [
      rect(left, y - 10, width, 20, { fill: 'ink', radius: 10 }),
      label(left + width / 2, y + 4.5, text, { anchor: 'middle', bold: true, colour: 'paper' }),
      target(left, y - 12, width, 24),
    ],
  };
}

/** Placings for a label: at each baseline in turn, after `right` and then before `left`. */
export const beside = (
  text: string,
  left: number,
  right: number,
  baselines: number[],
  font?: Partial<Label>,
): Label[] =>
  baselines.flatMap((y) => [
    label(right, y, text, { halo: 'well', ...font }),
    label(left, y, text, { halo: 'well', ...font, anchor: 'end' }),
  ]);

/** A click and a drag both lead to the pointer's place. */
export const scrubbing = (
  moveTo: (point: Point) => void,
  cursor: Control['cursor'] = 'ew-resize',
): Control => ({
  cursor,
  pick: (point) => point && moveTo(point),
  drag: moveTo,
});
