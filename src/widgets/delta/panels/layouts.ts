import { html } from 'lit';
import { button } from '../../../figure/controls.ts';
import { textRow } from '../../../figure/fields.ts';
import { drawTable } from '../../../figure/table.ts';
import { runSteps } from '../console/edits.ts';
import { scatteredOrders } from '../examples.ts';
import { canLayOut, layoutNames, layoutsOf } from '../figure/layouts.ts';
import { lookOf, NO_PICKS, type DeltaPanel } from '../look.ts';
import { WORDS } from '../words.ts';

const FEW_ROWS = 32;

/** While it is open, the stage shows the four layouts in place of the strata. */
export const layoutsPanel: DeltaPanel = {
  id: 'layouts',
  title: { en: 'Layouts', pt: 'Layouts' },
  render(view) {
    const { lang, setUi, edit, editable } = view;
    const words = WORDS[lang];
    const { say, number, bytes } = words;
    const look = lookOf(view);
    const load = () => {
      setUi({ keys: undefined, partition: undefined, where: undefined });
      runSteps(view, [scatteredOrders('demo_orders')]);
    };
    const offer = html`<p ?hidden=${!editable || (look.table?.at.rowCount ?? 0) > FEW_ROWS}>
      ${button(say('Try it on 320 orders', 'Testar com 320 pedidos'), load)}
    </p>`;
    if (!canLayOut(look))
      return [
        say('This needs a table with its rows loaded.', 'Isso exige uma tabela com as linhas carregadas.'),
        offer,
      ];
    const { answer, ...asked } = layoutsOf(view, look);
    const field = (key: 'keys' | 'partition' | 'where', name: string) =>
      textRow(name, asked[key], (text) => setUi({ [key]: text || undefined }));
    const rows = answer.value?.map(({ layout, scan, scenario }) => ({
      cells: [
        layoutNames(words)[layout],
        ...(scan ? [`${number(scan.read)}/${number(scan.total)}`, bytes(scan.bytesRead)] : ['–', '–']),
      ],
      pick: editable
        ? () => edit(scenario, { step: Infinity, ui: { ...NO_PICKS, panel: 'parquet' } })
        : undefined,
    }));
    const error = answer.value?.find((result) => result.error)?.error;
    return html`<p class="small">
        ${say('The same rows and query, laid out in four ways. Dark files are read.', 'As mesmas linhas e a mesma consulta, em quatro layouts. Os arquivos em destaque são lidos.')}
      </p>
      <div>
        ${field('where', 'WHERE')}${field('keys', 'ZORDER, CLUSTER BY')}${field('partition', 'PARTITIONED BY')}
      </div>
      <p class="problem" lang="en" ?hidden=${!error}>${error?.message}</p>
      ${rows ? drawTable({ title: say('What the query reads', 'O que a consulta lê'), columns: ['layout', say('#files', '#arquivos'), say('#size', '#tamanho')], rows }) : answer.busy}
      ${offer}`;
  },
};
