import type { ColumnDefinition, Condition, Extension, Statement } from './ast.ts';
import { describe, optimize, reorg, restore, setting, show, tuning, vacuum } from './commands.ts';
import { Cursor, words } from './cursor.ts';
import { alter, columnDefinition, create, drop, SCHEMA_WORDS } from './definitions.ts';
import { condition } from './expression.ts';
import { copyInto, deleteFrom, insert, merge, queryOrWrite, truncate, update } from './writes.ts';

const NOT_SIMULATED = words(
  'CONVERT GENERATE LOAD MSCK FSCK REPAIR COMMENT DECLARE EXECUTE CALL BEGIN ADD LIST APPLY',
);

export function statement(cursor: Cursor): Statement {
  const { key } = cursor.token;
  switch (key) {
    case 'INSERT':
      return insert(cursor);
    case 'MERGE':
      return merge(cursor);
    case 'CREATE':
    case 'REPLACE':
      return create(cursor);
    case 'ALTER':
      return alter(cursor);
    case 'DROP':
      return drop(cursor);
    case 'COPY':
      return copyInto(cursor);
    case 'OPTIMIZE':
      return optimize(cursor);
    case 'VACUUM':
      return vacuum(cursor);
    case 'DESCRIBE':
    case 'DESC':
      return describe(cursor);
    case 'SHOW':
      return show(cursor);
    case 'SET':
    case 'RESET':
      return setting(cursor);
    case 'ANALYZE':
    case 'REFRESH':
    case 'CACHE':
    case 'UNCACHE':
    case 'CLEAR':
      return tuning(cursor);
    case 'UPDATE':
      return update(cursor);
    case 'DELETE':
      return deleteFrom(cursor);
    case 'TRUNCATE':
      return truncate(cursor);
    case 'RESTORE':
      return restore(cursor);
    case 'REORG':
      return reorg(cursor);
    case 'USE':
      cursor.refuse('USE CATALOG');
      cursor.next();
      if (/word|quoted/.test(cursor.peek().kind)) cursor.take(...SCHEMA_WORDS);
      return { kind: 'use', name: cursor.name() };
    case 'EXPLAIN':
      cursor.next();
      cursor.take('EXTENDED', 'FORMATTED', 'COST', 'CODEGEN');
      return { kind: 'explain', statement: cursor.nested(statement) };
  }
  if (NOT_SIMULATED.has(key)) cursor.refuse('CONVERT TO DELTA', key);
  return queryOrWrite(cursor);
}

function whole<Result>(cursor: Cursor, read: (cursor: Cursor) => Result): Result {
  const result = read(cursor);
  while (cursor.take(';'));
  return cursor.token.kind === 'end' ? result : cursor.fail();
}

/** Parses one statement. Throws nothing but a `SqlError` with a position. */
export function parseStatement(sql: string): { statement: Statement; extensions: Extension[] } {
  const cursor = new Cursor(sql);
  return { statement: whole(cursor, statement), extensions: cursor.extensions };
}

export const parseCondition = (sql: string): Condition => whole(new Cursor(sql), condition);

/** Parses a schema as PySpark takes it: "id INT, name STRING". */
export const parseColumns = (sql: string): ColumnDefinition[] =>
  whole(new Cursor(sql), (cursor) => cursor.list(columnDefinition));
