import { filesAt } from '../../src/cli/disk.ts';
import { finishReading } from '../../src/files/importer.ts';
import { print, quantile } from './measure.ts';

/** As peers.py does: the median of five warm runs. `work` resolves to a figure by which to check the answer. */
export async function report(workload, work) {
  const answer = await work();
  const seconds = [];
  while (seconds.length < 5) {
    const startMs = performance.now();
    await work();
    seconds.push((performance.now() - startMs) / 1000);
  }
  print(workload, quantile(seconds, 0.5), answer);
}

/** From the disk to an import, as the command does it. Nothing is kept from one call to the next. */
export async function importFrom(importer, paths, answers = {}) {
  const outcome = await finishReading(importer.read(filesAt(paths), new Map(Object.entries(answers))));
  if (outcome.imported) return outcome.imported;
  throw outcome.refusal ?? new Error(`${paths} left a question open.`);
}
