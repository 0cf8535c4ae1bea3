import { checkLimit, fail, Unsupported } from '../errors.ts';
import type { AsOf, Expression, JoinType, Name, Query, Select, SelectItem, Source } from './ast.ts';
import { tokenAt, words, type Cursor } from './cursor.ts';
import { expression, ordering, window } from './expression.ts';

export const QUERY_STARTS = words('SELECT WITH VALUES TABLE FROM');

/** Words that start a statement. Notes often leave out the semicolon before them. */
export const STATEMENT_STARTS = words(
  'SELECT WITH INSERT UPDATE DELETE MERGE CREATE ALTER DROP OPTIMIZE VACUUM RESTORE REORG DESCRIBE SHOW SET USE EXPLAIN TRUNCATE GRANT COPY',
);

const CLAUSE_STARTS = words(
  'FROM WHERE GROUP HAVING ORDER LIMIT OFFSET UNION INTERSECT EXCEPT MINUS JOIN INNER LEFT RIGHT FULL CROSS NATURAL SEMI ANTI ON USING WHEN ' +
    'WINDOW QUALIFY LATERAL PIVOT UNPIVOT TABLESAMPLE SORT CLUSTER DISTRIBUTE',
);

const QUERY_GOES_ON = words('UNION INTERSECT EXCEPT MINUS ORDER LIMIT');

/**
 * Whether a bracket opens a query, not a list, an expression or a join. If further brackets follow it, what
 * comes after each of those tells. `bare` is the answer when they only close, as in `((SELECT 1))`.
 */
export function seesQuery(cursor: Cursor, bare = true): boolean {
  let { token } = cursor;
  const next = () => (token = tokenAt(cursor.sql, token.to)).key;
  let open = 0;
  for (; token.key === '('; next()) open++;
  const { key } = token;
  // VALUES and TABLE can also name a column.
  if (!open || !QUERY_STARTS.has(key) || (next() === ',' && key !== 'SELECT')) return false;
  if (open === 1) return true;
  for (let depth = open; open > 1 && token.kind !== 'end';) {
    depth += Number(token.key === '(') - Number(token.key === ')');
    next();
    if (depth >= open) continue;
    open = depth;
    if (QUERY_GOES_ON.has(token.key)) bare = true;
    else if (token.key !== ')') return false;
  }
  return bare;
}

export function alias(cursor: Cursor): string | undefined {
  const { key } = cursor.token;
  const startsStatement = STATEMENT_STARTS.has(key) && (key === 'SET' || cursor.startsLine());
  const implied = cursor.seesIdentifier() && !CLAUSE_STARTS.has(key) && !startsStatement;
  return cursor.take('AS') || implied ? cursor.identifier() : undefined;
}

/** A table's name. A path in quotes, as OPTIMIZE and VACUUM allow, is the same as delta.`path`. */
export function tableName(cursor: Cursor): Name {
  if (cursor.token.kind !== 'string') return cursor.name();
  const { text, from, to } = cursor.next();
  return { parts: ['delta', text], from, to };
}

export function asOf(cursor: Cursor): AsOf | undefined {
  if (/VERSION|TIME/.test(cursor.peek().key)) cursor.take('FOR');
  if (cursor.take('TIMESTAMP AS OF', 'SYSTEM_TIME AS OF')) return { timestamp: expression(cursor) };
  if (!cursor.take('VERSION AS OF', 'SYSTEM_VERSION AS OF')) return undefined;
  return /^\d+$/.test(cursor.token.text) ? { version: Number(cursor.next().text) } : cursor.fail();
}

export const selectAll = (source: Source): Select => ({
  kind: 'select',
  items: [{ expression: { kind: 'star', parts: [], except: [], from: 0, to: 0 } }],
  source,
});

export function query(cursor: Cursor): Query {
  return cursor.nested(() => {
    const under = withTables(cursor);
    return under(ordered(cursor, setOperations(cursor, 'UNION')));
  });
}

/** Reads a WITH clause, if there is one, and gives the function that puts a query under it. */
export function withTables(cursor: Cursor): (body: Query) => Query {
  if (!cursor.take('WITH')) return (body) => body;
  cursor.refuse('RECURSIVE');
  const seen = new Set<string>();
  const tables = cursor.list(() => {
    const { from } = cursor.token;
    const name = cursor.identifier().toLowerCase();
    if (seen.has(name))
      fail(
        'DUPLICATED_CTE_NAMES',
        `CTE definition can't have duplicate names: \`${name}\`.`,
        cursor.since(from),
      );
    seen.add(name);
    const columns = cursor.sees('(') && !seesQuery(cursor) ? cursor.identifiers() : undefined;
    cursor.take('AS');
    const source: Source = {
      kind: 'alias',
      source: { kind: 'query', query: cursor.inBrackets(query) },
      alias: name,
      columns,
    };
    return { name, source };
  });
  return (body) => ({ kind: 'with', tables, body });
}

