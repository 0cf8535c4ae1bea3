import { fail, Unsupported } from '../errors.ts';
import type {
  Assignment,
  ColumnDefinition,
  Condition,
  Extension,
  MergeClause,
  Query,
  Source,
  Statement,
  StatementOf,
} from './ast.ts';
import { Cursor, words } from './cursor.ts';
import { alter, columnDefinition, create, drop, properties, propertyKey } from './definitions.ts';
import { condition, expression } from './expression.ts';
import {
  alias,
  asOf,
  query,
  QUERY_STARTS,
  selectAll,
  selectItem,
  source,
  tableName,
  withTables,
} from './query.ts';

const where = (cursor: Cursor) => cursor.take('WHERE') && condition(cursor);

function assignment(cursor: Cursor): Assignment {
  const column = cursor.name();
  cursor.expect('=');
  return { column, value: expression(cursor) };
}

function insert(cursor: Cursor): StatementOf<'insert'> {
  cursor.refuse('INSERT OVERWRITE DIRECTORY', 'INSERT OVERWRITE LOCAL', 'INSERT WITH SCHEMA EVOLUTION');
  cursor.next();
  const overwrite = cursor.expect('INTO', 'OVERWRITE') === 'OVERWRITE';
  cursor.take('TABLE');
  const table = cursor.name();
  const partitionValue = () => ({
    column: cursor.identifier(),
    value: cursor.take('=') && expression(cursor),
  });
  const partition = cursor.take('PARTITION') ? cursor.bracketedList(partitionValue) : [];
  const columns = cursor.sees('(') && !QUERY_STARTS.has(cursor.peek().key) ? cursor.identifiers() : undefined;
  const byName = Boolean(cursor.take('BY NAME'));
  cursor.refuse('REPLACE USING', 'REPLACE ON');
  const replaceWhere = overwrite ? undefined : cursor.take('REPLACE WHERE') && condition(cursor);
  return { kind: 'insert', table, overwrite, partition, columns, byName, replaceWhere, query: query(cursor) };
}

function insertedValues(cursor: Cursor): Assignment[] {
  const columns = cursor.bracketedList(() => cursor.name());
  cursor.expect('VALUES');
  const values = cursor.bracketedList(expression);
  if (values.length !== columns.length)
    fail(null, 'The number of inserted values cannot match the fields.', cursor.since(columns[0]!.from));
  return columns.map((column, index) => ({ column, value: values[index]! }));
}

const MERGE_GROUPS = {
  matched: { order: 0, actions: ['UPDATE SET', 'DELETE'], name: 'MATCHED' },
  notMatched: { order: 1, actions: ['INSERT'], name: 'NOT_MATCHED_BY_TARGET' },
  notMatchedBySource: { order: 2, actions: ['UPDATE SET', 'DELETE'], name: 'NOT_MATCHED_BY_SOURCE' },
};

function mergeClause(cursor: Cursor, previous?: MergeClause): MergeClause {
  const { from } = cursor.next();
  const phrase = cursor.expect('MATCHED', 'NOT MATCHED BY SOURCE', 'NOT MATCHED BY TARGET', 'NOT MATCHED');
  const when =
    phrase === 'MATCHED' ? 'matched' : phrase.endsWith('SOURCE') ? 'notMatchedBySource' : 'notMatched';
  const { order, actions, name } = MERGE_GROUPS[when];
  if (previous && MERGE_GROUPS[previous.when].order > order) {
    fail('PARSE_SYNTAX_ERROR', `Syntax error at or near 'WHEN ${phrase}'.`, cursor.since(from));
  }
  if (previous?.when === when && !previous.condition) {
    const message = `When there are more than one ${phrase} clauses in a MERGE statement, only the last ${phrase} clause can omit the condition.`;
    fail(`NON_LAST_${name}_CLAUSE_OMIT_CONDITION`, message, cursor.since(from));
  }
  const clause = { when, condition: cursor.take('AND') && condition(cursor) } as const;
  cursor.expect('THEN');
  const verb = cursor.expect(...actions);
  const action = verb === 'DELETE' ? 'delete' : verb === 'INSERT' ? 'insert' : 'update';
  if (action === 'delete' || (when !== 'notMatchedBySource' && cursor.take('*'))) {
    cursor.refuse('EXCEPT');
    return { ...clause, action };
  }
  return {
    ...clause,
    action,
    assignments: action === 'insert' ? insertedValues(cursor) : cursor.list(assignment),
  };
}

