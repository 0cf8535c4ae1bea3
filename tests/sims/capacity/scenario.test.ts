import { expect, test } from 'vitest';
import { parseScenario } from '../../../sims/capacity/index.ts';
import { runOf, scenarioOf } from './scenarios.ts';

const job = (fields) => ({ jobs: [{ type: 'background', at: 0, cuSeconds: 1, ...fields }] });
const operations = (fields) => {
  const run = runOf(fields);
  return run.history.operationsIn(0, run.length);
};

test.each([
  [job({ type: 'batch' }), 'jobs[0].type is "batch"; use "background" or "interactive".'],
  [job({ cuSeconds: -1 }), 'jobs[0].cuSeconds is -1; use at least 0.'],
  [job({ cuSeconds: '3,600' }), 'jobs[0].cuSeconds is "3,600"; use a number.'],
  [job({ cuSeconds: undefined }), 'jobs[0].cuSeconds is missing; add it.'],
  [job({ cuSecond: 1 }), 'jobs[0].cuSecond is not a known field; use name, type, at, cuSeconds'],
  [job({ at: '9h30' }), 'jobs[0].at is "9h30"; use a time such as "09:30"'],
  [job({ at: '14:00' }), 'jobs[0].at is "14:00", outside the run (00:00 to 02:00)'],
  [job({ every: 0 }), 'jobs[0].every is 0; use at least "1s".'],
  [job({ for: '1h' }), 'jobs[0].for needs perHour'],
  [job({ perHour: 1e6, count: 3 }), 'jobs[0] takes the run past 2,000,000 usage reports'],
  [{ actions: [{ at: 0, do: 'stop' }] }, 'actions[0].do is "stop"; use "resize"'],
  [
    { actions: [{ at: 0, do: 'surge', reject: 40, recover: 70 }] },
    'actions[0].recover is 70; use at most 40.',
  ],
  [{ jobs: new Array(1_000_001) }, 'jobs has more than 1,000,000 items'],
  [{ jobs: {} }, 'jobs is {…}; use a list'],
  [{ jobs: [null] }, 'jobs[0] is null; use an object'],
  [{ duration: '2 years' }, 'duration is "2 years"; use a length of time'],
  [{ duration: '400d' }, 'duration is "400d"; use at most "366d".'],
  [{ start: '09:00:10' }, 'start is "09:00:10"; use a time on a whole or half minute'],
  [{ format: 2 }, 'format is 2, which a newer Fabric Playground wrote'],
])('a wrong scenario is told the place and the cure (%#)', (fields, message) => {
  expect(() => scenarioOf(fields)).toThrow(message);
});

test.each([null, [], 'F2'])('%j is not a scenario', (data) => {
  expect(() => parseScenario(data)).toThrow(/^scenario is .*; use an object/);
});

test('a recurring job runs from `at` up to, but not at, `until`', () => {
  const times = operations({
    start: '08:00',
    duration: '1d',
    ...job({ at: '09:00', every: '2h', until: '15:00' }),
  });
  expect(times.map(({ atMs }) => new Date(atMs).getUTCHours())).toEqual([9, 11, 13]);
});

test('random arrivals keep to their hours, their rate and their spread', () => {
  const fields = {
    duration: '10d',
    ...job({ at: '09:00', for: '4h', every: '1d', perHour: 100, cuSeconds: 10, spread: 0.5 }),
  };
  const all = operations(fields);
  expect(new Set(all.map(({ atMs }) => new Date(atMs).getUTCHours()))).toEqual(new Set([9, 10, 11, 12]));
  expect(Math.abs(all.length - 4000)).toBeLessThan(250);
  expect(all.every(({ cuSeconds }) => cuSeconds >= 5 && cuSeconds <= 15)).toBe(true);
  expect(operations(fields)).toEqual(all);
  expect(operations({ ...fields, jobs: [{ ...fields.jobs[0], seed: 2 }] })).not.toEqual(all);
});

test('auto smoothing lengthens only heavy interactive work', () => {
  const slices = (cuSeconds) =>
    runOf({ autoSmoothing: true, ...job({ type: 'interactive', cuSeconds }) }).history.bookings.between(
      0,
      1,
    )[0].timepoints;
  expect([60, 3000, 1e6].map(slices)).toEqual([10, 50, 128]);
});