/** INTERSECT binds tighter than UNION and EXCEPT. */
function setOperations(cursor: Cursor, level: 'UNION' | 'INTERSECT'): Query {
  const operand = () => (level === 'UNION' ? setOperations(cursor, 'INTERSECT') : queryTerm(cursor));
  let left = operand();
  for (let length = 1; ; length++) {
    const word = level === 'UNION' ? cursor.take('UNION', 'EXCEPT', 'MINUS') : cursor.take('INTERSECT');
    if (!word) return left;
    checkLimit('chain', length, cursor.token);
    const all = cursor.take('ALL', 'DISTINCT') === 'ALL';
    left = { kind: 'set', operator: word === 'MINUS' ? 'EXCEPT' : word, all, left, right: operand() };
  }
}

function ordered(cursor: Cursor, body: Query): Query {
  const orderBy = cursor.take('ORDER BY') && cursor.list(ordering);
  cursor.refuse('SORT BY', 'CLUSTER BY', 'DISTRIBUTE BY', '|>');
  const windows = namedWindows(cursor);
  if (windows && body.kind === 'select') body.windows = windows;
  const limit = cursor.take('LIMIT') && !cursor.take('ALL') ? expression(cursor) : undefined;
  const offset = cursor.take('OFFSET') && expression(cursor);
  if (!orderBy && !limit && !offset) return body;
  const open = body.kind === 'select' && !body.orderBy && !body.limit && !body.offset;
  return { ...(open ? body : selectAll({ kind: 'query', query: body })), orderBy, limit, offset };
}

function values(cursor: Cursor): Source {
  const rows = cursor.list(() => {
    const row = expression(cursor);
    return row.kind === 'call' && row.name === 'struct' ? row.args : [row];
  });
  return aliased(cursor, { kind: 'query', query: { kind: 'values', rows } });
}

function queryTerm(cursor: Cursor): Query {
  if (cursor.sees('(')) return cursor.inBrackets(query);
  cursor.refuse('MAP', 'REDUCE');
  if (cursor.sees('FROM')) throw new Unsupported('FROM … SELECT', cursor.next());
  const start = cursor.expect('SELECT', 'VALUES', 'TABLE');
  if (start === 'SELECT') return select(cursor);
  const source: Source = start === 'VALUES' ? values(cursor) : { kind: 'table', name: cursor.name() };
  return source.kind === 'query' ? source.query : selectAll(source);
}

export function selectItem(cursor: Cursor): SelectItem {
  const item = expression(cursor);
  cursor.refuse('AS (', '(', 'USING');
  // Spark reserves no word, so any can be an alias where it plainly starts no clause.
  const plain =
    cursor.token.kind === 'word' &&
    !cursor.sees('AS') &&
    !STATEMENT_STARTS.has(cursor.token.key) &&
    /^(,|FROM)$/.test(cursor.peek().key);
  return { expression: item, alias: plain ? cursor.identifier() : alias(cursor) };
}

function select(cursor: Cursor): Select {
  const distinct = !cursor.sees('ALL FROM', 'ALL ,') && cursor.take('DISTINCT', 'ALL') === 'DISTINCT';
  const items = [selectItem(cursor)];
  while (cursor.take(',')) {
    if (cursor.sees('FROM'))
      fail('TRAILING_COMMA_IN_SELECT', 'Trailing comma detected in SELECT clause.', cursor.token);
    items.push(selectItem(cursor));
  }
  const result: Select = { kind: 'select', distinct, items };
  if (cursor.take('FROM')) {
    const sources = cursor.list(joins);
    checkLimit('chain', sources.length, cursor.token);
    result.source = sources.reduce((left, right) => ({ kind: 'join', type: 'inner', left, right }));
  }
  if (cursor.take('WHERE')) result.where = expression(cursor);
  if (cursor.take('GROUP BY')) result.groupBy = cursor.take('ALL') ? 'all' : grouping(cursor);
  if (cursor.take('HAVING')) result.having = expression(cursor);
  result.windows = namedWindows(cursor);
  if (cursor.take('QUALIFY')) {
    cursor.extensions.push({ vendor: 'databricks', feature: 'QUALIFY' });
    result.qualify = expression(cursor);
  }
  return result;
}

function namedWindows(cursor: Cursor): Select['windows'] {
  if (!cursor.take('WINDOW')) return undefined;
  const windows: Select['windows'] = new Map();
  cursor.list(() => {
    const name = cursor.identifier().toLowerCase();
    cursor.expect('AS');
    const spec = window(cursor);
    windows.set(name, typeof spec === 'string' ? (windows.get(spec) ?? cursor.fail()) : spec);
  });
  return windows;
}

const MAX_CUBE_KEYS = 10;

