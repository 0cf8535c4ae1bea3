// The statements that write rows: INSERT, UPDATE, DELETE, MERGE and COPY INTO.
import { fail, Unsupported } from '../errors.ts';
import type { Assignment, MergeClause, Query, Source, Statement, StatementOf } from './ast.ts';
import type { Cursor } from './cursor.ts';
import { properties } from './definitions.ts';
import { condition, expression } from './expression.ts';
import { alias, query, seesQuery, selectAll, selectItem, source, withTables } from './query.ts';

export const where = (cursor: Cursor) => cursor.take('WHERE') && condition(cursor);

function assignment(cursor: Cursor): Assignment {
  const column = cursor.name();
  cursor.expect('=');
  return { column, value: expression(cursor) };
}

export function insert(cursor: Cursor): StatementOf<'insert'> {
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
  cursor.refuse('IF NOT EXISTS', 'WITH (');
  const columns = cursor.sees('(') && !seesQuery(cursor) ? cursor.identifiers() : undefined;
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

export function merge(cursor: Cursor): StatementOf<'merge'> {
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

export function copyInto(cursor: Cursor): Statement {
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

export function update(cursor: Cursor): Statement {
  cursor.next();
  const target = { table: cursor.name(), alias: alias(cursor) };
  cursor.expect('SET');
  return { kind: 'update', ...target, assignments: cursor.list(assignment), where: where(cursor) };
}

export function deleteFrom(cursor: Cursor): Statement {
  cursor.next();
  cursor.expect('FROM');
  return { kind: 'delete', table: cursor.name(), alias: alias(cursor), where: where(cursor) };
}

export function truncate(cursor: Cursor): Statement {
  cursor.expect('TRUNCATE TABLE');
  const table = cursor.name();
  cursor.refuse('PARTITION');
  return { kind: 'truncate', table };
}

export function queryOrWrite(cursor: Cursor): Statement {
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
