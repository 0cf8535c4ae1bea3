import { html, nothing } from 'lit';
import { Directive, directive, type ChildPart } from 'lit/directive.js';
import { live } from 'lit/directives/live.js';
import type { Position } from '../../../../sims/delta/index.ts';
import { choiceField } from '../../../figure/fields.ts';
import { lookOf, type DeltaView } from '../look.ts';
import { WORDS } from '../words.ts';
import { actionsFor } from './actions.ts';
import { replaceStep, runSteps } from './edits.ts';
import { highlighted } from './highlight.ts';
import { statementAt, stepsFrom } from './script.ts';

/** What has been typed and not yet run. It is no part of the scenario, so links and undo leave it alone. */
interface Draft {
  text?: string;
  /** The step that the up arrow has gone back to, and what was in the console before it did. */
  recall?: { step: number; from?: string };
}

/** By player, as the console itself comes and goes with the table twin. */
const drafts = new WeakMap<object, Draft>();

/** Where the step's error lies in the text that the console shows. An error with no place of its own covers it all. */
function faultIn(text: string, view: DeltaView): Position | undefined {
  const { sql, error } = view.run.statement(view.step);
  const offset = sql ? text.lastIndexOf(sql) : -1;
  if (!error || offset < 0 || error.position.to - error.position.from >= sql!.length) return undefined;
  return { from: offset + error.position.from, to: offset + error.position.to };
}

function drawEditable(view: DeltaView, draft: Draft, own: string) {
  const words = WORDS[view.lang];
  const { say } = words;
  const text = draft.text ?? own;
  const changed = text !== own;
  const type = (typed?: string, recall?: Draft['recall']) => {
    Object.assign(draft, { text: typed, recall });
    view.setUi({});
  };
  const submit = (apply: typeof runSteps) => {
    const steps = stepsFrom(text);
    if (steps.length > 0 && apply(view, steps)) type();
  };
  /** An action leaves a draft alone, as it could not be brought back. */
  const act = (sql?: string) => sql && runSteps(view, stepsFrom(sql));
  const recall = (by: number) => {
    const { step: from = view.step + Number(changed), from: kept } = draft.recall ?? { from: draft.text };
    let step = from + by;
    while (step > 0 && step < view.run.length && statementAt(view, step) === text) step += by;
    if (step >= view.run.length) type(kept);
    else if (step > 0) type(statementAt(view, step), { step, from: kept });
  };
  const onKey = (event: KeyboardEvent) => {
    const { key, ctrlKey, metaKey, shiftKey } = event;
    const { selectionStart, selectionEnd } = event.target as HTMLTextAreaElement;
    if (key === 'Enter' && (ctrlKey || metaKey || shiftKey)) submit(runSteps);
    else if (shiftKey) return;
    else if (
      key === 'ArrowUp' &&
      !text.slice(0, selectionStart).includes('\n') &&
      (!selectionStart || !changed || draft.recall)
    )
      recall(-1);
    else if (key === 'ArrowDown' && draft.recall && !text.slice(selectionEnd).includes('\n')) recall(1);
    else return;
    event.preventDefault();
  };
  const { main, more } = actionsFor(lookOf(view).table, words);
  const menu = {
    '': say('More…', 'Mais…'),
    ...Object.fromEntries(Object.keys(more).map((name) => [name, name])),
  };
  return html`<div class="actions">
      ${Object.entries(main).map(([name, sql]) => html`<button @click=${() => act(sql)}>${name}</button>`)}
      ${Object.keys(more).length ? choiceField<string>(say('More actions', 'Mais ações'), '', menu, (name) => act(more[name])) : nothing}
    </div>
    <div class="prompt">
      <div class="editor ${changed ? 'changed' : ''}">
        <div>
          <pre aria-hidden="true">${highlighted(text, changed ? undefined : faultIn(text, view))}</pre>
          <textarea
            aria-label="Spark SQL"
            placeholder=${say('Type or paste Spark SQL. Ctrl+Enter runs it.', 'Digite ou cole Spark SQL. Ctrl+Enter executa.')}
            spellcheck="false"
            autocapitalize="off"
            .value=${live(text)}
            @input=${({ target }: Event) => type((target as HTMLTextAreaElement).value)}
            @keydown=${onKey}
          ></textarea>
        </div>
      </div>
      <div class="submit">
        <button class="primary" title="Ctrl+Enter" @click=${() => submit(runSteps)}>
          ${say('Run', 'Rodar')}
        </button>
        <button
          aria-label=${say('Clear the draft', 'Limpar o rascunho')}
          @click=${() => type(changed ? undefined : '')}
        >
          ×
        </button>
        <button
          title=${say('Run it in place of this step', 'Rodar no lugar deste passo')}
          ?disabled=${!changed || !own}
          @click=${() => submit(replaceStep)}
        >
          ${say('Replace', 'Substituir')}
        </button>
      </div>
    </div>`;
}

class Console extends Directive {
  override update({ options }: ChildPart, [view]: [DeltaView]) {
    const player = options?.host ?? this;
    if (!drafts.has(player)) drafts.set(player, {});
    return this.render(view, drafts.get(player));
  }

  render(view: DeltaView, draft: Draft = {}) {
    const own = statementAt(view, view.step);
    if (view.editable) return drawEditable(view, draft, own);
    // While the learner predicts, the statement in question is the one that comes next.
    const asked = view.hideFuture && view.ui.next ? statementAt(view, view.step + 1) : '';
    return html`<div class="prompt">
      <div class="editor ${asked ? 'asked' : ''}" role="group" tabindex="0" aria-label="Spark SQL">
        <pre>${asked ? highlighted(asked) : highlighted(own, faultIn(own, view))}</pre>
      </div>
    </div>`;
  }
}

/** The statement of the step on show, until the reader types over it. */
export const sqlConsole = directive(Console);
