import fc from 'fast-check';
import { zipSync } from 'fflate';
import { parquetWriteBuffer } from 'hyparquet-writer';
import { describe, expect, test } from 'vitest';
import { finish } from '../../../../sims/core/task.ts';
import { parseScenario, replay, simulate } from '../../../../sims/delta/index.ts';
import { tablesZip } from '../../../../src/files/delta/export.ts';
import { importer } from '../../../../src/files/delta/importer.ts';
import { checkpointFile } from '../../../../src/files/delta/parquet-writing.ts';
import { finishReading } from '../../../../src/files/importer.ts';
import { histories, versionsOf } from '../../../sims/delta/histories.ts';
import { actionsIn, engineAfter, folderOf, jsonLines, logPath, only, open, read } from './helpers.ts';

const inserts = (count) =>
  Array.from({ length: count }, (_, id) => `INSERT INTO t VALUES (${id}, 'a'), (${id + 100}, 'b')`);
const CREATE = "CREATE TABLE t (id INT, p STRING) TBLPROPERTIES ('delta.enableDeletionVectors' = 'true')";
/** Versions 0 to 13, with a checkpoint at 10. */
const source = () =>
  engineAfter({ engine: '3.2', steps: [CREATE, ...inserts(8), 'DELETE FROM t WHERE id < 3', ...inserts(4)] });
const exported = folderOf(source());
const table = () => new Map(exported);
const edited = (path, change) => table().set(path, change(table().get(path)));
const dataPath = [...only(table(), /part-/).keys()][0];

test('an exported zip opens with the same rows at every version, and the same versions lost', async () => {
  await fc.assert(
    fc.asyncProperty(histories, async (scenario) => {
      const engine = engineAfter(scenario);
      const zip = finish(tablesZip(engine.run(), engine.run().length - 1));
      const opened = await open(new Map([['export.zip', zip]]));
      expect(parseScenario(opened.scenario)).toEqual(opened.scenario);
      expect(versionsOf(opened.engine)).toEqual(versionsOf(engine));
      const { earliestVersion, latestVersion } = engine.run().table(Infinity);
      const changes = (each) =>
        each.apply(`SELECT * FROM table_changes('t', ${Math.min(earliestVersion + 1, latestVersion)})`)[0];
      const [ours, theirs] = [changes(opened.engine), changes(engine)];
      expect(ours.status).toBe(theirs.status);
      const bag = ({ result }) => result?.rows.map((row) => String(row.slice(0, -1))).sort();
      expect(bag(ours)).toEqual(bag(theirs));
    }),
    { numRuns: 30 },
  );
});

describe('a log that starts at a checkpoint', () => {
  const expected = versionsOf(source()).slice(10);
  const state = replay(
    Array.from({ length: 11 }, (_, version) => ({
      version,
      actions: actionsIn(table().get(logPath(version))),
    })),
  ).checkpoint(0);
  const [head, files] = [state.slice(0, 2), state.slice(2)];
  const cleaned = () => only(table(), /part-|\.bin$|0001\d\.json$/);
  const v2 = logPath(10, 'checkpoint.6374b053-df23-479b-b2cf-c9c550132b49.json');
  const part = (index) => logPath(10, `checkpoint.000000000${index}.0000000002.parquet`);
  const KINDS = {
    classic: () => cleaned().set(logPath(10, 'checkpoint.parquet'), checkpointFile(state)),
    'multi-part': () => cleaned().set(part(1), checkpointFile(files)).set(part(2), checkpointFile(head)),
    V2: () =>
      cleaned()
        .set(
          v2,
          jsonLines([
            { checkpointMetadata: { version: 10 } },
            { sidecar: { path: 'a%20b.parquet' } },
            ...head,
          ]),
        )
        .set('t/_delta_log/_sidecars/a b.parquet', checkpointFile(files)),
  };

  test.each(Object.keys(KINDS))('%s', async (kind) => {
    const { engine, sql } = await open(KINDS[kind]());
    expect(versionsOf(engine)).toEqual(expected);
    expect(sql('SELECT * FROM t VERSION AS OF 9').error.errorClass).toBe('DELTA_VERSION_NOT_FOUND');
    expect(sql('DESCRIBE HISTORY t').result.rows.map(([version]) => version)).toEqual([13, 12, 11, 10]);
    expect(
      engine
        .run()
        .table(0, 't', 0)
        .commits.map(({ version }) => version),
    ).toEqual([10, 11, 12, 13]);
  });

  test('needs no commit of its own, and is not troubled by a gap before it', async () => {
    const folder = table();
    for (const version of [4, 10]) folder.delete(logPath(version));
    const { engine, said } = await open(folder);
    expect(versionsOf(engine)).toEqual(expected);
    expect(said).toContain('Left out before it: 9 versions');
  });

  test('does not count if a part is missing, and names a missing sidecar', async () => {
    await expect(read(cleaned().set(part(1), checkpointFile(state)))).rejects.toThrow(
      `${logPath(9)}: is missing`,
    );
    const folder = KINDS.V2();
    folder.delete('t/_delta_log/_sidecars/a b.parquet');
    await expect(read(folder)).rejects.toThrow('_sidecars/a b.parquet: is missing');
  });
});

