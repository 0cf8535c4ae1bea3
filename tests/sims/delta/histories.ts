// Random lives of one table `t`, with every type and with awkward values.
import fc from 'fast-check';

const VALUES = {
  'part STRING': ["'north'", "'São Paulo'", "'a b/c=d%e+f'", "'..'"],
  'day DATE': ["DATE'2026-01-05'", "DATE'1969-12-31'"],
  'note STRING': ["''", '\'😀 "quoted"\'', `'${'long '.repeat(10)}'`],
  'small TINYINT': ['-128', '7'],
  'big BIGINT': ['9223372036854775807', '-9007199254740993', '0'],
  'ratio DOUBLE': ['0.1', '-1e300', "double('NaN')"],
  'weight FLOAT': ['1.1', '-2'],
  'price DECIMAL(8,2)': ['-0.05', '999999.99'],
  'total DECIMAL(38,6)': ['-12345678901234567890123456789012.000001', '1'],
  'seen TIMESTAMP': ["TIMESTAMP'2026-01-05 09:30:00.123'", "TIMESTAMP'1969-12-31 23:59:59.999'"],
  'paid BOOLEAN': ['true', 'false'],
};
const NAMES = ['id', ...Object.keys(VALUES).map((column) => column.split(' ')[0])].join(', ');
const id = fc.nat(9);
const row = fc
  .tuple(id, ...Object.values(VALUES).map((values) => fc.constantFrom(...values, 'NULL')))
  .map((cells) => `SELECT ${cells.join(', ')}`);
const insert = fc
  .array(row, { minLength: 1, maxLength: 5 })
  .map((rows) => `INSERT INTO t (${NAMES}) ${rows.join(' UNION ALL ')}`);

const step = fc.oneof(
  { weight: 5, arbitrary: insert },
  { weight: 2, arbitrary: id.map((n) => `DELETE FROM t WHERE id % 4 = ${n % 4}`) },
  { weight: 2, arbitrary: id.map((n) => `UPDATE t SET paid = NOT paid, note = 'v${n}' WHERE id > ${n}`) },
  id.map(
    (n) =>
      `MERGE INTO t USING (SELECT ${n} AS id) s ON t.id = s.id WHEN MATCHED THEN DELETE WHEN NOT MATCHED THEN INSERT (id) VALUES (s.id)`,
  ),
  id.map((n) => `RESTORE TABLE t TO VERSION AS OF ${n}`),
  id.map((n) => `ALTER TABLE t ADD COLUMNS (extra${n} INT)`),
  fc.constantFrom('OPTIMIZE t', 'OPTIMIZE t ZORDER BY (id)', 'REORG TABLE t APPLY (PURGE)'),
  fc.constantFrom({ wait: '20 days' }, 'VACUUM t'),
);

const properties = fc.subarray([
  "'delta.enableDeletionVectors' = 'true'",
  "'delta.enableChangeDataFeed' = 'true'",
  "'delta.columnMapping.mode' = 'name'",
]);
const layout = fc.constantFrom('', 'PARTITIONED BY (part)', 'PARTITIONED BY (part, day)', 'CLUSTER BY (id)');

/** Delta 3.2 reads a version of any age, so only VACUUM and the log's clean-up can take one away. */
export const histories = fc
  .tuple(layout, properties, insert, fc.array(step, { minLength: 4, maxLength: 14 }))
  .map(([clause, chosen, first, steps]) => ({
    format: 1,
    sim: 'delta',
    engine: '3.2',
    setup: [
      `CREATE TABLE t (id INT, ${Object.keys(VALUES).join(', ')}) ${clause} TBLPROPERTIES (${["'delta.checkpointInterval' = '3'", ...chosen].join(', ')})`,
      first,
    ],
    steps,
  }));

/** Each version that the log can rebuild, with its rows as sorted text, or null if a file is gone. */
export function versionsOf(engine, name = 't') {
  const { earliestVersion, latestVersion } = engine.run().table(Infinity, name);
  return Array.from({ length: latestVersion - earliestVersion + 1 }, (_, index) => {
    const version = earliestVersion + index;
    const [{ result }] = engine.apply(`SELECT * FROM ${name} VERSION AS OF ${version}`);
    const text = (row) => JSON.stringify(row.map((cell) => (cell === null ? null : String(cell))));
    return { version, rows: result?.rows.map(text).sort() ?? null };
  });
}
