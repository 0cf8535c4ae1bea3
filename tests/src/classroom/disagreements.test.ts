import { describe, expect, test } from 'vitest';
import { finish } from '../../../sims/core/task.ts';

import { DISAGREEMENTS } from '../../../src/classroom/disagreements/index.ts';
import { holds, valueFor } from '../../../src/player/lesson/judge.ts';
import { SIMULATORS } from '../../../src/widgets/catalogue.ts';

const listed = (name) => SIMULATORS.find(({ sim }) => sim === name);

async function unmet(sim, { scenario, claims }) {
  const { simulator } = await listed(sim).widget();
  const run = finish(simulator.simulation(simulator.parse(scenario)));
  return claims
    .filter((claim) => !holds(claim, run, -1))
    .map((claim) => `${claim.measure} is ${valueFor(claim, run, -1)}`);
}

describe.each(Object.entries(DISAGREEMENTS))('%s', (sim, disagreements) => {
  test.each(disagreements.map((each) => [each.said.en, each]))('%s', async (_, { shownBy, rule }) => {
    expect(rule.source.url).toMatch(/^https:/);
    if (typeof shownBy === 'string')
      expect((await listed(sim).lessons()).map(({ id }) => id)).toContain(shownBy);
    else expect(await unmet(sim, shownBy)).toEqual([]);
  });
});

test('each surprise goes away with its cause', async () => {
  const shown = (sim, words) => DISAGREEMENTS[sim].find(({ said }) => said.en.includes(words)).shownBy;
  const unmetWith = (sim, words, change) => {
    const { scenario, claims } = shown(sim, words);
    return unmet(sim, { scenario: { ...scenario, ...change(scenario) }, claims });
  };
  expect(
    await unmetWith('streaming', 'restart', ({ spark }) => ({ spark: { ...spark, actions: [] } })),
  ).toEqual(['windowStatus is closed']);
  expect(await unmetWith('delta', 'RETAIN', () => ({ engine: '3.2' }))).toEqual(['filesVacuumed is 0']);
  expect(await unmetWith('delta', 'EVOLUTION', () => ({ preset: 'fabric' }))).toEqual(['columns is 3']);
  expect(await unmetWith('delta', 'Databricks', () => ({ isolation: 'WriteSerializable' }))).toEqual([
    'raceOutcome is committed',
  ]);
});
