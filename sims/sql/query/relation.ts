import { conjuncts, type Bound, type Positions, type Settings } from '../bound.ts';
import type { AsOf, Name, Query, Source } from '../syntax/ast.ts';
import type { Column, Row } from '../types.ts';
import type { Scope } from './scope.ts';

export interface Field extends Column {
  /** The dotted name, in lower case, whose last parts may stand before the column's name. */
  qualifier?: readonly string[];
  /** Reachable only through its qualifier, like each side's key after JOIN … USING. */
  hidden?: boolean;
}

/** A condition that the caller will apply anyway. A table may use it to leave files unread, and a join applies it first. */
export interface Hint {
  test: Bound;
  positions: Positions;
}

export interface Relation {
  fields: Field[];
  /** A caller that reads cells only through `column` may take them `lazily`: see `postponing`. */
  rows: (hints: Hint[], lazily?: boolean) => readonly Row[];
  /** It is only VALUES, filtered and projected. Spark works these out as written, before it optimizes. */
  local?: boolean;
  /** The number of rows, where it is known without reading them. */
  count?: () => number;
}

/** How SQL reaches tables. */
export interface Catalog {
  /** A table, or the definition of a view. Throws if there is neither. */
  open(name: Name, asOf?: AsOf): Relation | Source;
  tableFunction(name: Name, args: Bound[]): Relation | undefined;
}

export interface Context extends Settings {
  catalog: Catalog;
  /** Always `planQuery`. Expressions reach it here, since it is itself built on them. */
  plan: (query: Query, context: Context) => Relation;
  /** WITH's tables, each with the context in which it was defined. */
  tables?: ReadonlyMap<string, { source: Source; context: Context }>;
  /** The enclosing query of a subquery: its names, its current row, and what was asked of it. */
  outer?: { scope: Scope; row: Row; used: Bound[] };
  /** The name of the view being read. Positions inside it belong to another statement's text. */
  view?: Name;
  depth?: number;
}

export const partsOf = (condition: Bound | undefined): Hint[] =>
  (condition ? conjuncts(condition) : []).map((test) => ({ test, positions: (position) => position }));

export const hintsFrom = (condition: Bound | undefined): Hint[] =>
  partsOf(condition).filter(({ test }) => !test.unstable);

/** The hints that can be put in terms of an inner relation's columns. */
export const hintsThrough = (hints: Hint[], inner: Positions): Hint[] =>
  hints
    .map(({ test, positions }) => ({
      test,
      positions: (position: number) => inner(positions(position) ?? NaN),
    }))
    .filter(({ test, positions }) => test.reads.every((position) => positions(position) !== undefined));

/** Positions from `start` up to `end`, counted from `start`. */
export const within =
  (start: number, end: number): Positions =>
  (position) =>
    position >= start && position < end ? position - start : undefined;
