import fc from 'fast-check';
import { expect, test } from 'vitest';
import { finish } from '../../../sims/core/task.ts';
import { DeltaEngine, valueText } from '../../../sims/delta/index.ts';
import { loadSql, setupSql, simulate } from '../../../sims/scd/index.ts';
import { date, factsAt, records, rowsAt, scenarioOf } from './helpers.ts';
import { inOrderLoads, scenariosOf } from './histories.ts';

/** A Spark session with the scenario's tables. `load` gives the error that stopped a load, if one did. */
function sparkFor(scenario, side = 'loader') {
  const engine = new DeltaEngine();
  const execute = (statements) => {
    for (const { sql } of statements) {
      const [{ error }] = engine.apply(sql);
      if (error) return JSON.stringify({ error, sql });
    }
  };
  expect(execute(setupSql(scenario, 'spark'))).toBeUndefined();
  return {
    load: (index) => execute(loadSql(scenario, index, 'spark', side).statements),
    select(table) {
      const [{ result }] = engine.apply(`SELECT * FROM ${table}`);
      const read = (cell, { type }) => {
        if (cell === null || typeof cell === 'boolean' || type === 'string') return cell;
        const text = valueText(cell, type);
        if (type !== 'timestamp') return Number(text);
        return text.startsWith('1900') ? null : Date.parse(`${text.replace(' ', 'T')}Z`);
      };
      return result.rows.map((row) =>
        Object.fromEntries(result.columns.map((column, at) => [column.name, read(row[at], column)])),
      );
    },
  };
}

const spelt = (row) =>
  JSON.stringify(
    Object.entries(row)
      .filter(([name]) => name !== 'surrogate_key')
      .sort(),
  );

/** Surrogate keys mean nothing, so a fact is compared by the row that its key leads to. */
function withoutKeys(dimension, facts) {
  const rows = new Map(dimension.map((row) => [row.surrogate_key, spelt(row)]));
  expect(rows.size).toBe(dimension.length);
  return {
    dimension: [...rows.values()].sort(),
    facts: facts
      .map((fact) => spelt({ ...fact, fact_id: String(fact.fact_id), row: rows.get(fact.surrogate_key) }))
      .sort(),
  };
}

function expectSameTables(scenario, side) {
  const [run, spark] = [simulate(scenario), sparkFor(scenario, side)];
  for (const { index, lastStep } of run.loads) {
    expect(spark.load(index)).toBeUndefined();
    expect(withoutKeys(spark.select('dim_customer'), spark.select('dim_customer_sales'))).toEqual(
      withoutKeys(records(finish(run.dimension(lastStep, side))), factsAt(run, lastStep, side)),
    );
  }
}

test('for in-order loads, the Spark SQL builds the same dimension and facts as the loader', () => {
  fc.assert(
    fc.property(scenariosOf(inOrderLoads), (settings) => expectSameTables(scenarioOf(settings), 'loader')),
  );
}, 120_000);

test('the Spark SQL of a high-water-mark load builds the same target, whatever its options', () => {
  const options = fc.record({
    filter: fc.constantFrom('>', '>='),
    update: fc.constantFrom('>', '>='),
    lookback: fc.constantFrom(0, '2d'),
    softDelete: fc.constantFrom('not-in-source', 'not-in-batch', 'none'),
  });
  const row = fc.tuple(
    fc.option(fc.integer({ min: 1, max: 6 })).map(date),
    fc.constantFrom('A', 'B', 'C'),
    fc.constantFrom('x', 'y', null),
  );
  const sources = fc.array(fc.uniqueArray(row, { selector: ([, id]) => id }), { maxLength: 4 });
  fc.assert(
    fc.property(options, sources, (highWaterMark, tables) => {
      const scenario = scenarioOf({ highWaterMark, loads: tables.map((rows) => ({ kind: 'source', rows })) });
      const [run, spark] = [simulate(scenario), sparkFor(scenario)];
      for (const { index, lastStep } of run.loads) {
        expect(spark.load(index)).toBeUndefined();
        expect(spark.select('dim_customer').map(spelt).sort()).toEqual(
          rowsAt(run, lastStep).map(spelt).sort(),
        );
      }
    }),
  );
}, 120_000);

test.each([
  ['null-key', date(3), [[null, 'x']]],
  [
    'duplicate-key',
    date(3),
    [
      ['A', 'y'],
      ['A', 'z'],
    ],
  ],
  ['stale-load', date(1), [['A', 'y']]],
])('the Spark SQL refuses a load with a %s before it writes anything', (reason, at, rows) => {
  const first = { kind: 'full', at: date(2), rows: [['A', 'x']] };
  const spark = sparkFor(scenarioOf({ firstFrom: 'event', loads: [first, { kind: 'full', at, rows }] }));
  spark.load(0);
  const before = spark.select('dim_customer');
  expect(JSON.stringify(JSON.parse(spark.load(1)).error)).toContain(reason);
  expect(spark.select('dim_customer')).toEqual(before);
});

test('the recipe’s Spark SQL makes the same mistakes as the recipe', () => {
  const rivals = fc.record({
    lookup: fc.constantFrom('current', 'as-of', 'between'),
    softDelete: fc.constantFrom('always', 'full-only'),
  });
  fc.assert(
    fc.property(inOrderLoads, rivals, (loads, rival) =>
      expectSameTables(scenarioOf({ columns: [{ name: 'city' }, { name: 'tier' }], loads, rival }), 'rival'),
    ),
    { numRuns: 40 },
  );
}, 120_000);
