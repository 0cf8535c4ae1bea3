import type { Datasets } from '../core/dataset.ts';
import type { Engine } from '../core/run.ts';
import { finish, part, type Task } from '../core/task.ts';
import { checkSize } from './batch.ts';
import { Model } from './model.ts';
import { ScdRun, summaryOf, type LoadSummary } from './run.ts';
import { parseLoad, parseScenario, type LoadInput, type Scenario, type ScenarioInput } from './scenario.ts';

function* replay({ loads, ...settings }: Scenario, datasets: Datasets): Task<Model> {
  checkSize(settings, loads, datasets);
  const model = new Model(settings, datasets);
  for (const [index, load] of loads.entries()) {
    yield* part(model.load(load), index, loads.length);
    yield (index + 1) / loads.length;
  }
  return model;
}

export function* simulation(scenario: Scenario, datasets: Datasets = new Map()): Task<ScdRun> {
  return new ScdRun(yield* replay(scenario, datasets));
}

export const simulate = (scenario: Scenario, datasets?: Datasets): ScdRun =>
  finish(simulation(scenario, datasets));

/** Takes one load at a time. A dataset need only be in `datasets` by the time that a load names it. */
export class ScdEngine implements Engine<LoadInput, LoadSummary, Scenario, ScdRun> {
  readonly #model: Model;
  readonly #datasets: Datasets;

  constructor(scenario: ScenarioInput, datasets: Datasets = new Map()) {
    this.#datasets = datasets;
    this.#model = finish(replay(parseScenario(scenario), datasets));
  }

  /** A load that the loader rejects is a result. A malformed one throws `InputError` and changes nothing. */
  apply(input: LoadInput): LoadSummary {
    const { loads, ...settings } = this.scenario();
    const load = parseLoad(settings, input, loads.length);
    checkSize(settings, [...loads, load], this.#datasets);
    return summaryOf(finish(this.#model.load(load)));
  }

  run(): ScdRun {
    return new ScdRun(this.#model);
  }

  scenario(): Scenario {
    return { ...this.#model.settings, loads: this.#model.staging.loads.map(({ load }) => load) };
  }
}
