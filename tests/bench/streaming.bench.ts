import { finish } from '../../sims/core/task.ts';
import { compareEngines, delayTradeOff, parseScenario, simulate } from '../../sims/streaming/index.ts';
import { measure, print, quantile } from './measure.ts';

const tumbling = { type: 'tumbling', size: '1m' };
const hopping = { type: 'hopping', size: '5m', hop: '10s' };
const session = { type: 'session', gap: '500ms', maxDuration: '10m' };
const source = { count: 1_000_000, perSecond: 100, keys: 10, disorder: '30s' };

const scenarioOf = (engine, query, more = {}) =>
  parseScenario({
    format: 1,
    sim: 'streaming',
    engine,
    sources: [source],
    query: { byKey: true, delay: '10s', ...query },
    ...more,
  });

const workloads = {
  'spark-tumbling': scenarioOf('spark', { window: tumbling }),
  'spark-hopping': scenarioOf('spark', { window: hopping }),
  'spark-hopping-update': scenarioOf('spark', { window: hopping }, { spark: { mode: 'update' } }),
  'spark-1000-keys': scenarioOf('spark', { window: tumbling }, { sources: [{ ...source, keys: 1000 }] }),
  'spark-hopping-1000-keys': scenarioOf(
    'spark',
    { window: hopping },
    { sources: [{ ...source, keys: 1000 }] },
  ),
  'spark-sparse': scenarioOf(
    'spark',
    { window: { type: 'tumbling', size: '1s' } },
    { sources: [{ ...source, perSecond: 0.5 }] },
  ),
  'spark-hopping-half-late': scenarioOf(
    'spark',
    { window: hopping },
    { sources: [{ ...source, disorder: '10m' }] },
  ),
  'spark-session': scenarioOf('spark', { window: session }),
  'spark-deduplicate': scenarioOf(
    'spark',
    { operation: 'dropDuplicatesWithinWatermark' },
    { sources: [{ ...source, keys: 50_000 }] },
  ),
  'spark-offline-device': scenarioOf(
    'spark',
    { window: hopping },
    {
      sources: [
        { ...source, count: 500_000 },
        { ...source, count: 500_000, key: 'b', offline: { from: '10m', to: '1h' } },
      ],
    },
  ),
  'eventstream-tumbling': scenarioOf('eventstream', { window: tumbling }),
  'eventstream-hopping': scenarioOf('eventstream', { window: hopping }),
  'eventstream-session': scenarioOf('eventstream', { window: session }),
  'eventstream-sliding': scenarioOf('eventstream', { window: { type: 'sliding', size: '1m' } }),
  'kql-hopping': scenarioOf('kql', { window: hopping }),
  'kql-session': scenarioOf('kql', { window: session }),
};

for (const [name, scenario] of Object.entries(workloads)) {
  measure(`streaming-1m-${name}`, () => simulate(scenario).measure('sinkRows', Infinity));
  const run = simulate(scenario);
  const seconds = Array.from({ length: 20 }, (_, index) => {
    const step = Math.round((((index * 7) % 20) / 19) * run.length);
    const startMs = performance.now();
    run.frame(step);
    run.facts(step);
    return (performance.now() - startMs) / 1000;
  });
  print(`streaming-1m-${name}-slowest-seek`, quantile(seconds, 1), run.length);
}

const smaller = scenarioOf('spark', { window: tumbling }, { sources: [{ ...source, count: 100_000 }] });
measure('streaming-100k-trade-off', () => finish(delayTradeOff(smaller)).length);
measure('streaming-100k-three-engines', () => finish(compareEngines(smaller)).partedWindowCount);
