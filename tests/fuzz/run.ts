// Seeded fuzzing under caps on time and memory: `npx tsx tests/fuzz/run.ts [CASES] [FIRST_SEED] [TARGET]`.
// The cases run in a child process, so that one which hangs or fills the heap is reported by its seed.
import { fork } from 'node:child_process';
import { seededRandom } from '../../sims/core/random.ts';

const CAPS = { cpuSeconds: 10, silentSeconds: 60, heapMb: 512, residentMb: 1000 };
const [cases = '1000', firstSeed = '1', onlyTarget] = process.argv.slice(2);

async function work() {
  const { TARGETS } = await import('./targets.ts');
  for (let seed = Number(firstSeed); seed < Number(firstSeed) + Number(cases); seed++) {
    for (const target of onlyTarget ? [onlyTarget] : Object.keys(TARGETS)) {
      await new Promise((sent) => process.send(`1 ${seed} ${target}`, sent));
      const before = process.cpuUsage();
      await TARGETS[target](seededRandom(seed));
      if (process.cpuUsage(before).user > CAPS.cpuSeconds * 1e6) throw new Error('Over the cap on time.');
      if (process.resourceUsage().maxRSS > CAPS.residentMb * 1000) throw new Error('Over the cap on memory.');
    }
  }
}

function watch() {
  const execArgv = [...process.execArgv, `--max-old-space-size=${CAPS.heapMb}`];
  const child = fork(import.meta.filename, [cases, firstSeed, onlyTarget ?? ''], {
    execArgv,
    env: { ...process.env, FUZZ_CHILD: '1' },
  });
  const timer = setTimeout(() => child.kill('SIGKILL'), CAPS.silentSeconds * 1000);
  let last = '';
  child.on('message', (message) => {
    last = message;
    timer.refresh();
  });
  child.on('exit', (code) => {
    clearTimeout(timer);
    console.log(
      code === 0 ? `${cases} seeds passed.` : `Failed. Repeat it with: npx tsx tests/fuzz/run.ts ${last}`,
    );
    process.exitCode = code === 0 ? 0 : 1;
  });
}

if (process.env.FUZZ_CHILD) await work();
else watch();
