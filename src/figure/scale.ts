import { firstWhere } from '../../sims/core/lists.ts';

/** Where the bounds cross, `least` wins. */
export const clamp = (value: number, least: number, most: number): number =>
  Math.max(least, Math.min(most, value));

export interface Scale {
  (value: number): number;
  invert(position: number): number;
}

function interpolate(from: number[], to: number[], value: number): number {
  const ascending = from[0]! <= from.at(-1)!;
  const piece = 1 + firstWhere(from.length - 2, (inner) => from[inner + 1]! > value === ascending);
  const span = from[piece]! - from[piece - 1]!;
  return to[piece - 1]! + (span ? (value - from[piece - 1]!) / span : 0.5) * (to[piece]! - to[piece - 1]!);
}

/** Straight between each pair of stops, and beyond the ends. d3-scale would cost a tenth of a widget's size budget. */
export const linear = (domain: number[], range: number[]): Scale =>
  Object.assign((value: number) => interpolate(domain, range, value), {
    invert: (position: number) => interpolate(range, domain, position),
  });
