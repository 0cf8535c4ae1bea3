import { execFileSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { build } from 'vite';
import { precompute } from './precompute.ts';
import { SIMS } from './sims.ts';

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
    plugins: [precompute()],
    build: {
      outDir: 'dist/lib',
      minify: false,
      modulePreload: false,
      lib: {
        entry: {
          ...Object.fromEntries(entries),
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
