import axe from 'axe-core';
import { chromium } from 'playwright-core';
import { afterAll, expect, inject, test as plainTest } from 'vitest';

const { executablePath, url } = inject('browser') ?? {};
export const SITE = url;

let launching;
afterAll(async () => (await launching)?.close());

/**
 * A test with `open(hash, options)`, which gives a page of the built site at 1280 × 720.
 * It fails on any uncaught error, and on any request that leaves this machine.
 */
export const test = plainTest.extend({
  open: async ({ skip }, use) => {
    if (!executablePath) skip();
    const browser = await (launching ??= chromium.launch({ executablePath }));
    const [contexts, faults] = [[], []];
    await use(async (hash, options = {}) => {
      const context = await browser.newContext({
        viewport: { width: 1280, height: 720 },
        locale: 'en-US',
        reducedMotion: 'reduce',
        // Otherwise every test would first copy the whole site into a cache.
        serviceWorkers: 'block',
        ...options,
      });
      contexts.push(context);
      context.setDefaultTimeout(30_000);
      context.on('weberror', (error) => faults.push(error.error().stack));
      context.on(
        'request',
        (request) => /^https?:\/\/(?!127\.0\.0\.1)/.test(request.url()) && faults.push(request.url()),
      );
      const page = await context.newPage();
      if (hash !== undefined) {
        await page.goto(`${SITE}#/${hash}`);
        await page.locator('.stage > :visible, .page').first().waitFor();
      }
      return page;
    });
    await Promise.all(contexts.map((context) => context.close()));
    expect(faults).toEqual([]);
  },
});

/** Polls, for pages that redraw in their own time. */
export const eventually = (read) => expect.poll(read, { timeout: 20_000 });

export const textOf = (scope, selector) => eventually(() => scope.locator(selector).first().innerText());

/** The scenario that the first widget on the page is showing. */
export const scenarioOf = (page) =>
  page
    .locator('.player')
    .first()
    .evaluate((player) => player.getRootNode().host.session.state.scenario);

const ALL_TAGS = ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa', 'best-practice'];

/** `tags` may also be the names of rules. */
export async function expectAccessible(page, tags = ALL_TAGS) {
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(axe.source);
  const { violations } = await page.evaluate(
    (runOnly) => window.axe.run({ runOnly, resultTypes: ['violations'] }),
    tags,
  );
  expect(
    violations.flatMap(({ id, nodes }) =>
      nodes.map(({ html, failureSummary }) => `${id}: ${html.slice(0, 140)} ${failureSummary}`),
    ),
  ).toEqual([]);
}

export async function dragBy(page, locator, dx, dy = 0) {
  const { x, y, height } = await locator.boundingBox();
  await page.mouse.move(x + 10, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + 10 + dx, y + height / 2 + dy, { steps: 5 });
  await page.mouse.up();
}
