import * as v from 'valibot';
import { InputError, shown } from '../../../sims/core/input-error.ts';
import type { Simulator } from '../../../sims/core/run.ts';
import { integer, list, object, parseWith, text } from '../../../sims/core/schema.ts';

/** One language, or both. `{measure}`, `{measure:of}`, `{measure@step}` and `{A.measure}` (the rival's) become numbers. */
export const wording = v.union([text(2000), object({ en: text(2000), pt: text(2000) })]);
/** A negative step counts from the end: -1 is the last. */
const step = integer(-1e9, 1e9);
/** Fields that replace those of the lesson's scenario. A null removes one. */
const change = v.record(v.string(), v.unknown());
const ui = v.record(text(), text(200));

export const OPERATORS = ['=', '!=', '<', '<=', '>', '>=', 'about'] as const;

const condition = object({
  measure: text(),
  of: v.optional(text(200)),
  step: v.optional(step),
  op: v.picklist(OPERATORS),
  value: v.union([v.number(), text(2000), v.boolean()]),
  /** In a goal, what to show in place of the measure's name and bound. */
  label: v.optional(wording),
});

const staging = {
  step: v.optional(step),
  change: v.optional(change),
  rival: v.optional(change),
  ui: v.optional(ui),
};

export const lessonSchema = object({
  $schema: v.optional(v.string()),
  format: v.literal(1),
  id: text(),
  title: wording,
  /** The DP-700 skills that it teaches. */
  skills: v.optional(list(text(), 10)),
  scenario: change,
  predict: object({
    text: wording,
    step: v.optional(step),
    ui: v.optional(ui),
    /** The right one is the one whose claims all hold, in the run with its `change` made. */
    options: list(
      object({ label: wording, reply: wording, claims: list(condition, 10, 1), change: v.optional(change) }),
      6,
      2,
    ),
  }),
  /** The deciding moment. */
  run: object({ step, ui: v.optional(ui) }),
  explain: list(object({ text: wording, rule: v.optional(text()), ...staging }), 12, 1),
  leavesOut: v.optional(wording),
  turn: v.optional(
    object({
      text: wording,
      hint: v.optional(wording),
      ...staging,
      panels: v.optional(list(text(), 10)),
      /** Judged at the last step, unless a condition names another. */
      goal: list(condition, 10, 1),
      solution: change,
    }),
  ),
});

export type Lesson = v.InferOutput<typeof lessonSchema>;
export type Condition = v.InferOutput<typeof condition>;
export type Change = v.InferOutput<typeof change>;

/** Checks an untrusted lesson. Its scenarios are checked when they are run. */
export function parseLesson(data: unknown, { measures }: Simulator): Lesson {
  const lesson = parseWith(lessonSchema, data, 'lesson');
  const check = (path: string, conditions: Condition[] = []) =>
    conditions.forEach(({ measure }, index) => {
      if (measures.includes(measure)) return;
      throw new InputError(`${path}[${index}].measure`, {
        kind: 'option',
        got: shown(measure),
        allowed: measures,
      });
    });
  lesson.predict.options.forEach(({ claims }, index) => check(`predict.options[${index}].claims`, claims));
  check('turn.goal', lesson.turn?.goal);
  return lesson;
}
