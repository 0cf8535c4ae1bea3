import { simulate } from '../../sims/delta/index.ts';
import { importer } from '../../src/files/delta/importer.ts';
import { importFrom, report } from './peers.ts';

/** Each run also makes the health report, which the peer does not. */
export default async function (folder) {
  for (const commits of [1000, 10_000]) {
    await report(`delta-open-${commits}`, async () => {
      const { scenario, datasets } = await importFrom(importer, [`${folder}/log-${commits}`]);
      return simulate(scenario, datasets).measure('liveFiles', 0);
    });
  }
}
