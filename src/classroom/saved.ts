import { InputError } from '../../sims/core/input-error.ts';
import { MAX_JSON_CHARACTERS, parseJson, parseWith } from '../../sims/core/schema.ts';
import { lessonSchema, type Lesson } from '../player/lesson/schema.ts';
import type { Listed } from '../widgets/catalogue.ts';
import { checkLesson, entriesOf, parseClass, simulatorNamed, type ClassPlan } from './class.ts';
import { parseProgress, type Progress } from './progress.ts';
import { refusal } from './refusals.ts';

/** Anything that the playground saves. */
export type Saved =
  | { kind: 'class'; plan: ClassPlan }
  | { kind: 'progress'; progress: Progress }
  | { kind: 'lesson'; sim: string; lesson: Lesson }
  | { kind: 'scenario'; sim: string; scenario: object };

export async function jsonIn(file: File): Promise<unknown> {
  if (file.size > MAX_JSON_CHARACTERS)
    throw new InputError('file', { kind: 'too-many', limit: MAX_JSON_CHARACTERS, of: 'characters' });
  const text = await file.text();
  if (text.startsWith('{"savedRun":')) throw refusal('file', 'saved-run');
  // One of ours with something in front, such as a comment, is told where its JSON breaks.
  if (!/^\s*[{[]|"format"/.test(text)) throw refusal('file', 'not-ours');
  return parseJson(text, 'file');
}

/** Tells what untrusted data is, and checks it as that. */
export async function identify(data: unknown, simulators: Listed[]): Promise<Saved> {
  const fields = Object(data) as Record<string, unknown>;
  if (typeof fields.format === 'number' && fields.format > 1)
    throw new InputError('format', { kind: 'newer-format', got: String(fields.format) });
  if (fields.kind === 'progress') return { kind: 'progress', progress: parseProgress(data) };
  if (fields.kind === 'class' || 'lessons' in fields) {
    const plan = parseClass(data);
    await entriesOf(plan, simulators);
    return { kind: 'class', plan };
  }
  if ('predict' in fields) {
    const lesson = parseWith(lessonSchema, data, 'lesson');
    return { kind: 'lesson', sim: (await checkLesson(lesson, simulators)).sim, lesson };
  }
  if (!('sim' in fields)) throw refusal('file', 'not-ours');
  const { sim, widget } = simulatorNamed(simulators, fields.sim, 'sim');
  return { kind: 'scenario', sim, scenario: (await widget()).simulator.parse(data) };
}
