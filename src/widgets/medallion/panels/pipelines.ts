import { html, nothing } from 'lit';
import { ACTIVITIES, nameOf, type Pipeline } from '../../../../sims/medallion/index.ts';
import { button, REMOVE, removeButton } from '../../../figure/controls.ts';
import {
  checkField,
  choiceField,
  choiceRow,
  menuField,
  numberRow,
  spanRow,
  textRow,
  typedTime,
} from '../../../figure/fields.ts';
import { freeName, patched } from '../../../player/editing.ts';
import { change } from '../edits.ts';
import type { MedallionPanel, MedallionView } from '../look.ts';
import { TEXT } from '../text.ts';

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
    ${numberRow(t.retries, retries, lang, (count) => patch({ retries: count }))}
    ${retries > 0 ? spanRow(t.retryEvery, retryEvery, (typed) => patch({ retryEvery: typed })) : nothing}
    <p class="row">
      ${index > 0 ? menuField(`+ ${t.condition}`, `+ ${t.condition}`, earlier, (parent) => patch({ after: [...after, { activity: parent }] })) : nothing}
      ${activities.length > 1 ? button(`${REMOVE[lang]} ${name}`, remove) : nothing}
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
      const name = freeName(names, 1, (copy) => (copy > 1 ? `${kind} ${copy}` : kind));
      view.setUi({ activity: name });
      save({ activities: [...activities, { do: kind, name, after: [{ activity: names[picked] }] }] });
    };

    return html`<div class="group">
        <p class="row">
          ${choiceField(t.activity, names[picked]!, names, (activity) => view.setUi({ activity }))}
          ${menuField(`+ ${t.activity}`, `+ ${t.activity}`, ACTIVITIES, add)}
        </p>
        ${activityFields(view, pipeline, picked, save)}
      </div>
      <div class="group">
        ${choiceRow(
          t.pipeline,
          pipeline.name,
          pipelines.map((each) => each.name),
          (each) => view.setUi({ pipeline: each }),
        )}
        ${textRow(t.firstRun, typedTime(view.lang, at), (typed) => save(typed ? { at: typed } : { at: undefined, every: undefined }), t.never)}
        ${spanRow(t.repeats, every, (typed) => save({ every: typed }), t.never)}
        ${checkField(t.onFile, onFile === 'sales', (checked) => save({ onFile: checked ? 'sales' : undefined }))}
      </div>`;
  },
};
