import { bisectRight } from 'd3-array';

export interface Scale {
  (value: number): number;
  invert(position: number): number;
}

function interpolate(from: number[], to: number[], value: number): number {
  const ascending = from[0]! <= from.at(-1)!;
  const index = ascending
    ? bisectRight(from, value, 1, from.length - 1)
    : Math.max(1, from.findLastIndex((each) => each > value) + 1);
  const piece = Math.min(index, from.length - 1);
  const span = from[piece]! - from[piece - 1]!;
  return to[piece - 1]! + (span ? (value - from[piece - 1]!) / span : 0.5) * (to[piece]! - to[piece - 1]!);
}

/** Straight between each pair of stops, and beyond the ends. d3-scale would cost a tenth of a widget's size budget. */
export const linear = (domain: number[], range: number[]): Scale =>
  Object.assign((value: number) => interpolate(domain, range, value), {
    invert: (position: number) => interpolate(range, domain, position),
  });
