import { nullableComparator, type Row, type SqlType } from '../sql/index.ts';

/** Each row's place among a column's distinct values, spread over `bits` bits. */
function ranks(rows: readonly Row[], index: number, type: SqlType, bits: number): number[] {
  const distinct = [...new Set(rows.map((row) => row[index]!))].sort(nullableComparator(type));
  const places = new Map(
    distinct.map((value, place) => [value, Math.floor((place / distinct.length) * 2 ** bits)]),
  );
  return rows.map((row) => places.get(row[index]!)!);
}

/** Turns coordinates so that interleaving their bits walks the Hilbert curve (Skilling, 2004). */
function toHilbert(point: number[], bits: number): void {
  const top = 1 << (bits - 1);
  for (let bit = top; bit > 1; bit >>= 1) {
    point.forEach((_, axis) => {
      const flip = point[axis]! & bit ? bit - 1 : (point[0]! ^ point[axis]!) & (bit - 1);
      if (!(point[axis]! & bit)) point[axis]! ^= flip;
      point[0]! ^= flip;
    });
  }
  for (let axis = 1; axis < point.length; axis++) point[axis]! ^= point[axis - 1]!;
  let flips = 0;
  for (let bit = top; bit > 1; bit >>= 1) if (point.at(-1)! & bit) flips ^= bit - 1;
  point.forEach((_, axis) => (point[axis]! ^= flips));
}

/** Orders rows along a curve through the ranks of some columns, so that near rows share a file. */
export function alongCurve(
  rows: readonly Row[],
  keys: { index: number; type: SqlType }[],
  curve: 'z' | 'hilbert',
): Row[] {
  const bits = Math.max(1, Math.min(20, Math.floor(52 / keys.length)));
  const axes = keys.map(({ index, type }) => ranks(rows, index, type, bits));
  const places = rows.map((_, at) => {
    const point = axes.map((axis) => axis[at]!);
    if (curve === 'hilbert' && point.length > 1) toHilbert(point, bits);
    let place = 0;
    for (let bit = bits - 1; bit >= 0; bit--)
      for (const coordinate of point) place = place * 2 + ((coordinate >> bit) & 1);
    return place;
  });
  return rows
    .map((_, at) => at)
    .sort((a, b) => places[a]! - places[b]!)
    .map((at) => rows[at]!);
}
