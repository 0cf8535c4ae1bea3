// The PySpark script that the streaming simulator hands out must print the simulator's own batches.
import fc from 'fast-check';
import { pysparkScript, simulate } from '../../sims/streaming/index.ts';
import { events, scenarioOf, sparkSetups } from '../sims/streaming/scenarios.ts';

const iso = (ms) => new Date(ms).toISOString();

function asPrinted({ group, event }) {
  if (event) return { event_time: iso(event.timeMs), key: event.key, value: event.value };
  const { startMs, endMs, key, totals } = group;
  return {
    window: { start: iso(startMs), end: iso(endMs) },
    key: key ?? undefined,
    count: totals.count,
    total: totals.sum,
  };
}

const modelBatches = (run) =>
  run.batches.map((batch, index) => ({
    rows: run
      .written(batch.step - 1, (run.batches[index + 1]?.step ?? Infinity) - 1)
      .map((row) => JSON.stringify(asPrinted(row)))
      .sort(),
    metrics: `watermark ${iso(batch.watermarkMs)} dropped ${batch.numRowsDroppedByWatermark} state ${batch.numRowsTotal}`,
  }));

const printedBatches = (printed) =>
  printed
    .split(/^batch \d+$/m)
    .slice(1)
    .map((section) => ({
      rows: (section.match(/^ {2}\{.*/gm) ?? []).map((row) => JSON.stringify(JSON.parse(row))).sort(),
      metrics: /watermark .*/.exec(section)?.[0],
    }));

/** Spark takes about a second for each batch. */
const short = fc
  .tuple(sparkSetups, events)
  .map(([setup, rows]) => scenarioOf({ ...setup, events: rows }))
  .filter((scenario) => {
    const run = simulate(scenario);
    return !run.frame(Infinity).refusal && run.batches.length >= 3 && run.batches.length <= 8;
  });

export const cases = ({ sample }) =>
  sample(short, 10).map((scenario) => ({
    name: JSON.stringify(scenario),
    job: { do: 'script', source: pysparkScript(scenario) },
    compare: ({ printed }) => [modelBatches(simulate(scenario)), printedBatches(printed)],
  }));
