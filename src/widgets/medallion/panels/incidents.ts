import { html, nothing } from 'lit';
import { instantText, MINUTE_MS } from '../../../../sims/core/time.ts';
import { nameOf, type TimedEvent } from '../../../../sims/medallion/index.ts';
import { removeButton } from '../../../figure/controls.ts';
import { choiceField, menuField, textField, typedTime } from '../../../figure/fields.ts';
import { patched } from '../../../player/editing.ts';
import { change } from '../edits.ts';
import type { MedallionPanel } from '../look.ts';
import { TEXT } from '../text.ts';

/** What goes wrong in the week, and what people do about it. A new one happens at the present step. */
export const incidentsPanel: MedallionPanel = {
  id: 'incidents',
  title: { en: 'Incidents', pt: 'Incidentes' },
  edits: true,
  render(view) {
    const { run, step, lang } = view;
    const [t, { events, pipelines }] = [TEXT[lang], view.scenario];
    const activities = [...new Set(pipelines.flatMap((each) => each.activities.map(nameOf)))];
    const pipelineNames = pipelines.map(({ name }) => name);
    const details: Record<string, object> = {
      crash: { activity: activities[0] },
      rerun: { pipeline: pipelineNames[0] },
      moveTarget: { to: 'Files/archive' },
      pointShortcut: { to: run.at(step).lake.folder },
      select: { table: 'bronze.sales' },
    };
    const at = instantText(Math.ceil(run.timeAt(step) / MINUTE_MS) * MINUTE_MS);
    const row = (event: TimedEvent, index: number) => {
      const set = (field: string) => (value: string) =>
        change(view, { events: patched(events, index, { [field]: value }) });
      return html`<div class="group">
        <p class="field-row">
          <b>${t.events[event.do]}</b>
          ${removeButton(lang, t.events[event.do], () => change(view, { events: events.toSpliced(index, 1) }))}
        </p>
        <p class="row">
          ${textField(t.time, typedTime(lang, event.at), set('at'))}
          ${'to' in event ? textField(t.path, event.to, set('to')) : nothing}
          ${'table' in event ? textField(t.table, event.table, set('table')) : nothing}
          ${'pipeline' in event ? choiceField(t.pipeline, event.pipeline, pipelineNames, set('pipeline')) : nothing}
          ${
            event.do === 'crash'
              ? [
                  choiceField(t.activity, event.activity, activities, set('activity')),
                  choiceField(t.events.crash, event.when, t.crashes, set('when')),
                ]
              : nothing
          }
        </p>
      </div>`;
    };
    return html`${events.map(row)}
      <p>
        ${menuField(t.incidents, `+ ${t.incidents}`, t.events, (kind) => change(view, { events: [...events, { at, do: kind, ...details[kind] }] }))}
      </p>`;
  },
};
