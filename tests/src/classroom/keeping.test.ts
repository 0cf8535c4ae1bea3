import fc from 'fast-check';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { parseClass } from '../../../src/classroom/class.ts';
import { merged, NO_PROGRESS } from '../../../src/classroom/progress.ts';
import { Shelf } from '../../../src/classroom/shelf.ts';

const KEY = 'fabric-playground.classes';
const titled = (title) => ({ format: 1, kind: 'class', title, lessons: [] });
const titles = (shelf) => shelf.entries().map(([, { title }]) => title);
const newShelf = () => new Shelf('classes', parseClass);

let storage;
beforeEach(() => {
  storage = new Map();
  vi.stubGlobal('localStorage', {
    getItem: (key) => storage.get(key) ?? null,
    setItem: (key, text) => storage.set(key, text),
  });
});
afterEach(() => vi.unstubAllGlobals());

test('two tabs do not undo each other', () => {
  const [one, other] = [newShelf(), newShelf()];
  one.put('a', titled('A'));
  other.put('b', titled('B'));
  one.put('a', titled('A2'));
  expect(titles(newShelf())).toEqual(['A2', 'B']);
});

test('a large shelf is written in a pause or on leaving, and still undoes no other tab', () => {
  vi.useFakeTimers();
  const page = new EventTarget();
  vi.stubGlobal('addEventListener', page.addEventListener.bind(page));
  const [one, other] = [newShelf(), newShelf()];
  for (let key = 0; key < 30; key++) one.put(`k${key}`, titled('x'.repeat(2000)));
  vi.runAllTimers();
  const shortTitles = (shelf) =>
    titles(shelf)
      .filter((title) => title.length < 9)
      .sort();
  other.put('b', titled('B'));
  one.put('a', titled('A'));
  expect([shortTitles(one), shortTitles(newShelf())]).toEqual([['A'], []]);
  vi.runAllTimers();
  expect(shortTitles(newShelf())).toEqual(['A', 'B']);
  one.put('a', titled('A2'));
  page.dispatchEvent(new Event('pagehide'));
  expect(shortTitles(newShelf())).toEqual(['A2', 'B']);
  vi.useRealTimers();
});

test('opening a file never overwrites work, and opening it twice shelves it once', () => {
  const shelf = newShelf();
  const key = shelf.adopt(titled('Mine'));
  expect(shelf.adopt(titled('Mine'))).toBe(key);
  shelf.put(key, titled('Edited'));
  shelf.adopt(titled('Mine'));
  expect(titles(shelf)).toEqual(['Edited', 'Mine']);
});

test.each(['{"format":2,"things":[]}', '{"format":1,"items":{"a'])(
  'what cannot be read is left as it is: %s',
  (text) => {
    storage.set(KEY, text);
    const shelf = newShelf();
    shelf.put('a', titled('A'));
    expect([storage.get(KEY), shelf.trouble, titles(shelf)]).toEqual([text, 'unreadable', ['A']]);
  },
);

test('with storage full, work lasts for the page, which is told', () => {
  const shelf = newShelf();
  shelf.put('a', titled('A'));
  localStorage.setItem = () => {
    throw new Error('quota');
  };
  shelf.put('b', titled('B'));
  expect([shelf.trouble, titles(shelf)]).toEqual(['refused', ['A', 'B']]);
});

test('a wrong item is refused before it can spoil the shelf', () => {
  const shelf = newShelf();
  shelf.put('a', titled('A'));
  expect(() => shelf.put('a', titled('x'.repeat(2001)))).toThrow(/title/);
  expect(titles(newShelf())).toEqual(['A']);
});

test('in whatever order progress is imported, the latest answer stands and a met goal stays met', () => {
  const attempt = fc.record({
    lesson: fc.constantFrom('a/1', 'a/2', 'b/1'),
    answer: fc.constantFrom('right', 'wrong', undefined),
    goalMet: fc.constantFrom(true, undefined),
  });
  const histories = fc
    .array(attempt)
    .map((all) =>
      all.map((each, minute) => ({ ...each, at: each.answer && new Date(minute * 60_000).toISOString() })),
    )
    .chain((all) => fc.tuple(fc.constant(all), fc.shuffledSubarray(all, { minLength: all.length })));
  fc.assert(
    fc.property(histories, ([inOrder, shuffled]) => {
      const { attempts } = shuffled.reduce((ours, each) => merged(ours, [each]), NO_PROGRESS);
      expect(attempts).toHaveLength(new Set(inOrder.map(({ lesson }) => lesson)).size);
      for (const { lesson, answer, goalMet } of attempts) {
        const mine = inOrder.filter((each) => each.lesson === lesson);
        expect(answer).toBe(mine.findLast((each) => each.answer)?.answer);
        expect(Boolean(goalMet)).toBe(mine.some((each) => each.goalMet));
      }
    }),
  );
});
