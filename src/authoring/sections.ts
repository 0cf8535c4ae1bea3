import { html, nothing } from 'lit';
import type { Run } from '../../sims/core/run.ts';
import { isBlank } from '../classroom/own-work.ts';
import { checkField } from '../figure/fields.ts';
import { holds, resolveStep, type Reading } from '../player/lesson/judge.ts';
import type { Condition, Lesson } from '../player/lesson/schema.ts';
import { changed } from '../player/lesson/script.ts';
import { SKILL_AREAS } from '../player/lesson/skills.ts';
import { letterOf } from '../player/view.ts';
import { conditionRows } from './conditions.ts';
import {
  blankOption,
  changeBetween,
  denial,
  explanationOf,
  pickedIn,
  tellingClaim,
  type Option,
  type Staged,
} from './draft.ts';
import type { Form } from './form.ts';

const MOST = { options: 6, captions: 12, skills: 10 };

function readingOf(form: Form, { step = form.lesson.run.step, change, rival }: Staged): Reading | undefined {
  const { run } = form.outcome(change);
  return run && { run, step: resolveStep(run, step), rival: rival && form.outcome(rival).run };
}

/** Where a beat stands, with a way to see it there and a way to take the sandbox in its place. */
function stagingRow(
  form: Form,
  name: string,
  staged: Staged,
  take: (lesson: Lesson, now: Staged) => unknown,
) {
  const { t, desk } = form;
  const outcome = form.outcome(staged.change);
  const where = form.position(outcome.run, staged.step ?? form.lesson.run.step);
  return html`<p class="row minor">
      <span>${name}</span>
      <button
        class="link"
        aria-label="${where}: ${t.show}, ${name}"
        @click=${() => desk.show(form.lesson, staged)}
      >
        ${where}
      </button>
      ${staged.change ? html`<span class="small">${t.changes(Object.keys(staged.change).join(', '))}</span>` : nothing}
      ${form.button(t.take, (lesson) => take(lesson, desk.staged(lesson)), name)}
    </p>
    ${form.pending(outcome)}`;
}

export function questionSection(form: Form) {
  const { t, view } = form;
  const { predict, run, scenario } = form.lesson;
  const asked = { step: predict.step ?? 0, ui: predict.ui };
  return html`${form.words(t.title, (lesson) => lesson, 'title')}
  ${form.words(t.question, (lesson) => lesson.predict, 'text', readingOf(form, asked))}
  ${stagingRow(form, t.askedAt, asked, (lesson, { step, ui }) => Object.assign(lesson.predict, { step, ui: pickedIn({ ...form.widget.askingUi, ...ui }) }))}
  ${stagingRow(form, t.decidedAt, run, (lesson, { ui }) => (lesson.run = { step: view.step, ui }))}
  ${
    changeBetween(scenario, view.scenario)
      ? html`<p class="small">${t.differs}</p>
          <p class="row minor">
            ${form.button(t.useScenario, (lesson) => (lesson.scenario = { ...view.scenario }))}
          </p>`
      : nothing
  }`;
}

/** A question is about one measure, so options that are not yet worded take that of the first. */
function followFirst({ predict: { options } }: Lesson, claim: Condition): void {
  for (const option of options.slice(1)) if (isBlank(option.label)) option.claims = [denial(claim)];
}

function optionPart(form: Form, { claims, change }: Option, index: number) {
  const { t, view } = form;
  const { predict, run: decided, scenario } = form.lesson;
  const name = t.option(letterOf(index));
  const place = (lesson: Lesson) => lesson.predict.options[index]!;
  const outcome = form.outcome(change);
  const { run } = outcome;
  const right = run && claims.every((claim) => holds(claim, run, decided.step));
  const sandbox = changeBetween(scenario, view.scenario);
  return html`<div class="part stack ${right ? 'right' : 'wrong'}" role="group" aria-label=${name}>
    <p class="row minor">
      <span class="letter">${letterOf(index)}</span><b>${run && (right ? t.right : t.wrong)}</b>
      ${index > 0 ? form.button('↑', ({ predict: { options } }) => options.splice(index - 1, 0, ...options.splice(index, 1)), `${t.moveUp}, ${name}`) : nothing}
      ${predict.options.length > 2 ? form.button(t.remove, (lesson) => lesson.predict.options.splice(index, 1), name) : nothing}
    </p>
    ${form.words(name, place, 'label')}
    ${run ? conditionRows(form, { name, place: (lesson) => place(lesson).claims, run, step: decided.step, follow: index === 0 ? followFirst : undefined }) : form.pending(outcome)}
    ${
      change || sandbox
        ? html`<p class="row minor">
            ${change ? html`<span class="small">${t.changes(Object.keys(change).join(', '))}</span>` : nothing}
            ${form.button(sandbox ? t.runsSandbox : t.runsLesson, (lesson) => (place(lesson).change = sandbox), name)}
          </p>`
        : nothing
    }
    ${form.words(t.reply(letterOf(index)), place, 'reply', readingOf(form, { change, rival: {} }))}
  </div>`;
}

