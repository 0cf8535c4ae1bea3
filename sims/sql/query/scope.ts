import { quoted } from '../values.ts';
import { cast, castMode, column, constant, derived, type Bound } from '../bound.ts';
import { checkLimit, fail, located, SqlError, Unsupported, type Position } from '../errors.ts';
import { AGGREGATES } from '../functions/aggregates.ts';
import { refuseFunction, SCALARS } from '../functions/catalogue.ts';
import { asBoolean } from '../functions/logic.ts';
import type { Call, Expression } from '../syntax/ast.ts';
import { sameName } from '../types.ts';
import type { Context, Field } from './relation.ts';
import { bindSubquery } from './subquery.ts';
import { RANKINGS } from './window.ts';

const qualifies = ({ qualifier = [] }: Field, parts: readonly string[]) =>
  parts.every((part, index) => part.toLowerCase() === qualifier[qualifier.length - parts.length + index]);

/** Whether `*`, after these parts of a name, stands for the field. */
export const starred = (field: Field, parts: readonly string[]) =>
  parts.length ? qualifies(field, parts) : !field.hidden;

/** Words that name something built in, unless a column has the name. */
const BUILT_IN = /^(_metadata(\..*)?|current_time|session_user|user)$/i;

/** Calls that can fail on a value. Their errors point at the call, not at the whole statement. */
const FALLIBLE = /^([-+*/%]|div|cast|to_date|to_timestamp)$/;

/** Resolves expressions against the columns of a row. */
export class Scope {
  /** Names from the select list. They are tried after the columns, or before them in ORDER BY. */
  aliases: { name: string; bound: Bound }[] = [];
  aliasesFirst = false;

  constructor(
    readonly fields: readonly Field[],
    readonly context: Context,
  ) {}

  bind(expression: Expression): Bound {
    if (expression.kind === 'literal') return constant(expression.type, expression.value);

    try {
      const bound = this.resolve(expression);
      if (expression.kind === 'column' || !FALLIBLE.test(bound.op)) return bound;
      const { evaluate } = bound;
      return {
        ...bound,
        evaluate(row) {
          try {
            return evaluate(row);
          } catch (error) {
            throw located(error, expression);
          }
        },
      };
    } catch (error) {
      throw located(error, expression);
    }
  }

  condition(expression: Expression): Bound {
    const bound = this.bind(expression);
    try {
      return asBoolean(bound, this.context, labelOf(expression));
    } catch (error) {
      throw located(error, expression);
    }
  }

  /** The index of the column with this name, if there is one. */
  indexOf(parts: readonly string[]): number | undefined {
    const qualifier = parts.slice(0, -1);
    const fits = (field: Field) =>
      sameName(field.name, parts.at(-1)!) && (qualifier.length ? qualifies(field, qualifier) : !field.hidden);
    const index = this.fields.findIndex(fits);
    if (index !== this.fields.findLastIndex(fits)) {
      const options = this.fields
        .filter(fits)
        .map((field) => quoted([...(field.qualifier ?? []).slice(-1), field.name]));
      fail(
        'AMBIGUOUS_REFERENCE',
        `Reference ${quoted(parts)} is ambiguous, could be: [${options.join(', ')}].`,
      );
    }
    return index < 0 ? undefined : index;
  }

  field(index: number): Bound {
    return column(index, this.fields[index]!.type);
  }

