import { expect } from 'vitest';
import { dragBy, eventually, expectAccessible, scenarioOf, test, textOf } from './harness.ts';

const field = (page, name) => page.getByLabel(name, { exact: true });
const button = (page, name) => page.getByRole('button', { name, exact: true });
const cutRows = (page) => eventually(() => page.locator('.linked .cut').allInnerTexts());
const goalMet = (page) => textOf(page, '.lesson .verdict').toContain('You met the goal');

async function type(page, name, text) {
  await field(page, name).fill(text);
  await field(page, name).press('Enter');
}

test('the as-of line follows a drag and the arrow keys, and the table marks the rows that it cuts', async ({
  open,
}) => {
  const page = await open('scd');
  await cutRows(page).toEqual(['#1 Ana', '#2 Bia', '#3 Caio']);
  const line = page.locator('[data-key=as-of]');
  await dragBy(page, line, 150);
  await cutRows(page).toEqual(['#4 Ana', '#2 Bia', '#3 Caio']);
  await line.press('Shift+ArrowLeft');
  await line.press('Shift+ArrowLeft');
  await cutRows(page).toEqual(['#1 Ana', '#2 Bia', '#3 Caio']);
});

test('a ribbon and a pin each pick their own row', async ({ open }) => {
  const page = await open('scd');
  const picked = () => eventually(() => page.locator('.linked > div + div tr[aria-current]').allInnerTexts());
  await page.locator('[data-key=loader-1]').click();
  await picked().toEqual([expect.stringMatching(/#1 Ana\s+Natal/)]);
  await page.locator('[data-key=loader-sale-2]').click();
  await picked().toEqual([expect.stringMatching(/Bia\s+16 Feb\s+Recife #2\s+80/)]);
});

test('switching a column’s type replays history, and the SQL follows', async ({ open }) => {
  const page = await open('scd');
  await button(page, 'expire').click();
  await textOf(page, 'code[aria-current]').toContain('d.[city] IS DISTINCT FROM s.[city]');
  await field(page, 'Type: tier').selectOption('2');
  await textOf(page, '.linked').toContain('versioned: tier is type 2');
  await field(page, 'Dialect').selectOption('spark');
  await textOf(page, 'code[aria-current]').toContain('d.`tier` IS DISTINCT FROM s.`tier`');
});

test('a wrong cell is refused with its place, and nothing is lost', async ({ open }) => {
  const page = await open('scd?step=9');
  const before = await scenarioOf(page);
  await type(page, 'fact_date, row 1', 'yesterday');
  await textOf(page, '.problem[role=alert]').toMatch(/loads\[1\]\.rows\[0\]\[1\].*yesterday/);
  expect(await scenarioOf(page)).toEqual(before);
});

test('the checker names what a duplicate does to the recipe', async ({ open }) => {
  const page = await open('scd?lesson=duplicate&beat=4&step=15');
  await button(page, 'Check').click();
  await textOf(page, '[data-panel=check]').toMatch(/several current rows\s+1\s+Ana[^]*doubled fact\s+1\s+3/);
  await expectAccessible(page);
});

test('100,000 rows draw, scrub and are searched by key', async ({ open }) => {
  const page = await open('scd');
  await button(page, 'Loads').click();
  await button(page, '100,000 rows').click();
  await field(page, 'Find a key').fill('K54321');
  await page.locator('.scrubber input').fill('8');
  await textOf(page, '.linked').toMatch(/K54321/);
  await eventually(() => page.locator('[data-key^=lane-]').count()).toBe(1);
  await textOf(page, '.caption').toMatch(/and 9,\d{3} more|and 10,\d{3} more/);
  await expectAccessible(page);
});

test('every goal can be reached with the widget’s own controls', async ({ open }) => {
  const page = await open('scd');
  const choose = (name, value) => () => field(page, name).selectOption(value);
  for (const [lesson, act] of Object.entries({
    move: () => type(page, 'city, row 2', 'Natal'),
    types: choose('Type: phone', '1'),
    null: () => type(page, 'city, row 1', 'n/a'),
    duplicate: () => button(page, 'Remove: row 1').click(),
    absent: choose('Step 3 runs on', 'full-only'),
    'late-sale': choose('Sales join', 'as-of'),
    'first-load': choose('History starts', 'dawn'),
    'early-sale': choose('A new key gets', 'infer'),
    'late-change': choose('Add a load', 'rekey'),
    comeback: choose('A delete', 'tombstone'),
    'quiet-day': choose('Soft delete', 'not-in-source'),
    'late-commit': () => type(page, 'Look-back', '2d'),
  })) {
    await page
      .locator('fabric-scd')
      .evaluate((player, state) => void Object.assign(player, { state }), `lesson=${lesson}&beat=9`);
    await eventually(() => page.locator('.goal').count()).toBe(1);
    await page.locator('.lesson .verdict').waitFor({ state: 'detached' });
    await act();
    await goalMet(page);
  }
  await expectAccessible(page);
});
