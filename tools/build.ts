// Builds dist/, and fails if anything is over its size budget.
import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { build, type Rolldown } from 'vite';
import { squeezeTemplates } from './squeeze-templates.ts';

const BUDGETS_KB: Record<string, number> = {
  capacity: 110,
  streaming: 110,
  scd: 110,
  delta: 170,
  medallion: 350,
  all: 350,
  site: 120,
};

const sims = readdirSync('src/widgets').filter((name) => existsSync(`src/widgets/${name}/element.ts`));
const gzipKb = (code: string | Buffer) => gzipSync(code, { level: 9 }).length / 1000;

function report(name: string, kb: number): void {
  const budgetKb = BUDGETS_KB[name]!;
  console.log(`${name}: ${kb.toFixed(1)} kB gzip, of ${budgetKb}${kb > budgetKb ? ': OVER BUDGET' : ''}`);
  if (kb > budgetKb && !process.argv.includes('--ignore-budgets')) process.exitCode = 1;
}

/** A classic script, as modules cannot load from file:// or in a sandboxed frame. */
async function buildEmbed(name: string): Promise<void> {
  await build({
    configFile: false,
    logLevel: 'warn',
    publicDir: false,
    plugins: [squeezeTemplates()],
    define: { 'process.env.NODE_ENV': '"production"' },
    build: {
      outDir: 'dist/embed',
      emptyOutDir: false,
      minify: 'terser',
      terserOptions: { compress: { passes: 2 }, format: { comments: false } },
      lib: {
        entry: `src/widgets/${name}/element.ts`,
        formats: ['iife'],
        name: 'FabricPlayground',
        fileName: () => `${name}.js`,
      },
    },
  });
  report(name, gzipKb(readFileSync(`dist/embed/${name}.js`)));
}

/** The first page is the entry with the first simulator, whose figure it shows. */
async function buildSite(): Promise<void> {
  const { output } = (await build({ logLevel: 'warn' })) as Rolldown.RolldownOutput;
  const chunks = output.filter((file) => file.type === 'chunk');
  const first = new Set(
    chunks.filter((chunk) => chunk.isEntry || chunk.facadeModuleId?.endsWith('capacity/element.ts')),
  );
  for (const { imports } of first)
    for (const chunk of chunks) if (imports.includes(chunk.fileName)) first.add(chunk);
  report(
    'site',
    [...first].reduce((kb, { code }) => kb + gzipKb(code), 0),
  );
}

rmSync('dist', { recursive: true, force: true });
await buildSite();
for (const name of sims) await buildEmbed(name);
