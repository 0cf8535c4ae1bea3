import { html, nothing } from 'lit';
import { spanMs, spanText, type Span } from '../../../../sims/core/time.ts';
import { ACTIVITIES, nameOf, type Pipeline } from '../../../../sims/medallion/index.ts';
import { checkField, choiceField, fieldRow, numberField, textField } from '../../../figure/fields.ts';
import { change, patched } from '../edits.ts';
import type { MedallionPanel, MedallionView } from '../look.ts';
import { timeText } from '../settings.ts';
import { TEXT } from '../text.ts';
import { addMenu, namesOf, removeButton } from './controls.ts';

const lengthText = (span: Span | undefined) => (span === undefined ? '' : spanText(spanMs(span)));

function activityFields(
  view: MedallionView,
  { activities }: Pipeline,
  index: number,
  save: (fields: object) => void,
) {
  const [t, { lang }] = [TEXT[view.lang], view];
  const activity = activities[index]!;
  const { after, retries, retryEvery } = activity;
  const name = nameOf(activity);
  const patch = (fields: object) => save({ activities: patched(activities, index, fields) });
  const earlier = activities.slice(0, index).map(nameOf);
  // What followed it now follows what it followed.
  const remove = () =>
    save({
      activities: activities.toSpliced(index, 1).map((each) => ({
        ...each,
        after: each.after.flatMap((link) => (link.activity === name ? after : link)),
      })),
    });
  return html`${after.map(
      (link, at) =>
        html`<p class="row">
          ${t.after}
          ${choiceField(t.after, link.activity, earlier, (parent) => patch({ after: patched(after, at, { activity: parent }) }))}
          ${choiceField(t.condition, link.on, t.conditions, (on) => patch({ after: patched(after, at, { on }) }))}
          ${removeButton(lang, `${t.after} ${link.activity}`, () => patch({ after: after.toSpliced(at, 1) }))}
        </p>`,
    )}
    ${fieldRow(t.retries, (label) => numberField(label, retries, lang, (count) => patch({ retries: count })))}
    ${retries > 0 ? fieldRow(t.retryEvery, (label) => textField(label, lengthText(retryEvery), (typed) => patch({ retryEvery: typed || undefined }))) : nothing}
    <p class="row">
      ${index > 0 ? addMenu(t.condition, namesOf(earlier), (parent) => patch({ after: [...after, { activity: parent }] })) : nothing}
      ${activities.length > 1 ? html`<button @click=${remove}>${t.remove} ${name}</button>` : nothing}
    </p>`;
}

/** One pipeline's triggers, and one of its activities. */
export const pipelinesPanel: MedallionPanel = {
  id: 'pipelines',
  title: { en: 'Pipelines', pt: 'Pipelines' },
  edits: true,
  render(view) {
    const [t, { ui }, { pipelines }] = [TEXT[view.lang], view, view.scenario];
    const index = Math.max(
      0,
      pipelines.findIndex(({ name }) => name === ui.pipeline),
    );
    const pipeline = pipelines[index];
    if (!pipeline) return nothing;
    const { at, every, onFile, activities } = pipeline;
    const save = (fields: object) => change(view, { pipelines: patched(pipelines, index, fields) });
    const names = activities.map(nameOf);
    const picked = Math.max(0, names.indexOf(ui.activity!));
    const add = (kind: string) => {
      let name = kind;
      for (let copy = 2; names.includes(name); copy++) name = `${kind} ${copy}`;
      view.setUi({ activity: name });
      save({ activities: [...activities, { do: kind, name, after: [{ activity: names[picked] }] }] });
    };
    const choosePipeline = (name: string) =>
      choiceField(
        name,
        pipeline.name,
        pipelines.map((each) => each.name),
        (each) => view.setUi({ pipeline: each }),
      );
    return html`<div class="section">
        <p class="row">
          ${choiceField(t.activity, names[picked]!, names, (activity) => view.setUi({ activity }))}
          ${addMenu(t.activity, namesOf(ACTIVITIES), add)}
        </p>
        ${activityFields(view, pipeline, picked, save)}
      </div>
      <div class="section">
        ${fieldRow(t.pipeline, choosePipeline)}
        ${fieldRow(t.firstRun, (name) => textField(name, timeText(at), (typed) => save(typed ? { at: typed } : { at: undefined, every: undefined }), t.never))}
        ${fieldRow(t.repeats, (name) => textField(name, lengthText(every), (typed) => save({ every: typed || undefined }), t.never))}
        ${checkField(t.onFile, onFile === 'sales', (checked) => save({ onFile: checked ? 'sales' : undefined }))}
      </div>`;
  },
};
