import { CellStore, wordsOf } from './cell-store.ts';

const [NEWLINE, RETURN, SPACE, QUOTE, EQUALS, BACKSLASH] = [10, 13, 32, 34, 61, 92];
const FIRST_ROOM_CELLS = 2 ** 15;

/** Whether a character that starts with this byte may be one of Unicode's spaces. */
const mayLeadSpace = (code: number) => code === 0xc2 || code === 0xe2 || code === 0xe3 || code === 0xef;

/** Whether a cell that begins or ends with this byte surely has nothing there to take off. */
const isPlainEdge = (code: number) => code > QUOTE && code < 0x80 && code !== EQUALS;

/** Cuts delimited UTF-8 into trimmed cells, which it adds to `store`. */
export class Scanner {
  readonly store: CellStore;
  /** Where the next row begins. */
  at = 0;
  /** A quote was opened and not properly closed. The row that holds it was not given. */
  isBroken = false;
  private readonly words: DataView;
  private readonly separator: Uint8Array;
  private readonly separatorSize: number;
  /** The separator's first byte. */
  private readonly lead: number;

  constructor(
    private readonly bytes: Uint8Array,
    separator: string,
    /** A row is cut off once the store has more cells than this. */
    private readonly mostCells: number,
  ) {
    this.words = wordsOf(bytes);
    this.separator = new TextEncoder().encode(separator);
    this.separatorSize = this.separator.length;
    this.lead = this.separator[0]!;
    this.store = new CellStore(bytes.length, Math.min(bytes.length + 1, FIRST_ROOM_CELLS));
  }

  /** Adds the cells of the next row, and gives how many they are: 0 if there is no row. */
  next(): number {
    const { bytes, words, store, lead } = this;
    const { length } = bytes;
    const target = store.words;
    const leads = Math.imul(lead, 0x01010101);
    const before = store.count;
    let { at } = this;
    if (at >= length || this.isBroken) return 0;
    for (let end = store.end; ; at += this.separatorSize) {
      // Most cells have nothing to unquote or trim. They are copied four bytes at a time, up to the first byte
      // that is the separator or no higher than a carriage return.
      const start = at;
      let stop = -1;
      while (at + 4 <= length) {
        const word = words.getInt32(at, true);
        target.setInt32(end + at - start, word, true);
        const other = word ^ leads;
        const stops = (((other - 0x01010101) & ~other) | ((word - 0x0e0e0e0e) & ~word)) & 0x80808080;
        if (stops !== 0) {
          stop = bytes[(at += (31 - Math.clz32(stops & -stops)) >> 3)]!;
          break;
        }
        at += 4;
      }
      const isWhole = stop === lead ? lead < 0x80 : stop === NEWLINE || stop === RETURN;
      if (isWhole && (at === start || (isPlainEdge(bytes[start]!) && isPlainEdge(bytes[at - 1]!))))
        store.close((end += at - start));
      else {
        at = this.cell(start);
        end = store.end;
        stop = at < length ? bytes[at]! : NEWLINE;
      }
      if (stop !== lead || store.count > this.mostCells) break;
    }
    this.at = at + (at + 1 < length && bytes[at] === RETURN && bytes[at + 1] === NEWLINE ? 2 : 1);
    return this.isBroken ? 0 : store.count - before;
  }

  private endsCell(at: number): boolean {
    if (at >= this.bytes.length) return true;
    const code = this.bytes[at]!;
    if (code !== this.lead) return code === NEWLINE || code === RETURN;
    return code < 0x80 || this.isSeparator(at);
  }

  private isSeparator(at: number): boolean {
    return this.separator.every((code, place) => code === this.bytes[at + place]);
  }

  // Each of these adds the cell that begins at `start`, and gives where it ends.

  private cell(start: number): number {
    const { bytes } = this;
    while (start < bytes.length && bytes[start] === SPACE) start++;
    return start < bytes.length && bytes[start] === QUOTE ? this.quoted(start) : this.bare(start);
  }

  private bare(start: number): number {
    const { bytes, store } = this;
    const target = store.bytes;
    let at = start;
    let { end } = store;
    while (!this.endsCell(at)) target[end++] = bytes[at++]!;
    this.closeTrimmed(end, true);
    return at;
  }

  /** Quotes inside it are doubled, as in Excel, or else follow backslashes, as Spark writes them. */
  private quoted(start: number): number {
    const quotedEnd = this.escaped(start, QUOTE) || this.escaped(start, BACKSLASH);
    if (quotedEnd) return quotedEnd;
    // Cells copied from a spreadsheet are not quoted merely for starting with a quotation.
    const end = this.bare(start);
    this.isBroken = this.bytes.subarray(start, end).filter((code) => code === QUOTE).length % 2 === 1;
    return this.isBroken ? this.bytes.length : end;
  }

  /** Gives 0, and adds nothing, if the cell does not end with its closing quote. */
  private escaped(start: number, escape: number): number {
    const { bytes } = this;
    const { length } = bytes;
    const target = this.store.bytes;
    let end = this.store.end;
    for (let at = start + 1; at < length; at++) {
      let code = bytes[at]!;
      if (code === QUOTE || code === escape || code === RETURN) {
        const next = at + 1 < length ? bytes[at + 1] : undefined;
        if (code === RETURN) {
          if (next === NEWLINE) continue;
          code = NEWLINE;
        } else if (code === escape && (next === QUOTE || next === escape)) code = bytes[++at]!;
        else if (code === QUOTE) {
          do at++;
          while (at < length && bytes[at] === SPACE && this.lead !== SPACE);
          if (!this.endsCell(at)) return 0;
          this.closeTrimmed(end, false);
          return at;
        }
      }
      target[end++] = code;
    }
    return 0;
  }

  private closeTrimmed(end: number, isBare: boolean): void {
    const { store } = this;
    const { bytes, end: start } = store;
    while (end > start && bytes[end - 1] === SPACE) end--;
    if (end === start) return store.close(end);
    const first = bytes[start]!;
    const last = bytes[end - 1]!;
    const mayNeedTrimming =
      first <= SPACE ||
      first === EQUALS ||
      mayLeadSpace(first) ||
      last <= SPACE ||
      (last >= 0x80 && (bytes[end - 2] === 0xc2 || mayLeadSpace(bytes[end - 3] ?? 0)));
    if (!mayNeedTrimming) return store.close(end);
    const text = store.decode(start, end).trim();
    // ="0101" is how an export keeps Excel from dropping the zero.
    store.close(store.write(isBare ? text.replace(/^="([^"]*)"$/, '$1') : text));
  }
}
