import { html, nothing } from 'lit';
import { stepAtTime } from '../../../../sims/core/run.ts';
import type { ActionSpec, WindowSpec } from '../../../../sims/streaming/index.ts';
import { removeButton } from '../../../figure/controls.ts';
import { checkField, choiceRow, fieldRow } from '../../../figure/fields.ts';
import { append, change, setTriggerType, timeText } from '../edits.ts';
import { fieldsOf } from '../fields.ts';
import { clockText, frameAt, settingsIn, type StreamingPanel, type StreamingView } from '../look.ts';
import { windowTypeField } from '../settings.ts';
import { TEXT } from '../text/index.ts';

const TRIGGERS = ['default', 'processingTime', 'availableNow', 'once', 'manual'] as const;
const MOST_ACTIONS_LISTED = 20;
const WINDOW_FIELDS: Record<WindowSpec['type'], Record<string, string>> = {
  tumbling: { size: '', offset: '0s' },
  hopping: { size: '', hop: '', offset: '0s' },
  session: { gap: '', maxDuration: '7d' },
  sliding: { size: '' },
  snapshot: {},
};

function query(view: StreamingView) {
  const t = TEXT[view.lang];
  const { operation, window } = settingsIn(view.run);
  const { row, choiceRow, check } = fieldsOf(view);
  const lengths = Object.entries(window ? WINDOW_FIELDS[window.type] : {}).map(([name, byDefault]) =>
    row('span', `query.window.${name}`, byDefault),
  );
  return [
    choiceRow('query.operation', t.operations),
    operation === 'aggregate'
      ? [fieldRow(t.fields.window, () => windowTypeField(view)), lengths, check('query.byKey')]
      : nothing,
    operation.startsWith('drop') ? choiceRow('query.duplicatesBy', t.identities) : nothing,
    row('time', 'until', '–'),
  ];
}

function spark(view: StreamingView) {
  const t = TEXT[view.lang];
  const { trigger } = settingsIn(view.run).spark;
  const { row, check } = fieldsOf(view);
  // The default trigger has to be written out before it can take a limit.
  const withTrigger = {
    ...view,
    scenario: { ...view.scenario, spark: { trigger: { type: 'default' as const }, ...view.scenario.spark } },
  };
  return [
    choiceRow(t.fields.trigger, trigger, TRIGGERS, (type) => setTriggerType(view, type)),
    trigger === 'default' || trigger === 'manual' ? nothing : row('span', 'spark.trigger.every', '–'),
    trigger === 'once'
      ? nothing
      : fieldsOf(withTrigger).row('number', 'spark.trigger.maxEventsPerBatch', '∞'),
    row('span', 'spark.batchTakes', '1s'),
    check('spark.idempotentSink'),
  ];
}

function eventstream(view: StreamingView) {
  const t = TEXT[view.lang];
  const { row, span, choiceRow, check } = fieldsOf(view);
  const policies = [
    row('span', 'eventstream.lateTolerance', '5s'),
    fieldRow(t.outOfOrder, () => span('query.delay', '0s', t.outOfOrder)),
    choiceRow('eventstream.action', t.policies),
    check('eventstream.overKey'),
    check('eventstream.dropEarly', true),
  ];
  return [
    choiceRow('eventstream.timestampBy', t.timestamps),
    settingsIn(view.run).eventstream.byEventTime ? policies : nothing,
  ];
}

function actions(view: StreamingView) {
  const { run, step, scenario } = view;
  const t = TEXT[view.lang];
  const { row, time } = fieldsOf(view);
  const nowMs = run.timeAt(step);
  const add = (type: ActionSpec['type']) =>
    append(
      view,
      'spark.actions',
      { type, at: timeText(view, nowMs) },
      {
        step: (next) =>
          (type === 'crash' &&
            next.moments.find(({ step, fact }) => fact.kind === 'replayed' && next.timeAt(step) >= nowMs)
              ?.step) ||
          stepAtTime(next, nowMs),
      },
    );
  const { byKey } = settingsIn(run);
  const editor = (action: ActionSpec, index: number) => {
    const path = `spark.actions.${index}`;
    return html`<div class="field-row">
        <b>${t.actions[action.type]}</b>${time(`${path}.at`)}
        ${removeButton(view.lang, t.actions[action.type], () => change(view, path, undefined))}
      </div>
      ${action.type === 'restart' ? [row('span', `${path}.delay`, '–'), checkField(t.fields.byKey, action.byKey ?? byKey, (on) => change(view, `${path}.byKey`, on))] : nothing}`;
  };
  return html`<div class="group">
    <p class="row">
      ${(['crash', 'restart', 'trigger'] as const).map((type) => html`<button @click=${() => add(type)}>+ ${t.actions[type]}</button>`)}
    </p>
    <p class="small">${t.actHint(clockText(view, nowMs))}</p>
    ${scenario.spark?.actions?.slice(0, MOST_ACTIONS_LISTED).map(editor)}
  </div>`;
}

export const enginePanel: StreamingPanel = {
  id: 'engine',
  title: { en: 'Engine', pt: 'Engine' },
  edits: true,
  render(view) {
    const t = TEXT[view.lang];
    const { engine, refusal } = frameAt(view.run, view.step);
    const own = { spark, eventstream, kql: () => t.noSettings }[engine](view);
    return html`<div class="group">${own}</div>
      ${refusal?.error ? html`<p class="problem"><code>[${refusal.error.errorClass}] ${refusal.error.message}</code></p>` : nothing}
      ${engine === 'spark' ? actions(view) : nothing}
      <div class="group">
        <h3>${t.query}</h3>
        ${query(view)}
      </div>
      <p class="small">${t.evidenceNote}</p>`;
  },
};