function merge(cursor: Cursor): StatementOf<'merge'> {
  const evolve = cursor.expect('MERGE WITH SCHEMA EVOLUTION', 'MERGE') !== 'MERGE';
  cursor.expect('INTO');
  const target = { table: cursor.name(), alias: alias(cursor) };
  cursor.expect('USING');
  const from = source(cursor);
  cursor.expect('ON');
  const on = condition(cursor);
  const clauses: MergeClause[] = [];
  while (cursor.sees('WHEN')) clauses.push(mergeClause(cursor, clauses.at(-1)));
  if (!clauses.length)
    fail('MERGE_WITHOUT_WHEN', 'There must be at least one WHEN clause in a MERGE statement.', cursor.token);
  return { kind: 'merge', ...target, evolve, source: from, on, clauses };
}

function copyInto(cursor: Cursor): Statement {
  cursor.expect('COPY INTO');
  cursor.extensions.push({ vendor: 'databricks', feature: 'COPY INTO' });
  const table = cursor.name();
  const columns = cursor.take('BY POSITION') ? [] : cursor.sees('(') ? cursor.identifiers() : undefined;
  cursor.expect('FROM');
  const items = cursor.take('( SELECT') && cursor.list(selectItem);
  if (items) cursor.expect('FROM');
  const path = cursor.string();
  cursor.refuse('WITH');
  if (items) cursor.expect(')');
  cursor.expect('FILEFORMAT =');
  const { from } = cursor.token;
  if (!cursor.take('CSV'))
    throw new Unsupported(`FILEFORMAT = ${cursor.identifier().toUpperCase()}`, cursor.since(from));
  cursor.refuse('VALIDATE');
  const files = cursor.take('FILES =') && cursor.bracketedList(() => cursor.string());
  const pattern = !files && cursor.take('PATTERN =') ? cursor.string() : undefined;
  const options = (clause: string) => (cursor.take(clause) ? properties(cursor) : []);
  const [formatOptions, copyOptions] = [options('FORMAT_OPTIONS'), options('COPY_OPTIONS')];
  return { kind: 'copy-into', table, columns, path, items, files, pattern, formatOptions, copyOptions };
}

