import fc from 'fast-check';
import { parseScenario, simulate } from '../../../sims/capacity/index.ts';

export const scenarioOf = (fields) => parseScenario({ format: 1, sim: 'capacity', sku: 'F2', ...fields });
export const runOf = (fields) => simulate(scenarioOf(fields));

const sometimes = (arbitrary) =>
  fc.oneof({ arbitrary: fc.constant(undefined), weight: 3 }, { arbitrary, weight: 1 });
const byTime = (items) => items.toSorted((a, b) => a.at - b.at);

/** Single jobs on an F2, from trivial to two days' budget, with times in seconds. */
export function scenarios({ duration = 4 * 3600, withActions = true } = {}) {
  const at = fc.integer({ min: 0, max: duration - 31 });
  const job = fc.record({
    type: fc.constantFrom('background', 'interactive'),
    at,
    duration: fc.oneof(fc.nat(40), fc.nat(3000)),
    cuSeconds: fc.oneof(fc.nat(2000), fc.nat(20_000), fc.nat(350_000)).map((cu) => cu * 1.001),
    smoothing: sometimes(fc.integer({ min: 1, max: 128 })),
    reportEvery: sometimes(fc.integer({ min: 10, max: 900 })),
    billable: sometimes(fc.boolean()),
    realTime: sometimes(fc.boolean()),
  });
  const action = fc.oneof(
    fc.record({ at, do: fc.constant('resize'), sku: fc.constantFrom('F2', 'F4', 'F16') }),
    fc.record({ at, do: fc.constantFrom('pause', 'resume', 'resume', 'surgeOff', 'overageOff') }),
    fc.record({
      at,
      do: fc.constant('surge'),
      reject: fc.integer({ min: 30, max: 90 }),
      recover: fc.integer({ min: 1, max: 30 }),
    }),
    fc.record({ at, do: fc.constant('overage'), cuHours: fc.nat(10) }),
  );
  return fc
    .record({
      jobs: fc.array(job, { maxLength: 12 }),
      actions: fc.array(action, { maxLength: withActions ? 5 : 0 }),
    })
    .map(({ jobs, actions }) => scenarioOf({ duration, jobs: byTime(jobs), actions: byTime(actions) }));
}

export const near = (a, b) => Math.abs(a - b) <= 1e-7 * Math.max(1, Math.abs(b));
export const stepsOf = (run, stride = 1) =>
  Array.from({ length: Math.ceil(run.length / stride) }, (_, index) => index * stride);
