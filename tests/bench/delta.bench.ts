import { finish } from '../../sims/core/task.ts';
import { folderOf, DeltaEngine, parseScenario, replay, simulate } from '../../sims/delta/index.ts';
import { tablesZip } from '../../src/files/delta/export.ts';
import { measure } from './measure.ts';

const scenario = (steps) => parseScenario({ format: 1, sim: 'delta', steps });
const inserts = Array.from(
  { length: 10_000 },
  (_, id) => `INSERT INTO t VALUES (${id}, 'row ${id}', ${id % 97}.5)`,
);
const commits = ['CREATE TABLE t (id INT, name STRING, amount DECIMAL(10,2))', ...inserts];
for (const count of [1000, 10_000])
  measure(`delta-commits-${count}`, () =>
    simulate(scenario(commits.slice(0, count + 1))).measure('version', Infinity),
  );

const long = simulate(scenario(commits));
let seek = 0;
measure('delta-seek-10000', () => {
  const step = 9000 + (seek++ % 7) * 100;
  long.strata(step);
  return long.frame(step).table.at.rowCount;
});
measure('delta-drag-10000', () => long.table(9000, 't', 8000 + (seek++ % 7) * 100).at.rowCount);
measure('delta-export-10000', () => finish(tablesZip(long, long.length - 1)).length);
measure('delta-replay-10000', () => replay(folderOf(long, Infinity).commits).files.size);

const rows = (from) =>
  `SELECT id, concat('name ', id % 1000) AS name, id * 2 AS amount FROM range(${from}, ${from + 100_000})`;
const setup = [`CREATE TABLE t AS ${rows(0)}`, `CREATE TABLE s AS ${rows(50_000)}`];
const loaded = Array.from({ length: 6 }, () => new DeltaEngine({ setup }));
for (const engine of loaded) engine.run();
const upsert =
  'MERGE INTO t USING s ON t.id = s.id WHEN MATCHED THEN UPDATE SET * WHEN NOT MATCHED THEN INSERT *';
measure('delta-merge-100000', () => loaded.pop().apply(upsert)[0].facts[0].inserted);

const tables = new DeltaEngine({ setup });
const count = (sql) => () => tables.apply(sql)[0].result.rows.length;
measure(
  'delta-join-group-100000',
  count('SELECT t.name, sum(s.amount) FROM t JOIN s ON t.id = s.id GROUP BY 1'),
);
measure(
  'delta-window-100000',
  count('SELECT row_number() OVER (PARTITION BY name ORDER BY amount DESC) FROM t'),
);

const lesson = scenario([
  ...commits.slice(0, 30),
  'UPDATE t SET amount = 0 WHERE id < 9',
  'OPTIMIZE t',
  'VACUUM t',
  'SELECT * FROM t',
]);
measure('delta-lesson-edit', () => simulate(lesson).frame(Infinity).table.files.length);
