import { html, nothing } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { InputError } from '../../../sims/core/input-error.ts';
import {
  ENGINES,
  MAX_SCRIPT_EVENTS,
  pysparkScript,
  queryCode,
  type EngineName,
} from '../../../sims/streaming/index.ts';
import { button } from '../../figure/controls.ts';
import { codeBlock, download } from '../../player/copy.ts';
import { ENGINE_NAMES, settingsIn, type StreamingView } from './look.ts';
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
    return html`<details>
      <summary><b>${t.script}.</b> ${t.scriptNote}</summary>
      ${codeBlock('watermarks.py', script, lang)}
      ${button(t.download, () => download('watermarks.py', script, 'text/x-python'))}
    </details>`;
  } catch (error) {
    // A run that stops early has fewer events than its scenario.
    if (error instanceof InputError) return tooLong;
    throw error;
  }
}

/** The whole run as a PySpark script, then the query in each engine's language, the chosen one first. */
export function codePage(view: StreamingView) {
  const { engine } = settingsIn(view.run);
  const engines = [engine, ...ENGINES.filter((other) => other !== engine)];
  return guard(
    [view.scenario, view.lang],
    () =>
      html`<div class="codes">
        ${scriptBlock(view)} ${engines.map((each) => queryBlock(view, each))}
        <p class="small">${TEXT[view.lang].evidenceNote}</p>
      </div>`,
  );
}
