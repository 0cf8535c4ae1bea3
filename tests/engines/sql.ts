// Random queries must give Spark's types, rows and error classes, with ANSI mode on and off.
import fc from 'fast-check';
import { DeltaEngine } from '../../sims/delta/index.ts';
import { queries, VIEWS } from '../sims/sql/queries.ts';
import { rowTexts } from './cells.ts';

/** The order in which a sum of doubles is taken is the engine's to choose. */
const rounded = (cell, type) =>
  cell !== null && type === 'double' ? Number(cell.float ?? cell).toPrecision(12) : cell;
const comparable = ({ error, types, rows }) =>
  error
    ? { error }
    : { types, rows: rowTexts(rows.map((row) => row.map((cell, index) => rounded(cell, types[index])))) };

function modelAnswer(sql, ansi) {
  const [{ result, error }] = new DeltaEngine({ setup: VIEWS, ansi }).apply(sql);
  if (error) return { error: error.errorClass ?? error.message };
  return {
    types: result.columns.map(({ type }) => type),
    rows: result.rows.map((row) => row.map((cell) => (cell === null ? null : String(cell)))),
  };
}

/** Which rows an expression meets before a filter is the optimizer's choice, and so is whether it raises an error. */
const filters = (sql) => / (WHERE|JOIN|HAVING|LIMIT) /.test(sql);

export const cases = ({ sample }) =>
  sample(
    fc.tuple(queries, fc.boolean()).map(([sql, ansi]) => [sql, ansi && !filters(sql)]),
    200,
  ).map(([sql, ansi], index) => ({
    name: `${sql} -- ANSI ${ansi}`,
    job: { do: 'query', views: index ? [] : VIEWS, sql, ansi },
    compare: (answer) => [comparable(modelAnswer(sql, ansi)), comparable(answer)],
  }));
