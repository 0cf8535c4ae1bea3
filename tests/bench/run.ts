// Prints {workload, seconds, answer} lines. `npm run -s bench -- capacity` runs only capacity.bench.ts.
import { readdirSync } from 'node:fs';

const wanted = process.argv.slice(2);
const files = readdirSync(import.meta.dirname).filter((name) => name.endsWith('.bench.ts'));
for (const file of files) {
  if (wanted.length === 0 || wanted.some((name) => file.startsWith(name))) await import(`./${file}`);
}
