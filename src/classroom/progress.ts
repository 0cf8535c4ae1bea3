import * as v from 'valibot';
import { InputError, shown } from '../../sims/core/input-error.ts';
import { list, object, parseWith, text } from '../../sims/core/schema.ts';
import { Kept } from './kept.ts';

const attemptSchema = object({
  /** As "capacity/debt". One that this version does not have is kept all the same. */
  lesson: text(),
  answer: v.optional(v.picklist(['right', 'wrong'])),
  /** When it was answered, in UTC. */
  at: v.optional(text(30)),
  goalMet: v.optional(v.boolean()),
});

const progressSchema = object({
  format: v.literal(1),
  kind: v.literal('progress'),
  attempts: list(attemptSchema, 2000),
});

export type Attempt = v.InferOutput<typeof attemptSchema>;
export type Progress = v.InferOutput<typeof progressSchema>;

export const NO_PROGRESS: Progress = { format: 1, kind: 'progress', attempts: [] };

const timeMs = (attempt?: Attempt) => (attempt?.at === undefined ? 0 : Date.parse(attempt.at));

export function parseProgress(data: unknown): Progress {
  const parsed = parseWith(progressSchema, data, 'progress');
  const index = parsed.attempts.findIndex((attempt) => Number.isNaN(timeMs(attempt)));
  if (index < 0) return parsed;
  const cause = {
    kind: 'option',
    got: shown(parsed.attempts[index]!.at),
    allowed: ['"2026-01-05T09:30:00Z"'],
  } as const;
  throw new InputError(`attempts[${index}].at`, cause);
}

/** The later answer stands, and a goal once met stays met, so importing an old file loses nothing. */
export function merged(ours: Progress, attempts: Attempt[]): Progress {
  const byLesson = new Map<string, Attempt>();
  for (const attempt of [...ours.attempts, ...attempts]) {
    const known = byLesson.get(attempt.lesson);
    const stands = known?.answer && (!attempt.answer || timeMs(attempt) < timeMs(known)) ? known : attempt;
    byLesson.set(attempt.lesson, { ...stands, goalMet: known?.goalMet || attempt.goalMet });
  }
  return parseProgress({ ...ours, attempts: [...byLesson.values()] });
}

export const progress = new Kept('progress', parseProgress, NO_PROGRESS);

export const record = (...attempts: Attempt[]): void => progress.update((ours) => merged(ours, attempts));

/** Looks up attempts by simulator and lesson id, as they are now. */
export function attemptsNow(): (sim: string, id: string) => Attempt | undefined {
  const byLesson = new Map(progress.value.attempts.map((attempt) => [attempt.lesson, attempt]));
  return (sim, id) => byLesson.get(`${sim}/${id}`);
}
