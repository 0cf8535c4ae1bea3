import { pathToFileURL } from 'node:url';
import type { Plugin } from 'vite';

/** The name of a module that exists only in the build. */
export const LESSON_SHAPES = 'lesson-shapes';
const SHAPES = `\0${LESSON_SHAPES}`;

const isLocalized = (value: unknown): value is { en: string; pt: string } =>
  typeof value === 'object' && value !== null && 'en' in value && 'pt' in value;

/** A simulator's lessons as JSON with a gap for each wording, and the words that fill the gaps. */
async function takenApart(sim: string) {
  const { href } = pathToFileURL(`src/widgets/${sim}/lessons/index.ts`);
  const { lessons } = (await import(href)) as { lessons: unknown };
  const [en, pt]: [string[], string[]] = [[], []];
  const shape = JSON.stringify(lessons, (_key, value: unknown) => {
    if (!isLocalized(value)) return value;
    en.push(value.en);
    pt.push(value.pt);
    return '~~';
  });
  return { shape, en, pt };
}

/**
 * Lessons are data, so an embed carries them as JSON, with all the shapes together and each language's words
 * together, which gzip makes smaller. It carries none for a simulator that it only opens inside another.
 */
export const packLessons = (sims: string[]): Plugin => ({
  name: 'pack-lessons',
  enforce: 'pre',
  resolveId: (id) => (id.endsWith(LESSON_SHAPES) ? SHAPES : null),
  async load(id) {
    if (id === SHAPES) {
      const shapes = (await Promise.all(sims.map(takenApart))).map(({ shape }) => shape);
      return `const shapes = ${JSON.stringify(shapes)};
        export const filledIn = (index, en, pt) => JSON.parse(shapes[index],
          (key, value) => value === '~~' ? { en: en.shift(), pt: pt.shift() } : value);`;
    }
    const sim = /\/widgets\/(\w+)\/lessons\/index\.ts$/.exec(id)?.[1];
    if (!sim) return undefined;
    if (!sims.includes(sim)) return 'export const lessons = [];';
    const { en, pt } = await takenApart(sim);
    return `import { filledIn } from '${LESSON_SHAPES}';
      export const lessons = filledIn(${sims.indexOf(sim)}, ${JSON.stringify(en)}, ${JSON.stringify(pt)});`;
  },
});
