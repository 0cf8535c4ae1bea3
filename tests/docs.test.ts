import { existsSync, mkdtempSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { isLesson } from '../src/player/scenario-panel.ts';
import { Session } from '../src/player/session.ts';
import { SIMULATORS } from '../src/widgets/catalogue.ts';
import { blocksOf, PAGES } from './docs.ts';

const anchorsOf = (page) =>
  [...readFileSync(page, 'utf8').matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\p{L}\d -]/gu, '')
      .replaceAll(' ', '-'),
  );

test('the README lists every page', () => {
  const readme = readFileSync('README.md', 'utf8');
  const pages = readdirSync('docs').filter((name) => name.endsWith('.md'));
  expect(pages.filter((name) => !readme.includes(`(docs/${name})`))).toEqual([]);
});

describe.each(PAGES)('%s', (page) => {
  test('its links lead somewhere', () => {
    const links = [...readFileSync(page, 'utf8').matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)];
    const broken = links.filter(([, path, anchor]) => {
      const target = path ? join(dirname(page), path) : page;
      return !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor));
    });
    expect(broken.map(([link]) => link)).toEqual([]);
  });

  const files = blocksOf(page, 'json')
    .map((json) => JSON.parse(json))
    .filter((data) => data.sim ?? isLesson(data));
  test.each(files)('its scenario or lesson %# opens', async (data) => {
    const { widget } = SIMULATORS.find(({ sim }) => sim === (data.scenario ?? data).sim);
    const session = new Session(await widget());
    await session.open(isLesson(data) ? { lesson: data } : { scenario: data }, 'en');
    expect(session.error).toBeUndefined();
  });

  test.each(blocksOf(page, '(?:js|ts)'))('its program %# prints what its comments say', async (code) => {
    const path = join(mkdtempSync(join(tmpdir(), 'fabric-docs-')), 'snippet.ts');
    const model = (_, sim) => JSON.stringify(resolve(`sims/${sim}/index.ts`));
    writeFileSync(path, code.replace(/'fabric-playground\/(\w+)'/g, model));
    const log = vi.spyOn(console, 'log').mockImplementation(() => undefined);
    await import(path);
    const printed = log.mock.calls.map((values) => values.join(' '));
    log.mockRestore();
    expect(printed).not.toEqual([]);
    expect(printed).toEqual([...code.matchAll(/^console\.log\(.*\); \/\/ (.*)/gm)].map(([, said]) => said));
  });
});
