import { html } from 'lit';
import { InputError } from '../../sims/core/input-error.ts';
import { MAX_JSON_CHARACTERS, parseJson } from '../../sims/core/schema.ts';
import { copyButton, download } from './copy.ts';
import type { Session } from './session.ts';
import type { Panel } from './widget.ts';

const TEXT = {
  en: {
    scenario: 'Scenario',
    scenarioHint: 'The whole scenario, as JSON. Edit it, or paste another.',
    scenarioTooLarge: 'This scenario is too large to show. Save it to edit it, or paste another here.',
    apply: 'Apply',
    save: 'Save as file',
    openFile: 'Open a file',
  },
  pt: {
    scenario: 'Cenário',
    scenarioHint: 'O cenário inteiro, em JSON. Edite-o ou cole outro.',
    scenarioTooLarge: 'Este cenário é grande demais para exibir. Salve-o para editar, ou cole outro aqui.',
    apply: 'Aplicar',
    save: 'Salvar arquivo',
    openFile: 'Abrir arquivo',
  },
};

const MOST_CHARACTERS_SHOWN = 200_000;
const texts = new WeakMap<object, string>();

/** JSON as people write it: a line for each field, and a line for each item of a list. */
export function scenarioText(scenario: object): string {
  const valueText = (value: unknown) =>
    Array.isArray(value) && value.length > 0
      ? `[\n${value.map((item) => `    ${JSON.stringify(item)}`).join(',\n')}\n  ]`
      : JSON.stringify(value);
  if (!texts.has(scenario)) {
    const fields = Object.entries(scenario).filter(([, value]) => value !== undefined);
    texts.set(
      scenario,
      `{\n${fields.map(([key, value]) => `  ${JSON.stringify(key)}: ${valueText(value)}`).join(',\n')}\n}\n`,
    );
  }
  return texts.get(scenario)!;
}

export const isLesson = (data: unknown): boolean =>
  typeof data === 'object' && data !== null && 'predict' in data;

export const scenarioPanel = (session: Session): Panel => ({
  id: 'scenario',
  title: { en: TEXT.en.scenario, pt: TEXT.pt.scenario },
  edits: true,
  render({ scenario, lang }) {
    const t = TEXT[lang];
    const text = scenarioText(scenario);
    const fits = text.length <= MOST_CHARACTERS_SHOWN;
    const accept = async (json: () => string | Promise<string>) => {
      try {
        const data = parseJson(await json());
        if (isLesson(data)) await session.open({ lesson: data }, lang);
        else session.edit(data as object);
      } catch (error) {
        session.refuse(error, lang);
      }
    };
    const apply = ({ target }: Event) =>
      accept(() => (target as Element).closest('.copyable')!.querySelector('textarea')!.value);
    const openFile = async ({ target }: Event) => {
      const input = target as HTMLInputElement;
      const [file] = input.files ?? [];
      if (!file) return;
      const tooLarge = new InputError(file.name, {
        kind: 'too-many',
        limit: MAX_JSON_CHARACTERS,
        of: 'characters',
      });
      await accept(() => (file.size > MAX_JSON_CHARACTERS ? Promise.reject(tooLarge) : file.text()));
      input.value = '';
    };
    return html`<div class="copyable stack">
      <p class="small">${fits ? t.scenarioHint : t.scenarioTooLarge}</p>
      <textarea rows="17" spellcheck="false" aria-label=${t.scenario} .value=${fits ? text : ''}></textarea>
      <p class="row">
        <button class="primary" @click=${apply}>${t.apply}</button>${copyButton(() => text, lang)}
      </p>
      <p class="row">
        <button @click=${() => download(`${scenario.sim}.json`, text, 'application/json')}>${t.save}</button>
        <label class="button file"
          >${t.openFile}<input class="unseen" type="file" accept=".json" @change=${openFile}
        /></label>
      </p>
    </div>`;
  },
});
