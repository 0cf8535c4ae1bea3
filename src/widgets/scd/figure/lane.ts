import type { Lane } from '../../../../sims/scd/index.ts';
import { fitted, textWidth } from '../../../figure/labels.ts';
import { group, label, line, target, type Marks } from '../../../figure/marks.ts';
import { lineTag } from '../../../figure/motifs.ts';
import { isPicked, pick, valueText, type ScdView } from '../look.ts';

// What the ribbons and the high-water-mark lanes share.

export const AXIS_HEIGHT = 26;
const KEY_FONT = { size: 14, bold: true };

export const gutterWidth = ({ width, scenario }: ScdView, lanes: Lane[]): number =>
  Math.min(
    width / 5,
    Math.max(scenario.rival ? 52 : 40, ...lanes.map(({ key }) => textWidth(valueText(key), KEY_FONT))),
  ) + 8;

/** A key's marks after its name, which picks it. The other keys then fade. */
export function keyLane(
  view: ScdView,
  lanes: Lane[],
  { key }: Lane,
  gutter: number,
  y: number,
  marks: Marks,
): Marks {
  const selected = isPicked(view, key);
  const name = fitted(valueText(key), gutter - 6, KEY_FONT);
  return [
    group([label(0, y + 5, name, { ...KEY_FONT, underline: selected }), target(0, y - 12, gutter - 6, 24)], {
      key: `key-${key}`,
      control: { label: valueText(key), selected, pick: () => pick(view, key) },
    }),
    group(marks, {
      key: `lane-${key}`,
      opacity: !selected && lanes.some((other) => isPicked(view, other.key)) ? 0.6 : undefined,
    }),
  ];
}

/** The heavy line, with its name on a tag at its foot that stays within `right`. */
export function heavyLine(x: number, top: number, bottom: number, right: number, text: string) {
  const { box, marks } = lineTag(text, x, bottom + 13, [0, right]);
  return { box, tag: marks, line: line(x, top, x, bottom + 4, { stroke: 'ink', width: 3 }) };
}
