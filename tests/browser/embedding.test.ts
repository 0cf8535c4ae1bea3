import { expect } from 'vitest';
import { SIMULATORS } from '../../src/widgets/catalogue.ts';
import { blocksOf } from '../docs.ts';
import { eventually, scenarioOf, SITE, test, textOf } from './harness.ts';

const SCRIPT = '<script src="embed/capacity.js"></script>';
const scenario = (sku) =>
  JSON.stringify({
    format: 1,
    sim: 'capacity',
    sku,
    jobs: [{ type: 'background', at: '00:05', cuSeconds: 9000 }],
  });

/** A page of some other site, served beside ours. */
async function host(open, body, { headers, ...options } = {}) {
  const page = await open(undefined, options);
  await page.route(`${SITE}host.html`, (route) =>
    route.fulfill({ contentType: 'text/html', headers, body: `<!doctype html>${body}` }),
  );
  await page.route(`${SITE}given.json`, (route) => route.fulfill({ body: scenario('F64') }));
  await page.route(`${SITE}absent.json`, (route) => route.fulfill({ status: 404 }));
  await page.goto(`${SITE}host.html`);
  await page.locator('.figure').first().waitFor();
  return page;
}

test('several on a page, with the script loaded twice, each take their own source and keep their own step', async ({
  open,
}) => {
  const page = await host(
    open,
    `${SCRIPT}${SCRIPT}
    <fabric-capacity scenario='${scenario('F4')}' step="3"></fabric-capacity>
    <fabric-capacity lang="pt-BR" theme="dark"><script type="application/json">${scenario('F8')}</script></fabric-capacity>
    <fabric-capacity src="given.json" controls="none"></fabric-capacity>
    <fabric-capacity lesson="debt"></fabric-capacity>
    <fabric-capacity src="absent.json"></fabric-capacity>`,
  );
  const widgets = await page.locator('fabric-capacity').all();
  await textOf(widgets[3], 'h2').toContain('over 100%');
  await textOf(widgets[4], '.problem').toContain(
    'src is "absent.json", which could not be loaded (HTTP 404)',
  );
  expect(await Promise.all(widgets.slice(0, 3).map(async (each) => (await scenarioOf(each)).sku))).toEqual([
    'F4',
    'F8',
    'F64',
  ]);
  await textOf(widgets[1], '.caption').toContain('informa 9.000 CU-s');
  expect(await widgets[2].locator('.transport').count()).toBe(0);
  await widgets[0].getByRole('button', { name: 'Step forward' }).click();
  expect(
    await page.locator('fabric-capacity').evaluateAll((all) => all.slice(0, 2).map(({ step }) => step)),
  ).toEqual([4, 10]);
});

test('it fires its events, and follows its properties', async ({ open }) => {
  const page = await host(open, `${SCRIPT}<fabric-capacity></fabric-capacity>`);
  await page.evaluate(() => {
    window.heard = [];
    for (const type of ['fabric-step', 'fabric-change', 'fabric-answer'])
      addEventListener(type, ({ detail }) => window.heard.push(detail));
    document.querySelector('fabric-capacity').step = 7;
  });
  await page.getByRole('combobox', { name: 'SKU' }).selectOption('F8');
  await page.evaluate(() => document.querySelector('fabric-capacity').setAttribute('lesson', 'debt'));
  await page.locator('label.option').first().click();
  await page.getByRole('button', { name: 'Run it' }).click();
  expect(await page.evaluate(() => window.heard)).toEqual(
    expect.arrayContaining([
      expect.objectContaining({ step: 7 }),
      { scenario: expect.objectContaining({ sku: 'F8' }) },
      { lesson: 'debt', choice: 0, correct: true },
    ]),
  );
});

test.for(SIMULATORS)('$sim runs under a strict CSP, and breaks none of it', async ({ sim }, { open }) => {
  const page = await host(
    open,
    `<script src="embed/${sim}.js"></script><fabric-${sim} controls="full"></fabric-${sim}>`,
    { headers: { 'content-security-policy': "default-src 'self'" } },
  );
  for (const tab of await page.locator('.notes > .tabs button').all()) await tab.click();
  await page.locator('.player').press('p');
  await page.locator('.presenting .figure').first().waitFor();
  // Only trying can tell whether a worker is allowed.
  const said = (await page.consoleMessages()).map((message) => message.text());
  expect(said.filter((text) => /Content Security/.test(text) && !/worker/.test(text))).toEqual([]);
});

