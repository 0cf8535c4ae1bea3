import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { expect } from 'vitest';
import { READY_MADE } from '../../src/classroom/ready-made.ts';
import { SIMULATORS } from '../../src/widgets/catalogue.ts';
import {
  button,
  downloaded,
  expectAccessibleInBothThemes,
  fileOf,
  goTo,
  link,
  packed,
  stored,
  storedPath,
  textbox,
} from './classroom-helpers.ts';
import { eventually, expectAccessible, test, textOf } from './harness.ts';

const plan = JSON.parse(stored('class.json'));
const own = plan.lessons[1].lesson;

/** Which screen of a class is showing, or undefined while one loads. */
const screenOf = (page) =>
  page.evaluate(() => {
    const slide = document.querySelector('.slide');
    if (slide) return slide.matches('.closing') ? 'closing' : 'title';
    const player = document.querySelector('.showing[aria-busy=false] > :last-child');
    if (!player?.shadowRoot.querySelector('.presenting .stage > *')) return undefined;
    const { script, beat } = player.session.lesson;
    const solved = player.shadowRoot.querySelector('.turn .verdict') ? ' solved' : '';
    return `${player.widget.about.sim}/${script.lesson.id} ${beat}${solved}`;
  });

async function expectAfter(page, key, screen) {
  await page.keyboard.press(key);
  await eventually(() => screenOf(page)).toBe(screen);
}

test('a whole class is given with PageDown alone, from the single file, with no network', async ({
  open,
}) => {
  const screens = [];
  for (const { lesson: name } of READY_MADE.tour.lessons) {
    const [sim, id] = name.split('/');
    const lesson = (await SIMULATORS.find((each) => each.sim === sim).lessons()).find(
      (each) => each.id === id,
    );
    const lastBeat = lesson.explain.length + 2;
    screens.push(
      ...Array.from({ length: lastBeat + 1 }, (_, beat) => `${name} ${beat}`),
      `${name} ${lastBeat} solved`,
    );
  }
  const page = await open(undefined, { offline: true });
  await page.goto(`${pathToFileURL('dist/fabric-playground.html')}#/class?ready=tour`);
  await link(page, 'Present').click();
  await eventually(() => screenOf(page)).toBe('title');
  for (const screen of [...screens, 'closing', 'closing']) await expectAfter(page, 'PageDown', screen);
  expect(await page.evaluate(() => localStorage.getItem('fabric-playground.progress'))).toBeNull();
});

test('PageUp goes back across simulators, a reload keeps the screen, and Escape leaves', async ({ open }) => {
  const page = await open(undefined, { colorScheme: 'dark' });
  await page.goto(`${pathToFileURL('dist/fabric-playground.html')}#/present?c=${packed(plan)}&at=3`);
  await eventually(() => screenOf(page)).toBe('scd/move 0');
  await expectAccessible(page);
  await expectAfter(page, 'PageUp', 'capacity/own-report 3');
  await expectAfter(page, 'PageDown', 'capacity/own-report 3 solved');
  await expectAfter(page, 'PageUp', 'capacity/own-report 3');
  await button(page, 'Previous screen').click();
  await eventually(() => page.url()).toContain('at=2&beat=2');
  await page.reload();
  await eventually(() => screenOf(page)).toBe('capacity/own-report 2');
  await page.keyboard.press('Escape');
  await textOf(page, '.page h1').toBe('Monday’s class');
  await link(page, 'Present').click();
  await eventually(() => screenOf(page)).toBe('title');
  await expectAccessible(page);
});

test('a class is put together, survives a reload, and reaches learners without its notes', async ({
  open,
}) => {
  const page = await open('teach');
  await expectAccessibleInBothThemes(page);
  await link(page, 'Put a class together').click();
  await textbox(page, 'Title').fill('Friday');
  for (const name of ['Does over 100% mean throttled?', 'Where did the last window go?'])
    await page.getByRole('checkbox', { name }).check();
  await page.locator('input[type=file]').setInputFiles(fileOf(own));
  await button(page, `Move up: ${own.title}`).press('Enter');
  await page.keyboard.press('Enter');
  await page.locator('.plan summary').first().click();
  await page.locator('.plan li textarea').first().fill('The answer is B');
  await button(page, `Remove: ${own.title}`).click();
  await button(page, 'Undo').click();
  await expectAccessibleInBothThemes(page);

  await page.reload();
  await button(page, 'Present, print or share').click();
  expect(await downloaded(page, button(page, 'Save as file'))).toEqual({
    format: 1,
    kind: 'class',
    title: 'Friday',
    lessons: [
      { lesson: own, notes: 'The answer is B' },
      { lesson: 'capacity/debt' },
      { lesson: 'streaming/quiet' },
    ],
  });
  await expectAccessibleInBothThemes(page);

  const learner = await open();
  await learner.goto(await textbox(page, 'Link to the class').inputValue());
  expect(JSON.stringify(await downloaded(learner, button(learner, 'Save as file')))).not.toContain(
    'The answer is B',
  );
  await learner.getByRole('link', { name: own.title }).click();
  await textOf(learner, '.lesson h2').toBe(own.title);
  await page.getByRole('checkbox', { name: 'Put my notes in the link' }).check();
  await learner.goto(await textbox(page, 'Link to the class').inputValue());
  await link(learner, 'Answer key').click();
  await textOf(learner, '.paper .notes').toContain('The answer is B');

  await link(page, 'Teach').click();
  await button(page, 'Delete: Friday').click();
  await button(page, 'Undo').click();
  await textOf(page, '.listing b').toBe('Friday');
});

