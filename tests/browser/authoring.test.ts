import { expect } from 'vitest';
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
  textbox,
} from './classroom-helpers.ts';
import { eventually, expectAccessible, scenarioOf, test, textOf } from './harness.ts';

const own = JSON.parse(stored('class.json')).lessons[1].lesson;
const TITLE = 'Title, as a question';
const choose = (page, name, option) => page.getByRole('combobox', { name, exact: true }).selectOption(option);
const unfold = (page, name) => page.locator('.sections h3').getByRole('button', { name }).click();

test('the sandbox becomes a lesson, which is kept, previewed, shared and put in a class', async ({
  open,
}) => {
  const title = 'Is <b>one</b> report "too much"?';
  const page = await open(`capacity?s=${packed(own.scenario)}&step=8`);
  await button(page, 'Lesson').click();
  await button(page, 'Make a lesson of this').click();
  await textbox(page, TITLE).pressSequentially(title);
  await textbox(page, 'What the learner must predict').fill('The budget is ');
  await choose(page, 'Insert a number: What the learner must predict', 'budget');

  await unfold(page, 'Options');
  await choose(page, 'Option A: measure', 'pct10m');
  await textbox(page, 'Option A').fill('Over the line');
  await textbox(page, 'Option B').fill('Under it');
  await choose(page, 'Option B: test', '>');
  await textbox(page, 'Option B: value').fill('100');
  await page.keyboard.press('Tab');
  await page.locator('.faults summary').click();
  await textOf(page, '.faults').toContain('More than one option is right: A, B.');
  await choose(page, 'Option B: test', '<');
  await expectAccessibleInBothThemes(page);

  await page.locator('.settings select').first().selectOption('F8');
  await unfold(page, 'Captions');
  await button(page, 'Add a caption here').click();
  await textbox(page, 'Caption 2').fill('An F8 reads {pct10m}.');
  await expectAccessible(page);
  await unfold(page, 'Goal');
  await button(page, 'Add a goal').click();
  await textbox(page, 'What the learner must achieve').fill('Avoid the delays.');
  await choose(page, 'Goal: measure', 'throttledMinutes');
  await textOf(page, '.faults').toBe('Ready to teach.');
  await expectAccessible(page);

  await eventually(() => page.url()).toContain('ui.panel=lesson');
  await page.reload();
  expect(await textbox(page, TITLE).inputValue()).toBe(title);
  const sandbox = await scenarioOf(page);
  await button(page, 'Preview').click();
  await textOf(page, '.lesson h2').toBe(title);
  await button(page, 'Edit this lesson').click();
  await unfold(page, 'Save and share');
  expect(await scenarioOf(page)).toEqual(sandbox);
  const saved = await downloaded(page, button(page, 'Save as file'));
  expect(saved).toMatchObject({ title, scenario: { sku: 'F2' }, turn: { solution: { sku: 'F8' } } });

  const learner = await open();
  await learner.goto(await textbox(page, 'Link to the lesson').inputValue());
  await textOf(learner, '.beat').toMatch(/The budget is 60/);
  await learner.locator('label.option', { hasText: 'Over the line' }).click();
  await button(learner, 'Run it').click();
  await textOf(learner, '.verdict').toBe('Right.');
  for (const name of ['Why?', 'Next']) await button(learner, name).click();
  await textOf(learner, '.beat').toMatch(/An F8 reads \d+%/);
  await button(learner, 'Edit this lesson').click();
  expect(await textbox(learner, TITLE).inputValue()).toBe(title);

  await link(page, 'Teach').click();
  await link(page, 'Put a class together').click();
  await page.getByRole('checkbox', { name: title }).check();
  await link(page, title).click();
  await textOf(page, '.lesson h2').toBe(title);
});

