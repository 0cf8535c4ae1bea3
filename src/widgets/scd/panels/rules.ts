import { html, nothing } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import { removeButton } from '../../../figure/controls.ts';
import { checkField, choiceRow, textRow } from '../../../figure/fields.ts';
import type { Localized } from '../../../figure/language.ts';
import { change, spliceColumn } from '../edits.ts';
import type { ScdPanel, ScdView } from '../look.ts';
import { typeField } from '../settings.ts';
import { LOAD_WORDS } from './loads.ts';

const en = {
  deletes: [
    'A delete',
    { close: 'expires the version', tombstone: 'adds a tombstone', ignore: 'is ignored' },
  ],
  firstFrom: ['History starts', { dawn: 'at the dawn of time', event: 'at the first load' }],
  type1: ['Type 1 writes', { 'all-versions': 'every version', 'current-version': 'the current one' }],
  softDelete: ['Step 3 runs on', { always: 'every load', 'full-only': 'full extracts only' }],
  update: ['Update if the source is', { '>=': '>=', '>': '>' }],
  type: ['The mark is', { time: 'a time', number: 'a number', text: 'text' }],
  reportBy: 'Report by',
  newColumn: 'New column',
  recipe: 'The textbook recipe',
  steps: '1. Expire rows that differ. 2. Insert rows with no current one. 3. Delete rows not in staging.',
  nullPlaceholder: 'Placeholders hold NULL',
  omitDeletedFlag: 'Step 2 omits is_deleted',
  dedupe: 'Keep one row for each key',
} satisfies Record<string, string | [string, object]>;

const WORDS: Localized<typeof en> = {
  en,
  pt: {
    deletes: [
      'Uma exclusão',
      { close: 'expira a versão', tombstone: 'cria um tombstone', ignore: 'é ignorada' },
    ],
    firstFrom: ['O histórico vale', { dawn: 'desde sempre', event: 'desde a 1ª carga' }],
    type1: ['O tipo 1 grava', { 'all-versions': 'todas as versões', 'current-version': 'só a atual' }],
    softDelete: ['O passo 3 roda em', { always: 'toda carga', 'full-only': 'extrações completas' }],
    update: ['Atualizar se a origem for', { '>=': '>=', '>': '>' }],
    type: ['A marca é', { time: 'uma data', number: 'um número', text: 'texto' }],
    reportBy: 'Agrupar por',
    newColumn: 'Nova coluna',
    recipe: 'O script da apostila',
    steps:
      '1. Expirar linhas que diferem. 2. Inserir as que não têm linha atual. 3. Excluir as que não vieram.',
    nullPlaceholder: 'Placeholders guardam NULL',
    omitDeletedFlag: 'O passo 2 omite is_deleted',
    dedupe: 'Manter uma linha por chave',
  },
};

const choice = (
  [title, options]: [string, Record<string, string>],
  value: string,
  set: (value: string) => void,
) => choiceRow(title, value, options, set);

function markRules(view: ScdView) {
  const mark = view.scenario.highWaterMark!;
  const words = WORDS[view.lang];
  const set = (fields: object) => change(view, { highWaterMark: { ...mark, ...fields } });
  return html`<div>
      ${choice(words.type, mark.type, (type) => set({ type, lookback: 0 }))}
      ${choice(words.update, mark.update, (update) => set({ update }))}
    </div>
    ${checkField(words.dedupe, mark.dedupe, (dedupe) => set({ dedupe }))}
    ${checkField('UPDATE SET *', mark.updateAll, (updateAll) => set({ updateAll }))}`;
}

function recipeRules(view: ScdView) {
  const { rival } = view.scenario;
  if (!rival) return nothing;
  const [words, { lookup, lookups }] = [WORDS[view.lang], LOAD_WORDS[view.lang]];
  const set = (fields: object) => change(view, { rival: { ...rival, ...fields } });
  return html`<div>
    <h3>${words.recipe}</h3>
    <p class="small">${words.steps}</p>
    ${choice([lookup, { ...lookups, between: 'BETWEEN' }], rival.lookup, (lookup) => set({ lookup }))}
    ${choice(words.softDelete, rival.softDelete, (softDelete) => set({ softDelete }))}
    ${checkField(words.nullPlaceholder, rival.placeholder === null, (on) => set({ placeholder: on ? null : undefined }))}
    ${checkField(words.omitDeletedFlag, rival.omitDeletedFlag, (omitDeletedFlag) => set({ omitDeletedFlag }))}
  </div>`;
}

export const rulesPanel: ScdPanel = {
  id: 'rules',
  title: { en: 'Rules', pt: 'Regras' },
  edits: true,
  render(view) {
    const { scenario, run } = view;
    if (scenario.highWaterMark) return markRules(view);
    const words = WORDS[view.lang];
    const names = scenario.columns.map(({ name }) => name);
    return html`${recipeRules(view)}
      <div>
        ${(['deletes', 'firstFrom', 'type1'] as const).map((name) => choice(words[name], scenario[name], (value) => change(view, { [name]: value })))}
        ${choiceRow(words.reportBy, run.frame(0).revenue.by, names, (reportBy) => change(view, { reportBy }))}
      </div>
      <ul class="loads">
        ${names.map(
          (name, index) =>
            html`<li class="field-row">
              <b class="kind">${name}</b>${typeField(view, index)}
              ${names.length > 1 ? removeButton(view.lang, name, () => spliceColumn(view, index)) : nothing}
            </li>`,
        )}
      </ul>
      ${keyed(
        names.length,
        textRow(words.newColumn, '', (name) => name && spliceColumn(view, names.length, name)),
      )}`;
  },
};
