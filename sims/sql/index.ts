// Spark SQL: its syntax, types and evaluation. Tables are reached through a `Catalog`.
export { cast, column, isConstant, Meter, NO_ROW, relocated, type Bound, type Evaluate } from './bound.ts';
export { readTimestamp } from './calendar.ts';
export { caster, typeSql, unchanged } from './cast.ts';
export {
  checkLimit,
  fail,
  LimitExceeded,
  SQL_LIMITS,
  SqlError,
  Unsupported,
  type Position,
} from './errors.ts';
export { uuid } from './functions/text.ts';
export { matcher } from './query/join.ts';
export { evaluateAlone, planQuery, planSource } from './query/plan.ts';
export {
  hintsFrom,
  hintsThrough,
  within,
  type Catalog,
  type Context,
  type Field,
  type Hint,
  type Relation,
} from './query/relation.ts';
export { Scope } from './query/scope.ts';
export * from './syntax/ast.ts';
export { tokenAt } from './syntax/cursor.ts';
export { STATEMENT_STARTS } from './syntax/query.ts';
export { foreignText, type Dialect, type ForeignText } from './syntax/dialects.ts';
export { splitScript, type Piece } from './syntax/script.ts';
export { parseColumns, parseCondition, parseStatement } from './syntax/statement.ts';
export * from './types.ts';
export {
  columnsSql,
  comparator,
  isoText,
  keyOf,
  nameSql,
  namesSql,
  narrowed,
  nullableComparator,
  quoted,
  valueSql,
  valueText,
  type Present,
} from './values.ts';