export function optionsSection(form: Form) {
  const { t } = form;
  const { options } = form.lesson.predict;
  const add = form.button(t.addOption, (lesson) =>
    lesson.predict.options.push(blankOption({ ...options.at(-1)!.claims[0]! })),
  );
  return html`<p class="small">${t.optionsHint}</p>
    ${options.map((option, index) => optionPart(form, option, index))}
    <p>${options.length < MOST.options ? add : nothing}</p>`;
}

export function captionsSection(form: Form) {
  const { t, desk, widget, view } = form;
  const { explain } = form.lesson;
  const parts = explain.map((explanation, index) => {
    const name = t.caption(index + 1);
    const place = (lesson: Lesson) => lesson.explain[index]!;
    const { rule } = explanation;
    return html`<div class="part stack">
      ${form.words(name, place, 'text', readingOf(form, explanation))}
      ${stagingRow(form, t.shownAt(index + 1), explanation, (lesson, now) => Object.assign(place(lesson), now))}
      <p class="row minor">
        ${rule ? form.button(t.uncite, (lesson) => delete place(lesson).rule, name) : nothing}
        ${explain.length > 1 ? form.button(t.remove, (lesson) => lesson.explain.splice(index, 1), name) : nothing}
      </p>
    </div>`;
  });
  const add = form.button(t.addCaption, (lesson) =>
    lesson.explain.push(explanationOf(widget, view, desk.staged(lesson))),
  );
  return html`<p class="small">${t.captionsHint}</p>
    ${parts}
    <p>${explain.length < MOST.captions ? add : nothing}</p>
    ${form.words(t.leavesOut, (lesson) => lesson, 'leavesOut')}`;
}

export function goalSection(form: Form) {
  const { t, view, widget } = form;
  const { turn, scenario } = form.lesson;
  if (!turn) {
    const atEnd = (run: Run) => ({ run, step: run.length - 1 });
    const add = (lesson: Lesson) => {
      const claim = tellingClaim(widget, atEnd(form.outcome().run ?? view.run), atEnd(view.run));
      const solution = changeBetween(scenario, view.scenario);
      const panels = widget.panels.slice(0, 10).map(({ id }) => id);
      lesson.turn = { text: '', panels, goal: [solution ? claim : denial(claim)], solution: solution ?? {} };
    };
    return html`<p class="small">${t.goalHint}</p>
      <p>${form.button(t.addGoal, add)}</p>`;
  }
  const place = (lesson: Lesson) => lesson.turn!;
  const solved = { change: { ...turn.change, ...turn.solution }, step: -1 };
  const { run } = form.outcome(solved.change);
  const takeSolution = (lesson: Lesson) =>
    (place(lesson).solution = changeBetween(changed(scenario, turn.change), view.scenario) ?? {});
  return html`${form.words(t.task, place, 'text', readingOf(form, turn))}
    ${stagingRow(form, t.startsAt, turn, (lesson, now) => Object.assign(place(lesson), now))}
    ${stagingRow(form, t.solution, solved, takeSolution)}
    <p class="small">${t.goalJudged}</p>
    ${run && conditionRows(form, { name: t.goal, place: (lesson) => place(lesson).goal, run, step: -1 })}
    ${form.words(t.hint, place, 'hint')}
    <p class="row minor">${form.button(t.removeGoal, (lesson) => delete lesson.turn)}</p>`;
}

export function skillsSection({ desk, view, lesson: { skills = [] } }: Form) {
  const tick = (id: string, on: boolean) =>
    desk.change(
      (lesson) =>
        (lesson.skills = on ? [...skills, id].slice(-MOST.skills) : skills.filter((each) => each !== id)),
    );
  return SKILL_AREAS.flatMap((area) => Object.entries(area.skills)).map(([id, name]) =>
    checkField(name[view.lang], skills.includes(id), (on) => tick(id, on)),
  );
}
