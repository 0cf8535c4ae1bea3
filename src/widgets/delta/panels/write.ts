import { html } from 'lit';
import { tableSql, writeAsPySpark, writeAsSql, type TypedWrite } from '../../../../sims/delta/index.ts';
import { nameSql } from '../../../../sims/sql/index.ts';
import { button } from '../../../figure/controls.ts';
import { checkField, choiceRow, textRow } from '../../../figure/fields.ts';
import { codeBlock } from '../../../player/copy.ts';
import { runSteps } from '../console/edits.ts';
import { newRows } from '../console/rows.ts';
import { lookOf, type DeltaPanel } from '../look.ts';
import { WORDS } from '../words.ts';

const MODES = ['append', 'overwrite', 'error', 'ignore'] as const;

/** A DataFrame write of two new rows, with its options, spelled in PySpark and in SQL. */
export const writePanel: DeltaPanel = {
  id: 'write',
  title: { en: 'Write', pt: 'Escrita' },
  edits: true,
  render(view) {
    const { ui, lang, setUi } = view;
    const { say } = WORDS[lang];
    const { table, frame } = lookOf(view);
    const columns = table?.at.columns.map(({ name, type }) => `${nameSql(name)} ${type.toUpperCase()}`) ?? [
      'id INT',
    ];
    const rows = table ? newRows(table, 2) : [['1'], ['2']];
    const write: TypedWrite = {
      table: ui.target ?? tableSql(table?.name ?? 'sales'),
      columns: [...columns, ...(ui.extra ? ['channel STRING'] : [])].join(', '),
      rows: rows.map((row) => (ui.extra ? [...row, 'web'] : row)),
      mode: MODES.find((mode) => mode === ui.mode) ?? 'append',
      mergeSchema: ui.mergeSchema ? true : undefined,
      overwriteSchema: ui.overwriteSchema ? true : undefined,
      replaceWhere: ui.replaceWhere,
      partitionBy: ui.partitionBy?.split(',').map((name) => name.trim()),
    };
    const check = (key: string, text = key) =>
      checkField(text, Boolean(ui[key]), (on) => setUi({ [key]: on ? 'on' : undefined }));
    const typed = (key: string, name = key, value = ui[key] ?? '') =>
      textRow(name, value, (text) => setUi({ [key]: text || undefined }));
    const exists = frame.tables.some(
      ({ name }) => tableSql(name).toLowerCase() === write.table.toLowerCase(),
    );
    let code: unknown;
    try {
      code = [
        codeBlock('PySpark', writeAsPySpark(write), lang),
        codeBlock('SQL', writeAsSql(write, exists), lang),
      ];
    } catch (error) {
      code = html`<p class="problem">${(error as Error).message}</p>`;
    }
    return html`<div>
        ${typed('target', 'saveAsTable', write.table)}
        ${choiceRow('mode', write.mode!, MODES, (mode) => setUi({ mode }))}
        ${typed('replaceWhere')}${typed('partitionBy')}
        <p class="row">${check('mergeSchema')}${check('overwriteSchema')}</p>
      </div>
      <p class="row">
        ${check('extra', say('with a new column', 'com coluna nova'))}
        ${button(say('Write two rows', 'Gravar duas linhas'), () => runSteps(view, [{ write }]), 'primary')}
      </p>
      <div class="wrapped stack">${code}</div>`;
  },
};
