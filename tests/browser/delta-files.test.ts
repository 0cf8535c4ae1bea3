import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, expect } from 'vitest';
import { versionsOf } from '../sims/delta/histories.ts';
import { engineAfter, folderOf, logPath, open as openFiles } from '../src/files/delta/helpers.ts';
import { eventually, expectAccessible, scenarioOf, test, textOf } from './harness.ts';

const scratch = mkdtempSync(join(tmpdir(), 'fabric-delta-'));
afterAll(() => rmSync(scratch, { recursive: true }));

const TABLE = folderOf(
  engineAfter({
    steps: [
      "CREATE TABLE t (id INT, city STRING) TBLPROPERTIES ('delta.enableDeletionVectors' = 'true')",
      "INSERT INTO t VALUES (1, 'Belém'), (2, '<b>Natal</b>'); INSERT INTO t VALUES (3, 'Recife'); DELETE FROM t WHERE id = 1",
    ],
  }),
);

function pickFolder(page, files) {
  const root = mkdtempSync(join(scratch, 'case-'));
  for (const [path, bytes] of files) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), bytes);
  }
  return page.locator('.tray input[webkitdirectory]').setInputFiles(join(root, 't'));
}

async function yourData(open) {
  const page = await open('delta');
  await page.getByRole('button', { name: 'Your data' }).click();
  return page;
}

async function run(page, sql) {
  await page.locator('.stage textarea').fill(sql);
  await page.getByRole('button', { name: 'Run', exact: true }).click();
}

async function exported(page) {
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name: /Save the simulated tables/ }).click(),
  ]);
  return openFiles(new Map([[download.suggestedFilename(), readFileSync(await download.path())]]));
}

test('a real table is reported on, optimized as a copy, and its rows exported as a new table', async ({
  open,
}) => {
  const page = await yourData(open);
  await pickFolder(page, TABLE);
  await textOf(page, '.review .preview').toContain('<b>Natal</b>');
  await page.locator('.review .primary[aria-disabled=false]').click();
  await textOf(page, '.findings').toMatch(
    /2 rows in 2 files[^]*OPTIMIZE would rewrite 2 files[^]*vectors hide 1 row/,
  );
  await expectAccessible(page);
  expect(page.url()).not.toContain('Natal');

  await run(page, 'OPTIMIZE t; CREATE TABLE kept AS SELECT * FROM t');
  await eventually(async () => JSON.stringify((await scenarioOf(page)).steps)).toContain('kept');
  const { engine } = await exported(page);
  expect(versionsOf(engine, 'kept')).toEqual([
    { version: 0, rows: ['["2","<b>Natal</b>"]', '["3","Recife"]'] },
  ]);
});

test('a log with a missing version is refused by name, and the scenario stays', async ({ open }) => {
  const page = await yourData(open);
  const before = await scenarioOf(page);
  await pickFolder(
    page,
    [...TABLE].filter(([path]) => path !== logPath(2)),
  );
  await page.getByText(`${logPath(2)}: is missing`).waitFor();
  expect(await scenarioOf(page)).toEqual(before);
});
