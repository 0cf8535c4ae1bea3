import { InputError } from '../../../sims/core/input-error.ts';
import type { Simulator } from '../../../sims/core/run.ts';
import { part, type Task } from '../../../sims/core/task.ts';
import type { Scene, Ui } from '../widget.ts';
import { sceneOf } from '../workbench.ts';
import { holds, resolveStep, type Reading } from './judge.ts';
import type { Change, Condition, Lesson } from './schema.ts';

/** How a beat sets the stage. */
export interface Staging {
  scene: Scene;
  rival?: Scene;
  step: number;
  ui: Ui;
}

export const changed = (scenario: Change, change?: Change): Change =>
  Object.fromEntries(Object.entries({ ...scenario, ...change }).filter(([, value]) => value !== null));

export type Phase = 'predict' | 'run' | 'explain' | 'turn';

const within = (path: string, error: unknown) =>
  error instanceof InputError ? new InputError(`${path}.${error.path}`, error.cause) : error;

/** A lesson with all its runs made. Its beats are: predict, run, each explanation, and the learner's turn. */
export class Script {
  readonly phases: Phase[];
  /** For each option, whether the model bears it out. */
  readonly verdicts: boolean[];
  /** A scenario that meets the goal. */
  readonly solution: object;

  private constructor(
    readonly lesson: Lesson,
    private readonly scenes: Map<Change | undefined, Scene>,
  ) {
    this.phases = [
      'predict',
      'run',
      ...lesson.explain.map(() => 'explain' as const),
      ...(lesson.turn ? ['turn' as const] : []),
    ];
    this.solution = changed(lesson.scenario, { ...lesson.turn?.change, ...lesson.turn?.solution });
    this.verdicts = lesson.predict.options.map(({ claims, change }) =>
      claims.every((claim) => holds(claim, this.scene(change).run, lesson.run.step)),
    );
  }

  static *prepare(lesson: Lesson, simulator: Simulator): Task<Script> {
    const changes = new Map<Change | undefined, string>([[undefined, 'scenario']]);
    const want = (path: string, change?: Change) => change && changes.set(change, path);
    lesson.predict.options.forEach(({ change }, index) => want(`predict.options[${index}].change`, change));
    for (const [index, beat] of [...lesson.explain, lesson.turn].entries()) {
      const path = beat === lesson.turn ? 'turn' : `explain[${index}]`;
      want(`${path}.change`, beat?.change);
      want(`${path}.rival`, beat?.rival);
    }
    const scenes = new Map<Change | undefined, Scene>();
    for (const [change, path] of changes) {
      try {
        const scenario = simulator.parse(changed(lesson.scenario, change));
        scenes.set(change, yield* part(sceneOf(simulator, scenario), scenes.size, changes.size));
      } catch (error) {
        throw within(path, error);
      }
    }
    const tryOut = (path: string, conditions: Condition[] = [], change?: Change) =>
      conditions.forEach(({ measure, of }, index) => {
        try {
          scenes.get(change)!.run.measure(measure, 0, of);
        } catch (error) {
          throw within(`${path}[${index}]`, error);
        }
      });
    lesson.predict.options.forEach(({ claims, change }, index) =>
      tryOut(`predict.options[${index}].claims`, claims, change),
    );
    tryOut('turn.goal', lesson.turn?.goal, lesson.turn?.change);
    return new Script(lesson, scenes);
  }

  /** An option's own run at the deciding moment. */
  optionReading(option: number): Reading {
    const { run } = this.scene(this.lesson.predict.options[option]?.change);
    return { run, step: resolveStep(run, this.lesson.run.step), rival: this.scene().run };
  }

  /** Where options differ by a change, the run beat plays the one chosen, or else the right one. */
  staging(beat: number, choice?: number): Staging {
    const { predict, run, explain, turn } = this.lesson;
    const played = predict.options[choice ?? this.verdicts.indexOf(true)];
    const beats: Omit<Lesson['explain'][number], 'text'>[] = [
      { step: predict.step ?? 0, ui: predict.ui },
      { ...run, change: played?.change },
      ...explain,
      turn ?? {},
    ];
    const { change, rival, step = run.step, ui = {} } = beats[beat] ?? {};
    const scene = this.scene(change);
    return { scene, rival: rival && this.scene(rival), step: resolveStep(scene.run, step), ui };
  }

  private scene(change?: Change): Scene {
    return this.scenes.get(change)!;
  }
}
