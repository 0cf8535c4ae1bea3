import { html, nothing } from 'lit';
import { instantMs } from '../../../../sims/core/time.ts';
import type { Load } from '../../../../sims/scd/index.ts';
import { button, removeButton } from '../../../figure/controls.ts';
import { choiceField, choiceRow, fieldRow, numberRow, textField } from '../../../figure/fields.ts';
import type { Localized } from '../../../figure/language.ts';
import { near } from '../../../figure/sampling.ts';
import { change, changeLoad, startOver } from '../edits.ts';
import { EXAMPLES } from '../examples.ts';
import { isoText, loadAt, type ScdPanel, type ScdView } from '../look.ts';
import { TEXT } from '../text.ts';

const en = {
  kind: 'Kind',
  lookup: 'Sales join',
  lookups: { 'as-of': 'by date', current: 'the current row' },
  missing: 'A new key gets',
  missings: { unknown: 'Unknown', infer: 'a placeholder' },
  rows: 'Generated rows',
  open: 'Start again with',
  examples: { history: 'Three customers', large: '100,000 rows', mark: 'High-water mark' },
};

export const LOAD_WORDS: Localized<typeof en> = {
  en,
  pt: {
    kind: 'Tipo',
    lookup: 'Join das vendas',
    lookups: { 'as-of': 'pela data', current: 'na linha atual' },
    missing: 'Chave nova ganha',
    missings: { unknown: 'Unknown', infer: 'um placeholder' },
    rows: 'Linhas geradas',
    open: 'Recomeçar com',
    examples: { history: 'Três clientes', large: '100.000 linhas', mark: 'High-water mark' },
  },
};

const LISTED_LOADS = 12;

function loadItem(view: ScdView, load: Load, index: number, isPresent: boolean) {
  const { lang, run, scenario } = view;
  const [t, words] = [TEXT[lang], LOAD_WORDS[lang]];
  const name = `${t.load} ${index + 1}`;
  const set = (fields: object) => changeLoad(view, index, fields);
  const date = (title: string, field: string, value: string | number | undefined) =>
    textField(
      `${title}, ${name}`,
      value === undefined ? '' : isoText(instantMs(value)),
      (typed) => set({ [field]: typed || undefined }),
      t.date,
    );
  const { full, incremental } = t.kinds;
  const generate = load.kind === 'rekey' ? undefined : load.generate;
  return html`<li>
    <div class="field-row">
      <button
        class="link"
        aria-label=${name}
        aria-pressed=${isPresent}
        @click=${() => view.seek(run.loads[index]!.firstStep)}
      >
        ${index + 1}
      </button>
      ${
        load.kind === 'full' || load.kind === 'incremental'
          ? choiceField(`${words.kind}, ${name}`, load.kind, { full, incremental }, (kind) => set({ kind }))
          : html`<b class="kind">${t.kinds[load.kind]}</b>`
      }
      ${date(t.date, 'at', load.at)}${removeButton(lang, name, () => change(view, { loads: scenario.loads.toSpliced(index, 1) }))}
    </div>
    ${
      load.kind === 'facts'
        ? [
            choiceRow(words.lookup, load.lookup, words.lookups, (lookup) => set({ lookup })),
            choiceRow(words.missing, load.missing, words.missings, (missing) => set({ missing })),
          ]
        : nothing
    }
    ${load.kind === 'replace' ? (['from', 'to'] as const).map((end) => fieldRow(t[end], (title) => date(title, end, load[end]))) : nothing}
    ${generate ? numberRow(words.rows, generate.rows, lang, (rows) => set({ generate: { ...generate, rows } })) : nothing}
  </li>`;
}

export const loadsPanel: ScdPanel = {
  id: 'loads',
  title: { en: 'Loads', pt: 'Cargas' },
  edits: true,
  render(view) {
    const words = LOAD_WORDS[view.lang];
    const present = loadAt(view.run, view.step)?.index ?? -1;
    const listed = near([...view.run.loads.keys()], present, LISTED_LOADS);
    return html`<ul class="loads">
        ${listed.map((index) => loadItem(view, view.scenario.loads[index]!, index, index === present))}
      </ul>
      <h3>${words.open}</h3>
      <p class="row">
        ${Object.entries(words.examples).map(([id, name]) =>
          button(name, () => startOver(view, EXAMPLES[id as 'mark'])),
        )}
      </p>`;
  },
};
