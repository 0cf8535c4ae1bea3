import { SqlError, type Position } from '../errors.ts';
import { Cursor, tokenAt } from './cursor.ts';
import { STATEMENT_STARTS } from './query.ts';
import { statement } from './statement.ts';

/** One statement of a script, and where it stands in the script. */
export interface Piece extends Position {
  sql: string;
}

/** A notebook's cell header, a Markdown fence or T-SQL's GO, at the start of a line. */
const DIVIDER = /(?:%%?([a-z]{2,})\b|```(\w*)|GO(?=[ \t]*$))/imy;
const NEXT_DIVIDER = /^[ \t]*(?:%%?[a-z]{2,}\b|```)/gim;
const MAYBE_END = /[;\n]|--|\/\*/g;
const CELL_LANGUAGES =
  /^(sql|sparksql|tsql|pyspark|python|py|spark|scala|sparkr|kql|kusto|configure|md|run|pip|sh|fs)?$/i;

/** The end of the statement at `from` if it parses, and otherwise undefined. */
function parsedEnd(script: string, from: number): number | undefined {
  const cursor = new Cursor(script, from);
  try {
    statement(cursor);
    return cursor.end;
  } catch (error) {
    if (error instanceof SqlError) return undefined;
    throw error;
  }
}

function dividerAt(script: string, offset: number): { language: string; to: number } | undefined {
  DIVIDER.lastIndex = offset;
  const match = DIVIDER.exec(script);
  const language = match?.[1] ?? match?.[2] ?? '';
  return match && CELL_LANGUAGES.test(language) ? { language, to: DIVIDER.lastIndex } : undefined;
}

/** A statement ends at a semicolon or a divider, or where it is complete and the next line starts another. */
function statementEnd(script: string, from: number): number {
  MAYBE_END.lastIndex = from;
  if (!MAYBE_END.test(script)) return script.length;
  let parsed: { end?: number } | undefined;
  let end = tokenAt(script, from).to;
  for (;;) {
    const token = tokenAt(script, end);
    if (token.kind === 'end' || token.key === ';') return end;
    const gap = token.from - end > 0 ? script.slice(end, token.from) : '';
    if (gap.includes('\n')) {
      if (dividerAt(script, token.from)) return end;
      const afterBlankLine = /\n\s*\n/.test(gap);
      if (STATEMENT_STARTS.has(token.key) || afterBlankLine) {
        parsed ??= { end: parsedEnd(script, from) };
        if (parsed.end === undefined ? afterBlankLine && STATEMENT_STARTS.has(token.key) : parsed.end === end)
          return end;
      }
    }
    end = token.to;
  }
}

/** Splits pasted notes into statements. A cell in another language stays whole, with its header. */
export function* splitScript(script: string): Generator<Piece> {
  for (let offset = 0; ;) {
    const { kind, key, from, to } = tokenAt(script, offset);
    if (kind === 'end') return;
    const divider = dividerAt(script, from);
    if (key === ';' || (divider && /^((spark)?sql)?$/i.test(divider.language))) {
      offset = divider?.to ?? to;
      continue;
    }
    if (key === '#') {
      // A Markdown heading or a Python comment.
      offset = script.indexOf('\n', from) + 1 || script.length;
      continue;
    }
    NEXT_DIVIDER.lastIndex = divider?.to ?? 0;
    offset = divider ? (NEXT_DIVIDER.exec(script)?.index ?? script.length) : statementEnd(script, from);
    const sql = script.slice(from, offset).trimEnd();
    yield { sql, from, to: from + sql.length };
  }
}
