import { clampStep, type Simulator } from '../../sims/core/run.ts';
import type { Task } from '../../sims/core/task.ts';
import type { Lang } from '../figure/language.ts';
import { errorText } from '../player/error-text.ts';
import type { Scene, Widget } from '../player/widget.ts';
import { sceneOf } from '../player/workbench.ts';
import { FileError, type Imported } from './importer.ts';

/** What an import puts on the stage, run unless the importer has run it. */
export function* stagingOf(
  simulator: Simulator,
  { scenario, datasets, run, step }: Omit<Imported, 'scenario' | 'report'> & { scenario?: unknown },
): Task<Scene & { step: number }> {
  const scene = run
    ? { scenario: scenario as Scene['scenario'], datasets, run }
    : yield* sceneOf(simulator, simulator.parse(scenario), datasets);
  return { ...scene, step: clampStep(scene.run, step ?? scene.run.moments[0]?.step ?? 0) };
}

export const fileErrorText = (error: unknown, lang: Lang, widget?: Widget): string =>
  error instanceof FileError ? error.text[lang] : errorText(error, lang, widget?.inputRules);
