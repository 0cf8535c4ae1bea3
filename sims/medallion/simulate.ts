import type { Datasets } from '../core/dataset.ts';
import { finish, part, type Task } from '../core/task.ts';
import { Clock } from './clock.ts';
import { clickScenario, microBatches } from './lake/stream.ts';
import type { Recording } from './record.ts';
import { MedallionRun } from './run.ts';
import type { Scenario } from './scenario.ts';
import { landedFiles } from './shop.ts';

/** The heavy half of a simulation, which a page gives to a worker. */
export function* record({
  scenario,
  datasets = new Map(),
}: {
  scenario: Scenario;
  datasets?: Datasets;
}): Task<Recording> {
  const files = landedFiles(scenario, datasets);
  const batches = scenario.stream
    ? yield* part(microBatches(clickScenario(scenario, scenario.stream)), 0, 10)
    : [];
  // The last nine tenths.
  return yield* part(new Clock(scenario, files, batches).running(), 1 / 9, 10 / 9);
}

export const runOf = (scenario: Scenario, recording: Recording): MedallionRun =>
  new MedallionRun(scenario, recording);

export function* simulation(scenario: Scenario, datasets?: Datasets): Task<MedallionRun> {
  return runOf(scenario, yield* record({ scenario, datasets }));
}

export const simulate = (scenario: Scenario, datasets?: Datasets): MedallionRun =>
  finish(simulation(scenario, datasets));
