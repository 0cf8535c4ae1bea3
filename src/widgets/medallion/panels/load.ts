import { html, nothing } from 'lit';
import { EVOLUTION_MODES, VIOLATION_ACTIONS } from '../../../../sims/medallion/index.ts';
import { removeButton, tabs } from '../../../figure/controls.ts';
import { checkField, choiceField, choiceRow, numberRow, textField } from '../../../figure/fields.ts';
import { patched } from '../../../player/editing.ts';
import { change, setter } from '../edits.ts';
import type { MedallionPanel, MedallionView } from '../look.ts';
import { TEXT } from '../text.ts';

function bronze(view: MedallionView) {
  const [t, set, { ingest }] = [TEXT[view.lang], setter(view, 'ingest'), view.scenario];
  const check = (key: 'force' | 'mergeSchema') => checkField(key, ingest[key], set(key));
  return html`<div class="row">
      ${checkField(t.inferSchema, ingest.inferSchema, set('inferSchema'))}
      ${ingest.method === 'autoLoader' ? nothing : check('mergeSchema')}
      ${ingest.method === 'copyInto' ? check('force') : nothing}
    </div>
    ${
      ingest.method === 'autoLoader'
        ? choiceRow(
            'schemaEvolutionMode',
            ingest.schemaEvolutionMode,
            EVOLUTION_MODES,
            set('schemaEvolutionMode'),
          )
        : nothing
    }
    ${ingest.method === 'append' ? nothing : html`<p class="small">${t.databricks}</p>`}`;
}

function silver(view: MedallionView) {
  const [t, set] = [TEXT[view.lang], setter(view, 'silver')];
  const { dedupe, nullAmount, expectations } = view.scenario.silver;
  const setAll = set('expectations');
  return html`${checkField(t.dedupe, dedupe, set('dedupe'))}
    ${choiceRow(t.nullAmount, nullAmount, t.nullAmounts, set('nullAmount'))}
    ${expectations.map(({ expect, action }, index) => {
      const patch = (fields: object) => setAll(patched(expectations, index, fields));
      return html`<p class="row">
        ${textField(t.expectation, expect, (typed) => patch({ expect: typed }))}
        ${choiceField(t.action, action, VIOLATION_ACTIONS, (chosen) => patch({ action: chosen }))}
        ${removeButton(view.lang, expect, () => setAll(expectations.toSpliced(index, 1)))}
      </p>`;
    })}
    <p>
      <button @click=${() => setAll([...expectations, { expect: 'amount > 0' }])}>+ ${t.expectation}</button>
    </p>`;
}

function gold(view: MedallionView) {
  const [t, set, { extracts, lookup }] = [TEXT[view.lang], setter(view, 'gold'), view.scenario.gold];
  return html`${choiceRow(t.extracts, extracts, t.extractChoices, set('extracts'))}
  ${choiceRow(t.lookup, lookup, t.lookups, set('lookup'))}`;
}

function source(view: MedallionView) {
  const { lang, scenario } = view;
  const [t, set, { shop }] = [TEXT[lang], setter(view, 'shop'), scenario];
  return html`
    ${numberRow(t.days, scenario.days, lang, (days) => change(view, { days }))}
    ${
      shop
        ? [
            numberRow(t.salesPerDay, shop.salesPerDay, lang, set('salesPerDay')),
            numberRow(t.discounts, shop.discountsFromDay, lang, set('discountsFromDay'), t.never),
            checkField(t.dirty, shop.dirty, set('dirty')),
          ]
        : nothing
    }
  `;
}

const LAYERS = { source, bronze, silver, gold };

/** The rules of one layer at a time. */
export const loadPanel: MedallionPanel = {
  id: 'load',
  title: { en: 'Layers', pt: 'Camadas' },
  edits: true,
  render(view) {
    const names = { source: TEXT[view.lang].source, bronze: 'Bronze', silver: 'Silver', gold: 'Gold' };
    const layers = Object.keys(LAYERS) as (keyof typeof LAYERS)[];
    const open = layers.find((layer) => layer === view.ui.layer) ?? 'bronze';
    return [
      tabs(names, open, (layer) => view.setUi({ layer })),
      html`<div class="stack">${LAYERS[open](view)}</div>`,
    ];
  },
};
