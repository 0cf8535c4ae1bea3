import { checkLimit, fail, Unsupported } from '../errors.ts';
import { childrenOf, type Call, type Condition, type Expression, type Ordering, type Window } from './ast.ts';
import { tokenAt, words, type Cursor } from './cursor.ts';
import { dataType, intervalLiteral, literal, numberLiteral, timeLiteral } from './literals.ts';
import { query, QUERY_STARTS, seesQuery } from './query.ts';

const NOT = 3;
const PREDICATE = 4;
const UNARY = 12;
const PRECEDENCE: Record<string, number> = {
  OR: 1,
  AND: 2,
  '=': 5,
  '==': 5,
  '<>': 5,
  '!=': 5,
  '<': 5,
  '<=': 5,
  '>': 5,
  '>=': 5,
  '<=>': 5,
  '!>': 5,
  '!<': 5,
  '|': 6,
  '^': 7,
  '&': 8,
  '+': 10,
  '-': 10,
  '||': 10,
  '*': 11,
  '/': 11,
  '%': 11,
  DIV: 11,
};
const SPELLINGS: Record<string, string> = { '==': '=', '!=': '<>', '!>': '<=', '!<': '>=', '||': 'concat' };
const PREDICATES = words('NOT IS IN BETWEEN LIKE ILIKE RLIKE REGEXP');
const NEVER_COLUMNS = words('FROM WHERE SELECT AND OR THEN WHEN ELSE JOIN ON UNION HAVING AS');
const TAKES_UNIT = words('dateadd date_add datediff date_diff timestampadd timestampdiff timediff');
const TIME_UNITS = words('YEAR QUARTER MONTH WEEK DAY HOUR MINUTE SECOND MILLISECOND');

const heightOf = (part: Expression): number =>
  part.kind === 'call'
    ? part.height
    : childrenOf(part).reduce((most, child) => Math.max(most, heightOf(child) + 1), 0);

function call(cursor: Cursor, from: number, name: string, ...args: Expression[]): Call {
  return callOf(cursor, from, name, args);
}

function callOf(cursor: Cursor, from: number, name: string, args: Expression[]): Call {
  const height = 1 + args.reduce((most, arg) => Math.max(most, heightOf(arg)), 0);
  checkLimit('chain', height, cursor.since(from));
  return { kind: 'call', name, args, height, from, to: cursor.end };
}

export const expression = (cursor: Cursor): Expression => cursor.nested(() => operators(cursor, 0));

export function condition(cursor: Cursor): Condition {
  const { from } = cursor.token;
  return { expression: expression(cursor), sql: cursor.sql.slice(from, cursor.end) };
}

/** Precedence climbing: reads operators that bind tighter than `floor`. */
function operators(cursor: Cursor, floor: number): Expression {
  const { from } = cursor.token;
  let left = prefixed(cursor);
  for (;;) {
    const { key } = cursor.token;
    const precedence = PRECEDENCE[key] ?? 0;
    if (precedence > floor) {
      cursor.next();
      left = call(cursor, from, SPELLINGS[key] ?? key.toLowerCase(), left, operators(cursor, precedence));
    } else if (PREDICATES.has(key) && floor < PREDICATE) {
      left = predicate(cursor, left);
      if ((PRECEDENCE[cursor.token.key] ?? 0) > PREDICATE) cursor.fail();
    } else return left;
  }
}

function prefixed(cursor: Cursor): Expression {
  const { from, key } = cursor.token;
  if (key === '-' && cursor.peek().kind === 'number') {
    cursor.next();
    return casts(cursor, numberLiteral(`-${cursor.next().key}`, cursor.since(from)));
  }
  const name = { NOT: 'not', '!': 'not', '-': 'negative', '+': 'positive', '~': '~' }[key];
  if (!name) return casts(cursor, primary(cursor));
  cursor.next();
  return call(
    cursor,
    from,
    name,
    cursor.nested(() => operators(cursor, name === 'not' ? NOT : UNARY)),
  );
}

