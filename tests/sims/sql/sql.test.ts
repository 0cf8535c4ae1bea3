import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DeltaEngine, splitScript, valueText } from '../../../sims/delta/index.ts';
import { parseStatement, SqlError } from '../../../sims/sql/index.ts';

const lines = (path) =>
  readFileSync(new URL(path, import.meta.url), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
const { setup } = lines('../../conformance/cases/delta/query.jsonl').find(
  ({ input }) => input.setup.length === 4,
).input;
const recorded = lines('pyspark-4.1.jsonl');
const run = (sql, ansi = true) => new DeltaEngine({ setup, ansi }).apply(sql)[0];

test.each(recorded)('agrees with PySpark (ANSI $ansi): $sql', ({ sql, ansi, error, types, rows }) => {
  const { result, error: raised } = run(sql, ansi);
  expect(raised?.errorClass).toBe(error);
  if (error) return;
  expect(result.columns.map(({ type }) => type)).toEqual(types);
  const texts = result.rows.map((row) =>
    row.map((cell, index) => (cell === null ? null : valueText(cell, types[index]))),
  );
  expect(texts.map((row) => JSON.stringify(row)).sort()).toEqual(
    rows.map((row) => JSON.stringify(row)).sort(),
  );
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
