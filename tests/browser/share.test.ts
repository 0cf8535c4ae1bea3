import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { inflateSync } from 'node:zlib';
import { expect } from 'vitest';
import { encodeState } from '../../src/player/link.ts';
import { eventually, expectAccessible, scenarioOf, SITE, test, textOf } from './harness.ts';

const NAME = `</script><img src=x onerror=alert(1)>"'&<!--é`;
const scenario = {
  format: 1,
  sim: 'capacity',
  sku: 'F4',
  jobs: [{ name: NAME, type: 'interactive', at: '00:10', cuSeconds: 3000 }],
};
const SHARED = `capacity?${await encodeState({ scenario, step: 20 })}`;

async function shared(page, route) {
  if (!(await page.locator('dialog[open]').count()))
    await page.getByRole('button', { name: 'Share' }).click();
  await page.locator('dialog .tabs').getByRole('button', { name: route }).click();
  return page.getByRole('textbox', { name: route, exact: true }).inputValue();
}

async function expectReopened(scope) {
  await textOf(scope, '.position').toBe('00:10:00');
  await textOf(scope, '.caption').toContain(NAME);
  expect(await scenarioOf(scope)).toEqual(scenario);
  expect(await scope.locator('img[src=x]').count()).toBe(0);
}

async function openFile(open, html) {
  const path = join(mkdtempSync(join(tmpdir(), 'fabric-')), 'page.html');
  writeFileSync(path, html);
  const page = await open();
  await page.goto(pathToFileURL(path).href);
  return page;
}

async function saved(page, name) {
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name }).click(),
  ]);
  return readFileSync(await download.path());
}

test('a link and an iframe reopen the exact state, and a loopback address is flagged', async ({ open }) => {
  const page = await open(SHARED);
  const link = await shared(page, 'Link');
  await textOf(page, 'dialog .problem').toContain('only on this computer');
  await expectAccessible(page);
  const other = await open();
  await other.goto(link);
  await expectReopened(other);
  await other.setContent(await shared(page, 'Iframe'));
  await expectReopened(other.frameLocator('iframe'));
  expect(await other.frameLocator('iframe').locator('.masthead').count()).toBe(0);
});

test('a published address is remembered, and used for Obsidian, Notion and the tag', async ({ open }) => {
  const page = await open(SHARED);
  await shared(page, 'Notion');
  await page.getByRole('textbox', { name: /published/ }).fill('https://example.org/class');
  await page.keyboard.press('Enter');
  await page.reload();
  expect(await shared(page, 'Notion')).toMatch(/^https:\/\/example.org\/class\/#\/embed\/capacity\?/);
  expect(await shared(page, 'Obsidian')).toMatch(/^<iframe src="https:\/\/example.org\/class\/#[^\n]*$/);
  expect(await shared(page, 'Tag')).toContain('<script src="https://example.org/class/embed/capacity.js"');
  expect(await page.locator('dialog .problem').count()).toBe(0);
});

test('the tag, the notebook cell and the HTML file run from disk, and the file can share itself again', async ({
  open,
}) => {
  const page = await open(SHARED);
  await expectReopened(
    await openFile(open, `<!doctype html><meta charset="utf-8">${await shared(page, 'Tag')}`),
  );

  const [, packed] = /b64decode\("(.*)"\)/.exec(await shared(page, 'Notebook'));
  const cell = await open();
  await cell.setContent('<iframe sandbox="allow-scripts" width="900" height="700"></iframe>');
  await cell
    .locator('iframe')
    .evaluate((frame, html) => (frame.srcdoc = html), inflateSync(Buffer.from(packed, 'base64')).toString());
  await expectReopened(cell.frameLocator('iframe'));

  await shared(page, 'HTML file');
  const file = await openFile(open, await saved(page, 'Save HTML'));
  await expectReopened(file);
  await expectReopened(await openFile(open, await shared(file, 'HTML file')));
});

test('where scripts are stripped, a picture with alt text stands in', async ({ open }) => {
  const snippet = await shared(await open(SHARED), 'Tag');
  const page = await open(undefined, { javaScriptEnabled: false });
  await page.setContent(snippet);
  expect(await page.locator('img').getAttribute('alt')).toContain(NAME);
  expect((await page.locator('img').boundingBox()).height).toBeGreaterThan(400);
});

test('pictures are saved as SVG, PNG and a strip of steps', async ({ open }) => {
  const page = await open(SHARED);
  expect(await shared(page, 'Picture')).toContain('F4 capacity');
  const svg = String(await saved(page, 'Save SVG'));
  const parsed = await page.evaluate(
    (text) =>
      new DOMParser().parseFromString(text, 'image/svg+xml').querySelector('parsererror, title').textContent,
    svg,
  );
  expect(parsed).toContain(NAME);
  const [one, strip] = [await saved(page, 'Save PNG'), await saved(page, 'Save a strip of steps')];
  expect(one.subarray(1, 4).toString()).toBe('PNG');
  expect(strip.readUInt32BE(20)).toBeGreaterThan(2 * one.readUInt32BE(20));
});

test('where the clipboard is blocked, the text is selected', async ({ open }) => {
  const page = await open(SHARED);
  await page.evaluate(() => (navigator.clipboard.writeText = () => Promise.reject(new Error('blocked'))));
  const link = await shared(page, 'Link');
  await page.locator('dialog').getByRole('button', { name: 'Copy' }).click();
  await textOf(page, 'dialog span[role=status]').toContain('Ctrl+C');
  expect(
    await page.locator('dialog textarea').evaluate((area) => area.selectionEnd - area.selectionStart),
  ).toBe(link.length);
});

test('the site works offline after one visit', async ({ open }) => {
  const page = await open('', { serviceWorkers: 'allow' });
  await page.evaluate(() => navigator.serviceWorker.ready);
  await page.context().setOffline(true);
  const later = await page.context().newPage();
  await later.goto(`${SITE}#/capacity?lesson=debt`);
  await textOf(later, '.lesson h2').toContain('over 100%');
  expect(await shared(later, 'HTML file')).toContain('function fabricPlayground');
});

test('the single file runs from disk, and hands on a working page', async ({ open }) => {
  const page = await open(undefined, { offline: true });
  await page.goto(`${pathToFileURL(resolve('dist/fabric-playground.html'))}#/${SHARED}`);
  await expectReopened(page);
  await eventually(() => page.evaluate(() => document.fonts.check('16px "Atkinson Hyperlegible Next"'))).toBe(
    true,
  );
  await expectReopened(await openFile(open, await shared(page, 'HTML file')));
  await page.locator('dialog .tabs').getByRole('button', { name: 'Notion' }).click();
  await textOf(page, 'dialog .problem').toContain('needs the address');
  await page.getByRole('button', { name: 'Save a strip of steps' }).waitFor();
});