test('the log alone has counts, OPTIMIZE and VACUUM, and never passes off no rows as an answer', async () => {
  const { sql, engine, said } = await open(only(table(), /_delta_log/));
  expect(said).toContain('21 rows in 12 files');
  expect(sql('SELECT count(*) FROM t').result.rows).toEqual([[21]]);
  expect(sql('SELECT * FROM t WHERE id > 999').result.rows).toEqual([]);
  for (const text of ['SELECT * FROM t', 'UPDATE t SET id = 1', 'CREATE TABLE u AS SELECT * FROM t'])
    expect(sql(text)).toMatchObject({
      status: 'unsupported',
      facts: expect.arrayContaining([expect.objectContaining({ kind: 'rows-unread' })]),
    });
  expect(sql('OPTIMIZE t').facts[0]).toMatchObject({ filesRemoved: 12, filesAdded: 1 });
  expect(sql('SELECT count(*) FROM t').result.rows).toEqual([[21]]);
  expect(sql('SELECT * FROM t').status).toBe('unsupported');
  engine.apply({ wait: '8d' });
  expect(sql('VACUUM t').facts[0]).toMatchObject({ filesDeleted: 13 });
  expect(engine.run().table(Infinity).at).toMatchObject({ rowCount: 21, unreadRows: 21, rows: [] });
  expect(engine.run().measure('duplicateKeys', Infinity)).toBe(0);
  expect(engine.run().measure('duplicateRows', Infinity)).toBe(0);
});

test('a table of billions of rows is counted, and held to the guardrails of Direct Lake', async () => {
  const adds = Array.from({ length: 1200 }, (_, index) => ({
    add: { path: `${index}.parquet`, size: 2 ** 30, dataChange: true, stats: '{"numRecords":2000000}' },
  }));
  const { sql, said } = await open(only(table(), /0{20}\.json/).set(logPath(1), jsonLines(adds)));
  expect(sql('SELECT count(*) FROM t').result.rows).toEqual([[2.4e9]]);
  expect(said).toContain('over the guardrails below F128');
  expect(said).toContain('OPTIMIZE would rewrite nothing');
});

test('the log alone tells from its VACUUMs which versions are lost', async () => {
  const engine = source();
  for (const step of ['OPTIMIZE t', { wait: '8d' }, 'VACUUM t']) engine.apply(step);
  const opened = await open(only(folderOf(engine), /_delta_log/));
  expect(opened.engine.run().strata(0).readability).toEqual(engine.run().strata(Infinity).readability);
  expect(opened.said).toContain('Time travel can read 4 of 17 versions');
});