function casts(cursor: Cursor, operand: Expression): Expression {
  if (cursor.token.key === ',' || cursor.token.key === ')') return operand;
  cursor.refuse('[', 'COLLATE', '->', '=>', '<<', '>>', '>>>', ':', '.');
  if (!cursor.take('::')) return operand;
  const { type } = dataType(cursor);
  return cursor.nested(() =>
    casts(cursor, { kind: 'cast', operand, type, orNull: false, ...cursor.since(operand.from) }),
  );
}

function predicate(cursor: Cursor, left: Expression): Expression {
  const node = (name: string, ...args: Expression[]) => call(cursor, left.from, name, ...args);
  const operand = () => operators(cursor, PREDICATE);
  const is = cursor.take('IS');
  const negated = cursor.take('NOT');
  const result = (test: Expression) => (negated ? node('not', test) : test);
  if (is) {
    const what = cursor.expect('NULL', 'UNKNOWN', 'TRUE', 'FALSE', 'DISTINCT FROM');
    if (what === 'DISTINCT FROM') return result(node('not', node('<=>', left, operand())));
    if (what === 'NULL' || what === 'UNKNOWN') return node(negated ? 'isnotnull' : 'isnull', left);
    return result(node('<=>', left, literal('boolean', what === 'TRUE', left)));
  }
  const operator = cursor.expect('IN', 'BETWEEN', 'LIKE', 'ILIKE', 'RLIKE', 'REGEXP').toLowerCase();
  if (operator === 'in') return result(membership(cursor, left));
  if (operator === 'between') {
    const low = operand();
    cursor.expect('AND');
    return result(node('between', left, low, operand()));
  }
  const quantifier = cursor.sees('ANY (', 'SOME (', 'ALL (') && cursor.next().key;
  if (quantifier) {
    const tests = cursor.bracketedList(expression).map((pattern) => result(node(operator, left, pattern)));
    return tests.reduce((a, b) => node(quantifier === 'ALL' ? 'and' : 'or', a, b));
  }
  const pattern = operand();
  return result(
    cursor.take('ESCAPE') ? node(operator, left, pattern, primary(cursor)) : node(operator, left, pattern),
  );
}

const fieldsOf = (part: Expression) => (part.kind === 'call' && part.name === 'struct' ? part.args : [part]);

function membership(cursor: Cursor, left: Expression): Expression {
  const operands = fieldsOf(left);
  if (seesQuery(cursor, false)) {
    return {
      kind: 'subquery',
      test: 'in',
      query: cursor.inBrackets(query),
      operands,
      ...cursor.since(left.from),
    };
  }
  const options = cursor.bracketedList(expression);
  if (operands.length === 1) return callOf(cursor, left.from, 'in', [left, ...options]);
  const joined = (name: string, parts: Expression[]) =>
    parts.reduce((a, b) => call(cursor, left.from, name, a, b));
  return joined(
    'or',
    options.map((option) => {
      const fields = fieldsOf(option);
      if (fields.length !== operands.length)
        fail('DATATYPE_MISMATCH', 'Input to `in` should all be the same type.', option);
      return joined(
        'and',
        fields.map((field, index) => call(cursor, left.from, '<=>', operands[index]!, field)),
      );
    }),
  );
}

