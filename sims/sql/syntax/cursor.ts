import { checkLimit, fail, Unsupported, type Position } from '../errors.ts';
import type { Extension, Name } from './ast.ts';

export interface Token extends Position {
  kind: 'word' | 'quoted' | 'string' | 'number' | 'symbol' | 'end';
  /** Without quotes or escapes. */
  text: string;
  /** What keywords and symbols are matched against: upper case, and empty for anything quoted. */
  key: string;
}

const BLANK = /\s*(?:--.*)?/y;
const COMMENT_MARK = /\/\*|\*\//g;
const TOKEN =
  /(r'[^']*'|r"[^"]*"|'[^'\\]*(?:(?:\\[^]|'')[^'\\]*)*'|"[^"\\]*(?:(?:\\[^]|"")[^"\\]*)*")|((?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?(?:bd|[lsydf])?(?!\w))|(\w+)|(`[^`]*(?:``[^`]*)*`)|<=>|<<|>>>?|[<>!=]=|<>|![<>]|\|[|>]|::|[-=]>|[^]/iy;
const ESCAPES: Record<string, string> = {
  n: '\n',
  t: '\t',
  r: '\r',
  b: '\b',
  0: '\0',
  Z: '\x1a',
  '%': '\\%',
  _: '\\_',
};

function unquoted(literal: string): string {
  if (/^r/i.test(literal)) return literal.slice(2, -1);
  const escape = /\\(u[\da-fA-F]{4}|U00(?:0[\da-fA-F]|10)[\da-fA-F]{4}|[01][0-7]{2}|[^])|''|""/g;
  return literal.slice(1, -1).replace(escape, (whole, code?: string) => {
    if (!code) return whole[0] === literal[0] ? whole[0]! : whole;
    if (code.length === 1) return ESCAPES[code] ?? code;
    return String.fromCodePoint(code.length === 3 ? parseInt(code, 8) : parseInt(code.slice(1), 16));
  });
}

/** Past the spaces and the one comment at an offset. Bracketed comments nest. */
function pastBlank(sql: string, offset: number): number {
  BLANK.lastIndex = offset;
  BLANK.test(sql);
  const from = BLANK.lastIndex;
  if (sql[from] !== '/' || sql[from + 1] !== '*') return from;
  COMMENT_MARK.lastIndex = from;
  for (let depth = 0, mark; (mark = COMMENT_MARK.exec(sql));)
    if ((depth += mark[0] === '/*' ? 1 : -1) === 0) return COMMENT_MARK.lastIndex;
  return from;
}

/** The first token at or after an offset. Any text has tokens: a stray character is a symbol. */
export function tokenAt(sql: string, offset: number): Token {
  let from = offset;
  for (let past; (past = pastBlank(sql, from)) > from;) from = past;
  TOKEN.lastIndex = from;
  const match = TOKEN.exec(sql);
  if (!match) return { kind: 'end', text: '', key: '', from, to: from };
  const text = match[0];
  const to = from + text.length;
  if (match[1]) return { kind: 'string', text: unquoted(text), key: '', from, to };
  if (match[4]) return { kind: 'quoted', text: text.slice(1, -1).replaceAll('``', '`'), key: '', from, to };
  return {
    kind: match[2] ? 'number' : match[3] ? 'word' : 'symbol',
    text,
    key: text.toUpperCase(),
    from,
    to,
  };
}

export const words = (list: string) => new Set(list.split(' '));

/** Reads tokens from left to right. A phrase is keywords or symbols with spaces between them. */
export class Cursor {
  readonly extensions: Extension[] = [];
  token: Token;
  /** The end of the last token taken. */
  end: number;
  #depth = 0;

  constructor(
    readonly sql: string,
    offset = 0,
  ) {
    this.token = tokenAt(sql, offset);
    this.end = offset;
  }

  next(): Token {
    const { token } = this;
    this.moveTo(token.to);
    return token;
  }