test('work on the copy leaves the dataset as it was', async () => {
  const { scenario, datasets } = await open(table());
  const rows = (steps) =>
    simulate({ ...scenario, steps: [...steps, 'SELECT * FROM t'] }, datasets).measure('resultRows', Infinity);
  expect(rows(["DELETE FROM t WHERE p = 'a'", 'OPTIMIZE t', { wait: '9d' }, 'VACUUM t'])).toBe(12);
  expect(rows([])).toBe(21);
  expect(() => finish(tablesZip(simulate(scenario, datasets), 0))).toThrow('no simulated table');
});

test('the report says what VACUUM and OPTIMIZE then do', async () => {
  const { imported } = await finishReading(importer.read(await importer.samples[0].files(), new Map()));
  const run = simulate(
    { ...imported.scenario, steps: ['VACUUM sales', 'OPTIMIZE sales'] },
    imported.datasets,
  );
  const [[vacuumed], [optimized]] = [run.facts(1), run.facts(2)];
  const said = imported.report.found.map(({ en }) => en).join('\n');
  expect(vacuumed.filesDeleted).toBe(3);
  expect(said).toContain(
    `in 3 files unused for over 7 days, and ${vacuumed.versionsLost} versions would lose files`,
  );
  expect(said).toMatch(new RegExp(`rewrite ${optimized.filesRemoved} files .* as 1 file`));
  expect(imported.report.tables('pt').map(({ title }) => title)).toEqual(['Armazenamento', 'Time travel']);
});

test('the report tells a copy that lacks a file, and a file that no commit names', async () => {
  const folder = table().set('t/stray.parquet', 'x').set('t/.stray.parquet.crc', 'x');
  folder.delete(dataPath);
  const { said, engine } = await open(folder);
  expect(said).toContain('the folder lacks 1 file');
  expect(engine.run().measure('untrackedFiles', 0)).toBe(1);
});

test('of several tables one is picked, and a broken one does not hide the others', async () => {
  const renamed = (name) => [...table()].map(([path, bytes]) => [`Tables/${name}${path.slice(1)}`, bytes]);
  const folder = new Map([...renamed('2024 Preços'), ...renamed('a')]).set(
    `Tables/a${logPath(2).slice(1)}`,
    '{',
  );
  expect((await open(folder)).sql('SELECT * FROM t_2024_precos').result.rows).toHaveLength(21);
  const { refusal, questions } = await read(folder, { table: 'Tables/a' });
  expect([refusal.message, questions[0].options.length]).toEqual([
    expect.stringContaining('2.json, row 1'),
    2,
  ]);
});

