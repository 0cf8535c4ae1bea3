import fc from 'fast-check';
import { expect, test } from 'vitest';
import { seededRandom } from '../../../sims/core/random.ts';
import { finish } from '../../../sims/core/task.ts';
import { changesOf, checkDimension, RULES, ScdEngine, simulate } from '../../../sims/scd/index.ts';
import { date, dayOf, factsAt, rowsAt, runOf, scenarioOf } from './helpers.ts';
import { cdcLoads, events, inBatches, inOrderLoads, scenarios, scenariosOf, settings } from './histories.ts';

const law = (name, arbitrary, check) =>
  test(name, () => fc.assert(fc.property(arbitrary, (input) => void check(input))));

/** Checks the state after every load. */
const afterEachLoad = (name, arbitrary, check) =>
  law(name, arbitrary, (scenario) => {
    const run = runOf(scenario);
    for (const load of run.loads)
      check({ scenario, run, load, step: load.lastStep, rows: rowsAt(run, load.lastStep) });
  });

const neighbours = (rows) =>
  rows.flatMap((row, index) => (rows[index + 1]?.id === row.id ? [[row, rows[index + 1]]] : []));
const namesWhere = ({ columns }, ...types) =>
  columns.filter(({ type }) => types.includes(type)).map(({ name }) => name);
const pick = (row, names) => names.map((name) => row[name]);
const covers = (row, timeMs) =>
  (row.valid_from ?? -Infinity) <= timeMs && timeMs < (row.valid_to ?? Infinity);

afterEachLoad('versions are never empty, never overlap, and only the last is open', scenarios, ({ rows }) => {
  for (const row of rows) expect(row.valid_from ?? -Infinity).toBeLessThan(row.valid_to ?? Infinity);
  for (const [a, b] of neighbours(rows)) expect(a.valid_to ?? Infinity).toBeLessThanOrEqual(b.valid_from);
});

afterEachLoad('a gap follows only a version closed by a delete', scenarios, ({ scenario, rows }) => {
  for (const [a, b] of neighbours(rows))
    expect(a.valid_to < b.valid_from).toBe(a.is_deleted && scenario.deletes === 'close');
});

afterEachLoad(
  'touching versions differ in a tracked column or in being deleted',
  scenarios,
  ({ scenario, rows }) => {
    const names = [...namesWhere(scenario, 2, 6), 'is_deleted'];
    for (const [a, b] of neighbours(rows))
      if (a.valid_to === b.valid_from) expect(pick(a, names)).not.toEqual(pick(b, names));
  },
);

afterEachLoad(
  "as of an event, the tracked values are that event's",
  scenariosOf(cdcLoads),
  ({ scenario, load, rows }) => {
    const tracked = namesWhere(scenario, 2, 6);
    const sent = scenario.loads
      .slice(0, load.index + 1)
      .flatMap((each) => (each.kind === 'cdc' ? each.rows : []));
    for (const [at, , id, city, tier] of sent.filter(([, operation]) => operation === 'upsert')) {
      expect(
        pick(
          rows.find((row) => row.id === id && covers(row, Date.parse(at))),
          tracked,
        ),
      ).toEqual(pick({ city, tier }, tracked));
    }
  },
);

afterEachLoad(
  'after a full extract, the live rows are the extract',
  scenarios,
  ({ scenario, load, rows }) => {
    if (load.kind !== 'full' || load.rejection) return;
    const names = namesWhere(scenario, 1, 2, 3, 6);
    const staged = new Map(
      scenario.loads[load.index].rows.map(([id, city, tier]) => [id, pick({ city, tier }, names)]),
    );
    const live = rows.filter(
      (row) =>
        row.is_current &&
        !row.is_deleted &&
        !row.is_inferred &&
        (scenario.deletes !== 'ignore' || staged.has(row.id)),
    );
    expect(new Map(live.map((row) => [row.id, pick(row, names)]))).toEqual(staged);
  },
);

