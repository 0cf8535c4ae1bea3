import type { Value } from '../../core/dataset.ts';
import { column, derived, NO_ROW, type Bound } from '../bound.ts';
import { fail } from '../errors.ts';
import { comparable } from '../functions/logic.ts';
import type { Expression } from '../syntax/ast.ts';
import type { Row } from '../types.ts';
import { keyOf } from '../values.ts';

import type { Context } from './relation.ts';
import type { Scope } from './scope.ts';

/** Tests IN against a set of rows, with NULL for "cannot tell". */
function membership(options: Row[]): (wanted: Row) => Value {
  const keys = new Set(options.map(keyOf));
  const partial = options.filter((option) => option.includes(null));
  return (wanted) => {
    const complete = !wanted.includes(null);
    if (complete && keys.has(keyOf(wanted))) return true;
    const mayMatch = (option: Row) =>
      option.every((value, index) => value === null || (wanted[index] ?? value) === value);
    return (complete ? partial : options).some(mayMatch) ? null : false;
  };
}

export function bindSubquery(
  { test, query, operands, from }: Extract<Expression, { kind: 'subquery' }>,
  scope: Scope,
): Bound {
  const outer: NonNullable<Context['outer']> = { scope, row: NO_ROW, used: [] };
  const relation = scope.context.plan(query, { ...scope.context, outer });
  const { fields } = relation;
  if (test === 'scalar' && fields.length !== 1) {
    fail(
      'INVALID_SUBQUERY_EXPRESSION',
      `Scalar subquery must return only one column, but got ${fields.length}.`,
    );
  }
  if (test === 'in' && fields.length !== operands.length) {
    fail(
      'DATATYPE_MISMATCH',
      'The number of columns in the left hand side of an IN subquery does not match its output.',
    );
  }
  const pairs = operands.map((operand, index) =>
    comparable('in', scope.bind(operand), column(index, fields[index]!.type), scope.context),
  );

  function answer(): (wanted: Row) => Value {
    const rows = relation.rows([], test === 'exists');
    if (test === 'in') return membership(rows.map((row) => pairs.map(([, option]) => option.evaluate(row))));
    if (test === 'scalar' && rows.length > 1)
      fail(
        'SCALAR_SUBQUERY_TOO_MANY_ROWS',
        'More than one row returned by a subquery used as an expression.',
      );
    const value = test === 'exists' ? rows.length > 0 : (rows[0]?.[0] ?? null);
    return () => value;
  }

  // The subquery runs once for each distinct set of outer values.
  const inputs = outer.used;
  const answers = new Map<Value, (wanted: Row) => Value>();
  const args = [...pairs.map(([operand]) => operand), ...inputs];
  return derived(
    `subquery@${from}`,
    args,
    test === 'scalar' ? fields[0]!.type : 'boolean',
    (row) => {
      const key = keyOf(inputs.map((input) => input.evaluate(row)));
      outer.row = row;
      if (!answers.has(key)) answers.set(key, answer());
      return answers.get(key)!(pairs.map(([operand]) => operand.evaluate(row)));
    },
    true,
  );
}
