import type { Cell } from './sheet.ts';

const [TAB, NEWLINE, RETURN, SPACE, QUOTE, ZERO, NINE, EQUALS] = [9, 10, 13, 32, 34, 48, 57, 61];
const POOL_BITS = 12;
const MOST_POOLS = 64;
/** Any whole number this long is exact as a double. */
const MOST_DIGITS = 15;

/** The strings that one column has held lately. It gives up on a column that does not repeat itself. */
class Pool {
  private readonly recent = new Array<string>(2 ** POOL_BITS).fill('');
  private patience = 2 ** POOL_BITS;

  share(text: string, start: number, end: number): string {
    if (this.patience === 0) return text.slice(start, end);
    let hash = 0;
    for (let at = start; at < end; at++) hash = (Math.imul(hash, 31) + text.charCodeAt(at)) | 0;
    const slot = Math.imul(hash, 0x9e3779b1) >>> (32 - POOL_BITS);
    const known = this.recent[slot]!;
    let same = 0;
    if (known.length === end - start)
      while (same < known.length && known.charCodeAt(same) === text.charCodeAt(start + same)) same++;
    this.patience += same === end - start ? 1 : -1;
    return same === end - start ? known : (this.recent[slot] = text.slice(start, end));
  }
}

/**
 * Cuts delimited text into rows of trimmed cells. Most of a large import's time goes on keeping strings, so this
 * makes few: a column shares the strings that it repeats, and a plain whole number is a number.
 */
export class Scanner {
  /** Where the next row begins. */
  at = 0;
  /** A quote was opened and not properly closed. The row that holds it was not given. */
  isBroken = false;
  private readonly separator: number;
  private readonly pools: Pool[] = [];
  /** A quoted value with its quotes doubled, as in Excel, or after backslashes, as Spark writes them. */
  private readonly quotings: [whole: RegExp, escape: RegExp][];

  constructor(
    private readonly text: string,
    separator: string,
  ) {
    this.separator = separator.charCodeAt(0);
    const end = ` *(?=[\\u${this.separator.toString(16).padStart(4, '0')}\\r\\n]|$)`;
    this.quotings = [
      [new RegExp(`"([^"]*(?:""[^"]*)*)"${end}`, 'y'), /"(")/g],
      [new RegExp(`"([^"\\\\]*(?:\\\\.[^"\\\\]*)*)"${end}`, 'ys'), /\\(["\\])/g],
    ];
  }

  /** Puts the next row in `row`. False if there is none. */
  next(row: Cell[]): boolean {
    const { text, separator } = this;
    let { at } = this;
    if (at >= text.length || this.isBroken) return false;
    for (let column = 0; ; column++, at++) {
      let code = codeAt(text, at);
      while (code === SPACE) code = codeAt(text, ++at);
      const start = at;
      const first = code;
      let number = 0;
      for (; code >= ZERO && code <= NINE; code = codeAt(text, ++at)) number = 10 * number + code - ZERO;
      const digits = at - start;
      while (code !== separator && code !== NEWLINE && code !== RETURN) code = codeAt(text, ++at);
      if (first === QUOTE) {
        row[column] = this.quoted(start, at, column);
        if (this.isBroken) return false;
        at = this.at;
        code = codeAt(text, at);
      } else if (at === start) row[column] = null;
      else if (at - start === digits && digits <= MOST_DIGITS && (first !== ZERO || digits === 1))
        row[column] = number;
      else row[column] = this.cell(start, at, column);
      if (code === separator) continue;
      if (row.length > column + 1) row.length = column + 1;
      this.at = at + (code === RETURN && text.startsWith('\n', at + 1) ? 2 : 1);
      return true;
    }
  }

  /** `bareEnd` is where the cell would end if its quotes meant nothing. */
  private quoted(start: number, bareEnd: number, column: number): Cell {
    const { text } = this;
    const close = text.indexOf('"', start + 1);
    this.at = bareEnd;
    if (close === bareEnd - 1) return this.cell(start + 1, close, column);
    for (const [whole, escape] of this.quotings) {
      whole.lastIndex = start;
      const inside = whole.exec(text)?.[1];
      if (inside === undefined) continue;
      this.at = whole.lastIndex;
      return inside.replace(escape, '$1').replace(/\r\n?/g, '\n').trim() || null;
    }
    // Cells copied from a spreadsheet are not quoted merely for starting with a quotation.
    this.isBroken = close < 0 || close > bareEnd || text.slice(start, bareEnd).split('"').length % 2 === 0;
    return this.cell(start, bareEnd, column);
  }

  private cell(start: number, end: number, column: number): Cell {
    const { text } = this;
    if (start === end) return null;
    const first = text.charCodeAt(start);
    if (mayBeBlank(first) || mayBeBlank(text.charCodeAt(end - 1)) || first === EQUALS) {
      // ="0101" is how an export keeps Excel from dropping the zero.
      const bare = text
        .slice(start, end)
        .trim()
        .replace(/^="([^"]*)"$/, '$1');
      if (bare.length < end - start) return bare || null;
    }
    return (this.pools[column % MOST_POOLS] ??= new Pool()).share(text, start, end);
  }
}

/** The end of the text ends a line. */
const codeAt = (text: string, at: number) => (at < text.length ? text.charCodeAt(at) : NEWLINE);

const mayBeBlank = (code: number) => code === SPACE || code === TAB || code === 0xa0 || code >= 0x2000;
