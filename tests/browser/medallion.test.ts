import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { build } from 'vite';
import { expect } from 'vitest';
import { eventually, expectAccessible, scenarioOf, SITE, test, textOf } from './harness.ts';

const button = (scope, name) => scope.getByRole('button', { name, exact: true });
const choose = (page, name, value) => page.getByRole('combobox', { name, exact: true }).selectOption(value);
const type = async (page, name, text) => {
  await page.getByRole('textbox', { name, exact: true }).fill(text);
  await page.keyboard.press('Enter');
};
const atEnd = (page, name, of = undefined) =>
  eventually(() =>
    page
      .locator('fabric-medallion')
      .evaluate((player, [name, of]) => player.session.run.measure(name, Infinity, of), [name, of]),
  );

test('a wrong number leads back to the 1-minute trigger, link by link', async ({ open }) => {
  const page = await open('medallion');
  await page.locator('[data-key=city-1]').click();
  await textOf(page, '.panel').toMatch(/−210, 2 sales/);
  await textOf(page, '.chain').toMatch(
    /lived in Natal[^]*never took customers_06\.csv[^]*only the latest[^]*skipped[^]*capacity rejects it[^]*dashboard made up[^]*\d,\d{3} small files[^]*a file every 1 min/,
  );
  await page.locator('.chain li', { hasText: 'rejects' }).getByRole('button').click();
  await textOf(page, '.caption').toContain('Activity ingest fails: the capacity rejects it');
  // The chain holds still while its steps are visited.
  await textOf(page, '.chain').toContain('lived in Natal');
  await button(page, 'Back to day 7 02:02').click();
  await textOf(page, '.caption').toContain('errors add up to 420');
});

test('a longer trigger cures it, in a worker', async ({ open }) => {
  const page = await open('medallion');
  await atEnd(page, 'rejected', 'ingest').toBe(1);
  await choose(page, 'Stream trigger', '15m');
  await textOf(page, '.panel').toContain('Every city matches the files.');
  await atEnd(page, 'rejected').toBe(0);
  expect(page.workers()).toHaveLength(1);
});

test('an edit made while another is still running keeps both', async ({ open }) => {
  const page = await open('medallion');
  await page.locator('.settings').evaluate(async (settings) => {
    const [sku, method] = settings.querySelectorAll('select');
    for (const [field, value] of [
      [sku, 'F8'],
      [method, 'autoLoader'],
    ]) {
      field.value = value;
      field.dispatchEvent(new Event('change'));
      await settings.getRootNode().host.updateComplete;
    }
  });
  await eventually(() => scenarioOf(page)).toMatchObject({ sku: 'F8', ingest: { method: 'autoLoader' } });
});

test('OPTIMIZE cures it if it comes in time, and is rejected if it does not', async ({ open }) => {
  const page = await open('medallion');
  await type(page, 'OPTIMIZE', 'day 6 01:45');
  await atEnd(page, 'rejected', 'optimize').toBe(1);
  await atEnd(page, 'reportError').toBe(420);
  await type(page, 'OPTIMIZE', '21:00');
  await textOf(page, '.panel').toContain('Every city matches the files.');
  await atEnd(page, 'rejected').toBe(0);
  expect((await scenarioOf(page)).stream.trigger).toBe('1m');
});

test('a dot is a row that can be followed from its file to the report', async ({ open }) => {
  const page = await open('medallion?lesson=dirty&beat=2');
  await page.locator('[data-key=pick-0]').click({ position: { x: 10, y: 10 } });
  await textOf(page, '.journey').toMatch(
    /T001,2026-03-01,0101[^]*Loaded at day 1 02:00[^]*Kept[^]*Natal 97\.80/,
  );
  await choose(page, 'Line', 'vendas_raw.csv:7');
  await textOf(page, '.journey').toContain('Removed as a duplicate of vendas_raw.csv:4');
});

