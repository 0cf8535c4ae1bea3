import { finish } from '../../../sims/core/task.ts';
import { DAY_MS } from '../../../sims/core/time.ts';
import { parseScenario, simulate } from '../../../sims/scd/index.ts';

/** Day 1 is 2 January 1970, so that a day is its epoch time over `DAY_MS`. */
export const date = (day) => (day === null ? null : new Date(day * DAY_MS).toISOString().slice(0, 10));
export const dayOf = (timeMs) => (timeMs === null ? null : timeMs / DAY_MS);

export const scenarioOf = (settings) =>
  parseScenario({ format: 1, sim: 'scd', key: ['id'], columns: [{ name: 'city' }], ...settings });
export const runOf = (settings, datasets?) => simulate(scenarioOf(settings), datasets);

export const records = ({ rowCount, columns }) =>
  Array.from({ length: rowCount }, (_, row) =>
    Object.fromEntries([...columns].map(([name, cells]) => [name, cells[row]])),
  );

/** The rows of a table, without the Unknown member. */
export const rowsAt = (run, step = run.length - 1, side = 'loader') =>
  records(finish(run.dimension(step, side))).filter((row) => row.surrogate_key !== -1);
export const factsAt = (run, step = run.length - 1, side = 'loader') =>
  records(finish(run.factTable(step, side)));
