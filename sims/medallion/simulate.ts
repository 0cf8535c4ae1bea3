import type { Datasets } from '../core/dataset.ts';
import { finish, part, type Task } from '../core/task.ts';
import { Clock } from './clock.ts';
import { clickScenario, microBatches } from './lake/stream.ts';
import { MedallionRun } from './run.ts';
import type { Scenario } from './scenario.ts';
import { landedFiles } from './shop.ts';

export function* simulation(scenario: Scenario, datasets: Datasets = new Map()): Task<MedallionRun> {
  const files = landedFiles(scenario, datasets);
  const batches = scenario.stream
    ? yield* part(microBatches(clickScenario(scenario, scenario.stream)), 0, 10)
    : [];
  const clock = new Clock(scenario, files, batches);
  for (const progress of clock.running()) yield 0.1 + 0.9 * progress;
  return new MedallionRun(clock);
}

export const simulate = (scenario: Scenario, datasets?: Datasets): MedallionRun =>
  finish(simulation(scenario, datasets));
