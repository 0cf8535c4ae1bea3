import { finish } from '../../sims/core/task.ts';
import { checkDimension, parseScenario, simulate } from '../../sims/scd/index.ts';
import { measure, print } from './measure.ts';

const columns = ['name', 'city', 'segment'].map((name) => ({ name }));
const scenarioOf = (settings) => parseScenario({ format: 1, sim: 'scd', key: ['key'], columns, ...settings });
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const dayAt = (index) => `day ${index + 1} 00:00`;

/** A shuffled extract in which, from one day to the next, 10% change, 1% are new and 1% leave. */
function extract(rows, day) {
  const ids = times(rows, (row) => (day * rows) / 100 + ((row * (day ? 7919 : 104_729)) % rows));
  const cells = {
    key: (id) => `C${id}`,
    name: (id) => `Name ${id}`,
    city: (id) => `City ${(id % 500) + (id % 10 === 3 ? day : 0)}`,
    segment: (id) => (id % 50 === 0 ? null : `Seg ${id % 7}`),
  };
  return {
    rowCount: rows,
    columns: new Map(Object.entries(cells).map(([name, cell]) => [name, ids.map(cell)])),
  };
}

function runAndSeek(workload, scenario, datasets?) {
  let run;
  measure(workload, () =>
    (run = simulate(scenario, datasets)).measure(scenario.highWaterMark ? 'liveRows' : 'rows', Infinity),
  );
  const seconds = times(24, (turn) => {
    const step = Math.round((((turn * 7) % 24) / 23) * (run.length - 1));
    const startMs = performance.now();
    run.frame(step, turn % 6 === 5 ? { search: 'no such key' } : {});
    run.facts(step);
    return (performance.now() - startMs) / 1000;
  });
  print(`${workload}-worst-seek`, Math.max(...seconds), run.length);
  return run;
}

for (const rows of [100_000, 1_000_000]) {
  const datasets = new Map(times(2, (day) => [`day${day}`, extract(rows, day)]));
  const loads = times(2, (day) => ({ kind: 'full', at: dayAt(day), dataset: `day${day}` }));
  const run = runAndSeek(`scd-load-${rows}`, scenarioOf({ loads }), datasets);
  if (rows > 100_000) continue;
  const dimension = finish(run.dimension(Infinity));
  const request = {
    dimension,
    key: ['key'],
    from: 'valid_from',
    to: 'valid_to',
    surrogateKey: 'surrogate_key',
  };
  measure(`scd-check-${rows}`, () => finish(checkDimension(request)).findings.length);
}

const extracts = (count, rows, kind = 'full') =>
  times(count, (day) => ({ kind, at: dayAt(day), generate: { rows, day: day + 1 } }));
const sales = { kind: 'facts', generate: { rows: 100_000, over: '2d', skew: 2 } };
const lateBatches = times(10, (day) => ({
  kind: 'cdc',
  at: dayAt(day + 30),
  generate: { rows: 20_000, keys: 10_000, skew: 8, over: '30d' },
}));

runAndSeek('scd-year-of-1000', scenarioOf({ loads: extracts(365, 1000) }));
runAndSeek('scd-skewed-late-cdc-200000', scenarioOf({ loads: [...lateBatches, sales, { kind: 'rekey' }] }));
runAndSeek('scd-rival-and-facts-100000', scenarioOf({ rival: {}, loads: [...extracts(2, 100_000), sales] }));
runAndSeek(
  'scd-high-water-mark-100000',
  scenarioOf({ highWaterMark: {}, loads: extracts(2, 100_000, 'source') }),
);
