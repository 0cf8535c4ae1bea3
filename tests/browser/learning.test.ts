import { expect } from 'vitest';
import { DISAGREEMENTS } from '../../src/classroom/disagreements/index.ts';
import { SIMULATORS } from '../../src/widgets/catalogue.ts';
import {
  button,
  downloaded,
  expectAccessibleInBothThemes,
  expectNoSidewaysScroll,
  fileOf,
  goTo,
  link,
  stored,
  storedPath,
} from './classroom-helpers.ts';
import { eventually, expectAccessible, test, textOf } from './harness.ts';

const DEBT = 'Does over 100% mean throttled?';
const toReview = (page) => page.locator('.chapter', { hasText: 'You got these wrong' }).getByRole('link');

async function answer(page, label) {
  await page.locator('label.option', { hasText: label }).click();
  await button(page, 'Run it').click();
}

test('a wrong answer waits for review, until it is answered right on another visit', async ({ open }) => {
  const page = await open('capacity?lesson=debt');
  await answer(page, 'rejected');
  await button(page, 'Predict').click();
  await answer(page, 'Nothing');
  await button(page.locator('.phases'), 'Your turn').click();
  await link(page, 'Your path · 1 to review').click();
  await textOf(page, '.tally').toMatch(/^0 of/);
  await page.locator('summary.skill').first().click();
  await expectAccessibleInBothThemes(page);

  await toReview(page).click();
  await answer(page, 'Nothing');
  await button(page.locator('.phases'), 'Your turn').click();
  await page.locator('.turn summary').click();
  await button(page, 'Show a solution').click();
  await link(page, 'Your path').click();
  await page.reload();
  await textOf(page, '.tally').toMatch(/^1 of/);
  expect(await toReview(page).count()).toBe(0);
  await link(page, 'Fabric Playground').click();
  await page.getByRole('link', { name: `${DEBT} answered right, goal met` }).waitFor();
});

test('progress is imported, exported whole, cleared and brought back', async ({ open }) => {
  const page = await open('path');
  await page.locator('input[type=file]').setInputFiles(storedPath('progress.json'));
  await textOf(page, '.tally').toMatch(/^2 of/);
  expect(await toReview(page).allInnerTexts()).toEqual([expect.stringContaining(DEBT)]);
  await page.locator('input[type=file]').setInputFiles(fileOf({ format: 2, kind: 'progress' }));
  await textOf(page, '[role=alert]').toMatch(/newer Fabric Playground/);
  await button(page, 'Start over').click();
  await textOf(page, '.tally').toMatch(/^0 of/);
  await button(page, 'Undo').click();
  expect(await downloaded(page, button(page, 'Export'))).toEqual(JSON.parse(stored('progress.json')));
});

test('a simulator’s last lesson leads to the next simulator', async ({ open }) => {
  const [last, [first]] = [(await SIMULATORS[0].lessons()).at(-1), await SIMULATORS[1].lessons()];
  const page = await open(`${SIMULATORS[0].sim}?lesson=${last.id}&beat=99`);
  await page.getByRole('link', { name: 'Next lesson' }).click();
  await textOf(page, '.lesson h2').toBe(first.title.en);
});

test('the home page shows each simulator live, and lists every question', async ({ open }) => {
  const page = await open('');
  const lessons = await Promise.all(SIMULATORS.map((each) => each.lessons()));
  await eventually(() => page.locator('.questions a').count()).toBe(lessons.flat().length);
  await expectAccessibleInBothThemes(page);
  for (const { sim, title } of SIMULATORS) {
    await button(page.locator('.showcase'), title.en).click();
    await page.locator(`.live fabric-${sim} .stage > *`).first().waitFor();
  }
});

test('the glossary finds a word without its accents', async ({ open }) => {
  const page = await open('glossary');
  await expectAccessibleInBothThemes(page);
  await button(page, 'PT: Português').click();
  await page.getByRole('searchbox').fill('DIVIDA');
  await eventually(() => page.locator('dt').allInnerTexts()).toContain('burndown');
  expect(await page.locator('dt').allInnerTexts()).not.toContain('timepoint');
});

test('every disagreement shows its evidence, and leads to what shows it', async ({ open }) => {
  const page = await open('disagreements');
  expect(await page.locator('li a.evidence').count()).toBe(Object.values(DISAGREEMENTS).flat().length);
  await expectAccessibleInBothThemes(page);
  await page
    .locator('li', { hasText: 'forgets a no-data batch' })
    .getByRole('link', { name: 'See it run' })
    .click();
  await textOf(page, '.caption').toMatch(/restart/i);
});

test('at 320 px the menu reaches every page, and none scrolls sideways', async ({ open }) => {
  const page = await open('capacity', {
    viewport: { width: 320, height: 640 },
    locale: 'pt-BR',
    hasTouch: true,
  });
  await expectNoSidewaysScroll(page);
  for (const [name, title] of [
    ['Trilha', /trilha/],
    ['Ensinar', /Dê uma aula/],
    ['Glossário', /Glossário/],
    ['Abrir', /Abrir/],
  ]) {
    await button(page, 'Menu').tap();
    await expectNoSidewaysScroll(page);
    await link(page, name).tap();
    await textOf(page, '.page h1').toMatch(title);
    await expectNoSidewaysScroll(page);
  }
  await button(page, 'Menu').tap();
  await expectAccessible(page);
  const pages = {
    '': '.questions a',
    build: '.catalogue',
    disagreements: '.said',
    'class?ready=tour': '.agenda',
    'handout?ready=history&key=1': '.paper[aria-busy=false]',
    'present?ready=tour': '.slide',
  };
  for (const [hash, selector] of Object.entries(pages)) {
    await goTo(page, hash);
    await page.locator(selector).first().waitFor();
    await expectNoSidewaysScroll(page);
  }
});