test.each([
  ['CRLF, a BOM and blank lines', (text) => `\ufeff${text.replaceAll('\n', '\r\n\r\n')}`],
  [
    'nulls for what is absent',
    (text) => text.replaceAll('"dataChange":true', '"dataChange":true,"tags":null,"baseRowId":null'),
  ],
  [
    'unknown actions, and lines in another order',
    (text) => `{"future":{"a":1}}\n${text.split('\n').reverse().join('\n')}`,
  ],
  ['no statistics', (text) => text.replace(/"stats":"(\\.|[^"\\])*"/g, '"stats":null')],
  ['no commitInfo', (text) => text.replace(/^\{"commitInfo.*\n/, '')],
])('a log with %s gives the same rows', async (_, change) => {
  const folder = table();
  for (const [path, bytes] of only(folder, /\.json$/))
    folder.set(path, change(Buffer.from(bytes).toString()));
  const { engine, sql } = await open(folder);
  expect(versionsOf(engine)).toEqual(versionsOf(source()));
  expect(sql('SELECT count(*) FROM t').result.rows).toEqual([[21]]);
});

test('columns are matched by id, widened, and shown as text where nested', async () => {
  const field = (name, type, id) => ({
    name,
    type,
    nullable: true,
    metadata: { 'delta.columnMapping.id': id, 'delta.columnMapping.physicalName': `col-${id}` },
  });
  const fields = [
    field('n', 'decimal(12,2)', 1),
    field('s', { type: 'struct', fields: [field('inner', 'long', 3)] }, 2),
  ];
  const bytes = parquetWriteBuffer({
    schema: [
      { name: 'root', num_children: 2 },
      { name: 'other', type: 'INT32', repetition_type: 'OPTIONAL', field_id: 1 },
      { name: 'col-2', num_children: 1, repetition_type: 'OPTIONAL', field_id: 2 },
      { name: 'col-3', type: 'INT64', repetition_type: 'OPTIONAL', field_id: 3 },
    ],
    columnData: [
      { name: 'other', data: [-7] },
      { name: 'col-2', data: [{ 'col-3': 9007199254740993n }] },
    ],
  });
  const log = jsonLines([
    { protocol: { minReaderVersion: 2, minWriterVersion: 5 } },
    {
      metaData: {
        id: 'x',
        schemaString: JSON.stringify({ fields }),
        configuration: { 'delta.columnMapping.mode': 'id' },
      },
    },
    { add: { path: 'a.parquet', size: bytes.byteLength, dataChange: true } },
  ]);
  const { sql } = await open(
    new Map([
      [logPath(0), log],
      ['t/a.parquet', new Uint8Array(bytes)],
    ]),
  );
  expect(sql('SELECT * FROM t').result.rows).toEqual([['-7.00', '{"inner":9007199254740993}']]);
});

describe('refusals name the file and the cause', () => {
  const withAction = (action) => edited(logPath(3), (bytes) => jsonLines([...actionsIn(bytes), action]));
  const zipped = (bytes = zipSync(Object.fromEntries(table()))) => new Map([['t.zip', bytes]]);
  const vectorPath = [...only(table(), /\.bin$/).keys()][0];

  function claiming(bytes) {
    const zip = Buffer.from(zipSync({ [logPath(0)]: new Uint8Array(5000) }, { level: 0 }));
    zip.writeUInt32LE(bytes, zip.indexOf('PK\x01\x02') + 24);
    return zipped(zip);
  }

  test.each([
    [
      'an unknown reader feature',
      () =>
        withAction({
          protocol: {
            minReaderVersion: 3,
            minWriterVersion: 7,
            readerFeatures: ['deletionVectors', 'catalogManaged'],
          },
        }),
      '3.json, row 3: the table needs a reader with catalogManaged,',
    ],
    [
      'a newer protocol',
      () => withAction({ protocol: { minReaderVersion: 4, minWriterVersion: 7 } }),
      'minReaderVersion 4',
    ],
    ['a missing version', () => only(table(), /^(?!.*12\.json)/), `${logPath(12)}: is missing`],
    [
      'a commit cut short',
      () => edited(logPath(3), (bytes) => bytes.slice(0, -20)),
      '3.json, row 2: is not a whole line',
    ],
    ['an empty commit', () => edited(logPath(3), () => ''), '3.json: is empty'],
    ['a bad field', () => withAction({ add: { path: 'x', size: -1 } }), 'row 3: add.size is -1'],
    [
      'no metadata',
      () => edited(logPath(0), (bytes) => jsonLines(actionsIn(bytes).filter((action) => !action.metaData))),
      '0.json: has no metaData',
    ],
    [
      'a data file cut short',
      () => edited(dataPath, (bytes) => bytes.slice(0, -9)),
      `${dataPath}: is cut short`,
    ],
    [
      'a changed vector',
      () => edited(vectorPath, (bytes) => bytes.with(38, 9)),
      `${vectorPath}: is cut short or damaged (deletion vector: checksum)`,
    ],
    [
      'a version past the limit',
      () => table().set(logPath(1e15), '{}'),
      'over the limit of 1,000,000 versions',
    ],
    ['no log', () => only(table(), /part-/), 't: it has no Delta log'],
    ['a zip cut short', () => zipped(zipped().get('t.zip').slice(0, -100)), 't.zip: is cut short'],
    ['a zip that unpacks too far', () => claiming(4e9), 't.zip: unpacks to more than 2 GB'],
    ['a zip with too large a log', () => claiming(1e9), 'over the limit of 250 MB'],
    ['a zip that understates its size', () => claiming(10), 't.zip: is cut short or damaged'],
  ])('%s', (_, folder, message) => expect(read(folder())).rejects.toThrow(message));
});
