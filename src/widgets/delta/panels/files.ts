import { html, nothing } from 'lit';
import type { FileView } from '../../../../sims/delta/index.ts';
import { drawTable, leftOut } from '../../../figure/table.ts';
import { hasTable, lookOf, type DeltaPanel, type DeltaView } from '../look.ts';
import { filesTable, headings, shownCells } from '../tables.ts';
import { WORDS } from '../words.ts';

function drawFile(
  view: DeltaView,
  { number, path, size, stats, columns, rows, rowCount, vOrdered, clustered }: FileView,
) {
  const { say, bytes } = WORDS[view.lang];
  const ranges = stats.map(({ column, min, max, nullCount }) => ({
    cells: [column, ...shownCells([min, max]), `${nullCount}`],
  }));
  const held = rows.map(({ cells, deleted }) => ({ cells: shownCells(cells, deleted) }));
  return html`<p>
      <b>#${number}</b>
      <code class="path">${path}</code>
      ${[bytes(size), vOrdered && 'V-Order', clustered && 'liquid clustering'].filter(Boolean).join(', ')}
    </p>
    ${rowCount ? drawTable({ title: say('Rows in the file', 'Linhas no arquivo'), columns: headings(columns), rows: held, note: leftOut(view.lang, held.length, rowCount) }) : nothing}
    ${ranges.length ? drawTable({ title: say('Statistics in the log', 'Estatísticas no log'), columns: [say('column', 'coluna'), 'min', 'max', '#NULL'], rows: ranges }) : nothing}`;
}

export const filesPanel: DeltaPanel = {
  id: 'parquet',
  title: { en: 'Files', pt: 'Arquivos' },
  render(view) {
    const look = lookOf(view);
    if (!hasTable(look)) return WORDS[view.lang].say('No table yet.', 'Ainda não há tabela.');
    const { files } = look.table;
    const file =
      files.find(({ number }) => `${number}` === view.ui.file) ??
      files.findLast(({ inVersion }) => inVersion);
    return html`<div class="listing" ?hidden=${!view.editable && view.ui.file !== undefined}>
        ${drawTable(filesTable(view, look))}
      </div>
      ${file ? drawFile(view, file) : nothing}`;
  },
};
