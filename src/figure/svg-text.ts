import { wrapped } from './labels.ts';
import { flatten, group, label, px, type Figure, type Marks } from './marks.ts';
import { labelAttributes, patternsOf, shapeAttributes, TILE, type Attributes } from './paint.ts';
import { FONTS, PALETTES, type Colour, type Theme } from './palette.ts';

/** Text that stays text in HTML, in XML and in an attribute. XML has no way to write most control characters. */
export const escaped = (text: string): string =>
  text
    .replace(/[&<>"'\n]/g, (letter) => `&#${letter.charCodeAt(0)};`)
    .replace(/[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, ' ');

/** `content` is markup. Attributes are escaped here. */
export function tag(name: string, attributes: Attributes, content?: string): string {
  const written = Object.entries(attributes).map(([key, value]) =>
    value === undefined ? '' : ` ${key}="${escaped(String(value))}"`,
  );
  return `<${name}${written.join('')}${content === undefined ? '/>' : `>${content}</${name}>`}`;
}

const MARGIN = 16;
const CAPTION = { size: 16, leading: 22 };

/** Figures one under another with a margin, each with its caption: a picture that stands alone. */
export function captioned(parts: { figure: Figure; caption: string }[]): Figure {
  const width = Math.max(...parts.map(({ figure }) => figure.width));
  let y = MARGIN;
  const marks = parts.map(({ figure, caption }) => {
    const lines = wrapped(caption, width, CAPTION).map((line, index) =>
      label(0, figure.height + (index + 1) * CAPTION.leading + 4, line, { size: CAPTION.size }),
    );
    const placed = group([figure.marks, lines], { at: { x: MARGIN, y } });
    y += figure.height + lines.length * CAPTION.leading + MARGIN + 8;
    return placed;
  });
  const alt = parts
    .map(({ figure, caption }, index) => (index === 0 ? `${figure.alt} ${caption}` : caption))
    .join(' ');
  return { width: width + 2 * MARGIN, height: Math.ceil(y), alt, marks };
}

/** The figure as an SVG file, with colours as values so that any program shows them. */
export function svgText({ width, height, alt, marks }: Figure, theme: Theme = 'light'): string {
  const colourOf = (colour: Colour) => PALETTES[theme][colour];
  const write = (some: Marks): string =>
    flatten(some)
      .map((mark) => {
        if (mark.kind === 'shape')
          return mark.fill === 'transparent' && !mark.stroke
            ? ''
            : tag('path', shapeAttributes(mark, colourOf));
        if (mark.kind === 'group') {
          const transform = mark.at && `translate(${px(mark.at.x)} ${px(mark.at.y)})`;
          return tag('g', { transform, opacity: mark.opacity }, write(mark.marks));
        }
        // The halo is a copy underneath, as Office ignores `paint-order`.
        const attributes = { ...labelAttributes(mark, colourOf), 'text-decoration': undefined };
        const halo = mark.halo ? tag('text', { ...attributes, 'stroke-width': 4 }, escaped(mark.text)) : '';
        return halo + tag('text', { ...attributes, stroke: undefined }, escaped(mark.text));
      })
      .join('');
  const patterns = patternsOf(marks, colourOf).map(({ id, ground, figure, d }) =>
    tag(
      'pattern',
      { id, width: TILE, height: TILE, patternUnits: 'userSpaceOnUse', patternTransform: 'rotate(45)' },
      tag('rect', { width: TILE, height: TILE, fill: ground }) + tag('path', { d, fill: figure }),
    ),
  );
  const root = {
    xmlns: 'http://www.w3.org/2000/svg',
    role: 'img',
    width,
    height,
    viewBox: `0 0 ${width} ${height}`,
  };
  const content = [
    tag('title', {}, escaped(alt)),
    tag('defs', {}, patterns.join('')),
    tag('rect', { width, height, fill: colourOf('paper') }),
    write(marks),
  ];
  return tag('svg', { ...root, 'font-family': FONTS.sans, 'stroke-linejoin': 'round' }, content.join(''));
}
