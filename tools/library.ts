import { execFileSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { posix } from 'node:path';
import { build, type Plugin } from 'vite';
import { precompute } from './precompute.ts';
import { SIMS, WORKERS } from './sims.ts';

/**
 * Gives an element its worker, in the one form that users' bundlers know to follow. It is written last, so that
 * this build does not follow it first. Where it leads nowhere, `offThread` does the work in the page.
 */
const startWorkers: Plugin = {
  name: 'start-workers',
  transform(code, id) {
    const sim = WORKERS.find((name) => id.endsWith(`/src/widgets/${name}/element.ts`));
    return (
      sim &&
      `${code}
      import { origin } from '../../player/share/origin.ts';
      const startOther = origin.worker;
      origin.worker = (sim) => (sim === '${sim}' ? startWorker_${sim}() : startOther(sim));`
    );
  },
  renderChunk: (code, { fileName }) =>
    code.replace(/startWorker_(\w+)\(\)/g, (_, sim: string) => {
      const path = posix.relative(posix.dirname(fileName), `workers/${sim}.js`);
      return `new Worker(new URL("./${path}", import.meta.url), { type: "module" })`;
    }),
};

/** The package's imports and its command in dist/lib, and their types in dist/types. */
export async function buildLibrary(): Promise<void> {
  const entries = SIMS.flatMap((sim) => [
    [sim, `sims/${sim}/index.ts`] as const,
    [`elements/${sim}`, `src/widgets/${sim}/element.ts`] as const,
  ]);
  await build({
    configFile: false,
    logLevel: 'warn',
    publicDir: false,
    plugins: [precompute(), startWorkers],
    build: {
      outDir: 'dist/lib',
      minify: false,
      modulePreload: false,
      lib: {
        entry: {
          ...Object.fromEntries(entries),
          ...Object.fromEntries(WORKERS.map((sim) => [`workers/${sim}`, `src/widgets/${sim}/worker.ts`])),
          elements: 'src/widgets/elements.ts',
          cli: 'src/cli/main.ts',
        },
        formats: ['es'],
      },
      rolldownOptions: { external: (id) => /^(?![A-Z]:|sims\/|src\/|@oxc-project|vite\/)[@a-z]/i.test(id) },
    },
  });
  const tsc = createRequire(import.meta.url).resolve('typescript/bin/tsc');
  execFileSync(process.execPath, [tsc, '-p', 'tools/tsconfig.types.json'], { stdio: 'inherit' });
}