function primary(cursor: Cursor): Expression {
  const { kind, key, from } = cursor.token;
  if (kind === 'number') return numberLiteral(key, cursor.next());
  if (kind === 'string') {
    let text = '';
    while (cursor.token.kind === 'string') text += cursor.string();
    return literal('string', text, cursor.since(from));
  }
  if (key === 'NULL') return literal('void', null, cursor.next());
  if (key === 'TRUE' || key === 'FALSE') return literal('boolean', key === 'TRUE', cursor.next());
  // Spark reserves no word, so any can name a column in a list.
  const listed = (key === 'CASE' || NEVER_COLUMNS.has(key)) && cursor.peek().key === ',';
  if (key === 'CASE' && !listed) return caseExpression(cursor);
  if (key === '*') return star(cursor, from, []);
  if (seesQuery(cursor, false) || (cursor.sees('EXISTS (') && cursor.next())) {
    const test = key === 'EXISTS' ? 'exists' : 'scalar';
    return { kind: 'subquery', test, query: cursor.inBrackets(query), operands: [], ...cursor.since(from) };
  }
  if (key === '(') {
    const parts = cursor.bracketedList(() => {
      const part = expression(cursor);
      if (cursor.sees('AS')) throw new Unsupported('(… AS name)', cursor.token);
      return part;
    });
    return parts.length === 1 ? parts[0]! : callOf(cursor, from, 'struct', parts);
  }
  cursor.refuse(':', '?', '$ {');
  if (NEVER_COLUMNS.has(key) && !listed) cursor.fail();
  const following = cursor.peek();
  if (
    key === 'INTERVAL' &&
    (following.kind === 'number' ||
      following.kind === 'string' ||
      following.key === '-' ||
      (cursor.sees('INTERVAL +') && tokenAt(cursor.sql, following.to).kind === 'number'))
  )
    return intervalLiteral(cursor);
  if (following.kind === 'string') {
    if (key === 'DATE' || key === 'TIMESTAMP') return timeLiteral(cursor);
    cursor.refuse('X', 'TIME', 'TIMESTAMP_NTZ', 'TIMESTAMP_LTZ');
  }
  const { parts } = cursor.name();
  if (cursor.take('.')) return star(cursor, from, parts);
  if (cursor.sees('(')) return functionCall(cursor, from, parts.join('.').toLowerCase());
  if (key === 'GROUPING__ID') return call(cursor, from, 'grouping_id');
  if (/^CURRENT_(DATE|TIMESTAMP|USER)$/.test(key)) return call(cursor, from, key.toLowerCase());
  return { kind: 'column', parts, from, to: cursor.end };
}

function star(cursor: Cursor, from: number, parts: string[]): Expression {
  cursor.expect('*');
  const excepts = cursor.sees('EXCEPT (') && !QUERY_STARTS.has(tokenAt(cursor.sql, cursor.peek().to).key);
  const except = excepts && cursor.next() ? cursor.bracketedList(() => cursor.name()) : [];
  return { kind: 'star', parts, except, ...cursor.since(from) };
}

/** The arguments are condition, value, condition, value… and perhaps the ELSE value. */
function caseExpression(cursor: Cursor): Expression {
  const { from } = cursor.next();
  const subject = cursor.sees('WHEN') ? undefined : expression(cursor);
  const args: Expression[] = [];
  cursor.expect('WHEN');
  do {
    const test = expression(cursor);
    cursor.expect('THEN');
    args.push(subject ? call(cursor, test.from, '=', subject, test) : test, expression(cursor));
  } while (cursor.take('WHEN'));
  if (cursor.take('ELSE')) args.push(expression(cursor));
  cursor.expect('END');
  return callOf(cursor, from, 'case', args);
}

