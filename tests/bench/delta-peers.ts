import { importer } from '../../src/files/delta/importer.ts';
import { importFrom, report } from './peers.ts';

/** Each run also makes the health report, which the peer does not. */
export default async function (folder) {
  for (const commits of [1000, 10_000]) {
    await report(`delta-open-${commits}`, async () => {
      const { run } = await importFrom(importer, [`${folder}/log-${commits}`]);
      return run.measure('liveFiles', 0);
    });
  }
}