test.for(SIMULATORS)('all.js carries the lessons of $sim whole', async ({ sim, lessons }, { open }) => {
  const page = await host(open, `<script src="embed/all.js"></script><fabric-${sim}></fabric-${sim}>`);
  const carried = await page.locator(`fabric-${sim}`).evaluate(({ widget }) => widget.lessons());
  expect(carried).toEqual(await lessons());
});

test.for(blocksOf('docs/embedding.md', 'html'))(
  'snippet %# of the manual works as pasted',
  async (html, { open }) => {
    const page = await host(open, `<meta charset="utf-8">${html}`);
    expect(await page.locator('.problem').count()).toBe(0);
  },
);

test('hostile page styles change nothing inside, and 320 px is enough', async ({ open }) => {
  const hostile =
    '* { font: italic 40px/3 serif !important; color: red !important; letter-spacing: 9px; text-transform: uppercase; direction: rtl } svg, button { display: none }';
  const shot = async (css) => {
    const page = await host(
      open,
      `<style>body { margin: 0 } ${css}</style>${SCRIPT}<fabric-capacity></fabric-capacity>`,
      { viewport: { width: 320, height: 1400 } },
    );
    await eventually(() => page.locator('.figure').getAttribute('width')).toBe('308');
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
    return page.locator('.player').screenshot();
  };
  expect((await shot(hostile)).equals(await shot(''))).toBe(true);
});

test('it takes no keys from the page, and gives a clicker back at the end of a lesson', async ({ open }) => {
  const page = await host(
    open,
    `<button>outside</button>${SCRIPT}<fabric-capacity lesson="gauge"></fabric-capacity>`,
  );
  await page.evaluate(() => addEventListener('keydown', ({ key }) => (window.keys ??= []).push(key)));
  await page.getByText('outside').press('ArrowLeft');
  await textOf(page, '.position').toBe('09:04:30');
  await page.locator('.scrubber input').press('ArrowLeft');
  await textOf(page, '.position').toBe('09:04:00');
  for (let beat = 0; beat < 4; beat++) await page.keyboard.press('PageDown');
  expect(await page.evaluate(() => window.keys)).toEqual(['ArrowLeft', 'PageDown']);
});

test('it pauses off screen, and leaves nothing running when removed', async ({ open }) => {
  const page = await host(
    open,
    `${SCRIPT}<fabric-capacity></fabric-capacity><div style="height:5000px"></div>`,
  );
  const framesAskedFor = () =>
    page.evaluate(async () => {
      const original = requestAnimationFrame;
      const frames = (count) => (count ? new Promise(original).then(() => frames(count - 1)) : undefined);
      await frames(10);
      let asked = 0;
      window.requestAnimationFrame = (callback) => ++asked && original(callback);
      await frames(10);
      window.requestAnimationFrame = original;
      return asked;
    });
  await page.getByRole('button', { name: 'Play' }).click();
  expect(await framesAskedFor()).toBeGreaterThan(0);
  await page.evaluate(() => scrollTo(0, 3000));
  expect(await framesAskedFor()).toBe(0);
  await page.evaluate(() => scrollTo(0, 0));
  expect(await framesAskedFor()).toBeGreaterThan(0);
  await page.evaluate(() => document.querySelector('fabric-capacity').remove());
  expect(await framesAskedFor()).toBe(0);
});

test('presenter mode fills the window with larger type, dims around a mark, and leaves on Escape', async ({
  open,
}) => {
  const page = await open('capacity?lesson=debt', { colorScheme: 'dark' });
  const height = async () => (await page.locator('.figure text').first().boundingBox()).height;
  const before = await height();
  await page.locator('.player').press('p');
  await eventually(height).toBeGreaterThan(1.3 * before);
  await eventually(() =>
    page.locator('.player').evaluate((player) => getComputedStyle(player).colorScheme),
  ).toBe('light');
  await page.keyboard.press('PageDown');
  await textOf(page, '.beat').toContain('The answer');
  await page.locator('[data-key=pct60m]').click();
  await page.locator('.spot').waitFor();
  await page.keyboard.press('Escape');
  await eventually(() => page.locator('.presenting').count()).toBe(0);
});

test('a word in a caption opens its meaning', async ({ open }) => {
  const page = await open('capacity');
  await page.locator('.caption').getByRole('button', { name: 'debt' }).click();
  await textOf(page, 'dialog').toMatch(/carryforward[^]*usage over the budget/);
});
