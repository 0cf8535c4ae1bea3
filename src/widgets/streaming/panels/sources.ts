import { html, nothing } from 'lit';
import { instantMs, SECOND_MS } from '../../../../sims/core/time.ts';
import type { Source } from '../../../../sims/streaming/index.ts';
import { button, removeButton } from '../../../figure/controls.ts';
import { checkField } from '../../../figure/fields.ts';
import { append, change, timeText } from '../edits.ts';
import { fieldsOf } from '../fields.ts';
import { settingsIn, type StreamingPanel, type StreamingView } from '../look.ts';
import { TEXT } from '../text/index.ts';

const A_FEW = { count: 40, perSecond: 1, disorder: '20s' };
const A_MILLION = { count: 1_000_000, perSecond: 10_000, disorder: '40s' };

function editor(view: StreamingView, source: Source, index: number) {
  const t = TEXT[view.lang];
  const { row } = fieldsOf(view);
  const path = `sources.${index}`;
  const { startMs } = settingsIn(view.run);
  const after = (share: number) =>
    timeText(
      view,
      instantMs(source.from ?? 0, startMs) +
        Math.round((share * source.count) / source.perSecond) * SECOND_MS,
    );
  const setOffline = (on: boolean) =>
    change(view, `${path}.offline`, on ? { from: after(0.25), to: after(0.75) } : undefined);
  return html`<div class="group">
    <div class="field-row">
      <h3>${t.source} ${index + 1}</h3>
      ${removeButton(view.lang, `${t.source} ${index + 1}`, () => change(view, path, undefined))}
    </div>
    ${[
      row('number', `${path}.count`),
      row('number', `${path}.perSecond`),
      row('span', `${path}.disorder`, '0s'),
      row('number', `${path}.duplicates`, '0'),
      row('span', `${path}.clockError`, '0s'),
      row('text', `${path}.key`, 'a'),
      row('numberOrText', `${path}.keys`, '1'),
      row('time', `${path}.from`, timeText(view, startMs)),
      row('number', `${path}.seed`, String(index + 1)),
      checkField(t.offline, source.offline !== undefined, setOffline),
      source.offline ? [row('time', `${path}.offline.from`), row('time', `${path}.offline.to`)] : nothing,
    ]}
  </div>`;
}

export const sourcesPanel: StreamingPanel = {
  id: 'sources',
  title: { en: 'Sources', pt: 'Fontes' },
  edits: true,
  render(view) {
    const t = TEXT[view.lang];
    // Beside a file's events, a source starts where they do.
    const from = view.scenario.dataset && { from: timeText(view, view.run.timeAt(0)) };
    const add = (source: Source) => () =>
      append(view, 'sources', { ...source, ...from }, { step: Infinity, ui: { event: undefined } });
    return html`<p class="small">${t.sourcesHint}</p>
      <p class="row">${button(t.addSource, add(A_FEW))}${button(t.addMillion, add(A_MILLION))}</p>
      ${view.scenario.sources?.map((source, index) => editor(view, source, index))}`;
  },
};
