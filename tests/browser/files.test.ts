import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect } from 'vitest';
import { decodeState } from '../../src/player/link.ts';
import { SHIPPED, textAt, workbook } from '../src/files/helpers.ts';
import { eventually, expectAccessible, scenarioOf, test, textOf } from './harness.ts';

const CHART = `${SHIPPED}/capacity/incident/utilization-chart.csv`;
const INTERACTIVE = `${SHIPPED}/capacity/incident/timepoint-interactive.csv`;
const folder = mkdtempSync(join(tmpdir(), 'fabric-files-'));

const pick = (page, files) => page.locator('.tray input:not([webkitdirectory])').setInputFiles(files);
const upload = (name, content) => ({ name, mimeType: 'text/plain', buffer: Buffer.from(content) });
const accept = (page) => page.locator('.review .primary[aria-disabled=false]').click();
const PANEL = '[data-panel=your-data]';

/** Drops files on the widget, or pastes a text into it. */
const send = (page, given) =>
  page.locator('.stage').evaluate((stage, files) => {
    const data = new DataTransfer();
    const options = { bubbles: true, composed: true, dataTransfer: data, clipboardData: data };
    if (typeof files === 'string') data.setData('text/plain', files);
    else for (const [name, text] of Object.entries(files)) data.items.add(new File([text], name));
    stage.dispatchEvent(
      typeof files === 'string' ? new ClipboardEvent('paste', options) : new DragEvent('drop', options),
    );
  }, given);

async function saved(page, button) {
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name: button }).click(),
  ]);
  return readFileSync(await download.path(), 'utf8');
}

test('an incident is reviewed, replayed and linked without its e-mail addresses', async ({ open }) => {
  const page = await open('capacity');
  await page.getByRole('button', { name: 'Your data' }).click();
  await pick(page, CHART);
  await textOf(page, '.question.open').toContain('row 2: "Timepoint" is "3/2/2026 8:58:00 AM"');
  await expectAccessible(page);
  expect((await scenarioOf(page)).sku).toBe('F2');

  const named = textAt(INTERACTIVE).replace('Sales, by region', 'Report of ana@example.com');
  await page
    .locator('.review input[type=file]')
    .setInputFiles(upload('queries.csv', `Exported today\n${named.slice(1)}`));
  await textOf(page, '.skipped').toContain('Row 1, above the column names');
  await page.getByLabel('Order of dates').selectOption({ label: 'month first: 12/31' });
  await accept(page);
  await textOf(page, PANEL).toMatch(/rejection begins at 09:03:00[^]*What if it had been another SKU/);
  await expectAccessible(page);

  expect(await saved(page, 'Save the report')).toMatch(/rejection begins at 09:03:00[^]*F32/);

  const linked = async () => JSON.stringify(await decodeState(page.url().split('?')[1] ?? ''));
  await eventually(linked).toContain('Report of [e-mail]');
  expect(await linked()).not.toContain('example.com');
  await page.getByRole('button', { name: 'Undo' }).click();
  await eventually(async () => (await scenarioOf(page)).sku).toBe('F2');
});

test('a bad file is named, and the scenario stays', async ({ open }) => {
  const page = await open('capacity', { locale: 'pt-BR' });
  const before = await scenarioOf(page);
  await send(page, { 'corte.csv': textAt(INTERACTIVE).slice(0, 900) });
  await textOf(page, `${PANEL} .problem`).toMatch(/^corte.csv, linha 5: /);
  expect(await scenarioOf(page)).toEqual(before);
});

test('the sample extracts become a dimension, a CSV file and a run that reopens', async ({ open }) => {
  const page = await open('scd?ui.panel=your-data');
  await page.getByRole('button', { name: 'Three daily extracts' }).click();
  await textOf(page, '.review-end').toContain('Rows in the dimension: 13');
  await page.getByLabel('email', { exact: true }).selectOption({ label: 'type 2: new version' });
  await textOf(page, '.review-end').toContain('Rows in the dimension: 14');
  await accept(page);
  expect(await saved(page, 'Save the dimension')).toContain(
    '0101,Padaria Pão de Ló,contato@paodelo.example,Campinas',
  );
  const run = await saved(page, 'Save this run');

  const other = await open('scd?ui.panel=your-data');
  await pick(other, upload('scd-run.jsonl', run));
  await textOf(other, '.stage').toContain('Campinas');
  expect(await scenarioOf(other)).toEqual(await scenarioOf(page));
});

test('pasted cells and a workbook are event logs too, also in the single file', async ({ open }) => {
  const rows = [
    ['sensor', 'event_time'],
    ...['10', '50', '20'].map((minute) => ['a', `2026-03-02 09:${minute}`]),
  ];
  const page = await open();
  await page.goto(`${pathToFileURL('dist/fabric-playground.html')}#/streaming?ui.panel=your-data`);
  await page.locator('.tray').waitFor();
  await send(page, rows.map((row) => row.join('\t')).join('\r\n'));
  await accept(page);
  await textOf(page, PANEL).toMatch(/Events: 3,[^]*What each delay would have dropped/);

  await pick(page, upload('log.xlsx', workbook({ Log: rows.slice(0, 3) })));
  await textOf(page, '.review-end').toContain('Events: 2,');
  await page.keyboard.press('Escape');
  await page.locator('.review').waitFor({ state: 'detached' });
  await textOf(page, PANEL).toContain('Events: 3,');
});

test('a long import shows its progress, and can be cancelled', async ({ open }) => {
  const page = await open('streaming?ui.panel=your-data');
  const before = await scenarioOf(page);
  writeFileSync(join(folder, 'long.jsonl'), '{"time":"2026-03-02 09:00:00"}\n'.repeat(1_500_000));
  await pick(page, join(folder, 'long.jsonl'));
  await eventually(() => page.locator(`${PANEL} progress`).evaluate((bar) => bar.value)).toBeGreaterThan(0);
  await page.locator(`${PANEL} .busy button`).dispatchEvent('click');
  await page.locator(`${PANEL} progress`).waitFor({ state: 'detached' });
  expect([await page.locator('.review').count(), await scenarioOf(page)]).toEqual([0, before]);
});

test('a small embed says where the readers are', async ({ open }) => {
  const page = await open();
  await page.setContent('<fabric-capacity></fabric-capacity>');
  await page.addScriptTag({ path: 'dist/embed/capacity.js' });
  await send(page, { 'chart.csv': textAt(CHART) });
  await textOf(page, '.problem').toContain('does not read data files');
});
