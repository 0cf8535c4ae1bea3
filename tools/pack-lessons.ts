import { pathToFileURL } from 'node:url';
import type { Plugin } from 'vite';

const isLocalized = (value: unknown): value is { en: string; pt: string } =>
  typeof value === 'object' && value !== null && 'en' in value && 'pt' in value;

/**
 * Lessons are data, so an embed carries them as JSON with each language's words kept together, which gzip
 * makes smaller. It carries none for a simulator that it only opens inside another.
 */
export const packLessons = (sims: string[]): Plugin => ({
  name: 'pack-lessons',
  enforce: 'pre',
  async load(id) {
    const sim = /\/widgets\/(\w+)\/lessons\/index\.ts$/.exec(id)?.[1];
    if (!sim) return undefined;
    if (!sims.includes(sim)) return 'export const lessons = [];';
    const { lessons } = (await import(pathToFileURL(id).href)) as { lessons: unknown };
    const [en, pt]: [string[], string[]] = [[], []];
    const shape = JSON.stringify(lessons, (_key, value: unknown) => {
      if (!isLocalized(value)) return value;
      en.push(value.en);
      pt.push(value.pt);
      return '~~';
    });
    return `const en = ${JSON.stringify(en)}, pt = ${JSON.stringify(pt)};
      export const lessons = JSON.parse(${JSON.stringify(shape)},
        (key, value) => value === '~~' ? { en: en.shift(), pt: pt.shift() } : value);`;
  },
});