function grouping(cursor: Cursor): Select['groupBy'] {
  const keys: Expression[] = [];
  const key = () => keys.push(expression(cursor)) - 1;
  const group = () => (cursor.take('( )') ? [] : cursor.sees('(') ? cursor.bracketedList(key) : [key()]);
  function expand(kind: string, groups: number[][]): number[][] {
    if (kind.endsWith('SETS')) return groups;
    if (groups.length > MAX_CUBE_KEYS) throw new Unsupported(`${kind} (${groups.length} ×)`, cursor.token);
    if (kind.endsWith('ROLLUP'))
      return [...groups.map((_, dropped) => groups.slice(0, groups.length - dropped).flat()), []];
    return groups.reduce<number[][]>((sets, next) => sets.flatMap((set) => [[...set, ...next], set]), [[]]);
  }
  let plain = true;
  function factor(single: () => number[]): number[][] {
    const kind =
      cursor.sees('ROLLUP (', 'CUBE (', 'GROUPING SETS') && cursor.take('ROLLUP', 'CUBE', 'GROUPING SETS');
    if (!kind) return [single()];
    plain = false;
    return expand(kind, members());
  }
  const members = () => cursor.nested(() => cursor.bracketedList(() => factor(group)).flat());
  const factors = cursor.list(() => factor(() => [key()]));
  const suffix = cursor.take('WITH ROLLUP', 'WITH CUBE', 'GROUPING SETS');
  if (suffix) return { keys, sets: expand(suffix, suffix === 'GROUPING SETS' ? members() : factors.flat()) };
  if (plain) return { keys };
  const sets = factors.reduce((product, factor) => {
    checkLimit('columns', product.length * factor.length, cursor.token);
    return product.flatMap((a) => factor.map((b) => [...a, ...b]));
  });
  return { keys, sets };
}

const JOINS: Record<string, JoinType> = {
  JOIN: 'inner',
  'INNER JOIN': 'inner',
  'CROSS JOIN': 'inner',
  'LEFT JOIN': 'left',
  'LEFT OUTER JOIN': 'left',
  'RIGHT JOIN': 'right',
  'RIGHT OUTER JOIN': 'right',
  'FULL JOIN': 'full',
  'FULL OUTER JOIN': 'full',
  'LEFT SEMI JOIN': 'semi',
  'SEMI JOIN': 'semi',
  'LEFT ANTI JOIN': 'anti',
  'ANTI JOIN': 'anti',
};

function joins(cursor: Cursor): Source {
  let left = source(cursor);
  for (let length = 1; ; length++) {
    cursor.refuse('LATERAL', 'PIVOT', 'UNPIVOT');
    const natural = cursor.take('NATURAL');
    const phrase = natural ? cursor.expect(...Object.keys(JOINS)) : cursor.take(...Object.keys(JOINS));
    if (!phrase) return left;
    checkLimit('chain', length, cursor.token);
    left = { kind: 'join', type: JOINS[phrase]!, left, right: source(cursor) };
    if (natural) left.using = 'natural';
    else if (cursor.take('ON')) left.on = expression(cursor);
    else if (cursor.take('USING')) left.using = cursor.identifiers();
  }
}

function aliased(cursor: Cursor, inner: Source): Source {
  cursor.refuse('TABLESAMPLE', 'WITH (');
  if (cursor.sees('WATERMARK') && tokenAt(cursor.sql, cursor.peek().to).key === 'DELAY')
    cursor.refuse('WATERMARK');
  const name = alias(cursor);
  if (name === undefined) return inner;
  return {
    kind: 'alias',
    source: inner,
    alias: name,
    columns: cursor.sees('(') ? cursor.identifiers() : undefined,
  };
}

/** One table, subquery or table function, with its alias. */
export function source(cursor: Cursor): Source {
  cursor.refuse('LATERAL', 'STREAM (', '$ {');
  if (cursor.take('VALUES')) return values(cursor);
  if (cursor.sees('( DESCRIBE', '( DESC')) throw new Unsupported('FROM (DESCRIBE …)', cursor.peek());
  if (cursor.sees('(')) {
    if (seesQuery(cursor)) return aliased(cursor, { kind: 'query', query: cursor.inBrackets(query) });
    return aliased(
      cursor,
      cursor.nested(() => cursor.inBrackets(joins)),
    );
  }
  if (cursor.sees('WHERE')) cursor.fail();
  const name = cursor.name();
  cursor.refuse('( TABLE');
  if (cursor.sees('(')) {
    return aliased(cursor, {
      kind: 'function',
      name,
      args: cursor.take('( )') ? [] : cursor.bracketedList(expression),
    });
  }
  if (!cursor.take('@')) return aliased(cursor, { kind: 'table', name, asOf: asOf(cursor) });
  if (!/^V\d+$/.test(cursor.token.key)) throw new Unsupported('@yyyyMMddHHmmssSSS', cursor.token);
  cursor.extensions.push({ vendor: 'databricks', feature: '@v' });
  return aliased(cursor, { kind: 'table', name, asOf: { version: Number(cursor.next().key.slice(1)) } });
}
