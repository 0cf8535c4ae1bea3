import { html, nothing } from 'lit';
import { choiceField } from '../../figure/fields.ts';
import { setWindowType } from './edits.ts';
import { fieldsOf } from './fields.ts';
import { ENGINE_NAMES, settingsIn, type StreamingView } from './look.ts';
import { TEXT } from './text/index.ts';

const MODES = { append: 'append', update: 'update', complete: 'complete' };

export function windowTypeField(view: StreamingView) {
  const { fields, windowTypes } = TEXT[view.lang];
  return choiceField(fields.window, settingsIn(view.run).window?.type ?? 'none', windowTypes, (type) =>
    setWindowType(view, type),
  );
}

export function settingsSentence(view: StreamingView) {
  const { engine, operation, window, eventstream } = settingsIn(view.run);
  const t = TEXT[view.lang];
  const { span, choice } = fieldsOf(view);
  const words = t.sentence;
  const sizes = window && [
    'sizeMs' in window ? html` ${words.of} ${span('query.window.size')}` : nothing,
    window.type === 'hopping' ? html` ${words.every} ${span('query.window.hop')}` : nothing,
    window.type === 'session' ? html` ${words.gap} ${span('query.window.gap')}` : nothing,
    window.type === 'session' && engine !== 'spark'
      ? html`, ${words.most} ${span('query.window.maxDuration', '7d')}`
      : nothing,
  ];
  const work =
    operation === 'aggregate'
      ? html`${words.counts} ${windowTypeField(view)}${sizes}`
      : html`${words.runs} ${choice('query.operation', t.operations)}`;
  const policies = {
    spark: () =>
      html`, ${words.delay} ${span('query.delay', t.none)}, ${words.mode} ${choice('spark.mode', MODES)}`,
    eventstream: () =>
      eventstream.byEventTime
        ? html`, ${words.disorder} ${span('query.delay', '0s')}, ${words.late}
          ${span('eventstream.lateTolerance', '5s')}`
        : html`, ${words.by} ${choice('eventstream.timestampBy', t.timestamps)}`,
    kql: () => nothing,
  };
  return html`${choice('engine', ENGINE_NAMES)} ${work}${policies[engine]()}`;
}
