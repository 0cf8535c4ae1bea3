import { html } from 'lit';
import { SKUS, type Job } from '../../../sims/capacity/index.ts';
import { button } from '../../figure/controls.ts';
import { choiceField, numberField, spanField, textField, typedTime } from '../../figure/fields.ts';
import { addJob, changeJob, jobName, jobsOf, selectedJob } from './edits.ts';
import type { CapacityView } from './look.ts';
import { TEXT } from './text.ts';

const MOST_JOBS_LISTED = 200;

/** A field for one of a job's values. Times that were given as seconds are shown as people type them. */
export function jobField(
  view: CapacityView,
  index: number,
  key: Exclude<keyof Job, 'billable' | 'realTime'>,
  placeholder = '',
) {
  const { lang } = view;
  const name = TEXT[lang].fields[key];
  const job = jobsOf(view)[index]!;
  const change = (value: unknown) => changeJob(view, index, { [key]: value });

  switch (key) {
    case 'type':
      return choiceField(name, job.type, TEXT[lang].types, change);
    case 'name':
      return textField(name, job.name ?? '', change, jobName(job, index, view));
    case 'at':
    case 'until':
      return textField(name, typedTime(view.lang, job[key], view.run.timeAt(0)), change, placeholder);
    case 'duration':
    case 'every':
    case 'for':
    case 'reportEvery':
      return spanField(name, job[key], change, placeholder);
    default:
      return numberField(name, job[key] === 'pending' ? undefined : job[key], lang, change, placeholder);
  }
}

/** The first jobs by name, and the selected one wherever it is. */
export function jobChoices(view: CapacityView): Record<string, string> {
  const jobs = jobsOf(view);
  const indices = [...jobs.slice(0, MOST_JOBS_LISTED).keys(), selectedJob(view)].filter(
    (index) => jobs[index],
  );
  return Object.fromEntries(indices.map((index) => [index, jobName(jobs[index]!, index, view)]));
}

export function settingsSentence(view: CapacityView) {
  const { scenario, lang } = view;
  const { sentence: words, fields, job: jobWord, addJob: add } = TEXT[lang];
  const index = selectedJob(view);
  const field = (key: 'type' | 'cuSeconds' | 'duration' | 'at', placeholder?: string) =>
    jobField(view, index, key, placeholder);
  const hasJobs = jobsOf(view).length > 0;
  return html`${words.on}
  ${choiceField(fields.sku, scenario.sku, SKUS, (sku) => view.edit({ ...scenario, sku }))},
  ${
    hasJobs
      ? html`${choiceField(jobWord, String(index), jobChoices(view), (job) => view.setUi({ job }))}
        ${words.is} ${field('type')} ${words.uses} ${field('cuSeconds')} ${words.in}
        ${field('duration', '0s')} ${words.at} ${field('at')}`
      : words.nothing
  }
  ${button(add, () => addJob(view, view.step))}`;
}