law('a repeated or rejected load changes nothing, surrogate keys included', scenarios, (scenario) => {
  const run = runOf({ ...scenario, loads: scenario.loads.flatMap((load) => [load, load]) });
  for (const { firstStep, lastStep } of run.loads.filter(
    ({ index, rejection }) => rejection || index % 2 === 1,
  )) {
    expect(rowsAt(run, lastStep)).toEqual(rowsAt(run, firstStep - 1));
    expect(factsAt(run, lastStep)).toEqual(factsAt(run, firstStep - 1));
  }
});

law(
  'any order, batching or replay of a CDC feed ends in the same versions',
  fc.tuple(settings, events, fc.integer({ min: 1, max: 14 })),
  ([chosen, rows, count]) => {
    const versions = (loads) =>
      rowsAt(runOf({ ...chosen, loads }))
        .map((row) => ({ ...row, surrogate_key: 0 }))
        .sort((a, b) => a.id.localeCompare(b.id));
    expect(versions(inBatches([...rows, ...rows.slice(0, 3)], count))).toEqual(
      versions(inBatches(rows.toSorted(), 1)),
    );
  },
);

afterEachLoad('untracked values are the same on every version of a key', scenarios, ({ scenario, rows }) => {
  const names = [
    ...namesWhere(scenario, 0, 3, scenario.type1 === 'all-versions' ? 1 : 0),
    'tier_previous',
    'tier_current',
    'city_current',
  ];
  for (const [a, b] of neighbours(rows)) expect(pick(a, names)).toEqual(pick(b, names));
});

afterEachLoad(
  'with rising load times, a closed version never changes',
  scenariosOf(inOrderLoads),
  ({ scenario, run, rows }) => {
    const names = ['surrogate_key', 'valid_from', 'valid_to', ...namesWhere(scenario, 2, 6)];
    const final = rowsAt(run).map((row) => pick(row, names));
    for (const row of rows) if (!row.is_current) expect(final).toContainEqual(pick(row, names));
  },
);

afterEachLoad(
  'each fact loads once and points at one row, and the report is their join',
  scenarios,
  ({ scenario, run, load, step, rows }) => {
    const sent = scenario.loads
      .slice(0, load.index + 1)
      .flatMap((each) => (each.kind === 'facts' ? each.rows : []));
    const amounts = new Map(sent.toReversed().map(([id, , , amount]) => [id, amount]));
    const facts = factsAt(run, step);
    expect(new Map(facts.map((fact) => [fact.fact_id, fact.amount]))).toEqual(amounts);
    expect(facts).toHaveLength(amounts.size);

    const { by, groups } = run.frame(step).revenue;
    const joined = facts.map((fact) => ({
      ...fact,
      row: rows.find((row) => row.surrogate_key === fact.surrogate_key),
    }));
    for (const fact of joined) expect(fact.row?.id ?? fact.surrogate_key).toBe(fact.row ? fact.id : -1);
    expect(run.measure('unknownFacts', step)).toBe(joined.filter(({ row }) => !row).length);
    const total = (some) => some.reduce((sum, { amount }) => sum + amount, 0);
    expect(run.measure('revenue', step)).toBeCloseTo(total(facts), 6);
    for (const { group, unknown, asWas, asIs } of groups) {
      const inGroup = (rowOf) =>
        joined.filter((fact) => (unknown ? !fact.row : fact.row && rowOf(fact)[by] === group));
      expect(asWas).toBeCloseTo(total(inGroup(({ row }) => row)), 6);
      expect(asIs).toBeCloseTo(total(inGroup(({ id }) => rows.findLast((row) => row.id === id))), 6);
    }
  },
);

