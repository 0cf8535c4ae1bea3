import type { Value } from '../../core/dataset.ts';
import { groupBy } from '../../core/lists.ts';
import { conjuncts, NO_ROW, type Bound } from '../bound.ts';
import { checkLimit, fail } from '../errors.ts';
import { contains, type Select } from '../syntax/ast.ts';
import type { Row } from '../types.ts';
import { keyOf } from '../values.ts';
import {
  bindItems,
  countOf,
  groupingOf,
  isGroupingColumn,
  isWindow,
  itemsOf,
  sortKeysOf,
  visible,
} from './clauses.ts';
import { foldConstants, meeting, postponing, settled } from './demand.ts';
import { planSource } from './plan.ts';
import { hintsFrom, hintsThrough, partsOf, type Context, type Hint, type Relation } from './relation.ts';
import { Scope } from './scope.ts';
import { SelectScope } from './select-scope.ts';
import { sorted } from './window.ts';

function filtered(rows: readonly Row[], test: Bound | undefined, { meter }: Context): readonly Row[] {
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
      (index ??= groupBy(source.rows(hintsFrom(where), true), inner.evaluate)).get(outer.evaluate(NO_ROW)) ??
      [];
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
  if (select.having && contains(select.having, isWindow))
    fail(null, 'It is not allowed to use window functions inside HAVING clause.', select.having);
  const having = select.having && visible(scope.condition(select.having), select.having, scope);
  scope.aliasesFirst = false;
  const qualify = select.qualify && scope.checked(scope.condition(select.qualify), select.qualify);
  const sortKeys = sortKeysOf(select, outputs, scope);
  const [limit = Infinity, offset = 0] = [select.limit, select.offset].map((count) =>
    countOf(count, context),
  );

  const paged = Boolean(select.limit ?? select.offset);
  const passesHints = !scope.grouping && !scope.hasWindows && !paged;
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
      : source.rows(
          [...hintsFrom(where), ...hintsThrough(passesHints ? hints : [], (position) => copied[position])],
          true,
        );
  }

  const streams = !scope.grouping && !scope.hasWindows && !select.distinct && !sortKeys.length;
  const local = source.local && !scope.grouping && !scope.hasWindows && !select.distinct;
  const page = (all: readonly Row[]) => (paged ? all.slice(offset, offset + limit) : all);

  function kept(hints: Hint[]): readonly Row[] {
    if (source.local) return filtered(read(hints), where, context);
    if (where) foldConstants(where);
    return meeting(read(hints), partsOf(where), context, streams ? offset + limit : Infinity);
  }

  function project(rows: readonly Row[], lazily: boolean): readonly Row[] {
    context.meter.rows(rows.length, outputs);
    if (unchanged) return lazily ? rows : settled(rows, context);
    if (!lazily && !local) outputs.forEach(foldConstants);
    const cells = outputs.map(({ evaluate, op }) => {
      let whole: Value[] | undefined;
      // Beside a window, a column is worked out for every row before an outer filter can drop any.
      const cell =
        scope.hasWindows && op !== 'column'
          ? (index: number) => (whole ??= rows.map(evaluate))[index]!
          : (index: number) => evaluate(rows[index]!);
      return lazily ? postponing(cell, context) : cell;
    });
    return rows.map((_, index) => cells.map((cell) => cell(index)));
  }

  return {
    fields: items.map(({ name }, index) => ({ name, type: outputs[index]!.type })),
    local: local && !sortKeys.length,
    rows(hints, lazily = false) {
      let rows = countsOnly && source.count ? scope.grouped([], source.count()) : scope.grouped(kept(hints));
      rows = meeting(rows, partsOf(having), context);
      if (scope.hasWindows && !paged) {
        const partitionKey = (position: number) =>
          outputs[position] && scope.partitionsBy(outputs[position]) ? copied[position] : undefined;
        rows = meeting(rows, hintsThrough(hints, partitionKey), context);
      }
      rows = filtered(scope.windowed(rows), qualify, context);
      if (sortKeys.length) rows = sorted(rows, sortKeys, context).rows;
      if (select.distinct) {
        const wanted = meeting(project(rows, !source.local), paged ? [] : hints, context);
        return page(distinctRows(settled(wanted, context)));
      }
      // Spark projects before it sorts, so a row past the limit can still raise an error.
      if (context.ansi && paged && (local || (sortKeys.length && !lazily))) {
        const computed = outputs.filter(({ op, unstable }) => op !== 'column' && !unstable);
        context.meter.rows(rows.length, computed);
        for (const { evaluate } of computed) rows.forEach(evaluate);
      }
      return project(page(rows), lazily && !local);
    },
  };
}
