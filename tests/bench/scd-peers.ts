import { importer } from '../../src/files/scd/importer.ts';
import { importFrom, report } from './peers.ts';

/** Two full extracts, with every column of type 2. The answer is the number of versions. */
export default async function scd(folder) {
  for (const rows of [100_000, 1_000_000]) {
    const days = [1, 2].map((day) => `${folder}/customers-${rows}-day${day}.csv`);
    await report(`scd-${rows}`, async () => (await importFrom(importer, days)).run.measure('rows', Infinity));
  }
}
