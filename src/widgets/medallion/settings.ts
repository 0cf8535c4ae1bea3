import { html, nothing } from 'lit';
import { SKUS } from '../../../sims/capacity/index.ts';
import { spanMs, spanText } from '../../../sims/core/time.ts';
import { choiceField, textField, typedTime } from '../../figure/fields.ts';
import { change, optimizer, scheduleOptimize, setter, setTrigger } from './edits.ts';
import type { MedallionView } from './look.ts';
import { TEXT } from './text.ts';

const TRIGGERS = ['1m', '2m', '5m', '15m', '30m', '1h'];

export function settingsSentence(view: MedallionView) {
  const { scenario, formats } = view;
  const t = TEXT[view.lang];
  const { on, loads, stream, optimize } = t.sentence;
  const trigger = scenario.stream && spanText(spanMs(scenario.stream.trigger));
  const triggers = Object.fromEntries(
    [...TRIGGERS, ...(trigger ? [trigger] : [])].map((each) => [
      each,
      t.everyOption(formats.duration(spanMs(each))),
    ]),
  );
  return html`${on} ${choiceField('SKU', scenario.sku, SKUS, (sku) => change(view, { sku }))}, ${loads}
  ${choiceField(t.method, scenario.ingest.method, t.methods, setter(view, 'ingest')('method'))}, ${stream}
  ${choiceField(t.trigger, trigger ?? 'off', { off: t.nothing, ...triggers }, (each: string) =>
    setTrigger(view, each === 'off' ? undefined : each),
  )}
  ${
    trigger
      ? html`${optimize}
        ${textField('OPTIMIZE', typedTime(view.lang, optimizer(scenario)?.at), (at) => scheduleOptimize(view, at), t.never)}`
      : nothing
  }`;
}
