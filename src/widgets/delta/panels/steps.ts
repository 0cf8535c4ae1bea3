import { html, nothing } from 'lit';
import { button, removeButton } from '../../../figure/controls.ts';
import { swatch } from '../../../figure/fields.ts';
import { replaceStep } from '../console/edits.ts';
import { statementAt } from '../console/script.ts';
import type { DeltaPanel } from '../look.ts';
import { WORDS } from '../words.ts';

const REACH = 20;

/** The console's history. */
export const stepsPanel: DeltaPanel = {
  id: 'steps',
  title: { en: 'Steps', pt: 'Passos' },
  edits: true,
  render(view) {
    const { run, step: current, scenario, lang, seek, edit } = view;
    const { say } = WORDS[lang];
    const entries = [];
    for (let step = Math.max(1, current - REACH); step < Math.min(run.length, current + REACH); step++) {
      const { error, race, input } = run.statement(step);
      if (race && run.statement(step - 1).input === input) continue;
      entries.push(
        html`<li>
          <button
            class="quiet"
            aria-pressed=${race ? input === run.statement(current).input : step === current}
            @click=${() => seek(step)}
          >
            <code>${error ? swatch('brick') : nothing}${statementAt(view, step).slice(0, 80)}</code>
          </button>
          ${removeButton(lang, `${say('step', 'passo')} ${step}`, () => replaceStep(view, [], step))}
        </li>`,
      );
    }
    return html`<ul class="steps">
        ${entries}
      </ul>
      <p class="small">
        ${say(
          'Run adds a statement after the step on show. In the console, ↑ recalls earlier ones, and these lines work too:',
          'Rodar adiciona um comando depois do passo em exibição. No console, ↑ traz os anteriores, e estas linhas também valem:',
        )}
        <code>%wait 8 days</code>, <code>%repeat 60</code>, <code>%race</code>, <code>%file</code>.
      </p>
      <p>
        ${button(say('Start empty', 'Começar do zero'), () => edit({ ...scenario, setup: undefined, steps: [] }))}
      </p>`;
  },
};
