import { describe, expect, test } from 'vitest';
import { simulate as simulateCapacity } from '../../../sims/capacity/index.ts';
import { HOUR_MS } from '../../../sims/core/time.ts';
import { NIGHTLY, START_MS } from '../../../sims/medallion/index.ts';
import { attemptsOf, endings, factsOf, last, retrying, runOf, scenarioOf } from './helpers.ts';

/** Activities written as "name<parent:condition,parent:condition". */
function outcome(written, crashing) {
  const activities = written.map((text) => {
    const [name, links] = text.split('<');
    const after = links?.split(',').map((link) => ({ activity: link.split(':')[0], on: link.split(':')[1] }));
    return { do: 'alert', name, after };
  });
  const events = crashing.map((activity) => ({ at: '00:00', do: 'crash', activity }));
  const run = runOf({ days: 1, pipelines: [{ name: 'p', at: '02:00', activities }], events });
  return [
    factsOf(run, 'attempt')
      .map(({ activity }) => activity)
      .join(''),
    factsOf(run, 'run-ended')[0].succeeded,
  ];
}

describe('dependencies, and the outcome of a run', () => {
  // The first six are the summary table of Microsoft's "Errors and conditional execution".
  test.each([
    ['try-catch', ['a', 'f<a:failure'], [], 'a', true],
    ['try-catch', ['a', 'f<a:failure'], ['a'], 'af', true],
    ['do-if-else', ['a', 's<a:success', 'f<a:failure'], [], 'as', true],
    ['do-if-else', ['a', 's<a:success', 'f<a:failure'], ['a'], 'af', false],
    ['do-if-skip-else', ['a', 's<a:success', 'f<a:failure', 'k<s:skip'], [], 'as', true],
    ['do-if-skip-else', ['a', 's<a:success', 'f<a:failure', 'k<s:skip'], ['a'], 'afk', true],
    ['completion follows a failure', ['a', 'b<a:completion'], ['a'], 'ab', true],
    ['completion does not follow a skip', ['a', 'b<a:success', 'c<b:completion'], ['a'], 'a', false],
    ['every parent must agree', ['a', 'b', 'c<a:failure,b:failure'], ['a'], 'ab', false],
    [
      'conditions on one parent are alternatives',
      ['a', 'b<a:success', 'c<b:failure,b:skip'],
      ['a'],
      'ac',
      true,
    ],
  ])('%s: %j with %j failing runs %s', (_, activities, crashing, ran, succeeded) => {
    expect(outcome(activities, crashing)).toEqual([ran, succeeded]);
  });
});

describe('triggers and retries', () => {
  const startHours = (run) =>
    attemptsOf(run, 'ingest').map(({ run: { startMs } }) => (startMs - START_MS) / HOUR_MS);

  test('a schedule fires at its time, and a file trigger once for each file', () => {
    expect(startHours(runOf())).toEqual([2, 26, 50]);
    expect(
      startHours(runOf({ pipelines: [{ name: 'ETL', onFile: 'sales', activities: NIGHTLY.activities }] })),
    ).toEqual([1, 25, 49]);
  });

  test('an activity is retried after its interval, as often as allowed', () => {
    const crash = { at: '00:00', do: 'crash', activity: 'clean' };
    const run = runOf({ days: 1, pipelines: [retrying(1)], events: [crash, crash, crash] });
    expect(endings(run, 'clean')).toEqual(['crashed', 'crashed']);
    const [first] = attemptsOf(run, 'clean');
    expect(run.steps.find(({ fact }) => fact.attempt === 2).timeMs).toBe(first.endMs + 30_000);
    expect([last(run, 'skipped'), last(run, 'failedRuns')]).toEqual([3, 1]);
  });
});

describe('the capacity', () => {
  test('every activity books the CU-seconds of the formula', () => {
    const run = runOf({ days: 1, costs: { perRun: 100, perFile: 7, perMb: 50 } });
    // Two CSV files read and two Delta files written, each of their 18 rows standing for 10 kB.
    expect(attemptsOf(run, 'ingest')[0].cuSeconds).toBeCloseTo(100 + 4 * 7 + 0.36 * 50, 0);
    const capacity = simulateCapacity(run.doorway(0, 'capacity').scenario);
    expect(capacity.measure('admittedCuSeconds', capacity.length - 1)).toBeCloseTo(
      last(run, 'cuHours') * 3600,
    );
  });

  test('a rejected activity fails at no cost, and its dependants are skipped', () => {
    const run = runOf({ days: 1, costs: { perRun: 100_000, cus: 1000 } });
    expect(factsOf(run, 'attempt').at(-1)).toMatchObject({ failure: { kind: 'rejected' }, cuSeconds: 0 });
    expect(factsOf(run, 'skipped').at(-1).activity).toBe('report');
    expect(last(run, 'failedRuns')).toBe(1);
  });
});

test.each([
  [
    { pipelines: [{ name: 'p', activities: [{ do: 'clean', after: [{ activity: 'clean' }] }] }] },
    'listed before this one',
  ],
  [
    { pipelines: [{ name: 'p', activities: [{ do: 'clean' }, { do: 'clean' }] }] },
    'activities[1].name repeats "clean"',
  ],
  [{ pipelines: [{ ...NIGHTLY, every: '1m' }] }, 'past 2000 activity attempts'],
  [{ events: [{ at: '01:00', do: 'rerun', pipeline: 'x' }] }, 'events[0].pipeline is "x"; use "ETL"'],
  [{ silver: { expectations: [{ expect: 'price > 0' }] } }, 'expectations[0].expect is not a condition'],
  [{ silver: { expectations: [{ expect: 'amount IN (SELECT 1 FROM t)' }] } }, 'cannot read a table'],
  [{ lake: { shortcut: 'Tables/a/b' } }, 'directly under Tables'],
  [{ stream: { trigger: '5s' } }, 'stream.trigger is "5s"; use at least "1m"'],
  [{ files: [{ name: 'a', at: '01:00', header: ['a', 'A'], rows: [] }] }, 'header[1] repeats'],
  [{ shop: { seed: 'x' } }, 'shop.seed'],
])('bad input is refused with its place and cause: %j', (fields, message) => {
  expect(() => scenarioOf(fields)).toThrow(message);
});