function optimize(cursor: Cursor): Statement {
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

function vacuum(cursor: Cursor): Statement {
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

function describe(cursor: Cursor): Statement {
  cursor.next();
  cursor.refuse('SCHEMA', 'DATABASE', 'FUNCTION', 'QUERY', 'SELECT', 'CATALOG');
  cursor.take('TABLE');
  const word =
    cursor.peek().kind === 'end' ? undefined : cursor.take('HISTORY', 'DETAIL', 'EXTENDED', 'FORMATTED');
  const what = word === 'HISTORY' ? 'history' : word === 'DETAIL' ? 'detail' : word ? 'extended' : 'columns';
  const table = tableName(cursor);
  cursor.refuse('PARTITION', 'AS JSON');
  return {
    kind: 'describe',
    what,
    table,
    limit: what === 'history' && cursor.take('LIMIT') ? cursor.number() : undefined,
  };
}

function show(cursor: Cursor): Statement {
  const { from } = cursor.next();
  if (cursor.take('TBLPROPERTIES')) {
    return {
      kind: 'describe',
      what: 'properties',
      table: cursor.name(),
      key: cursor.sees('(') ? cursor.inBrackets(propertyKey) : undefined,
    };
  }
  const word = cursor.take('TABLES', 'VIEWS', 'SCHEMAS', 'DATABASES');
  if (!word) throw new Unsupported(`SHOW ${cursor.identifier().toUpperCase()}`, cursor.since(from));
  const schema = cursor.take('IN', 'FROM') && cursor.name();
  cursor.refuse('LIKE');
  return {
    kind: 'show',
    what: word === 'TABLES' ? 'tables' : word === 'VIEWS' ? 'views' : 'schemas',
    schema,
  };
}

/** A setting's key and value are raw text, up to the end of the line. */
function setting(cursor: Cursor): Statement {
  cursor.refuse('SET TIME ZONE', 'SET VAR', 'SET VARIABLE', 'SET CATALOG', 'SET ROLE');
  const reset = cursor.next().key === 'RESET';
  const pattern = /[ \t]*(?:`?([\w.:-]+)`?(?:[ \t]*=[ \t]*((?:(?![ \t]--)[^;\r\n])*))?)?/y;
  pattern.lastIndex = cursor.end;
  const [, key, value] = pattern.exec(cursor.sql)!;
  cursor.moveTo(pattern.lastIndex);
  return reset ? { kind: 'reset', key } : { kind: 'set', key, value: value?.trim() };
}

function tuning(cursor: Cursor): Statement {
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
  if (
    cursor.take('COMPUTE STATISTICS', 'COMPUTE DELTA STATISTICS') &&
    cursor.take('NOSCAN', 'FOR ALL COLUMNS', 'FOR COLUMNS') === 'FOR COLUMNS'
  ) {
    cursor.list(() => cursor.identifier());
  }
  return { kind: 'tuning', command, table };
}

function queryOrWrite(cursor: Cursor): Statement {
  const under = withTables(cursor);
  cursor.refuse('UPDATE', 'DELETE');
  if (cursor.sees('INSERT')) {
    const write = insert(cursor);
    return { ...write, query: under(write.query) };
  }
  if (!cursor.sees('MERGE')) return { kind: 'query', query: under(query(cursor)) };
  const write = merge(cursor);
  return { ...write, source: sourceUnder(write.source, under) };
}

/** Puts MERGE's source under a WITH clause, and keeps the name by which its columns are known. */
function sourceUnder(from: Source, under: (body: Query) => Query): Source {
  if (from.kind === 'alias') return { ...from, source: sourceUnder(from.source, under) };
  const inner: Source = { kind: 'query', query: under(selectAll(from)) };
  return from.kind === 'table' ? { kind: 'alias', source: inner, alias: from.name.parts.at(-1)! } : inner;
}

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
    case 'UPDATE': {
      cursor.next();
      const target = { table: cursor.name(), alias: alias(cursor) };
      cursor.expect('SET');
      return { kind: 'update', ...target, assignments: cursor.list(assignment), where: where(cursor) };
    }
    case 'DELETE':
      cursor.next();
      cursor.expect('FROM');
      return { kind: 'delete', table: cursor.name(), alias: alias(cursor), where: where(cursor) };
    case 'TRUNCATE':
      cursor.expect('TRUNCATE TABLE');
      return { kind: 'truncate', table: cursor.name() };
    case 'RESTORE': {
      cursor.expect('RESTORE TABLE', 'RESTORE');
      const table = cursor.name();
      cursor.take('TO');
      return { kind: 'restore', table, asOf: asOf(cursor) ?? cursor.fail() };
    }
    case 'REORG': {
      cursor.expect('REORG TABLE');
      const result = { kind: 'reorg', table: cursor.name(), where: where(cursor) } as const;
      cursor.refuse('APPLY ( UPGRADE');
      cursor.expect('APPLY ( PURGE )');
      return result;
    }
    case 'USE':
      cursor.refuse('USE CATALOG');
      cursor.expect('USE SCHEMA', 'USE DATABASE', 'USE');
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
