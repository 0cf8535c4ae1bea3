// Deletion vectors as bytes: a magic number, then a portable 64-bit Roaring bitmap of row positions.
import { groupBy } from '../../../sims/core/lists.ts';
import { z85Words, type DeletionVector } from '../../../sims/delta/index.ts';

const MAGIC = 1681511377;
const [COOKIE_WITHOUT_RUNS, COOKIE_WITH_RUNS] = [12346, 12347];
/** A container of more values than this is a bitmap, and otherwise a list. */
const MOST_LISTED = 4096;
const BITMAP_BYTES = 8192;

const viewOf = (bytes: Uint8Array) => new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);

function crc32(bytes: Uint8Array): number {
  let crc = -1;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 && 0xedb88320);
  }
  return ~crc >>> 0;
}

function decodeBitmap(bytes: Uint8Array, cardinality: number, rowCount: number): Set<number> {
  const view = viewOf(bytes);
  let at = 0;
  const skip = (length: number) => (at += length) - length;
  const [u16, u32] = [() => view.getUint16(skip(2), true), () => view.getUint32(skip(4), true)];
  const positions = new Set<number>();
  let last = -1;
  // Positions must ascend and stay inside the file, which also bounds the work that any bytes can cause.
  function add(position: number): void {
    if (position <= last || position >= rowCount) throw new Error(`row ${position}`);
    positions.add((last = position));
  }
  if (u32() !== MAGIC) throw new Error('magic number');
  for (let buckets = u32() + u32() * 2 ** 32; buckets > 0; buckets--) {
    const high = u32() * 2 ** 32;
    const cookie = u32();
    const hasRuns = (cookie & 0xffff) === COOKIE_WITH_RUNS;
    if (!hasRuns && cookie !== COOKIE_WITHOUT_RUNS) throw new Error('Roaring cookie');
    const count = hasRuns ? (cookie >>> 16) + 1 : u32();
    const runFlags = skip(hasRuns ? Math.ceil(count / 8) : 0);
    const headers = skip(4 * count);
    if (!hasRuns || count >= 4) skip(4 * count);
    for (let index = 0; index < count; index++) {
      const start = high + view.getUint16(headers + 4 * index, true) * 2 ** 16;
      const size = view.getUint16(headers + 4 * index + 2, true) + 1;
      if (hasRuns && (view.getUint8(runFlags + (index >> 3)) >> (index & 7)) & 1) {
        for (let runs = u16(); runs > 0; runs--) {
          const from = start + u16();
          for (let step = 0, more = u16(); step <= more; step++) add(from + step);
        }
      } else if (size <= MOST_LISTED) for (let left = size; left > 0; left--) add(start + u16());
      else {
        const bits = skip(BITMAP_BYTES);
        for (let low = 0; low < 2 ** 16; low++)
          if ((view.getUint8(bits + (low >> 3)) >> (low & 7)) & 1) add(start + low);
      }
    }
  }
  if (positions.size !== cardinality) throw new Error('cardinality');
  return positions;
}

/** The rows that a vector marks in a file of `rowCount` rows. `file` holds it, unless it is inline. Throws if damaged. */
export function decodeVector(
  vector: DeletionVector,
  file: Uint8Array | undefined,
  rowCount: number,
): Set<number> {
  const { pathOrInlineDv, sizeInBytes, cardinality } = vector;
  if (!file) {
    const words = z85Words(pathOrInlineDv);
    const bytes = new Uint8Array(4 * words.length);
    const view = viewOf(bytes);
    words.forEach((word, index) => view.setUint32(4 * index, word));
    return decodeBitmap(bytes.subarray(0, sizeInBytes), cardinality, rowCount);
  }
  const start = (vector.offset ?? 1) + 4;
  if (start + sizeInBytes + 4 > file.length || viewOf(file).getUint32(start - 4) !== sizeInBytes)
    throw new Error('size');
  const bytes = file.subarray(start, start + sizeInBytes);
  if (viewOf(file).getUint32(start + sizeInBytes) !== crc32(bytes)) throw new Error('checksum');
  return decodeBitmap(bytes, cardinality, rowCount);
}

/** A vector as its file holds it: its size, its bytes and their checksum. Positions are below 2³². */
export function encodeVector(positions: ReadonlySet<number>): Uint8Array {
  const containers = [...groupBy(Uint32Array.from(positions).sort(), (position) => position >>> 16)];
  const lengthOf = ({ length }: number[]) => (length > MOST_LISTED ? BITMAP_BYTES : 2 * length);
  const size = containers.reduce((sum, [, values]) => sum + 8 + lengthOf(values), 24);
  const bytes = new Uint8Array(size + 8);
  const view = viewOf(bytes);
  view.setUint32(0, size);
  // One bucket, in 64 bits; its key; then a 32-bit bitmap, whose offsets count from its cookie.
  [MAGIC, 1, 0, 0, COOKIE_WITHOUT_RUNS, containers.length].forEach((word, index) =>
    view.setUint32(4 + 4 * index, word, true),
  );
  const [cookieAt, headers] = [20, 28];
  let at = headers + 8 * containers.length;
  containers.forEach(([key, values], index) => {
    view.setUint16(headers + 4 * index, key, true);
    view.setUint16(headers + 4 * index + 2, values.length - 1, true);
    view.setUint32(headers + 4 * (containers.length + index), at - cookieAt, true);
    values.forEach((value, place) => {
      if (values.length > MOST_LISTED) bytes[at + ((value & 0xffff) >> 3)]! |= 1 << (value & 7);
      else view.setUint16(at + 2 * place, value, true);
    });
    at += lengthOf(values);
  });
  view.setUint32(at, crc32(bytes.subarray(4, at)));
  return bytes;
}
