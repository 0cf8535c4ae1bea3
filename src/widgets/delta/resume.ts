import type { Datasets } from '../../../sims/core/dataset.ts';
import { part, type Task } from '../../../sims/core/task.ts';
import { DeltaEngine, type DeltaRun, type DeltaScenario } from '../../../sims/delta/index.ts';

/** The engine of the last scenario that ran to its end, and that scenario as JSON: its options, then each step. */
let last: { engine: DeltaEngine; datasets?: Datasets; parts: string[] } | undefined;

/**
 * Gives the same run as the model's own simulation. A console mostly adds to the end of a scenario, and a run
 * stays as it is while its engine goes on, so only the new steps need to run.
 */
export function* resumedSimulation(
  { steps, ...options }: DeltaScenario,
  datasets?: Datasets,
): Task<DeltaRun> {
  const parts = [options, ...steps].map((each) => JSON.stringify(each));
  const begun =
    last?.datasets === datasets && last?.parts.every((text, index) => text === parts[index])
      ? last
      : undefined;
  // If this task is cancelled, the engine is left in the middle of a step.
  last = undefined;
  const engine = begun?.engine ?? new DeltaEngine(options, datasets);
  const pending = steps.slice(begun ? begun.parts.length - 1 : 0);
  yield* part(engine.settingUp(), 0, pending.length + 1);
  for (const [index, step] of pending.entries())
    yield* part(engine.applying(step), index + 1, pending.length + 1);
  last = { engine, datasets, parts };
  return engine.run();
}
