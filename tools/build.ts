// Builds dist/, and fails if anything is over its size budget.
import { cpSync, rmSync } from 'node:fs';
import { buildEmbed } from './embeds.ts';
import { buildLibrary } from './library.ts';
import { writeManifest } from './manifest.ts';
import { writeSchemas } from './schemas.ts';
import { SIMS } from './sims.ts';
import { buildServiceWorker, buildSingleFile, buildSite } from './site.ts';

const BUDGETS_KB: Record<string, number> = {
  capacity: 110,
  streaming: 110,
  scd: 110,
  delta: 170,
  medallion: 350,
  all: 350,
  site: 120,
};

function report(name: string, gzipBytes: number): void {
  const [kb, budgetKb] = [gzipBytes / 1000, BUDGETS_KB[name]!];
  console.error(`${name}: ${kb.toFixed(1)} kB gzip, of ${budgetKb}${kb > budgetKb ? ': OVER BUDGET' : ''}`);
  if (kb > budgetKb && !process.argv.includes('--ignore-budgets')) process.exitCode = 1;
}

rmSync('dist', { recursive: true, force: true });
report('site', await buildSite());
for (const name of [...SIMS, 'all']) report(name, await buildEmbed(name));
await writeSchemas();
for (const folder of ['embed', 'schemas'])
  cpSync(`dist/${folder}`, `dist/site/${folder}`, { recursive: true });
await buildServiceWorker();
await buildSingleFile();
await buildLibrary();
writeManifest();