test('the handout gives nothing away, the key has the answers, and both print', async ({ open }) => {
  const page = await open(stored('class-link.txt').trim().slice(2));
  await link(page, 'Handout').click();
  await eventually(() => page.locator('.paper svg.figure').count()).toBe(3);
  expect(await page.locator('.paper').innerText()).not.toMatch(/right answer|on the board|The gauge reads/);
  await expectAccessibleInBothThemes(page);
  expect((await page.pdf({ format: 'A4' })).toString('latin1')).toContain('/Count 2');

  await link(page, 'Answer key').click();
  await eventually(() => page.locator('.key .replies .right').count()).toBe(3);
  await textOf(page, '.answers').toMatch(/2: B/);
  await textOf(page, '.solution').toMatch(/^A solution\n.+ → /);
  await textOf(page, '.notes').toContain('on the board');
  await expectAccessibleInBothThemes(page);
  await button(page, 'Use the dark theme').click();
  await page.emulateMedia({ media: 'print' });
  expect(await page.evaluate(() => getComputedStyle(document.body).backgroundColor)).toBe(
    'rgb(255, 255, 255)',
  );
  expect(await page.locator('.masthead').isVisible()).toBe(false);
});

test('a class says which of its lessons are unfinished', async ({ open }) => {
  const lessons = [{ lesson: own }, { lesson: { ...own, predict: { ...own.predict, text: '' } } }];
  const page = await open(`class?c=${packed({ ...plan, lessons })}`);
  await textOf(page, '.agenda li:last-child').toContain('Unfinished');
  expect(await page.locator('.unfinished').count()).toBe(1);
});

test('markup in a class stays text on every page', async ({ open }) => {
  const markup = '</script><img src=x onerror="throw 1"> & "quoted"';
  const lesson = { ...own, title: markup, predict: { ...own.predict, text: markup } };
  const query = `c=${packed({ ...plan, title: markup, intro: markup, lessons: [{ lesson, notes: markup }] })}`;
  const page = await open('teach');
  const pages = { class: '.agenda a', present: '.slide li', handout: '.paper section > p' };
  for (const [name, selector] of Object.entries(pages)) {
    await goTo(page, `${name}?${query}&key=1`);
    await textOf(page, selector).toContain(markup);
    expect(await page.locator('img').count()).toBe(0);
  }
});

test('a link that is cut short, too large, newer or from another browser says so', async ({ open }) => {
  const page = await open('teach');
  for (const [hash, message] of [
    [`class?c=${packed(plan).slice(0, -20)}`, /cut short or damaged/],
    [`present?c=${packed({ ...plan, title: 'x'.repeat(5_000_000) })}`, /more than 4,000,000 characters/],
    [`handout?c=${packed({ ...plan, format: 2 })}`, /newer Fabric Playground/],
    ['class?ready=toString', /The class is "toString"; use tour/],
    ['build?mine=elsewhere', /another browser/],
    ['class', /names no class/],
  ]) {
    await goTo(page, hash);
    await textOf(page, '[role=alert]').toMatch(message);
  }
});

test('Open takes any saved file, or a link from another copy', async ({ open }) => {
  const page = await open('open');
  const choose = async (file) => {
    await link(page, 'Open').click();
    await page.locator('.drop input').setInputFiles(file);
  };
  await choose(fileOf(stored('class.json').slice(0, 200)));
  await textOf(page, '[role=alert]').toMatch(/The file is not valid JSON/);
  await expectAccessibleInBothThemes(page);
  await choose(storedPath('class.json'));
  await textOf(page, 'h1').toBe('Monday’s class');
  await choose(storedPath('progress.json'));
  await textOf(page, '.tally').toMatch(/^2 of/);
  await choose(fileOf(own));
  await textOf(page, '.lesson h2').toBe(own.title);
  await choose(fileOf({ ...own.scenario, sku: 'F256' }));
  await textOf(page, '.stage').toContain('F256');
  await link(page, 'Open').click();
  await page
    .locator('.opening textarea')
    .fill(`file:///E:/fabric-playground.html${stored('class-link.txt')}`);
  await button(page, 'Open').click();
  await textOf(page, 'h1').toBe('Monday’s class');
});

test('after one visit to the home page, a class and its answer key open offline', async ({ open }) => {
  const page = await open('', { serviceWorkers: 'allow' });
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  await page.context().setOffline(true);
  await page.reload();
  await goTo(page, 'handout?ready=exam&key=1');
  await eventually(() => page.locator('.key .replies .right').count()).toBe(READY_MADE.exam.lessons.length);
});

test('a JSON Schema for classes is published', () => {
  const { properties, required } = JSON.parse(readFileSync('dist/site/schemas/class.json', 'utf8'));
  expect(required).toEqual(['format', 'kind', 'title', 'lessons']);
  expect(JSON.stringify(properties.lessons)).toContain('"claims"');
});
