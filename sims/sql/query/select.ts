import type { Value } from '../../core/dataset.ts';
import { groupBy } from '../../core/lists.ts';
import { keyOf, quoted } from '../values.ts';
import { conjuncts, isConstant, NO_ROW, type Bound } from '../bound.ts';
import { checkLimit, fail } from '../errors.ts';
import { AGGREGATES } from '../functions/aggregates.ts';
import { contains, type Expression, type Select } from '../syntax/ast.ts';
import { sameName, type Row } from '../types.ts';
import { planSource } from './plan.ts';
import { hintsFrom, hintsThrough, type Context, type Hint, type Relation } from './relation.ts';
import { labelOf, qualifies, Scope } from './scope.ts';
import { SelectScope, type Grouping } from './select-scope.ts';
import { sorted, type SortKey } from './window.ts';

/** An entry of the select list. One that came from `*` knows its input column. */
interface Item {
  expression: Expression;
  name: string;
  field?: number;
}

const isAggregate = (part: Expression) => part.kind === 'call' && !part.over && AGGREGATES.has(part.name);
const ordinalOf = (key: Expression) =>
  key.kind === 'literal' && key.type === 'int' ? Number(key.value) : undefined;

function itemsOf(select: Select, input: Scope): Item[] {
  return select.items.flatMap(({ expression, alias }): Item[] => {
    if (expression.kind !== 'star') {
      const named =
        expression.kind === 'cast' && expression.operand.kind === 'column' ? expression.operand : expression;
      return [{ expression, name: alias ?? labelOf(named) }];
    }
    const { parts, except } = expression;
    const left = except.map((name) => {
      const index = input.indexOf(name.parts);
      if (index === undefined) throw input.unresolved(name.parts, name);
      return index;
    });
    const items = input.fields.flatMap((field, index) =>
      (parts.length ? qualifies(field, parts) : !field.hidden) && !left.includes(index)
        ? [{ expression, name: field.name, field: index }]
        : [],
    );
    if (parts.length && !items.length)
      fail(
        'CANNOT_RESOLVE_STAR_EXPAND',
        `Cannot resolve ${quoted(parts)}.* given the input columns.`,
        expression,
      );
    return items;
  });
}

/** Binds the select list from left to right, since an entry may use the aliases before it. */
function bindItems(items: Item[], scope: Scope): Bound[] {
  return items.map(({ expression, name, field }) => {
    const bound = field === undefined ? scope.bind(expression) : scope.field(field);
    scope.aliases.push({ name, bound });
    return bound;
  });
}

function groupingOf(
  { groupBy: clause, having, orderBy = [] }: Select,
  items: Item[],
  input: Scope,
): Grouping | undefined {
  const aggregates = (item: { expression: Expression }) => contains(item.expression, isAggregate);
  if (!clause) return having || [...items, ...orderBy].some(aggregates) ? { keys: [] } : undefined;
  const scope = new Scope(input.fields, input.context);
  scope.aggregateError = 'GROUP_BY_AGGREGATE';
  const plain = items.filter(
    (item) =>
      !contains(item.expression, (part) => isAggregate(part) || (part.kind === 'call' && Boolean(part.over))),
  );
  const bindItem = (item: Item) =>
    item.field === undefined ? scope.bind(item.expression) : scope.field(item.field);
  if (clause === 'all') return { keys: bindItems(plain, scope).filter((key) => !isConstant(key)) };
  const keys = clause.keys.map((key) => {
    const ordinal = ordinalOf(key);
    if (ordinal === undefined) {
      const isAlias =
        key.kind === 'column' && key.parts.length === 1 && scope.indexOf(key.parts) === undefined;
      const item = isAlias && items.find(({ name }) => sameName(name, key.parts[0]!));
      return item ? bindItem(item) : scope.bind(key);
    }
    const item =
      items[ordinal - 1] ??
      fail('GROUP_BY_POS_OUT_OF_RANGE', `GROUP BY position ${ordinal} is not in select list.`, key);
    if (aggregates(item))
      fail(
        'GROUP_BY_POS_AGGREGATE',
        `GROUP BY ${ordinal} refers to an expression that contains an aggregate function.`,
        key,
      );
    return bindItem(item);
  });
  const unique = [...new Map(keys.map((key) => [key.key, key])).values()];
  return {
    keys: unique,
    sets: clause.sets?.map((set) =>
      set.map((index) => unique.findIndex(({ key }) => key === keys[index]!.key)),
    ),
  };
}

/** HAVING and ORDER BY see only what is left after grouping, or after DISTINCT. */
function visible(bound: Bound, expression: Expression, scope: SelectScope, distinct?: Bound[]): Bound {
  const dropped = (part: Expression) =>
    part.kind === 'column' && !distinct!.some(({ key }) => key === scope.bind(part).key);
  const lost =
    scope.ungrouped(bound) ?? (distinct && contains(expression, dropped) ? labelOf(expression) : undefined);
  if (lost !== undefined) throw scope.unresolved([lost], expression);
  return bound;
}

