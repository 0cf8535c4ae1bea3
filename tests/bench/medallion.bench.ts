import { medallion, NIGHTLY, simulate } from '../../sims/medallion/index.ts';
import { measure, print, quantile } from './measure.ts';

const dashboard = { name: 'BI', at: '00:30', every: '1h', activities: [{ do: 'dashboard' }] };
const smallFiles = {
  gold: { extracts: 'latest' },
  stream: { trigger: '1m' },
  pipelines: [NIGHTLY, dashboard],
};
const weeks = {
  plain: {},
  'small-files': smallFiles,
  'small-files-never-rejected': { ...smallFiles, sku: 'F64' },
  'most-rows': { shop: { salesPerDay: 300, dirty: true }, ingest: { force: true } },
};

const secondsOf = (work) => {
  const startMs = performance.now();
  work();
  return (performance.now() - startMs) / 1000;
};

for (const [name, fields] of Object.entries(weeks)) {
  const scenario = medallion.parse({ format: 1, sim: 'medallion', ...fields });
  measure(`medallion-week-${name}`, () => simulate(scenario).measure('reportError', Infinity));

  const [task, slices] = [medallion.simulation(scenario), []];
  let next;
  while (!next?.done) slices.push(secondsOf(() => (next = task.next())));
  print(`medallion-week-${name}-longest-slice`, quantile(slices, 1), slices.length);

  const run = next.value;
  const seeks = run.steps.map((_, step) => secondsOf(() => [run.frame(step), run.journeys(step)]));
  print(`medallion-week-${name}-slowest-seek`, quantile(seeks, 1), run.length);
}
