// Random queries must give Spark's types, rows and error classes, with ANSI mode on and off.
import fc from 'fast-check';
import { DeltaEngine } from '../../sims/delta/index.ts';
import { queries, VIEWS } from '../sims/sql/queries.ts';
import { rowTexts } from './cells.ts';

const comparable = ({ error, types, rows }) => (error ? { error } : { types, rows: rowTexts(rows) });

function modelAnswer(sql, ansi) {
  const [{ result, error }] = new DeltaEngine({ setup: VIEWS, ansi }).apply(sql);
  if (error) return { error: error.errorClass ?? error.message };
  return {
    types: result.columns.map(({ type }) => type),
    rows: result.rows.map((row) => row.map((cell) => (cell === null ? null : String(cell)))),
  };
}

export const cases = ({ sample }) =>
  sample(fc.tuple(queries, fc.boolean()), 200).map(([sql, ansi], index) => ({
    name: `${sql} -- ANSI ${ansi}`,
    job: { do: 'query', views: index ? [] : VIEWS, sql, ansi },
    compare: (answer) => [comparable(modelAnswer(sql, ansi)), comparable(answer)],
  }));
