import type { Datasets } from '../../sims/core/dataset.ts';
import type { Simulator } from '../../sims/core/run.ts';
import type { Task } from '../../sims/core/task.ts';
import type { Scene } from './widget.ts';

export function* sceneOf(
  simulator: Simulator,
  scenario: Scene['scenario'],
  datasets?: Datasets,
): Task<Scene> {
  return { scenario, datasets, run: yield* simulator.simulation(scenario, datasets) };
}

/** Runs can be large, so the history keeps only what is needed to run each again. */
export interface Draft extends Omit<Scene, 'run'> {
  step: number;
}

const UNDO_DEPTH = 200;

/** The scene being shown, what it is compared with, and the way back through its edits. */
export class Workbench {
  /** Run A of a comparison. */
  pinned: Scene | undefined;
  /** The run before the last edit. */
  ghost: Scene | undefined;
  readonly past: Draft[] = [];
  readonly undone: Draft[] = [];
  private gesture: object | undefined;

  constructor(public scene: Scene) {}

  edit(scene: Scene, step: number, gesture?: object): void {
    if (!gesture || gesture !== this.gesture) {
      if (this.past.push(this.draft(step)) > UNDO_DEPTH) this.past.shift();
      this.ghost = this.scene;
    }
    this.undone.length = 0;
    this.gesture = gesture;
    this.scene = scene;
  }

  /** `scene` is the run of the newest draft in `from`. */
  travel(from: 'past' | 'undone', scene: Scene, step: number): void {
    this[from].pop();
    this[from === 'past' ? 'undone' : 'past'].push(this.draft(step));
    this.ghost = this.gesture = undefined;
    this.scene = scene;
  }

  private draft(step: number): Draft {
    return { scenario: this.scene.scenario, datasets: this.scene.datasets, step };
  }
}
