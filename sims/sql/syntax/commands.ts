// The statements that maintain a table, describe it, or set up the session.
import { Unsupported } from '../errors.ts';
import type { Statement, StatementOf } from './ast.ts';
import type { Cursor } from './cursor.ts';
import { propertyKey, SCHEMA_WORDS } from './definitions.ts';
import { asOf, tableName } from './query.ts';
import { where } from './writes.ts';

export function optimize(cursor: Cursor): Statement {
  cursor.next();
  const table = tableName(cursor);
  let full = Boolean(cursor.take('FULL'));
  const filter = where(cursor);
  const zOrderBy = !cursor.take('ZORDER BY')
    ? []
    : cursor.sees('(')
      ? cursor.identifiers()
      : cursor.list(() => cursor.identifier());
  const vOrder = Boolean(cursor.take('VORDER'));
  if (vOrder) cursor.extensions.push({ vendor: 'fabric', feature: 'VORDER' });
  full ||= Boolean(cursor.take('FULL'));
  return { kind: 'optimize', table, where: filter, zOrderBy, vOrder, full };
}

export function vacuum(cursor: Cursor): Statement {
  cursor.next();
  const result: StatementOf<'vacuum'> = {
    kind: 'vacuum',
    table: tableName(cursor),
    dryRun: false,
    lite: false,
  };
  for (;;) {
    cursor.refuse('USING INVENTORY');
    const option = cursor.take('RETAIN', 'DRY RUN', 'LITE', 'FULL');
    if (!option) return result;
    result.dryRun ||= option === 'DRY RUN';
    result.lite ||= option === 'LITE';
    if (option !== 'RETAIN') continue;
    result.retainHours = cursor.number();
    cursor.expect('HOURS');
  }
}

export function restore(cursor: Cursor): Statement {
  cursor.expect('RESTORE TABLE', 'RESTORE');
  const table = cursor.name();
  cursor.take('TO');
  return { kind: 'restore', table, asOf: asOf(cursor) ?? cursor.fail() };
}

export function reorg(cursor: Cursor): Statement {
  cursor.expect('REORG TABLE');
  const result = { kind: 'reorg', table: cursor.name(), where: where(cursor) } as const;
  cursor.refuse('APPLY ( UPGRADE');
  cursor.expect('APPLY ( PURGE )');
  return result;
}

export function describe(cursor: Cursor): Statement {
  cursor.next();
  cursor.refuse(
    ...SCHEMA_WORDS,
    'FUNCTION',
    'PROCEDURE',
    'QUERY',
    'SELECT',
    'WITH',
    'VALUES',
    '(',
    'CATALOG',
  );
  cursor.take('TABLE');
  const word =
    cursor.peek().kind === 'end' ? undefined : cursor.take('HISTORY', 'DETAIL', 'EXTENDED', 'FORMATTED');
  const what = word === 'HISTORY' ? 'history' : word === 'DETAIL' ? 'detail' : word ? 'extended' : 'columns';
  const table = tableName(cursor);
  cursor.refuse('PARTITION', 'AS JSON');
  if (cursor.seesIdentifier() && !cursor.sees('LIMIT') && !cursor.startsLine())
    throw new Unsupported('DESCRIBE table column', cursor.token);
  return {
    kind: 'describe',
    what,
    table,
    limit: what === 'history' && cursor.take('LIMIT') ? cursor.number() : undefined,
  };
}

export function show(cursor: Cursor): Statement {
  const { from } = cursor.next();
  if (cursor.take('TBLPROPERTIES')) {
    return {
      kind: 'describe',
      what: 'properties',
      table: cursor.name(),
      key: cursor.sees('(') ? cursor.inBrackets(propertyKey) : undefined,
    };
  }
  const word = cursor.take('TABLES', 'VIEWS', 'SCHEMAS', 'DATABASES', 'NAMESPACES');
  if (!word) throw new Unsupported(`SHOW ${cursor.identifier().toUpperCase()}`, cursor.since(from));
  const schema = cursor.take('IN', 'FROM') && cursor.name();
  cursor.refuse('LIKE');
  if (cursor.token.kind === 'string') throw new Unsupported('LIKE', cursor.token);
  return {
    kind: 'show',
    what: word === 'TABLES' ? 'tables' : word === 'VIEWS' ? 'views' : 'schemas',
    schema,
  };
}

/** A setting's key and value are raw text, up to the end of the line. */
export function setting(cursor: Cursor): Statement {
  cursor.refuse('SET TIME ZONE', 'SET VAR', 'SET VARIABLE', 'SET CATALOG', 'SET ROLE');
  const reset = cursor.next().key === 'RESET';
  const pattern = /[ \t]*(?:`?((?<=`)[^`\n]+|[\w.:-]+)`?(?:[ \t]*=[ \t]*((?:(?![ \t]--)[^;\r\n])*))?)?/y;
  pattern.lastIndex = cursor.end;
  const [, key, value] = pattern.exec(cursor.sql)!;
  cursor.moveTo(pattern.lastIndex);
  return reset ? { kind: 'reset', key } : { kind: 'set', key, value: value?.trim() };
}

export function tuning(cursor: Cursor): Statement {
  cursor.refuse('ANALYZE TABLES', 'UNCACHE TABLE IF EXISTS');
  if (!cursor.sees('REFRESH TABLE')) cursor.refuse('REFRESH');
  const command = cursor.expect(
    'ANALYZE TABLE',
    'REFRESH TABLE',
    'CACHE TABLE',
    'CACHE LAZY TABLE',
    'UNCACHE TABLE',
    'CLEAR CACHE',
  );
  const table = command === 'CLEAR CACHE' ? undefined : cursor.name();
  cursor.refuse('AS', 'OPTIONS', 'PARTITION');
  if (!cursor.startsLine()) cursor.refuse('SELECT');
  if (
    cursor.take('COMPUTE STATISTICS', 'COMPUTE DELTA STATISTICS') &&
    cursor.take('NOSCAN', 'FOR ALL COLUMNS', 'FOR COLUMNS') === 'FOR COLUMNS'
  ) {
    cursor.list(() => cursor.identifier());
  }
  return { kind: 'tuning', command, table };
}