  moveTo(offset: number): void {
    this.end = offset;
    this.token = tokenAt(this.sql, offset);
  }

  peek(): Token {
    return tokenAt(this.sql, this.token.to);
  }

  /** Where the phrase ends if it comes next, or else 0. */
  #match(phrase: string): number {
    let { token } = this;
    if (phrase === token.key) return token.to;
    if (phrase[token.key.length] !== ' ' || !phrase.startsWith(token.key)) return 0;
    for (const word of phrase.split(' ').slice(1)) {
      token = tokenAt(this.sql, token.to);
      if (token.key !== word) return 0;
    }
    return token.to;
  }

  sees(...phrases: string[]): boolean {
    return phrases.some((phrase) => this.#match(phrase));
  }

  /** Takes the first of the phrases that comes next. */
  take<Phrase extends string>(...phrases: Phrase[]): Phrase | undefined {
    for (const phrase of phrases) {
      const end = this.#match(phrase);
      if (!end) continue;
      this.moveTo(end);
      return phrase;
    }
    return undefined;
  }

  expect<Phrase extends string>(...phrases: Phrase[]): Phrase {
    return this.take(...phrases) ?? this.fail(phrases.length === 1 ? `: missing '${phrases[0]}'` : '');
  }

  /** Stops at valid Spark SQL that is not simulated. */
  refuse(...phrases: string[]): void {
    const { from } = this.token;
    const phrase = this.take(...phrases);
    if (phrase) throw new Unsupported(phrase, this.since(from));
  }

  fail(detail = ''): never {
    const { kind, from, to, text } = this.token;
    if (kind === 'symbol' && /\p{L}/u.test(text))
      fail(
        'INVALID_IDENTIFIER',
        `An unquoted identifier with '${text}' is invalid and must be back quoted.`,
        { from, to },
      );
    const near = kind === 'end' ? 'end of input' : `'${this.sql.slice(from, Math.min(to, from + 40))}'`;
    return fail('PARSE_SYNTAX_ERROR', `Syntax error at or near ${near}${detail}.`, { from, to });
  }

  since(from: number): Position {
    return { from, to: this.end };
  }

  startsLine(): boolean {
    return this.sql.slice(this.end, this.token.from).includes('\n');
  }

  seesIdentifier(): boolean {
    return this.token.kind === 'word' || this.token.kind === 'quoted';
  }

  identifier(): string {
    return this.seesIdentifier() ? this.next().text : this.fail();
  }

  /** A column of a table. */
  column(): string {
    const name = this.identifier();
    if (this.sees('.')) throw new Unsupported(`${name}.field`, this.token);
    return name;
  }

  name(): Name {
    const { from } = this.token;
    if (this.sees('IDENTIFIER (')) this.refuse('IDENTIFIER');
    const parts = [this.identifier()];
    while (this.sees('.') && this.peek().key !== '*') {
      this.next();
      parts.push(this.identifier());
    }
    return { parts, from, to: this.end };
  }

  string(): string {
    return this.token.kind === 'string' ? this.next().text : this.fail();
  }

  number(): number {
    return this.token.kind === 'number' && Number.isFinite(+this.token.text)
      ? +this.next().text
      : this.fail();
  }

  list<Item>(item: (cursor: Cursor) => Item): Item[] {
    const items = [item(this)];
    while (this.take(',')) items.push(item(this));
    return items;
  }

  inBrackets<Result>(inside: (cursor: Cursor) => Result): Result {
    this.expect('(');
    const result = inside(this);
    this.expect(')');
    return result;
  }

  bracketedList<Item>(item: (cursor: Cursor) => Item): Item[] {
    return this.inBrackets(() => this.list(item));
  }

  identifiers(): string[] {
    return this.bracketedList(() => this.column());
  }

  nested<Result>(inside: (cursor: Cursor) => Result): Result {
    checkLimit('nesting', ++this.#depth, this.token);
    const result = inside(this);
    this.#depth--;
    return result;
  }
}
