import type { Value } from '../../core/dataset.ts';
import { groupBy } from '../../core/lists.ts';
import { column, constant, derived, type Bound } from '../bound.ts';
import { fail } from '../errors.ts';
import { AGGREGATES, restricted, type Aggregate } from '../functions/aggregates.ts';
import { refuseFunction, SCALARS } from '../functions/catalogue.ts';
import type { Call, Expression, Window } from '../syntax/ast.ts';
import type { Row } from '../types.ts';
import { keyOf } from '../values.ts';
import { postponing } from './demand.ts';
import { Scope, starred } from './scope.ts';
import { fillWindow, framed, RANKINGS, type BoundWindow } from './window.ts';

export interface Grouping {
  keys: Bound[];
  /** Indexes into `keys`. Absent for a plain GROUP BY. */
  sets?: number[][];
}

/**
 * The scope of a select list, HAVING and ORDER BY. Its rows continue past the input's columns, with a
 * slot for each grouping key, the grouping id, and each aggregate and window function that was bound.
 */
export class SelectScope extends Scope {
  readonly #aggregates: { slot: number; aggregate: Aggregate; args: Bound[] }[] = [];
  readonly #windows: { slot: number; window: BoundWindow }[] = [];
  readonly #slots = new Map<string, Bound>();
  #width: number;

  constructor(
    readonly input: Scope,
    readonly grouping: Grouping | undefined,
    readonly namedWindows?: Map<string, Window>,
  ) {
    super(input.fields, input.context);
    this.#width = this.fields.length;
    for (const { type, key } of grouping?.keys ?? []) this.#slots.set(key, column(this.#width++, type, key));
    if (grouping) this.#width++;
  }

  get hasWindows(): boolean {
    return this.#windows.length > 0;
  }

  /** Whether every window is partitioned by this. */
  partitionsBy({ key }: Bound): boolean {
    return this.#windows.every(({ window }) => window.partitionBy.some((own) => own.key === key));
  }

  /** True when `count(*)` is the only aggregate. */
  get countsRowsOnly(): boolean {
    return (
      this.#aggregates.length > 0 &&
      [...this.#slots.keys()].every((key) => key === 'count(false,false,,int 1)')
    );
  }

  override field(index: number): Bound {
    const bound = super.field(index);
    return this.#slots.get(bound.key) ?? bound;
  }

  override bind(expression: Expression): Bound {
    const bound = super.bind(expression);
    return this.#slots.get(bound.key) ?? bound;
  }

  /** After grouping, the input's own columns are gone. Names one that an expression still needs. */
  ungrouped(bound: Bound): string | undefined {
    return (
      this.grouping && this.fields[bound.reads.find((position) => position < this.fields.length) ?? -1]?.name
    );
  }

  checked(bound: Bound, at: Expression): Bound {
    const name = this.ungrouped(bound);
    if (name === undefined) return bound;

    if (!this.grouping?.keys.length)
      fail('MISSING_GROUP_BY', 'The query does not include a GROUP BY clause.', at);
    return fail(
      'MISSING_AGGREGATION',
      `The non-aggregating expression "${name}" is based on columns which are not participating in the GROUP BY clause.`,
      at,
    );
  }

  protected override call(call: Call): Bound {
    if (call.over) return this.#window(call, call.over);
    if (this.grouping?.sets && /^grouping(_id)?$/.test(call.name))
      return this.#groupingFlags(call, this.grouping.keys);
    if (!AGGREGATES.has(call.name)) return super.call(call);
    const inner = new Scope(this.fields, this.context);
    inner.aggregateError = 'NESTED_AGGREGATE_FUNCTION';
    const { aggregate, args, key } = this.#aggregate(call, (arg) => inner.bind(arg));
    if (!this.#slots.has(key)) {
      this.#aggregates.push({ slot: this.#width, aggregate, args });
      this.#slots.set(key, column(this.#width++, aggregate.type, key));
    }
    return this.#slots.get(key)!;
  }

  #aggregate(
    { name, args: written, distinct, filter, ignoreNulls = false }: Call,
    bind: (arg: Expression) => Bound,
  ) {
    const args = written.flatMap((arg) => {
      if (arg.kind !== 'star' || name !== 'count') return bind(arg);
      if (arg.parts.length && !distinct)
        fail(null, `count(${arg.parts.join('.')}.*) is not allowed. Please use count(*).`);
      if (!distinct) return constant('int', 1);
      return this.fields.flatMap((field, index) =>
        starred(field, arg.parts) ? this.input.field(index) : [],
      );
    });
    const test = filter && bind(filter);
    const aggregate = restricted(
      AGGREGATES.get(name)!(args, this.context, name, ignoreNulls),
      test,
      distinct ? args : undefined,
    );
    return {
      aggregate,
      args,
      key: `${name}(${[Boolean(distinct), ignoreNulls, test?.key, ...args.map((arg) => arg.key)].join()})`,
    };
  }

