/** Text is read and written four bytes at a time, which may reach this far past its end. */
const SLACK_BYTES = 8;
/** No cell holds one, since line breaks are kept as line feeds. */
const RETURN = 13;

const [encoder, decoder] = [new TextEncoder(), new TextDecoder('utf-8', { ignoreBOM: true })];

export const wordsOf = (bytes: Uint8Array): DataView =>
  new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

export function sameBytes(
  words: DataView,
  at: number,
  other: DataView,
  otherAt: number,
  size: number,
): boolean {
  for (; size > 4; size -= 4, at += 4, otherAt += 4)
    if (words.getInt32(at, true) !== other.getInt32(otherAt, true)) return false;
  return size === 0 || (words.getInt32(at, true) ^ other.getInt32(otherAt, true)) << (32 - 8 * size) === 0;
}

/** The UTF-8 of many cells, end to end. A string for each would cost most of a large import's time and memory. */
export class CellStore {
  bytes: Uint8Array;
  words: DataView;
  /** Cell `n` runs from `bounds[n]` to `bounds[n + 1]`. An empty one is NULL. */
  bounds: Int32Array;
  count = 0;

  constructor(byteRoom: number, cellRoom: number) {
    this.bytes = new Uint8Array(byteRoom + SLACK_BYTES);
    this.words = wordsOf(this.bytes);
    this.bounds = new Int32Array(cellRoom + 1);
  }

  static of(text: string): CellStore {
    const store = new CellStore(3 * text.length, 1);
    store.close(store.write(text));
    return store;
  }

  /** Where the next cell begins. */
  get end(): number {
    return this.bounds[this.count]!;
  }

  /** The bytes in `count` cells from `cell` on. */
  sizeOf(cell: number, count = 1): number {
    return this.bounds[cell + count]! - this.bounds[cell]!;
  }

  reserveCells(room: number): void {
    if (room < this.bounds.length) return;
    const bounds = new Int32Array(room + 1);
    bounds.set(this.bounds);
    this.bounds = bounds;
  }

  /** Writes the next cell's text, and gives where it ends. */
  write(text: string): number {
    return this.end + encoder.encodeInto(text, this.bytes.subarray(this.end)).written;
  }

  /** Takes the bytes up to `end` as the next cell. */
  close(end: number): void {
    if (this.count + 1 === this.bounds.length) this.reserveCells(2 * this.bounds.length);
    this.bounds[++this.count] = end;
  }

  /** Writes a cell's bytes at a place in `target`, and gives where they end. */
  copy(cell: number, target: DataView, place: number): number {
    const { words } = this;
    const start = this.bounds[cell]!;
    const size = this.bounds[cell + 1]! - start;
    for (let at = 0; at < size; at += 4) target.setInt32(place + at, words.getInt32(start + at, true), true);
    return place + size;
  }

  equals(cell: number, other: CellStore, otherCell: number): boolean {
    const size = this.sizeOf(cell);
    return (
      size === other.sizeOf(otherCell) &&
      sameBytes(this.words, this.bounds[cell]!, other.words, other.bounds[otherCell]!, size)
    );
  }

  decode(start: number, end: number): string {
    return decoder.decode(this.bytes.subarray(start, end));
  }

  /** Decodes cells all at once, which is several times quicker than one by one. */
  texts(cells: readonly number[]): string[] {
    let size = 0;
    for (const cell of cells) size += this.sizeOf(cell) + 1;
    if (size === 0) return [];
    const joined = size <= SCRATCH_BYTES ? scratch : new CellStore(size, 0);
    let end = 0;
    for (const cell of cells) {
      end = this.copy(cell, joined.words, end);
      joined.bytes[end++] = RETURN;
    }
    return joined.decode(0, end - 1).split('\r');
  }

  /** `count` cells, each `stride` after the one before. */
  slice(first: number, count: number, stride = 1): (string | null)[] {
    const cells = [];
    for (let place = 0; place < count; place++) cells.push(first + place * stride);
    return this.texts(cells).map((text) => text || null);
  }
}

const SCRATCH_BYTES = 2 ** 17;
const scratch = new CellStore(SCRATCH_BYTES, 0);
