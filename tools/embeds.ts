import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import type { Plugin } from 'vite';
import { classicScript } from './classic-script.ts';
import { packLessons } from './pack-lessons.ts';
import { SIMS } from './sims.ts';

const PAGE_ONLY = 'src/embed/page-only.ts';

/** An embed is its own worker, so that it carries its models once. There it must stop before Lit looks for a page. */
const stopInWorker: Plugin = {
  name: 'stop-in-worker',
  renderChunk: (code) => code.replace('stopInWorker();', 'if (!self.document) return;'),
};

/** ASCII reads the same whatever encoding a host page declares. */
const ascii = (code: string) =>
  code.replace(/[\u0080-\uffff]/g, (letter) => {
    const hex = letter.charCodeAt(0).toString(16);
    return hex.length === 2 ? `\\x${hex}` : `\\u${hex.padStart(4, '0')}`;
  });

/** Writes dist/embed/NAME.js, and gives its size after gzip. */
export async function buildEmbed(name: string): Promise<number> {
  const sims = name === 'all' ? SIMS : [name];
  const workers = sims.map((sim) => `src/widgets/${sim}/worker.ts`).filter(existsSync);
  const { code } = await classicScript(
    [
      ...workers.flatMap((worker) => [worker, PAGE_ONLY]),
      'src/embed/origin.ts',
      ...sims.map((sim) => `src/widgets/${sim}/element.ts`),
    ],
    { plugins: [packLessons(sims), stopInWorker] },
  );
  const script = `(function fabricPlayground(){${ascii(code)}})();\n`;
  mkdirSync('dist/embed', { recursive: true });
  writeFileSync(`dist/embed/${name}.js`, script);
  return gzipSync(script, { level: 9 }).length;
}
