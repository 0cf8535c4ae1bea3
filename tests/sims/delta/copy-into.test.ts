import { expect, test } from 'vitest';
import { DeltaEngine } from '../../../sims/delta/index.ts';

const day = (number, text = `id,name\n${number},Ana\n${number}0,\n`) => ({
  file: `Files/landing/day${number}.csv`,
  text,
});
const copy = (options = '', rest = '') =>
  `COPY INTO t FROM 'Files/landing' FILEFORMAT = CSV ${rest} FORMAT_OPTIONS ('header' = 'true', 'inferSchema' = 'true') ${options && `COPY_OPTIONS (${options})`}`;

function session(create = 'CREATE TABLE t (id INT, name STRING)') {
  const engine = new DeltaEngine({ setup: [create, day(1), day(2)] });
  const run = (step) => engine.apply(step).at(-1);
  return { engine, run, rows: () => run('SELECT * FROM t').result.rows };
}

test('a rerun loads only new paths, even if an old file has changed, and is labelled as Databricks', () => {
  const { engine, run, rows } = session();
  const first = run(copy());
  expect(first.result.rows).toEqual([[4, 4]]);
  expect(first.facts).toContainEqual({ kind: 'vendor', vendor: 'databricks', feature: 'COPY INTO' });
  expect(rows()).toEqual([
    [1, 'Ana'],
    [10, null],
    [2, 'Ana'],
    [20, null],
  ]);
  run(day(1, 'id,name\n9,Changed'));
  expect(run(copy()).facts[0]).toMatchObject({ kind: 'copied', filesLoaded: 0, filesSkipped: 2, rows: 0 });
  expect(engine.run().measure('version', Infinity)).toBe(1);
  run(day(3));
  expect(run(copy()).facts[0]).toMatchObject({ filesLoaded: 1, filesSkipped: 2, rows: 2 });
  expect(engine.run().measure('lastOperation', Infinity)).toBe('COPY INTO');
});

test('force loads a file again; DELETE does not make the table forget, and DROP does', () => {
  const { run, rows } = session();
  run(copy());
  expect(run(copy("'force' = 'true'")).facts[0]).toMatchObject({ filesLoaded: 2, filesReloaded: 2 });
  expect(rows()).toHaveLength(8);
  run(`DELETE FROM t; ${copy()}`);
  expect(rows()).toHaveLength(0);
  run(`DROP TABLE t; CREATE TABLE t (id INT, name STRING); ${copy()}`);
  expect(rows()).toHaveLength(4);
});

test('a new column needs mergeSchema, and a failed load remembers nothing', () => {
  const { run, rows } = session();
  run(day(3, 'id,name,city\n3,Bia,Rio'));
  expect(run(copy()).error.errorClass).toBe('DELTA_METADATA_MISMATCH');
  expect(run(copy("'mergeSchema' = 'true'")).facts[0]).toMatchObject({ filesLoaded: 3 });
  expect(rows().at(-1)).toEqual([3, 'Bia', 'Rio']);
});

test('a table without columns takes those of the files', () => {
  const { run, rows } = session('CREATE TABLE t');
  expect(run('SELECT * FROM t').error.errorClass).toBe('DELTA_READ_TABLE_WITHOUT_COLUMNS');
  run(copy("'mergeSchema' = 'true'"));
  expect(rows()[0]).toEqual([1, 'Ana']);
});

test('text goes into an INT only through a SELECT or by position', () => {
  const { run, rows } = session();
  run({ file: 'Files/raw.csv', text: '7;"a;b"' });
  expect(
    run("COPY INTO t FROM 'Files/landing' FILEFORMAT = CSV FORMAT_OPTIONS ('header' = 'true')").error
      .errorClass,
  ).toBe('DELTA_FAILED_TO_MERGE_FIELDS');
  const rest = "FILEFORMAT = CSV FORMAT_OPTIONS ('sep' = ';') COPY_OPTIONS ('force' = 'true')";
  run(`COPY INTO t BY POSITION FROM 'Files/raw.csv' ${rest}`);
  run(`COPY INTO t FROM (SELECT _c0::INT + 1 AS id, upper(_c1) name FROM 'Files/raw.csv') ${rest}`);
  expect(rows()).toEqual([
    [7, 'a;b'],
    [8, 'A;B'],
  ]);
});

test.each([
  ["FILES = ('day2.csv')", 1],
  ["PATTERN = 'day[1-2].{csv,txt}'", 2],
  ["PATTERN = '*.json'", 0],
])('%s picks %i files', (clause, filesLoaded) =>
  expect(session().run(copy('', clause)).facts[0]).toMatchObject({ filesLoaded }),
);

test.each([
  ["COPY INTO t FROM 'Files/land' FILEFORMAT = CSV", 'error', 'missing-path'],
  ["COPY INTO t FROM 'Files/landing' FILEFORMAT = PARQUET", 'unsupported', 'unsupported'],
  [
    "COPY INTO t FROM 'Files/landing' FILEFORMAT = CSV FORMAT_OPTIONS ('skipRows' = 1)",
    'unsupported',
    'unsupported',
  ],
  ["COPY INTO t FROM 'Files/landing' WITH (FILE_TYPE = 'CSV')", 'other-dialect', 'other-dialect'],
])('%s is refused', (sql, status, kind) => {
  const outcome = session().run(sql);
  expect([outcome.status, outcome.facts[0].kind]).toEqual([status, kind]);
});
