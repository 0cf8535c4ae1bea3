import { firstWhere } from '../../sims/core/lists.ts';

/** Where the bounds cross, `least` wins. */
export const clamp = (value: number, least: number, most: number): number =>
  Math.max(least, Math.min(most, value));

export interface Scale {
  (value: number): number;
  invert(position: number): number;
}

function through(from: number[], to: number[]): (value: number) => number {
  const along = (piece: number, value: number) => {
    const span = from[piece + 1]! - from[piece]!;
    return to[piece]! + (span ? (value - from[piece]!) / span : 0.5) * (to[piece + 1]! - to[piece]!);
  };
  if (from.length === 2) return (value) => along(0, value);
  const ascending = from[0]! <= from.at(-1)!;
  return (value) =>
    along(
      firstWhere(from.length - 2, (inner) => from[inner + 1]! > value === ascending),
      value,
    );
}

/** Straight between each pair of stops, and beyond the ends. d3-scale would cost a tenth of a widget's size budget. */
export const linear = (domain: number[], range: number[]): Scale =>
  Object.assign(through(domain, range), { invert: through(range, domain) });
