import { remembered } from '../../sims/core/lists.ts';
import { flatten, type Label, type Marks, type Paint, type Shape } from './marks.ts';
import { FONTS, type Colour } from './palette.ts';

// The SVG attributes of marks, for the page (colours are tokens) and for exports (colours are values).

export type ColourOf = (colour: Colour) => string;
export type Attributes = Record<string, string | number | boolean | undefined>;

export const token: ColourOf = (colour) => `var(--${colour})`;

const PALE_OPACITY = 0.28;

const split = remembered((paint: Paint | undefined) => {
  const [colour, texture] = (paint?.split('-') ?? []) as [
    (Colour | 'transparent')?,
    ('pale' | 'hatch' | 'dots')?,
  ];
  return { colour, texture, textured: texture === 'hatch' || texture === 'dots' };
});

export function shapeAttributes({ d, fill, stroke, width, dash, opacity }: Shape, colourOf: ColourOf) {
  const { colour, texture, textured } = split(fill);
  return {
    d,
    fill: textured ? `url(#${fill})` : colour && colour !== 'transparent' ? colourOf(colour) : 'none',
    'fill-opacity': texture === 'pale' ? PALE_OPACITY : undefined,
    'pointer-events': fill === 'transparent' ? 'all' : undefined,
    stroke: stroke && colourOf(stroke),
    'stroke-width': width,
    'stroke-dasharray': dash,
    opacity,
  };
}

export const labelAttributes = (
  { x, y, anchor, size, colour, bold, mono, halo, underline }: Label,
  colourOf: ColourOf,
) => ({
  x,
  y,
  fill: colourOf(colour ?? 'ink'),
  stroke: halo && colourOf(halo),
  'text-anchor': anchor,
  'text-decoration': underline ? 'underline' : undefined,
  'font-size': size ?? 13,
  'font-weight': bold ? 700 : undefined,
  'font-family': mono ? FONTS.mono : undefined,
});

export const TILE = 6;

/** One tile of each texture that the marks use. */
export function patternsOf(marks: Marks, colourOf: ColourOf) {
  const paints = new Set<Paint>();
  const collect = (some: Marks): void => {
    for (const mark of flatten(some)) {
      if (mark.kind === 'group') collect(mark.marks);
      if (mark.kind === 'shape' && split(mark.fill).textured) paints.add(mark.fill!);
    }
  };
  collect(marks);
  return [...paints].sort().map((id) => {
    const { colour, texture } = split(id) as { colour: Colour; texture: string };
    return texture === 'hatch'
      ? { id, ground: colourOf('paper'), figure: colourOf(colour), d: `M0,0h2.6v${TILE}h-2.6Z` }
      : {
          id,
          ground: colourOf(colour),
          figure: colourOf('paper'),
          d: 'M2.1,3a.9,.9 0 1 0 1.8,0a.9,.9 0 1 0 -1.8,0Z',
        };
  });
}