/** Arguments, including those that SQL separates by keywords, as in `substring(s FROM 2 FOR 3)`. */
function argumentsOf(cursor: Cursor, name: string): [name: string, args: Expression[]] {
  if (cursor.sees(')')) return [name, []];
  if (name === 'extract') {
    const unit = literal('string', cursor.token.text, cursor.next());
    cursor.expect('FROM', ',');
    return ['date_part', [unit, expression(cursor)]];
  }
  const side = name === 'trim' && cursor.take('BOTH', 'LEADING', 'TRAILING');
  if (side) name = { BOTH: 'trim', LEADING: 'ltrim', TRAILING: 'rtrim' }[side];
  if (side && cursor.take('FROM')) return [name, [expression(cursor)]];
  if (name === 'position') {
    const part = cursor.nested(() => operators(cursor, PREDICATE));
    cursor.expect('IN', ',');
    return [name, [part, ...cursor.list(expression)]];
  }
  const args = [expression(cursor)];
  const keywords = /trim$|^substr|^overlay$/.test(name) ? ['FROM', 'FOR', 'PLACING'] : [];
  while (cursor.take(',', ...keywords)) args.push(expression(cursor));
  if (name === 'struct') cursor.refuse('AS');
  const [first] = args;
  if (
    TAKES_UNIT.has(name) &&
    first?.kind === 'column' &&
    /^(MICROSECOND|DAYOFYEAR)$/i.test(first.parts.join()) &&
    args.length === 3
  )
    throw new Unsupported(`${name}(${first.parts[0]}, …)`, first);
  if (
    TAKES_UNIT.has(name) &&
    args.length === 3 &&
    first?.kind === 'column' &&
    TIME_UNITS.has(first.parts.join().toUpperCase())
  ) {
    return [
      name.endsWith('add') ? 'timestampadd' : 'timestampdiff',
      args.with(0, literal('string', first.parts[0]!, first)),
    ];
  }
  return [name, args];
}

function functionCall(cursor: Cursor, from: number, written: string): Expression {
  cursor.expect('(');
  if (written === 'cast' || written === 'try_cast') {
    const operand = expression(cursor);
    cursor.expect('AS');
    const { type } = dataType(cursor);
    cursor.expect(')');
    return { kind: 'cast', operand, type, orNull: written !== 'cast', ...cursor.since(from) };
  }
  const distinct = cursor.take('DISTINCT', 'ALL') === 'DISTINCT';
  const [name, args] = argumentsOf(cursor, written);
  const nulls = () => cursor.take('IGNORE NULLS', 'RESPECT NULLS') === 'IGNORE NULLS';
  let ignoreNulls = nulls();
  cursor.expect(')');
  cursor.refuse('WITHIN GROUP');
  const filter = cursor.take('FILTER ( WHERE') && expression(cursor);
  if (filter) cursor.expect(')');
  ignoreNulls ||= nulls();
  const over = cursor.take('OVER') && window(cursor);
  return { ...callOf(cursor, from, name, args), distinct, ignoreNulls, filter, over };
}

export function ordering(cursor: Cursor): Ordering {
  const key = expression(cursor);
  const descending = cursor.take('ASC', 'DESC') === 'DESC';
  const nulls = cursor.take('NULLS FIRST', 'NULLS LAST');
  return { expression: key, descending, nullsFirst: nulls ? nulls === 'NULLS FIRST' : !descending };
}

function frameEdge(cursor: Cursor): number {
  if (cursor.take('CURRENT ROW')) return 0;
  if (cursor.sees('INTERVAL')) throw new Unsupported('RANGE BETWEEN INTERVAL', cursor.next());
  const distance = cursor.take('UNBOUNDED') ? Infinity : cursor.number();
  cursor.refuse('+', '-', '*');
  return cursor.expect('PRECEDING', 'FOLLOWING') === 'PRECEDING' ? -distance : distance;
}

/** A window, or the name of one. */
export function window(cursor: Cursor): Window | string {
  if (!cursor.sees('(')) return cursor.identifier().toLowerCase();
  return cursor.inBrackets(() => {
    if (cursor.seesIdentifier() && cursor.peek().key === ')') return window(cursor);
    const partitionBy = cursor.take('PARTITION BY', 'DISTRIBUTE BY', 'CLUSTER BY')
      ? cursor.list(expression)
      : [];
    const orderBy = cursor.take('ORDER BY', 'SORT BY') ? cursor.list(ordering) : [];
    const unit = cursor.take('ROWS', 'RANGE');
    if (!unit) return { partitionBy, orderBy };
    const between = cursor.take('BETWEEN');
    const start = frameEdge(cursor);
    if (between) cursor.expect('AND');
    return { partitionBy, orderBy, frame: { unit, start, end: between ? frameEdge(cursor) : 0 } };
  });
}
