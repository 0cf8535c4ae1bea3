import { html, nothing } from 'lit';
import type { Run } from '../../sims/core/run.ts';
import { choiceField, numberField, textField } from '../figure/fields.ts';
import { formatMeasure, holds, resolveStep, valueFor } from '../player/lesson/judge.ts';
import { OPERATORS, type Condition, type Lesson } from '../player/lesson/schema.ts';
import { trueClaim, valuesSeen } from './draft.ts';
import type { Form, Place } from './form.ts';

const MOST_CONDITIONS = 10;

/** A list of conditions, and the run and step that they are judged at. */
interface Judged {
  name: string;
  place: Place<Condition[]>;
  run: Run;
  step: number;
  /** Called when the first condition takes another measure. */
  follow?: (lesson: Lesson, claim: Condition) => void;
}

function valueField(
  form: Form,
  condition: Condition,
  run: Run,
  name: string,
  set: (value: Condition['value']) => void,
) {
  const { t, widget, view } = form;
  const { measure, value } = condition;
  if (typeof value === 'number') {
    const refuse = () => form.desk.refuse(new Error(t.notANumber(name)));
    return numberField(name, value, view.lang, (typed) =>
      typeof typed === 'number' ? set(typed) : refuse(),
    );
  }
  const values =
    typeof value === 'boolean' ? [true, false] : [...new Set([value, ...valuesSeen(run, condition)])];
  const labels = Object.fromEntries(
    values.map((each, index) => [String(index), formatMeasure(widget, measure, each, view.lang) || '“”']),
  );
  const choice = choiceField(name, String(values.indexOf(value)), labels, (index) =>
    set(values[Number(index)]!),
  );
  return [
    choice,
    typeof value === 'string' ? textField(`${name}: ${t.otherValue}`, '', set, t.otherValue) : nothing,
  ];
}

function conditionRow(
  form: Form,
  { name, place, run, step, follow }: Judged,
  condition: Condition,
  index: number,
) {
  const { t, desk, widget, view } = form;
  const { measure, of, op, value } = condition;
  const named = (part: string) => `${name}${index > 0 ? ` (${index + 1})` : ''}: ${part}`;
  // A label words the old condition, so it goes with it.
  const set = (fields: Partial<Condition>) =>
    desk.change((lesson) => (place(lesson)[index] = { ...condition, ...fields, label: undefined }));
  const reread = (nextMeasure: string, nextOf?: string) =>
    desk.change((lesson) => {
      const claim = trueClaim(run, resolveStep(run, condition.step ?? step), nextMeasure, nextOf);
      place(lesson)[index] = { ...claim, step: condition.step };
      if (index === 0) follow?.(lesson, claim);
    });
  const operators = typeof value === 'number' ? OPERATORS : (['=', '!='] as const);
  const actual = valueFor(condition, run, step);
  const verdict =
    actual === undefined
      ? t.noValue
      : t.modelSays(formatMeasure(widget, measure, actual, view.lang), holds(condition, run, step));
  return html`<div class="condition">
    <p class="row">
      ${choiceField(named(t.measure), measure, form.measures(), (next) => reread(next))}
      ${textField(named(t.subject), of ?? '', (next) => reread(measure, next || undefined), t.subjectHint)}
    </p>
    <p class="row">
      ${choiceField(named(t.test), op, Object.fromEntries(operators.map((each) => [each, t.operators[each]])), (next) => set({ op: next as Condition['op'] }))}
      ${valueField(form, condition, run, named(t.value), (next) => set({ value: next }))}
      ${place(form.lesson).length > 1 ? form.button('×', (lesson) => place(lesson).splice(index, 1), named(t.remove)) : nothing}
    </p>
    <p class="small">${verdict}</p>
  </div>`;
}

export function conditionRows(form: Form, judged: Judged) {
  const conditions = judged.place(form.lesson);
  const add = form.button(
    form.t.addCondition,
    (lesson) => judged.place(lesson).push({ ...conditions[0]!, label: undefined }),
    judged.name,
  );
  return html`${conditions.map((condition, index) => conditionRow(form, judged, condition, index))}
    <p class="row minor">${conditions.length < MOST_CONDITIONS ? add : nothing}</p>`;
}
