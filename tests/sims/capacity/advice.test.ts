import fc from 'fast-check';
import { expect, test } from 'vitest';
import { finish, parseScenario, simulate, SKUS, smallestSku, waysOut } from '../../../sims/capacity/index.ts';
import { scenarioOf, scenarios } from './scenarios.ts';

test('the smallest SKU is the first of all SKUs that never throttles, work still running included', () => {
  fc.assert(
    fc.property(scenarios({ duration: 1800 }), (scenario) => {
      const carries = (sku) =>
        simulate({ ...scenario, sku, actions: [], duration: '90m' }).history.systemEvents.length === 0;
      expect(finish(smallestSku(scenario)).fits?.sku).toBe(SKUS.find(carries));
    }),
  );
});

test('the ways out of an hour of debt, in minutes and money', () => {
  const jobs = [
    { type: 'interactive', at: 0, cuSeconds: 7200 },
    { type: 'background', at: '20m', cuSeconds: 2880 },
  ];
  const ways = Object.fromEntries(finish(waysOut(scenarioOf({ jobs }), 9)).map((way) => [way.way, way]));
  // 6,600 CU-s are owed at the decision, and an F2 burns 60 a timepoint.
  expect(ways.wait).toMatchObject({ minutesLost: 46, extraCost: 0 });
  expect(ways.scale).toMatchObject({ minutesLost: 0, sku: 'F16' });
  expect(ways.move).toMatchObject({ minutesLost: 45, sku: 'F2', job: 1 });
  expect(ways.overage.minutesLost).toBe(0);
  expect(ways.overage.extraCost).toBeCloseTo((6600 / 3600) * 0.18 * 3);
  expect(ways.pause.minutesLost).toBe(2);
  expect(ways.pause.extraCost).toBeCloseTo(((6600 - 4 * 60) / 3600) * 0.18);
});

test('each way out is a valid scenario with the same past', () => {
  fc.assert(
    fc.property(scenarios({ duration: 1800 }), fc.nat(59), (scenario, step) => {
      const past = simulate(scenario).frame(step);
      for (const way of finish(waysOut(scenario, step)).filter((each) => each.scenario)) {
        expect(simulate(parseScenario(way.scenario)).frame(step)).toEqual(past);
        expect(way.minutesLost).toBeGreaterThanOrEqual(0);
      }
    }),
    { numRuns: 25 },
  );
});
