// The SQL that the SCD simulator hands out, run on DuckDB, must build the simulator's own tables.
import { finish } from '../../sims/core/task.ts';
import { loadSql, setupSql, simulate } from '../../sims/scd/index.ts';
import { factsAt, records, scenarioOf } from '../sims/scd/helpers.ts';
import { inOrderLoads, scenariosOf } from '../sims/scd/histories.ts';

/** SQL has no "since always", so the script writes a day in 1900. */
function plain(name, cell) {
  if (cell === null || (name === 'valid_from' && Number(cell) < Date.UTC(1901, 0))) return null;
  return name === 'amount' ? Number(cell) : String(cell);
}

const spelt = (row) =>
  JSON.stringify(
    Object.entries(row)
      .filter(([name]) => name !== 'surrogate_key')
      .map(([name, cell]) => [name, plain(name, cell)])
      .sort(),
  );

/** Surrogate keys mean nothing, so a fact is compared by the row that its key leads to. */
function withoutKeys(dimension, facts) {
  const rows = new Map(dimension.map((row) => [String(row.surrogate_key), spelt(row)]));
  return {
    dimension: [...rows.values()].sort(),
    facts: facts.map((fact) => spelt({ ...fact, row: rows.get(String(fact.surrogate_key)) })).sort(),
  };
}

export const cases = ({ sample }) =>
  sample(scenariosOf(inOrderLoads), 120).map((settings, order) => {
    const dialect = order % 2 ? 'warehouse' : 'spark';
    const scenario = scenarioOf(settings);
    const run = simulate(scenario);
    const statements = [
      ...setupSql(scenario, dialect),
      ...run.loads.flatMap(({ index }) => loadSql(scenario, index, dialect, 'loader').statements),
    ];
    return {
      name: `${dialect} ${JSON.stringify(settings)}`,
      job: {
        do: 'load',
        dialect,
        statements: statements.map(({ sql }) => sql),
        tables: ['dim_customer', 'dim_customer_sales'],
      },
      compare: (tables) => [
        withoutKeys(records(finish(run.dimension(run.length - 1, 'loader'))), factsAt(run)),
        withoutKeys(tables.dim_customer, tables.dim_customer_sales),
      ],
    };
  });
