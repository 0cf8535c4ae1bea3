import { pathToFileURL } from 'node:url';
import type { Plugin } from 'vite';

/** Ships the stage machine's table of transitions as data, so that no page has to load XState to work it out. */
export const precompute = (): Plugin => ({
  name: 'precompute',
  enforce: 'pre',
  async load(id) {
    if (!id.endsWith('/sims/capacity/stage-table.ts')) return undefined;
    const { STAGE_TABLE } = (await import(pathToFileURL(id).href)) as { STAGE_TABLE: unknown };
    return `export const STAGE_TABLE = ${JSON.stringify(STAGE_TABLE)};`;
  },
});
