import { html } from 'lit';
import { spanMs, spanText } from '../../../sims/core/time.ts';
import type { LoadKind } from '../../../sims/scd/index.ts';
import { checkField, choiceField, menuField, textField, withDecimalPoint } from '../../figure/fields.ts';
import type { Localized } from '../../figure/language.ts';
import { patched } from '../../player/editing.ts';
import { addLoad, change } from './edits.ts';
import type { ScdView } from './look.ts';
import { TEXT } from './text.ts';

const en = {
  and: 'and',
  column: 'Column',
  type: 'Type',
  types: { 0: '0, original', 1: '1, overwrite', 2: '2, history', 3: '3, previous', 6: '6, both' },
  showRecipe: 'Textbook recipe',
  addLoad: 'Add a load',
  read: 'Read',
  less: 'the mark minus',
  flag: 'and delete',
  filter: 'Filter',
  lookback: 'Look-back',
  softDelete: 'Soft delete',
  softDeletes: {
    'not-in-source': 'keys not in the source',
    'not-in-batch': 'keys not in the batch',
    none: 'nothing',
  },
};

const WORDS: Localized<typeof en> = {
  en,
  pt: {
    and: 'e',
    column: 'Coluna',
    type: 'Tipo',
    types: { 0: '0, original', 1: '1, sobrescreve', 2: '2, histórico', 3: '3, anterior', 6: '6, ambos' },
    showRecipe: 'Script da apostila',
    addLoad: 'Adicionar carga',
    read: 'Ler',
    less: 'a marca menos',
    flag: 'e excluir',
    filter: 'Filtro',
    lookback: 'Look-back',
    softDelete: 'Soft delete',
    softDeletes: {
      'not-in-source': 'chaves fora da origem',
      'not-in-batch': 'chaves fora do lote',
      none: 'nada',
    },
  },
};

export function typeField(view: ScdView, index: number) {
  const { columns } = view.scenario;
  const column = columns[index]!;
  const words = WORDS[view.lang];
  return choiceField<string>(`${words.type}: ${column.name}`, String(column.type), words.types, (type) =>
    change(view, {
      columns: patched(columns, index, { type: Number(type) }),
    }),
  );
}

function addLoadField(view: ScdView) {
  const { kinds, load } = TEXT[view.lang];
  const mark = view.scenario.highWaterMark;
  const offered = Object.entries(kinds).filter(([kind]) =>
    kind === 'replace' ? mark?.type === 'time' : (kind === 'source') === Boolean(mark),
  );
  return menuField(WORDS[view.lang].addLoad, `+ ${load.toLowerCase()}`, Object.fromEntries(offered), (kind) =>
    addLoad(view, kind as LoadKind),
  );
}

const SPELT_OUT_COLUMNS = 2;

export function settingsSentence(view: ScdView) {
  const { scenario, lang, ui } = view;
  const { columns, rival, highWaterMark: mark } = scenario;
  const words = WORDS[lang];
  if (mark) {
    const set = (fields: object) => change(view, { highWaterMark: { ...mark, ...fields } });
    const isTime = mark.type === 'time';
    const lookback = isTime ? spanText(spanMs(mark.lookback)) : String(mark.lookback);
    // A bare number would be seconds; nobody means that by "2" beside dates, so a time needs its unit.
    const setLookback = (typed: string) =>
      set({
        lookback: Number(typed) === 0 || (!isTime && Number(typed)) ? Number(typed) : withDecimalPoint(typed),
      });
    return html`${words.read} ${mark.column}
    ${choiceField(words.filter, mark.filter, ['>=', '>'], (filter) => set({ filter }))} ${words.less}
    ${textField(words.lookback, lookback, setLookback)} ${words.flag}
    ${choiceField(words.softDelete, mark.softDelete, words.softDeletes, (softDelete) => set({ softDelete }))}
    ${addLoadField(view)}`;
  }
  const names = columns.map(({ name }) => name);
  const chosen = Math.max(0, names.indexOf(ui.column ?? ''));
  const clause = (name: unknown, index: number) =>
    html`${name} ${TEXT[lang].isType} ${typeField(view, index)} `;
  return html`${
    names.length > SPELT_OUT_COLUMNS
      ? clause(
          choiceField(words.column, names[chosen]!, names, (column) => view.setUi({ column })),
          chosen,
        )
      : names.map((name, index) => [index > 0 ? `${words.and} ` : '', clause(name, index)])
  }${checkField(words.showRecipe, Boolean(rival), (on) => change(view, { rival: on ? {} : undefined }))}${addLoadField(view)}`;
}