test('each node opens its own simulator on that state, and keeps its events to itself', async ({ open }) => {
  const page = await open('medallion', { colorScheme: 'dark' });
  await page.evaluate(() => addEventListener('fabric-step', () => (document.title = 'leaked')));
  await page.locator('[data-key=capacity]').press('Enter');
  const door = page.locator('dialog.door');
  await eventually(() => door.locator('[data-key=pct24h]').textContent()).toContain('97%');
  await expectAccessible(page);
  await button(door, 'Step back').click();
  for (const [name, shown] of [
    ['scd', /Belém earned 2,270/],
    ['gold.fact_sales', /84 rows/],
    ['silver.visits', /3,110 of 3,110 files/],
    ['streaming', /watermark/],
  ]) {
    await door.locator('> .row select').selectOption(name);
    await textOf(door, '.player').toMatch(shown);
  }
  await page.keyboard.press('Escape');
  await eventually(() => door.count()).toBe(0);
  await textOf(page, '.caption').toContain('errors add up to 420');
  expect(await page.title()).not.toBe('leaked');
});

test('a broken shortcut is repaired, and a retry added, with the controls on screen', async ({ open }) => {
  const page = await open('medallion?lesson=moved&beat=3');
  await choose(page, 'Incidents and repairs', 'pointShortcut');
  await textOf(page, '.lesson .verdict').toContain('You met the goal');
  await page.evaluate(() => (location.hash = '#/medallion?lesson=green-run&beat=4'));
  await type(page, 'Retries', '1');
  await atEnd(page, 'hiddenFailures').toBe(0);
  await textOf(page, '.lesson .verdict').toContain('You met the goal');
});

test('the embed and the single file, opened with no server, have the worker and the doorways', async ({
  open,
}) => {
  const [file, host] = [await open(), await open()];
  await file.goto(`file://${process.cwd()}/dist/fabric-playground.html#/medallion`);
  const script = readFileSync('dist/embed/medallion.js', 'utf8').replaceAll('</script', '<\\/script');
  await host.setContent('<iframe sandbox="allow-scripts" width="1100" height="700"></iframe>');
  await host
    .locator('iframe')
    .evaluate(
      (frame, srcdoc) => (frame.srcdoc = srcdoc),
      `<script>${script}</script><fabric-medallion></fabric-medallion>`,
    );
  for (const [page, scope] of [
    [file, file],
    [host, host.frameLocator('iframe')],
  ]) {
    await page.bringToFront();
    await scope.locator('[data-key="bronze.customers"]').click();
    await textOf(scope, '.door .player').toContain('42 rows');
    expect(page.workers()).toHaveLength(1);
  }
});

test('imported through a bundler it has a worker, and does without if that cannot load', async ({ open }) => {
  const { output } = await build({
    configFile: false,
    logLevel: 'error',
    publicDir: false,
    base: './',
    build: {
      write: false,
      minify: false,
      rolldownOptions: { input: resolve('dist/lib/elements/medallion.js') },
    },
  });
  const entry = output.find((file) => file.isEntry).fileName;
  const worker = output.find((file) => file.type === 'asset' && file.fileName.endsWith('.js'));
  for (const served of [output, output.filter((file) => file !== worker)]) {
    const page = await open();
    await page.context().route(`${SITE}app/**`, (route) => {
      const file = served.find(({ fileName }) => route.request().url().endsWith(fileName));
      return route.fulfill(
        file ? { contentType: 'text/javascript', body: file.code ?? file.source } : { status: 404 },
      );
    });
    await page.route(`${SITE}app/`, (route) =>
      route.fulfill({
        contentType: 'text/html',
        body: `<script type="module" src="${entry}"></script><fabric-medallion></fabric-medallion>`,
      }),
    );
    await page.goto(`${SITE}app/`);
    await page.locator('[data-key="bronze.customers"]').waitFor();
    await eventually(() => page.workers()).toHaveLength(served.includes(worker) ? 1 : 0);
  }
});
