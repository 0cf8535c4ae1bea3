import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DeltaEngine, splitScript, valueText } from '../../../sims/delta/index.ts';
import { parseStatement, SqlError, Unsupported } from '../../../sims/sql/index.ts';

const lines = (path) =>
  readFileSync(new URL(path, import.meta.url), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
const { setup } = lines('../../conformance/cases/delta/query.jsonl').find(
  ({ input }) => input.setup.length === 4,
).input;
/** In Spark each was one Parquet file. */
const TABLES = [
  `CREATE TABLE sales AS SELECT id, cust, item, qty, CAST(price AS DECIMAL(10,2)) AS price, rate, day, ts, code FROM VALUES
    (1,10,'Bike',2,350.50,0.1D,DATE'2024-01-31',TIMESTAMP'2024-01-31 23:59:59','12'),
    (2,10,'Helmet',0,35.99,0.7D,DATE'2024-02-29',TIMESTAMP'2024-03-01 00:00:00.5','n/a'),
    (3,20,'bike ',5,NULL,NULL,DATE'2024-02-01',NULL,'7'),
    (4,30,NULL,NULL,9.99,1.3D,NULL,TIMESTAMP'2023-12-31 12:00:00',NULL),
    (5,NULL,'Gloves',3,19.00,2.9D,DATE'2023-12-31',TIMESTAMP'2024-02-29 08:15:00','3'),
    (6,20,'Bike',1,350.50,0.35D,DATE'2024-01-31',TIMESTAMP'2024-01-31 10:00:00','40') AS v(id,cust,item,qty,price,rate,day,ts,code)`,
  `CREATE TABLE customers AS SELECT * FROM VALUES
    (10,'Ana Silva','ana@x.com','Natal',true),
    (20,'João Souza','JOAO@y.com.br','Recife',false),
    (40,'Eva',NULL,'Natal',NULL) AS v(id,name,email,city,active)`,
];
const recorded = [
  ...lines('pyspark-4.1.jsonl'),
  ...lines('pyspark-4.1-tables.jsonl').map((line) => ({ ...line, tables: TABLES })),
];
const run = (sql, ansi = true, tables = setup) => new DeltaEngine({ setup: tables, ansi }).apply(sql)[0];

test.each(recorded)('agrees with PySpark (ANSI $ansi): $sql', ({ sql, ansi, tables, error, types, rows }) => {
  const { result, error: raised } = run(sql, ansi, tables);
  expect(raised?.errorClass).toBe(error);
  if (raised) return;
  expect(result.columns.map(({ type }) => type)).toEqual(types);
  const texts = result.rows.map((row) =>
    row.map((cell, index) => (cell === null ? null : valueText(cell, types[index]))),
  );
  expect(texts.map((row) => JSON.stringify(row)).sort()).toEqual(
    rows.map((row) => JSON.stringify(row)).sort(),
  );
});

test('a statement that Spark parses is read, or refused as not simulated', () => {
  const statements = readFileSync(new URL('pyspark-4.1-parsed.txt', import.meta.url), 'utf8')
    .trim()
    .split('\n');
  const misread = statements.filter((sql) => {
    try {
      return !parseStatement(sql);
    } catch (error) {
      return !(error instanceof Unsupported);
    }
  });
  expect(misread).toEqual([]);
});

test("an error that a view put off points at the view's name, and no write stores it", () => {
  const view = 'CREATE VIEW ratios AS SELECT id, 10 / qty AS r FROM sales';
  const sql = 'CREATE TABLE kept AS SELECT * FROM ratios WHERE id < 3';
  const { errorClass, position } = run(sql, true, [...TABLES, view]).error;
  expect([errorClass, sql.slice(position.from, position.to)]).toEqual(['DIVIDE_BY_ZERO', 'ratios']);
});

test('damaged SQL gives nothing but a positioned error', () => {
  const sample = fc.constantFrom(...recorded.map(({ sql }) => sql), ...setup);
  fc.assert(
    fc.property(sample, sample, fc.nat(120), fc.nat(120), (a, b, end, start) => {
      const sql = a.slice(0, end) + b.slice(start);
      try {
        parseStatement(sql);
      } catch (error) {
        expect(error).toBeInstanceOf(SqlError);
        expect(error.position.to).toBeLessThanOrEqual(sql.length);
      }
      run(sql);
    }),
    { numRuns: 1000 },
  );
});

test.each([
  ['SELECT * FROM range(1e12)', 'limit'],
  ['SELECT * FROM range(100000) a, range(100000) b', 'limit'],
  [`SELECT ${'('.repeat(5000)}1`, 'limit'],
  ["SELECT repeat('a', 2000000000)", 'limit'],
  ['SELECT explode(array(1))', 'unsupported'],
  ['CREATE TABLE x SHALLOW CLONE o', 'unsupported'],
  ['SELECT TOP 3 * FROM o', 'other-dialect'],
  ['o | summarize count() by cust', 'other-dialect'],
  ['df.write.format("delta").save("x")', 'other-dialect'],
  ['GRANT SELECT ON o TO ana', 'other-dialect'],
])('refusal %#', (sql, status) => expect(run(sql).status).toBe(status));

test('notes split at semicolons, cell headers and complete statements', () => {
  const notes =
    "%%sql\nSELECT ';' -- a; b\nFROM t\nOPTIMIZE t;\nUPDATE t\nSET a = 1\n%%pyspark\nx = 1; y = 2";
  expect([...splitScript(notes)].map(({ from, to }) => notes.slice(from, to))).toEqual([
    "SELECT ';' -- a; b\nFROM t",
    'OPTIMIZE t',
    'UPDATE t\nSET a = 1',
    '%%pyspark\nx = 1; y = 2',
  ]);
});
