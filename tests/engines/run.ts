// Runs freshly seeded work on the real engines and compares: `npm run test:engines -- [delta] [sql] [scd] [streaming]`.
// PYTHON names the interpreter that has the engines, SEED repeats a run, and SCALE multiplies the number of cases.
import { spawnSync } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { inspect, isDeepStrictEqual } from 'node:util';
import fc from 'fast-check';

const PARTS = {
  delta: ['deltalake', 'pyarrow'],
  sql: ['pyspark'],
  scd: ['duckdb', 'sqlglot'],
  streaming: ['pyspark'],
};
const SHOWN_FAULTS = Number(process.env.SHOW ?? 5);
const python = process.env.PYTHON ?? 'python3';
const seed = Number(process.env.SEED ?? randomInt(1e9));
const scale = Number(process.env.SCALE ?? 1);
const wanted = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS);

function stop(message) {
  console.error(message);
  process.exit(2);
}

const stray = wanted.find((part) => !Object.hasOwn(PARTS, part));
if (stray) stop(`"${stray}" is not a part; use ${Object.keys(PARTS).join(', ')}.`);
const runs = (command, ...args) => spawnSync(command, args).status === 0;
const modules = [...new Set(wanted.flatMap((part) => PARTS[part]))];
const missing = modules.filter((name) => !runs(python, '-c', `import ${name}`));
if (modules.includes('pyspark') && !process.env.JAVA_HOME && !runs('java', '-version'))
  missing.push('Java 17');
if (missing.length) {
  stop(`Nothing was checked: ${python} lacks ${missing.join(', ')}. Install the engines, and name their Python:

  micromamba create -y -p ../engines -c conda-forge python=3.12 pyspark=4.1 deltalake=1.5 python-duckdb=1.5 pyarrow pandas sqlglot
  PYTHON=../engines/bin/python npm run test:engines

Spark also needs Java 17.`);
}

/** The first place where two answers differ. */
function difference(model, engine, path = '') {
  const areTrees = [model, engine].every((value) => typeof value === 'object' && value !== null);
  const key =
    areTrees &&
    Object.keys({ ...engine, ...model }).find((each) => !isDeepStrictEqual(model[each], engine[each]));
  if (key && key in model && key in engine) return difference(model[key], engine[key], `${path}.${key}`);
  const shown = (value) => inspect(value, { depth: 3, breakLength: Infinity }).slice(0, 600);
  return `  at ${path || '.'}\n  model:  ${shown(model)}\n  engine: ${shown(engine)}`;
}

async function check(part, folder) {
  const sample = (arbitrary, count) =>
    fc.sample(arbitrary, { seed, numRuns: Math.ceil(count * scale), unbiased: true });
  // A case is { name, job, compare }: engines.py does the job, and `compare` gives both answers in one form.
  const cases = (await import(`./${part}.ts`)).cases({ sample, folder });
  writeFileSync(join(folder, 'jobs.json'), JSON.stringify(cases.map(({ job }) => job)));
  const { status, stderr } = spawnSync(python, [join(import.meta.dirname, 'engines.py')], {
    cwd: folder,
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
    env: { ...process.env, TMPDIR: folder },
  });
  if (status !== 0) throw new Error(`The engines stopped during "${part}":\n${stderr.slice(-3000)}`);
  const { versions, answers } = JSON.parse(readFileSync(join(folder, 'answers.json'), 'utf8'));
  let failed = 0;
  for (const [index, { name, compare }] of cases.entries()) {
    const [model, engine] = answers[index].threw
      ? ['an answer', answers[index].threw]
      : await compare(answers[index]);
    if (!isDeepStrictEqual(model, engine) && failed++ < SHOWN_FAULTS)
      console.log(`${name}\n${difference(model, engine)}`);
  }
  console.log(`${part}: ${cases.length - failed} of ${cases.length} agree with ${versions.join(' and ')}`);
  if (failed) process.exitCode = 1;
}

console.log(`SEED=${seed}`);
for (const part of wanted) {
  const folder = mkdtempSync(join(tmpdir(), 'fabric-playground-'));
  try {
    await check(part, folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
