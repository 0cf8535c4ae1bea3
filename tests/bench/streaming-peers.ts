import { simulate } from '../../sims/streaming/index.ts';
import { importer } from '../../src/files/streaming/importer.ts';
import { importFrom, report } from './peers.ts';

/** A count by key in one-minute windows, in one batch. The answer is the number of rows emitted. */
export default async function streaming(folder) {
  const query = { window: '1m', delay: '10s', trigger: 'availableNow' };
  await report('streaming-1000000', async () => {
    const { scenario, datasets } = await importFrom(importer, [`${folder}/events`], query);
    return simulate(scenario, datasets).measure('sinkRows', Infinity);
  });
}
