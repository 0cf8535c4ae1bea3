import * as v from 'valibot';
import { InputError, shown } from '../../sims/core/input-error.ts';
import { list, object, parseWith, text } from '../../sims/core/schema.ts';
import { lessonSchema, parseLesson, wording, type Change, type Lesson } from '../player/lesson/schema.ts';
import { changed } from '../player/lesson/script.ts';
import type { Wording } from '../player/lesson/wording.ts';
import type { Listed } from '../widgets/catalogue.ts';

export const MOST_LESSONS = 100;
export const MINUTES_A_LESSON = 5;

export const classSchema = object({
  $schema: v.optional(v.string()),
  format: v.literal(1),
  kind: v.literal('class'),
  title: wording,
  /** Under the title, on the first screen. */
  intro: v.optional(wording),
  /** On the last screen. */
  closing: v.optional(wording),
  lessons: list(
    object({
      /** A built-in lesson as "capacity/debt", or a whole lesson. */
      lesson: v.union([text(), lessonSchema]),
      /** For the instructor: printed in the answer key, and never shown to the room. */
      notes: v.optional(wording),
    }),
    MOST_LESSONS,
  ),
});

export type ClassPlan = v.InferOutput<typeof classSchema>;

export const parseClass = (data: unknown): ClassPlan => parseWith(classSchema, data, 'class');

/** One of a class's lessons, found and checked. */
export interface Entry {
  simulator: Listed;
  lesson: Lesson;
  builtIn: boolean;
  notes?: Wording;
}

/** The simulator that untrusted data names at `path`. */
export function simulatorNamed(simulators: Listed[], name: unknown, path: string): Listed {
  const found = simulators.find(({ sim }) => sim === name);
  if (found) return found;
  const allowed = simulators.map(({ sim }) => sim);
  throw new InputError(
    path,
    name === undefined ? { kind: 'missing' } : { kind: 'option', got: shown(name), allowed },
  );
}

function within<T>(prefix: string, check: () => T): T {
  try {
    return check();
  } catch (error) {
    throw error instanceof InputError ? new InputError(prefix + error.path, error.cause) : error;
  }
}

/** Every scenario that a lesson runs, as its path and its change. */
function changesIn({ predict, explain, turn }: Lesson): [string, Change][] {
  const parts = [
    ...predict.options.map((option, index) => [`predict.options[${index}]`, option] as const),
    ...explain.map((beat, index) => [`explain[${index}]`, beat] as const),
    ['turn', turn ?? {}] as const,
  ];
  const changes = parts.flatMap(
    ([path, { change, rival }]: readonly [string, { change?: Change; rival?: Change }]) =>
      [
        [`${path}.change`, change],
        [`${path}.rival`, rival],
      ] as [string, Change | undefined][],
  );
  changes.push(['turn.solution', turn && { ...turn.change, ...turn.solution }]);
  return [['scenario', {}], ...changes.filter((each): each is [string, Change] => each[1] !== undefined)];
}

/** Checks someone's own lesson against its simulator, without running it. `prefix` leads the path in a message. */
export async function checkLesson(lesson: Lesson, simulators: Listed[], prefix = ''): Promise<Listed> {
  const listed = simulatorNamed(simulators, lesson.scenario.sim, `${prefix}scenario.sim`);
  const { simulator } = await listed.widget();
  within(prefix, () => parseLesson(lesson, simulator));
  for (const [path, change] of changesIn(lesson))
    within(`${prefix}${path}.`, () => simulator.parse(changed(lesson.scenario, change)));
  return listed;
}

async function entryOf({ lesson, notes }: ClassPlan['lessons'][0], path: string, simulators: Listed[]) {
  if (typeof lesson !== 'string')
    return { simulator: await checkLesson(lesson, simulators, `${path}.`), lesson, builtIn: false, notes };
  const simulator = simulatorNamed(simulators, lesson.split('/')[0], path);
  const syllabus = await simulator.lessons();
  const allowed = syllabus.map(({ id }) => `${simulator.sim}/${id}`);
  const found = syllabus[allowed.indexOf(lesson)];
  if (!found) throw new InputError(path, { kind: 'option', got: shown(lesson), allowed });
  return { simulator, lesson: found, builtIn: true, notes };
}

/** All are checked before any is shown, so that a fault appears at the desk and not in front of the room. */
export const entriesOf = (plan: ClassPlan, simulators: Listed[]): Promise<Entry[]> =>
  Promise.all(plan.lessons.map((item, index) => entryOf(item, `lessons[${index}].lesson`, simulators)));

export const withoutNotes = (plan: ClassPlan): ClassPlan => ({
  ...plan,
  lessons: plan.lessons.map(({ lesson }) => ({ lesson })),
});