  #groupingFlags({ name, args }: Call, keys: Bound[]): Bound {
    const id = column(this.fields.length + keys.length, 'bigint');
    if (name === 'grouping_id') return id;
    const wanted = args[0] && this.bind(args[0]).key;
    const index = keys.findIndex(({ key }) => key === wanted);
    if (index < 0)
      fail('GROUPING_COLUMN_MISMATCH', 'Column of grouping cannot be found in grouping columns.');
    return derived(
      `grouping${index}`,
      [id],
      'tinyint',
      (row) => (Number(id.evaluate(row)) >> (keys.length - 1 - index)) & 1,
    );
  }

  #window(call: Call, over: Window | string): Bound {
    const { name } = call;
    const spec = typeof over === 'string' ? this.namedWindows?.get(over) : over;
    if (!spec)
      fail('MISSING_WINDOW_SPECIFICATION', 'Window specification is not defined in the WINDOW clause.');
    if (call.distinct)
      fail('DISTINCT_WINDOW_FUNCTION_UNSUPPORTED', 'Distinct window functions are not supported.');
    const bind = (arg: Expression) => this.checked(this.bind(arg), arg);
    const rank = RANKINGS.get(name);
    if (!rank && !AGGREGATES.has(name)) {
      if (!SCALARS.has(name)) refuseFunction(name);
      fail('UNSUPPORTED_EXPR_FOR_WINDOW', `Expression "${name}" not supported within a window function.`);
    }
    if (rank && !spec.orderBy.length)
      fail(null, `Window function ${name} requires the window to be ordered.`);
    const { unit = 'ROWS', start = -Infinity, end = 0 } = spec.frame ?? {};
    if (
      rank &&
      name !== 'nth_value' &&
      name !== 'cume_dist' &&
      (unit !== 'ROWS' || start > -Infinity || end !== 0)
    )
      fail(null, `Window function ${name} cannot take this window frame.`);
    const compute =
      rank?.(call.args.map(bind), this.context, name, call.ignoreNulls ?? false) ??
      framed(this.#aggregate(call, bind).aggregate, this.context);
    const orderBy = spec.orderBy.map((ordering) => ({ ...ordering, bound: bind(ordering.expression) }));
    this.#windows.push({
      slot: this.#width,
      window: { compute, partitionBy: spec.partitionBy.map(bind), orderBy, frame: spec.frame },
    });
    return column(this.#width++, compute.type);
  }

  /**
   * One row for each group, or the same rows if the query does not group.
   * `count` is the answer to every aggregate, where they only count rows and that is known without reading any.
   */
  grouped(rows: readonly Row[], count?: number): readonly Row[] {
    if (!this.grouping) return rows;
    const { keys, sets = [keys.map((_, index) => index)] } = this.grouping;
    return sets.flatMap((set) => {
      this.context.meter.rows(rows.length, [...keys, ...this.#aggregates.flatMap(({ args }) => args)]);
      const used = keys.map(({ key }) => set.some((index) => keys[index]!.key === key));
      const keyValues = (row: Row) => keys.map((key, index) => (used[index] ? key.evaluate(row) : null));
      const groups = keys.length ? [...groupBy(rows, (row) => keyOf(keyValues(row))).values()] : [rows];
      const id = used.reduce((bits, isUsed) => bits * 2 + Number(!isUsed), 0);
      const totals = this.#aggregates.map(({ slot, aggregate }) => ({
        slot,
        total: postponing((members: readonly Row[]) => {
          const accumulator = aggregate.start();
          for (const row of members) accumulator.add(row);
          return accumulator.result();
        }, this.context),
      }));
      return groups.map((members) => {
        const result: Value[] = [...this.fields.map(() => null), ...keyValues(members[0]!), id];
        for (const { slot, total } of totals) result[slot] = count ?? total(members);
        return result;
      });
    });
  }

  windowed(rows: readonly Row[]): readonly Row[] {
    if (!this.hasWindows) return rows;
    const copies = rows.map((row) => [...row]);
    for (const { slot, window } of this.#windows) fillWindow(copies, window, slot, this.context);
    return copies;
  }
}
