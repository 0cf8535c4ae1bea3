import fc from 'fast-check';
import { expect, test } from 'vitest';
import { folderOf, delta, DeltaEngine, parseScenario, replay, simulate } from '../../../sims/delta/index.ts';

const small = fc.integer({ min: 0, max: 6 });
const row = fc.tuple(small, fc.option(small), small);
const values = (rows) => `VALUES ${rows.map((cells) => `(${cells.map((cell) => cell ?? 'NULL')})`)}`;

/** A statement, and what it does to a plain list of rows. */
const move = fc.oneof(
  fc
    .array(row, { minLength: 1, maxLength: 4 })
    .map((rows) => [`INSERT INTO t ${values(rows)}`, (old) => [...old, ...rows]]),
  row.map((one) => [`INSERT OVERWRITE t ${values([one])}`, () => [one]]),
  small.map((n) => [`DELETE FROM t WHERE v > ${n}`, (old) => old.filter(([, v]) => !(v > n))]),
  small.map((n) => [
    `UPDATE t SET v = v + 1 WHERE k <= ${n}`,
    (old) => old.map(([k, v, p]) => [k, k <= n && v !== null ? v + 1 : v, p]),
  ]),
  row.map((one) => [
    `MERGE INTO t USING (${values([one])}) s(k, v, p) ON t.k = s.k WHEN MATCHED THEN UPDATE SET * WHEN NOT MATCHED THEN INSERT *`,
    (old) =>
      old.some(([k]) => k === one[0])
        ? old.map((other) => (other[0] === one[0] ? one : other))
        : [...old, one],
  ]),
  fc
    .constantFrom('OPTIMIZE t', 'OPTIMIZE t ZORDER BY (k, v)', 'REORG TABLE t APPLY (PURGE)')
    .map((sql) => [sql, (old) => old]),
);
const layout = fc.constantFrom('', 'PARTITIONED BY (p)', 'CLUSTER BY (k, v)');
const histories = fc.tuple(
  layout,
  fc.constantFrom('fabric', 'open-source'),
  fc.array(move, { minLength: 4, maxLength: 20 }),
);
const bag = (rows) => rows.map(String).sort();
const select = (engine, rest = '') => bag(engine.apply(`SELECT * FROM t ${rest}`)[0].result.rows);

const law = (name, check) =>
  test(name, () =>
    fc.assert(
      fc.property(histories, ([clause, preset, moves]) => {
        const engine = new DeltaEngine({
          preset,
          rowBytes: 4e7,
          setup: [`CREATE TABLE t (k INT, v INT, p INT) ${clause}`],
        });
        const versions = [[]];
        let rows = [];
        for (const [sql, change] of moves) {
          engine.apply(sql);
          versions[engine.run().measure('version', Infinity)] = rows = change(rows);
        }
        check(engine, versions, rows);
      }),
    ),
  );

law('every version equals a plain list of rows, which OPTIMIZE never changes', (engine, versions) => {
  versions.forEach((rows, version) => {
    expect(select(engine, `VERSION AS OF ${version}`)).toEqual(bag(rows));
    const { at } = engine.run().table(Infinity, 't', version);
    expect(at.rows.filter(({ added }) => added)).toHaveLength(at.addedCount);
    expect(at.addedCount - at.removedCount).toBe(rows.length - (versions[version - 1]?.length ?? 0));
  });
});

law('VACUUM never harms the latest version, and leaves nothing else', (engine, _, rows) => {
  engine.apply('SET spark.databricks.delta.retentionDurationCheck.enabled = false; VACUUM t RETAIN 0 HOURS');
  expect(select(engine)).toEqual(bag(rows));
  expect(engine.run().measure('deadBytes', Infinity)).toBe(0);
});

law('a checkpoint and its tail equal the full replay', (engine) => {
  const { commits } = folderOf(engine.run(), Infinity);
  for (const { version } of commits) {
    const actions = replay(commits.slice(0, version + 1)).checkpoint(0);
    expect([...replay([{ version, actions }, ...commits.slice(version + 1)]).files.keys()]).toEqual([
      ...replay(commits).files.keys(),
    ]);
  }
});

law('skipping never changes a result', (engine) => {
  const filters = [
    'k = 3',
    'NOT (v <> 2 OR k < 1)',
    'v IS NULL OR 4 < k',
    'v IN (1, NULL) AND p > 1',
    'v <=> 3',
    'k BETWEEN 1.5 AND 3',
  ];
  const results = () => filters.map((filter) => select(engine, `WHERE ${filter}`));
  const skipping = results();
  engine.apply('SET spark.databricks.delta.stats.skipping = false');
  expect(results()).toEqual(skipping);
});

law('an engine fed input by input equals simulate, and its earlier run stays as it was', (engine) => {
  const all = (run) =>
    Array.from({ length: run.length }, (_, step) =>
      structuredClone([
        run.frame(step),
        run.facts(step),
        delta.measures.map((name) => run.measure(name, step)),
      ]),
    );
  const [run, scenario] = [engine.run(), parseScenario(JSON.parse(JSON.stringify(engine.scenario())))];
  for (const step of ['DELETE FROM t', { wait: '8 days' }, 'VACUUM t; DROP TABLE t']) engine.apply(step);
  expect(all(run)).toEqual(all(simulate(scenario)));
});