function sortKeysOf({ orderBy = [], distinct }: Select, outputs: Bound[], scope: SelectScope): SortKey[] {
  scope.aliasesFirst = true;
  return orderBy.flatMap(({ expression, ...direction }) => {
    if (expression.kind === 'column' && /^all$/i.test(expression.parts.join()))
      return outputs.map((bound) => ({ bound, ...direction }));
    const ordinal = ordinalOf(expression);
    const bound =
      ordinal === undefined
        ? visible(scope.bind(expression), expression, scope, distinct ? outputs : undefined)
        : outputs[ordinal - 1];
    return {
      bound:
        bound ??
        fail('ORDER_BY_POS_OUT_OF_RANGE', `ORDER BY position ${ordinal} is not in select list.`, expression),
      ...direction,
    };
  });
}

function countOf(expression: Expression | undefined, context: Context): number | undefined {
  if (!expression) return undefined;
  const bound = new Scope([], context).bind(expression);
  const count = bound.type === 'int' && isConstant(bound) ? bound.evaluate(NO_ROW) : null;
  if (typeof count === 'number' && count >= 0) return count;
  return fail(
    'INVALID_LIMIT_LIKE_EXPRESSION',
    'The limit like expression must be a constant integer of at least 0.',
    expression,
  );
}

export function filtered(rows: readonly Row[], test: Bound | undefined, { meter }: Context): readonly Row[] {
  if (!test) return rows;
  meter.rows(rows.length, [test]);
  return rows.filter((row) => test.evaluate(row) === true);
}

export const distinctRows = (rows: readonly Row[]): Row[] => [
  ...new Map(rows.map((row) => [keyOf(row), row])).values(),
];

/** In a correlated subquery, `inner = outer` becomes a look-up instead of a scan for each outer row. */
function correlatedRows(source: Relation, where: Bound): Relation['rows'] | undefined {
  for (const { op, args } of conjuncts(where)) {
    const inner = args.find((side) => !side.unstable);
    const outer = args.find((side) => side.unstable && !side.reads.length);
    if (op !== '=' || !inner || !outer) continue;
    let index: Map<Value, Row[]> | undefined;
    return () =>
      (index ??= groupBy(source.rows(hintsFrom(where)), inner.evaluate)).get(outer.evaluate(NO_ROW)) ?? [];
  }
  return undefined;
}

export function planSelect(select: Select, context: Context): Relation {
  const outerUses = context.outer?.used.length;
  const source: Relation = select.source
    ? planSource(select.source, context)
    : { fields: [], rows: () => [NO_ROW] };
  const standsAlone = context.outer && outerUses === context.outer.used.length;
  const input = new Scope(source.fields, context);
  const where = select.where && input.condition(select.where);
  const items = itemsOf(select, input);
  checkLimit('columns', items.length);
  const scope = new SelectScope(input, groupingOf(select, items, input), select.windows);
  const outputs = bindItems(items, scope).map((bound, index) =>
    scope.checked(bound, items[index]!.expression),
  );
  // In HAVING, a name means a grouping column first, and otherwise an alias.
  scope.aliasesFirst = Boolean(
    select.having &&
    !contains(select.having, (part) => part.kind === 'column' && isGroupingColumn(part.parts, scope)),
  );
  const having = select.having && visible(scope.condition(select.having), select.having, scope);
  scope.aliasesFirst = false;
  const qualify = select.qualify && scope.checked(scope.condition(select.qualify), select.qualify);
  const sortKeys = sortKeysOf(select, outputs, scope);
  const [limit = Infinity, offset = 0] = [select.limit, select.offset].map((count) =>
    countOf(count, context),
  );

  const passesHints = !scope.grouping && !scope.hasWindows && !select.limit && !select.offset;
  const copied = outputs.map((output) => (output.op === 'column' ? output.reads[0] : undefined));
  const unchanged =
    !scope.grouping &&
    !scope.hasWindows &&
    copied.length === source.fields.length &&
    copied.every((position, index) => position === index);
  const countsOnly = !where && scope.grouping?.keys.length === 0 && scope.countsRowsOnly;
  const lookUp = standsAlone && where && correlatedRows(source, where);
  function read(hints: Hint[]): readonly Row[] {
    return lookUp
      ? lookUp([])
      : source.rows([
          ...hintsFrom(where),
          ...hintsThrough(passesHints ? hints : [], (position) => copied[position]),
        ]);
  }

  return {
    fields: items.map(({ name }, index) => ({ name, type: outputs[index]!.type })),
    rows(hints) {
      let rows =
        countsOnly && source.count
          ? scope.grouped([], source.count())
          : scope.grouped(filtered(read(hints), where, context));
      rows = filtered(scope.windowed(filtered(rows, having, context)), qualify, context);
      if (sortKeys.length) rows = sorted(rows, sortKeys, context).rows;
      const page = (all: readonly Row[]) =>
        select.limit || offset ? all.slice(offset, offset + limit) : all;
      if (!select.distinct) rows = page(rows);
      context.meter.rows(rows.length, outputs);
      if (!unchanged) rows = rows.map((row) => outputs.map((output) => output.evaluate(row)));
      return select.distinct ? page(distinctRows(rows)) : rows;
    },
  };
}

function isGroupingColumn(parts: string[], scope: SelectScope): boolean {
  const index = scope.indexOf(parts);
  return index !== undefined && scope.ungrouped(scope.field(index)) === undefined;
}