  #lookUp(parts: readonly string[]): Bound | undefined {
    const named = parts.length === 1 ? this.aliases.filter(({ name }) => sameName(name, parts[0]!)) : [];
    const index = this.aliasesFirst && named.length ? undefined : this.indexOf(parts);
    if (index !== undefined) return this.field(index);
    if (named.some(({ bound }) => bound.key !== named[0]!.bound.key))
      fail('AMBIGUOUS_REFERENCE', `Reference ${quoted(parts)} is ambiguous.`);
    if (named[0]) return named[0].bound;
    const { outer } = this.context;
    const bound = outer && outer.scope.#lookUp(parts);
    if (!bound) return undefined;
    outer.used.push(bound);
    return {
      ...derived('outer', [], bound.type, () => bound.evaluate(outer.row), true),
      key: `outer(${bound.key})`,
    };
  }

  unresolved(parts: readonly string[], position: Position): SqlError {
    const known = this.fields.slice(0, 5).map(({ name }) => quoted([name]));
    const suggestion = known.length ? ` Did you mean one of the following? [${known.join(', ')}].` : '';
    const message = `A column, variable, or function parameter with name ${quoted(parts)} cannot be resolved.${suggestion}`;
    return new SqlError('UNRESOLVED_COLUMN', message, position);
  }

  protected resolve(expression: Exclude<Expression, { kind: 'literal' }>): Bound {
    this.context.meter.spend(1);
    switch (expression.kind) {
      case 'column': {
        const bound = this.#lookUp(expression.parts);
        if (!bound && BUILT_IN.test(expression.parts.join('.'))) throw new Unsupported(expression.parts[0]!);
        if (!bound) throw this.unresolved(expression.parts, expression);
        return bound;
      }
      case 'star':
        return fail('INVALID_USAGE_OF_STAR_OR_REGEX', "Invalid usage of '*'.");
      case 'cast': {
        const bound = cast(
          this.bind(expression.operand),
          expression.type,
          expression.orNull ? 'try' : castMode(this.context),
        );
        // Even cast to its own type, a literal is no longer one, and brings all that type's digits to a decimal.
        return bound.op === 'literal' ? derived('cast', [bound], bound.type, bound.evaluate) : bound;
      }
      case 'subquery':
        return bindSubquery(expression, this);
      case 'call':
        return this.call(expression);
    }
  }

  protected call({ name, args, over, distinct, filter }: Call): Bound {
    if (over) fail(null, 'It is not allowed to use window functions in this clause.');
    if (AGGREGATES.has(name)) this.misplacedAggregate(name);
    if (RANKINGS.has(name))
      fail('WINDOW_FUNCTION_WITHOUT_OVER_CLAUSE', `Window function "${name}" requires an OVER clause.`);
    if (name.startsWith('grouping'))
      fail('UNSUPPORTED_GROUPING_EXPRESSION', 'grouping() can only be used with GroupingSets/Cube/Rollup.');
    const build = SCALARS.get(name) ?? refuseFunction(name);
    if (distinct || filter)
      fail(
        'INVALID_SQL_SYNTAX',
        `The function \`${name}\` does not support ${distinct ? 'DISTINCT' : 'FILTER'}.`,
      );
    if (name !== 'in') checkLimit('columns', args.length);
    return build(
      args.map((arg) => this.bind(arg)),
      this.context,
      name,
    );
  }

  /** Spark's error class for an aggregate where this scope is used. */
  aggregateError = 'INVALID_WHERE_CONDITION';

  misplacedAggregate(name: string): never {
    return fail(this.aggregateError, `The aggregate function "${name}" is not allowed here.`);
  }
}

/** The name that Spark gives a result column that has no alias. */
export function labelOf(expression: Expression): string {
  switch (expression.kind) {
    case 'literal':
      return String(expression.value ?? 'NULL');
    case 'column':
      return expression.parts.at(-1)!;
    case 'star':
      return '1';
    case 'cast':
      return `CAST(${labelOf(expression.operand)} AS ${expression.type.toUpperCase()})`;
    case 'subquery':
      return `${expression.test}subquery()`;
    case 'call': {
      const { name, distinct, over } = expression;
      const args = expression.args.slice(0, 20).map((arg) => labelOf(arg).slice(0, 200));
      if (/^(\W+|and|or|div)$/.test(name) && args.length === 2)
        return `(${args.join(` ${name.toUpperCase()} `)})`;
      return `${name}(${distinct ? 'DISTINCT ' : ''}${args.join(', ')})${over ? ' OVER (…)' : ''}`;
    }
  }
}
