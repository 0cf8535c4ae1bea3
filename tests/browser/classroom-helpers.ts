import { readFileSync } from 'node:fs';
import { deflateSync } from 'node:zlib';
import { expect } from 'vitest';
import { expectAccessible } from './harness.ts';

export const storedPath = (name) => `tests/stored/classroom/${name}`;
export const stored = (name) => readFileSync(storedPath(name), 'utf8');
export const packed = (data) => deflateSync(JSON.stringify(data)).toString('base64url');
export const fileOf = (data) => ({
  name: 'saved.json',
  mimeType: 'application/json',
  buffer: Buffer.from(typeof data === 'string' ? data : JSON.stringify(data)),
});

export const button = (scope, name) => scope.getByRole('button', { name, exact: true });
export const link = (scope, name) => scope.getByRole('link', { name, exact: true });
export const textbox = (scope, name) => scope.getByRole('textbox', { name, exact: true });
export const goTo = (page, hash) => page.evaluate((to) => (location.hash = `#/${to}`), hash);

export async function downloaded(page, locator) {
  const [download] = await Promise.all([page.waitForEvent('download'), locator.click()]);
  return JSON.parse(readFileSync(await download.path(), 'utf8'));
}

/** A theme changes only colours. */
export async function expectAccessibleInBothThemes(page) {
  await button(page, 'Use the dark theme').click();
  await expectAccessible(page, ['color-contrast', 'link-in-text-block']);
  await button(page, 'Use the light theme').click();
  await expectAccessible(page);
}

export async function expectNoSidewaysScroll(page) {
  expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth), page.url()).toBe(0);
}