law('after re-keying the checker finds nothing, and a placeholder is alone', scenarios, (scenario) => {
  const run = runOf({ ...scenario, loads: [...scenario.loads, { kind: 'rekey' }] });
  const report = checkDimension({
    dimension: finish(run.dimension(Infinity)),
    ...{
      key: ['id'],
      from: 'valid_from',
      to: 'valid_to',
      current: 'is_current',
      deleted: 'is_deleted',
      surrogateKey: 'surrogate_key',
    },
    facts: {
      dataset: finish(run.factTable(Infinity)),
      id: 'fact_id',
      surrogateKey: 'surrogate_key',
      date: 'fact_date',
    },
  });
  expect(finish(report).findings).toEqual([]);
  expect(run.measure('misplacedFacts', Infinity)).toBe(0);
  expect(
    neighbours(rowsAt(run))
      .flat()
      .filter((row) => row.is_inferred),
  ).toEqual([]);
});

law('the engine, fed load by load, equals simulate at every moment', scenarios, ({ loads, ...chosen }) => {
  const everything = (run) => [
    run.moments,
    Array.from({ length: run.length }, (_, step) => [structuredClone(run.frame(step)), run.facts(step)]),
  ];
  const engine = new ScdEngine(scenarioOf({ ...chosen, rival: {} }));
  const half = loads.length >> 1;
  loads.slice(0, half).forEach((load) => engine.apply(load));
  const [early, earlyScenario] = [engine.run(), engine.scenario()];
  loads.slice(half).forEach((load) => engine.apply(load));
  expect(everything(engine.run())).toEqual(everything(runOf({ ...chosen, rival: {}, loads })));
  if (half > 0) expect(everything(early)).toEqual(everything(simulate(earlyScenario)));
});

law('the changes that each load reports rebuild its tables', scenarios, ({ loads, ...chosen }) => {
  const engine = new ScdEngine(scenarioOf(chosen));
  const [versions, pointers] = [new Map(), new Map()];
  for (const load of loads) {
    const summary = engine.apply(load);
    const { inserted, updated, removed, addedFacts, movedFacts } = changesOf(engine.run(), summary);
    for (const { surrogateKey, key, values, fromMs, toMs, current, deleted, inferred } of [
      ...inserted,
      ...updated,
    ]) {
      versions.set(surrogateKey, [surrogateKey, key, ...values, fromMs, toMs, current, deleted, inferred]);
    }
    for (const surrogateKey of removed) versions.delete(surrogateKey);
    for (const { id, surrogateKey } of [...addedFacts, ...movedFacts]) pointers.set(id, surrogateKey);
    expect(versions).toEqual(
      new Map(rowsAt(engine.run()).map((row) => [row.surrogate_key, Object.values(row)])),
    );
    expect(pointers).toEqual(
      new Map(factsAt(engine.run()).map((fact) => [fact.fact_id, fact.surrogate_key])),
    );
  }
});

afterEachLoad(
  'every staged row gets one verdict, and every fact a sourced rule',
  scenarios,
  ({ run, load, step }) => {
    const { outcomes } = run.frame(step).load;
    expect(Object.values(outcomes).reduce((sum, count) => sum + count, 0)).toBe(load.rowCount);
    for (let each = load.firstStep; each <= step; each++)
      for (const { rule } of run.facts(each)) expect(RULES[rule].source.url).toMatch(/^https:/);
  },
);

test('large loads, which go in blocks, open a version for each change and no other', () => {
  fc.assert(
    fc.property(fc.nat(), (seed) => {
      const random = seededRandom(seed);
      const held = new Map();
      const expected = [];
      const loads = [1, 2, 3, 4].map((day) => {
        const rows = Array.from({ length: 900 }, (_, id) => ({ id: `K${id}`, place: random() }))
          .sort((a, b) => a.place - b.place)
          .slice(100)
          .map(({ id }) => [id, ['x', 'x', 'x', 'y', null][Math.floor(random() * 5)]]);
        for (const [id, city] of rows) {
          if (held.get(id) !== city) expected.push(`${id} ${day} ${city}`);
          held.set(id, city);
        }
        return { kind: 'incremental', at: date(day), rows };
      });
      const versions = rowsAt(runOf({ firstFrom: 'event', loads })).map(
        ({ id, valid_from, city }) => `${id} ${dayOf(valid_from)} ${city}`,
      );
      expect(versions.sort()).toEqual(expected.sort());
    }),
    { numRuns: 5 },
  );
});
