// Resolves the clauses of a SELECT: its list, grouping, ordering and limits.
import { isConstant, NO_ROW, type Bound } from '../bound.ts';
import { fail } from '../errors.ts';
import { AGGREGATES } from '../functions/aggregates.ts';
import { contains, type Expression, type Select } from '../syntax/ast.ts';
import { sameName } from '../types.ts';
import { quoted } from '../values.ts';
import type { Context } from './relation.ts';
import { labelOf, Scope, starred } from './scope.ts';
import type { Grouping, SelectScope } from './select-scope.ts';
import type { SortKey } from './window.ts';

/** An entry of the select list. One that came from `*` knows its input column. */
interface Item {
  expression: Expression;
  name: string;
  field?: number;
}

const isAggregate = (part: Expression) => part.kind === 'call' && !part.over && AGGREGATES.has(part.name);
export const isWindow = (part: Expression) => part.kind === 'call' && Boolean(part.over);
const ordinalOf = (key: Expression) =>
  key.kind === 'literal' && key.type === 'int' ? Number(key.value) : undefined;

export function itemsOf(select: Select, input: Scope): Item[] {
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
      starred(field, parts) && !left.includes(index) ? [{ expression, name: field.name, field: index }] : [],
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
export function bindItems(items: Item[], scope: Scope): Bound[] {
  return items.map(({ expression, name, field }) => {
    const bound = field === undefined ? scope.bind(expression) : scope.field(field);
    scope.aliases.push({ name, bound });
    return bound;
  });
}

export function groupingOf(
  { groupBy: clause, having, orderBy = [] }: Select,
  items: Item[],
  input: Scope,
): Grouping | undefined {
  const aggregates = (item: { expression: Expression }) => contains(item.expression, isAggregate);
  if (!clause) return having || [...items, ...orderBy].some(aggregates) ? { keys: [] } : undefined;
  const scope = new Scope(input.fields, input.context);
  scope.aggregateError = 'GROUP_BY_AGGREGATE';
  const plain = items.filter(
    (item) => !contains(item.expression, (part) => isAggregate(part) || isWindow(part)),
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
export function visible(bound: Bound, expression: Expression, scope: SelectScope, distinct?: Bound[]): Bound {
  const dropped = (part: Expression) =>
    part.kind === 'column' && !distinct!.some(({ key }) => key === scope.bind(part).key);
  const lost =
    scope.ungrouped(bound) ?? (distinct && contains(expression, dropped) ? labelOf(expression) : undefined);
  if (lost !== undefined) throw scope.unresolved([lost], expression);
  return bound;
}

export function sortKeysOf(
  { orderBy = [], distinct }: Select,
  outputs: Bound[],
  scope: SelectScope,
): SortKey[] {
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

export function countOf(expression: Expression | undefined, context: Context): number | undefined {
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

export function isGroupingColumn(parts: string[], scope: SelectScope): boolean {
  const index = scope.indexOf(parts);
  return index !== undefined && scope.ungrouped(scope.field(index)) === undefined;
}
