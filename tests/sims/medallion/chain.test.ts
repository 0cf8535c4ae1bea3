import { expect, test } from 'vitest';
import { capacity } from '../../../sims/capacity/index.ts';
import { finish } from '../../../sims/core/task.ts';
import { delta } from '../../../sims/delta/index.ts';
import { scd } from '../../../sims/scd/index.ts';
import { streaming } from '../../../sims/streaming/index.ts';
import { runOf as runFrom } from '../../../sims/medallion/index.ts';
import { endings, last, runOf, SMALL_FILES } from './helpers.ts';

const broken = runOf(SMALL_FILES);
const optimizing = (schedule) =>
  runOf({
    ...SMALL_FILES,
    pipelines: [
      ...SMALL_FILES.pipelines,
      { name: 'OPTIMIZE', ...schedule, activities: [{ do: 'optimize' }] },
    ],
  });

test('a 1-minute trigger ends in a wrong report, and the wrong number leads back to it', () => {
  expect(last(broken, 'files', 'silver.visits')).toBeGreaterThan(3000);
  expect(endings(broken, 'ingest')).toEqual(['ok', 'ok', 'ok', 'ok', 'ok', 'rejected', 'ok']);
  expect(last(broken, 'failedRuns', 'BI')).toBe(last(broken, 'rejected', 'dashboard'));
  expect(last(broken, 'revenue')).toBe(last(broken, 'trueRevenue'));
  const wrong = broken.report(Infinity).filter(({ cents, trueCents }) => cents !== trueCents);
  expect(wrong).toHaveLength(2);
  const [{ chain, cents }] = broken.discrepancies(Infinity, wrong[0].city);
  expect(cents).toBe(wrong[0].cents - wrong[0].trueCents);
  expect(chain.map(({ kind }) => kind).join(' ')).toBe(
    'wrong-city extract-missed latest-only happened happened overloaded small-files short-trigger',
  );
});

test('a longer trigger cures it, and so does OPTIMIZE in time', () => {
  for (const run of [
    runOf({ ...SMALL_FILES, stream: { trigger: '15m' } }),
    optimizing({ at: '21:00', every: '1d' }),
  ]) {
    expect([last(run, 'rejected'), last(run, 'reportError')]).toEqual([0, 0]);
  }
});

test('an OPTIMIZE that comes too late is rejected like any background work', () => {
  expect(endings(optimizing({ at: 'day 6 01:45' }), 'optimize')).toEqual(['rejected']);
});

test('each simulator opens on the very state of a step', () => {
  const step = broken.steps.findIndex(({ fact }) => fact.activity === 'report' && fact.run.id > 60);
  const opened = (simulator, door) => {
    const doorway = broken.doorway(step, door);
    const run = finish(simulator.simulation(simulator.parse(JSON.parse(JSON.stringify(doorway.scenario)))));
    return (name, of) => run.measure(name, Math.min(doorway.step, run.length - 1), of);
  };
  const here = (name, of) => broken.measure(name, step, of);
  expect(opened(capacity, 'capacity')('pct24h')).toBeCloseTo(here('pct24h'), 6);
  expect(opened(delta, 'silver.visits')('liveFiles')).toBe(here('files', 'silver.visits'));
  expect(opened(scd, 'scd')('revenue', 'Natal')).toBe(here('revenue', 'Natal'));
  expect(opened(streaming, 'streaming')('sinkRows')).toBe(here('rows', 'silver.visits'));
});

test('a recording that has crossed from a worker gives the same run', () => {
  const copy = runFrom(broken.scenario, structuredClone(broken.recording));
  const read = (run) => [run.frame(Infinity), run.discrepancies(Infinity, 'Natal'), run.moments];
  expect(read(copy)).toEqual(read(broken));
  expect(copy.journeys(Infinity)).toHaveLength(84);
});
