import { budgetCuSeconds, periodOf, TIMEPOINT_MS } from '../../../sims/capacity/index.ts';
import type { Action, Job, JobSpec, TimedAction } from '../../../sims/capacity/index.ts';
import { instantMs, instantText } from '../../../sims/core/time.ts';
import { group, type Marks } from '../../figure/marks.ts';
import { freeName, patched } from '../../player/editing.ts';
import type { CapacityView } from './look.ts';
import { TEXT } from './text.ts';

// The ways in which the figure, the sentence and the panels change a scenario.

export const jobsOf = ({ scenario }: CapacityView): Job[] => scenario.jobs ?? [];

export function selectedJob(view: CapacityView): number {
  const index = Number(view.ui.job);
  return Number.isInteger(index) && jobsOf(view)[index] ? index : 0;
}

export const jobName = ({ name }: JobSpec, index: number, { lang }: CapacityView): string =>
  name || `${TEXT[lang].job} ${index + 1}`;

export function actionText(action: Action, { lang, formats }: CapacityView): string {
  const words = TEXT[lang].actions[action.do];
  if (action.do === 'resize') return `${words} ${action.sku}`;
  if (action.do === 'surge')
    return `${words} ${formats.number(action.reject)}/${formats.percent(action.recover)}`;
  return action.do === 'overage' ? `${words} ${formats.number(action.cuHours)} CU-h` : words;
}

export function changeJob(
  view: CapacityView,
  index: number,
  fields: { [Key in keyof Job]?: unknown },
  gesture?: object,
): void {
  const jobs = patched(jobsOf(view), index, fields);
  view.edit({ ...view.scenario, jobs }, { gesture, ui: { job: String(index) } });
}

/** A new job is a report of ten minutes' budget less a little, so that a second one shows throttling. */
export function addJob(view: CapacityView, step: number): void {
  const { run, scenario, lang } = view;
  const jobs = jobsOf(view);

  const job: Job = {
    name: freeName(
      jobs.map(({ name }) => name),
      jobs.length + 1,
      (number) => `${TEXT[lang].job} ${number}`,
    ),
    type: 'interactive',
    at: instantText(run.timeAt(step), run.timeAt(0)),
    duration: '5s',
    cuSeconds: 15 * budgetCuSeconds(scenario.sku),
  };
  view.edit(
    { ...scenario, jobs: [...jobs, job] },
    { step: Math.max(step, view.step), ui: { job: String(jobs.length) } },
  );
}

export function removeJob(view: CapacityView, index: number): void {
  view.edit({ ...view.scenario, jobs: jobsOf(view).toSpliced(index, 1) }, { ui: { job: undefined } });
}

/** By whole timepoints, and never out of the run. */
function shifted(view: CapacityView, at: Job['at'], steps: number) {
  const { startMs, endMs } = periodOf(view.scenario);
  const fromMs = instantMs(at, startMs);
  const byMs = Math.max(startMs, Math.min(endMs - TIMEPOINT_MS, fromMs + steps * TIMEPOINT_MS)) - fromMs;
  return (time: Job['at']) => instantText(instantMs(time, startMs) + byMs, startMs);
}

export function moveJob(view: CapacityView, index: number, steps: number, gesture?: object): void {
  const { at, until } = jobsOf(view)[index]!;
  const shift = shifted(view, at, steps);
  changeJob(view, index, { at: shift(at), until: until === undefined ? undefined : shift(until) }, gesture);
}

export const actionsOf = ({ scenario }: CapacityView): TimedAction[] => scenario.actions ?? [];

const LEVERS = { resize: 0, pause: 1, resume: 1, surge: 2, surgeOff: 2, overage: 3, overageOff: 3 };

/** The admin acts in the timepoint on show. A second thought about the same lever replaces the first. */
export function act(view: CapacityView, action: { do: Action['do']; [field: string]: unknown }): void {
  const [nowMs, startMs] = [view.run.timeAt(view.step), view.run.timeAt(0)];
  const replaced = (other: TimedAction) =>
    LEVERS[other.do] === LEVERS[action.do] && instantMs(other.at, startMs) === nowMs;
  // A resume straight after a pause is no second thought: it comes one timepoint later.
  const follows = action.do === 'resume' && actionsOf(view).some(replaced) && view.step < view.run.length - 1;
  const kept = actionsOf(view).filter((other) => follows || !replaced(other));
  const step = view.step + Number(follows);
  view.edit(
    { ...view.scenario, actions: [...kept, { at: instantText(view.run.timeAt(step), startMs), ...action }] },
    { step },
  );
}

export function moveAction(view: CapacityView, index: number, steps: number, gesture?: object): void {
  const { at } = actionsOf(view)[index]!;
  const actions = patched(actionsOf(view), index, { at: shifted(view, at, steps)(at) });
  view.edit({ ...view.scenario, actions }, { gesture });
}

export function removeAction(view: CapacityView, index: number): void {
  view.edit({ ...view.scenario, actions: actionsOf(view).toSpliced(index, 1) });
}

/** Makes a number on the figure open its arithmetic in the timepoint panel. With a `name` it is also a button. */
export const explained = (view: CapacityView, number: string, marks: Marks, name?: string): Marks =>
  group(marks, {
    key: number,
    control: {
      label: name && `${name}. ${TEXT[view.lang].showArithmetic}`,
      pick: () => view.setUi({ panel: 'timepoint', number }),
    },
  });
