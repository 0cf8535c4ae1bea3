import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { entriesOf, parseClass, withoutNotes } from '../../../src/classroom/class.ts';
import { READY_MADE } from '../../../src/classroom/ready-made.ts';
import { refusalText } from '../../../src/classroom/refusals.ts';
import { jsonIn, identify } from '../../../src/classroom/saved.ts';
import { worksheetOf } from '../../../src/classroom/worksheet.ts';
import { SKILL_AREAS } from '../../../src/player/lesson/skills.ts';
import { unpack } from '../../../src/player/link.ts';
import { SIMULATORS } from '../../../src/widgets/catalogue.ts';

const stored = (name) => readFileSync(`tests/stored/classroom/${name}`, 'utf8');
const plan = JSON.parse(stored('class.json'));
const own = plan.lessons[1].lesson;
const open = async (text) => identify(await jsonIn(new File([text], 'saved.json')), SIMULATORS);
const withLesson = (lesson) => JSON.stringify({ ...plan, lessons: [{ lesson }] });

describe('format 1 opens for ever', () => {
  test('a class, as a file and as a link', async () => {
    const packed = new URLSearchParams(stored('class-link.txt').split('?')[1]).get('c');
    expect(await open(stored('class.json'))).toEqual({ kind: 'class', plan });
    expect(parseClass(await unpack(packed))).toEqual(plan);
    const entries = await entriesOf(plan, SIMULATORS);
    expect(entries.map(({ simulator, lesson }) => `${simulator.sim}/${lesson.id}`)).toEqual([
      'streaming/late',
      'capacity/own-report',
      'scd/move',
    ]);
  });

  test('a progress file', async () => {
    const text = stored('progress.json');
    expect(await open(text)).toEqual({ kind: 'progress', progress: JSON.parse(text) });
  });
});

test('a file is known by its content, however an editor saved it', async () => {
  expect((await open(`\uFEFF\r\n${stored('class.json').replaceAll('\n', '\r\n')}`)).plan).toEqual(plan);
  expect(await open(JSON.stringify(own))).toMatchObject({ kind: 'lesson', sim: 'capacity' });
  expect(await open(JSON.stringify(own.scenario))).toMatchObject({ kind: 'scenario', sim: 'capacity' });
});

test.each([
  [stored('class.json').slice(0, 300), /^The file is not valid JSON/, /^O arquivo não é um JSON válido/],
  ['id,city\n1,Natal', /^The file is not a scenario, lesson, class/, /^O arquivo não é um cenário/],
  [`// Monday\n${stored('class.json')}`, /^The file is not valid JSON/, /não é um JSON válido/],
  ['[]', /^The file is not a scenario/, /^O arquivo não é um cenário/],
  [' '.repeat(30_000_001), /^The file has more than 30,000,000/, /passa do limite/],
  ['{"format":2,"kind":"course"}', /newer Fabric Playground/, /mais novo/],
  [
    JSON.stringify({ ...plan, lessons: Array(101).fill(plan.lessons[0]) }),
    /^lessons has more than 100/,
    /100 itens/,
  ],
  [
    withLesson('capacity/dept'),
    /^lessons\[0\]\.lesson is "capacity\/dept"; use .*capacity\/debt/,
    /capacity\/debt/,
  ],
  [withLesson('constructor/x'), /^lessons\[0\]\.lesson is "constructor"; use capacity/, /use capacity/],
  [withLesson({ ...own, run: {} }), /^lessons\[0\]\.lesson\.run\.step is missing/, /está faltando/],
  [
    withLesson({ ...own, scenario: { ...own.scenario, sku: 'F3' } }),
    /^lessons\[0\]\.lesson\.scenario\.sku is "F3"/,
    /é "F3"/,
  ],
  [withLesson({ ...own, turn: { ...own.turn, solution: { sku: 4 } } }), /\.turn\.solution\.sku is 4/, /é 4/],
  [
    '{"format":1,"kind":"progress","attempts":[{"lesson":"a/b","at":"soon"}]}',
    /^attempts\[0\]\.at is "soon"/,
    /é "soon"/,
  ],
])('bad file %# is refused with its place and cause', async (text, english, portuguese) => {
  const error = await open(text).catch((fault) => fault);
  expect(refusalText(error, 'en')).toMatch(english);
  expect(refusalText(error, 'pt')).toMatch(portuguese);
});

test('a class for learners carries no notes', () => {
  expect(JSON.stringify(withoutNotes(plan))).not.toContain('on the board');
  expect(withoutNotes(plan).lessons).toHaveLength(3);
});

test('the answer key follows the model, not the words', async () => {
  const widget = await SIMULATORS.find(({ sim }) => sim === 'capacity').widget();
  const right = ({ options }) => options.filter((option) => option.right).map(({ letter }) => letter);
  const sheet = await worksheetOf(widget, own, 'en');
  expect(right(sheet)).toEqual(['B']);
  expect(sheet.question).toMatch(/may use 60\sCU/);
  expect(sheet.explanations[0].rule.evidence).toBe('documented');
  expect(sheet.asked.caption).not.toBe(sheet.decided.caption);
  expect(
    right(await worksheetOf(widget, { ...own, scenario: { ...own.scenario, sku: 'F64' } }, 'en')),
  ).toEqual(['A']);
});

test.each(Object.keys(READY_MADE))(
  'the ready-made class “%s” names real lessons, with notes',
  async (key) => {
    const entries = await entriesOf(parseClass(READY_MADE[key]), SIMULATORS);
    expect(entries.length).toBeGreaterThan(2);
    expect(entries.filter(({ notes }) => !notes.en || !notes.pt)).toEqual([]);
  },
);

test('every simulator has a class of its own, and a place in the tour', () => {
  const simsOf = ({ lessons }) => [...new Set(lessons.map(({ lesson }) => lesson.split('/')[0]))];
  const all = SIMULATORS.map(({ sim }) => sim).sort();
  const alone = Object.values(READY_MADE)
    .map(simsOf)
    .filter((sims) => sims.length === 1);
  expect([...new Set(alone.flat())].sort()).toEqual(all);
  expect(simsOf(READY_MADE.tour).sort()).toEqual(all);
});

test('every lesson stands under a skill of the path', async () => {
  const known = SKILL_AREAS.flatMap(({ skills }) => Object.keys(skills));
  const lessons = (await Promise.all(SIMULATORS.map((each) => each.lessons()))).flat();
  const astray = lessons.filter(({ skills }) => !skills?.length || skills.some((id) => !known.includes(id)));
  expect(astray.map(({ id }) => id)).toEqual([]);
});
