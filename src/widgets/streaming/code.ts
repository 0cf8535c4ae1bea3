import { html, nothing } from 'lit';
import { guard } from 'lit/directives/guard.js';
import {
  MAX_SCRIPT_EVENTS,
  pysparkScript,
  queryCode,
  type EngineName,
} from '../../../sims/streaming/index.ts';
import { InputError } from '../../../sims/core/input-error.ts';
import { codeBlock, download } from '../../player/copy.ts';
import { ENGINE_NAMES, type StreamingView } from './look.ts';
import { TEXT } from './text/index.ts';

const LANGUAGES = { spark: 'PySpark', eventstream: 'Stream Analytics SQL', kql: 'KQL' };

function queryBlock({ scenario, lang }: StreamingView, engine: EngineName) {
  const code = queryCode(scenario, engine);
  return code === null
    ? html`<p>${TEXT[lang].noCode(ENGINE_NAMES[engine])}</p>`
    : codeBlock(LANGUAGES[engine], code, lang);
}

function scriptBlock({ scenario, datasets, lang, formats, run }: StreamingView) {
  const t = TEXT[lang];
  const tooLong = html`<p>${t.scriptTooLong(formats.number(MAX_SCRIPT_EVENTS))}</p>`;
  if (run.eventCount > MAX_SCRIPT_EVENTS) return tooLong;
  try {
    const script = pysparkScript(scenario, datasets);
    if (script === null) return nothing;
    return html`<p class="row">
        <b>${t.script}</b>${t.scriptNote}
        <button @click=${() => download('watermarks.py', script, 'text/x-python')}>${t.download}</button>
      </p>
      ${codeBlock('watermarks.py', script, lang)}`;
  } catch (error) {
    // A run that stops early has fewer events than its scenario.
    if (error instanceof InputError) return tooLong;
    throw error;
  }
}

/** The query in each engine's language, and the whole run as a PySpark script. */
export const codePage = (view: StreamingView) =>
  guard(
    [view.scenario, view.lang],
    () =>
      html`<div class="codes">
        <div>${queryBlock(view, 'spark')}</div>
        <div>
          ${queryBlock(view, 'eventstream')}${queryBlock(view, 'kql')}
          <p class="small">${TEXT[view.lang].evidenceNote}</p>
        </div>
        <div class="script">${scriptBlock(view)}</div>
      </div>`,
  );