test('a lesson file is edited without loss, and a removal or a deletion can be undone', async ({ open }) => {
  const page = await open('capacity?ui.panel=lesson');
  await button(page, 'Make a lesson of this').click();
  await button(page.locator('.authoring'), 'Close').click();
  expect(await page.locator('.shelf li').count()).toBe(0);
  const picker = page.locator('.authoring input[type=file]');
  await picker.setInputFiles(fileOf({ ...own, format: 2 }));
  await textOf(page, '.authoring [role=alert]').toMatch(/newer Fabric Playground/);
  await picker.setInputFiles(fileOf(own));
  await textbox(page, TITLE).fill('Renamed');
  await unfold(page, 'Goal');
  await button(page, 'Remove the goal').click();
  await button(page.locator('.authoring'), 'Undo').click();
  await button(page.locator('.authoring'), 'Close').click();
  await button(page, 'Delete: Renamed').click();
  await button(page.locator('.authoring'), 'Undo').click();
  await button(page, 'Renamed').click();
  await unfold(page, 'Save and share');
  expect(await downloaded(page, button(page, 'Save as file'))).toEqual({ ...own, title: 'Renamed' });
});

test('each simulator’s built-in lessons can be copied and edited', async ({ open }) => {
  const page = await open('teach');
  for (const { sim, lessons } of SIMULATORS) {
    const [lesson] = await lessons();
    await goTo(page, `${sim}?ui.panel=lesson`);
    await choose(page.locator(`fabric-${sim}`), 'Or copy a built-in lesson', lesson.id);
    await unfold(page, 'Options');
    await eventually(() => page.locator('.part.right').count()).toBe(1);
    await textOf(page, '.faults').toBe('Ready to teach.');
  }
});

test('adapting a lesson and previewing it lose nothing of the sandbox, not even imported data', async ({
  open,
}) => {
  const page = await open('streaming?ui.panel=your-data');
  const undo = () => button(page.locator('.transport'), 'Undo').click();
  const example = await scenarioOf(page);
  await button(page, 'Trucks that lose their signal').click();
  await page.locator('.review .primary[aria-disabled=false]').click();
  await eventually(() => scenarioOf(page)).not.toEqual(example);
  const [imported, caption] = [await scenarioOf(page), await page.locator('.caption').innerText()];

  await button(page, 'Lesson').click();
  expect(await button(page, 'Make a lesson of this').count()).toBe(0);
  await choose(page, 'Or copy a built-in lesson', 'late');
  await button(page, 'Preview').click();
  await button(page, 'Skip and run').click();
  await button(page, 'Edit this lesson').click();
  await textbox(page, TITLE).waitFor();
  await undo();
  await eventually(() => scenarioOf(page)).toEqual(imported);
  await textOf(page, '.caption').toBe(caption);
  await undo();
  await eventually(() => scenarioOf(page)).toEqual(example);

  // Playing on from the end of a preview is one more edit of the same sandbox.
  await button(page, 'Preview').click();
  await button(page, 'Your turn').click();
  await button(page, 'Play freely').click();
  expect(await scenarioOf(page)).not.toEqual(example);
  await undo();
  await eventually(() => scenarioOf(page)).toEqual(example);
});

test('a lesson is written in both languages side by side', async ({ open }) => {
  const page = await open('capacity?ui.panel=lesson');
  await button(page, 'Make a lesson of this').click();
  await textbox(page, TITLE).fill('Is it full?');
  await page.getByRole('checkbox', { name: 'Write in English and Portuguese' }).check();
  await textbox(page, `${TITLE} (Portuguese)`).fill('Está cheia?');
  await expectAccessible(page);
  await unfold(page, 'Save and share');
  const { title } = await downloaded(page, button(page, 'Save as file'));
  expect(title).toEqual({ en: 'Is it full?', pt: 'Está cheia?' });
});

test('where storage is blocked, the author is told and can still save', async ({ open }) => {
  const page = await open('capacity?ui.panel=lesson');
  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException('full', 'QuotaExceededError');
    };
  });
  await button(page, 'Make a lesson of this').click();
  await textbox(page, TITLE).fill('Unkept');
  await textOf(page, '.authoring [role=alert]').toMatch(/not keeping your work/);
  await unfold(page, 'Save and share');
  expect((await downloaded(page, button(page, 'Save as file'))).title).toBe('Unkept');
});

test('a framed widget has no authoring', async ({ open }) => {
  const page = await open('embed/capacity');
  await button(page, 'Scenario').waitFor();
  expect(await button(page, 'Lesson').count()).toBe(0);
});
