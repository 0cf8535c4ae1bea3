import { html } from 'lit';
import type { Cells, Column } from '../../../sims/delta/index.ts';
import { isNumeric } from '../../../sims/sql/index.ts';
import { swatch } from '../../figure/fields.ts';
import { near } from '../../figure/sampling.ts';
import { leftOut, type Table } from '../../figure/table.ts';
import { contentText, noteText, PAINTS } from './figure/lanes.ts';
import { hasTable, lookOf, pickVersion, type DeltaView, type Look, type TableLook } from './look.ts';
import { byText, stamp, WORDS } from './words.ts';

const MOST_ROWS = 60;
/** Beside the figure every step redraws them. Of a table too long to show whole, only those in sight are drawn. */
const ROWS_ON_STAGE = { whole: 24, sample: 12 };
const LONG_CELL = 30;

// A leading space keeps a column that is really called "#…" from being read as the mark for numbers.
export const headings = (columns: Column[]) =>
  columns.map(({ name, type }) => (isNumeric(type) ? '#' : ' ') + name);

export const shownCells = (cells: Cells, struck = false) =>
  cells.map((cell) => {
    const shown = struck ? html`<del>${cell ?? 'NULL'}</del>` : (cell ?? html`<i>NULL</i>`);
    return cell && cell.length > LONG_CELL ? html`<span class="long">${shown}</span>` : shown;
  });

/** The table at the version line, as a diff against the version before. */
export function rowsTable(view: DeltaView, { table: { at, name } }: TableLook): Table {
  const { say, rows: count, number } = WORDS[view.lang];
  const most = view.ui.table
    ? MOST_ROWS
    : ROWS_ON_STAGE[at.rowCount > ROWS_ON_STAGE.whole ? 'sample' : 'whole'];
  const removed = at.removedRows.slice(0, most / 3).map((cells) => ({ cells, file: 0, added: false }));
  const kept = at.rows.toSorted((a, b) => Number(b.added) - Number(a.added)).slice(0, most - removed.length);
  // A short table reads best in order, with a changed row under its old self. In a long one the changes come first.
  const rows = [...removed, ...kept];
  if (rows.length <= 20 && kept.length === at.rowCount)
    rows.sort((a, b) => byText.compare(a.cells[0] ?? '', b.cells[0] ?? ''));
  const diff = [
    at.addedCount && `+${number(at.addedCount)}`,
    at.removedCount && `−${number(at.removedCount)}`,
  ]
    .filter(Boolean)
    .join(' ');
  return {
    title: `${name} v${at.version}: ${count(at.rowCount)}${diff && ` (${diff})`}`,
    columns: [say('file', 'arq.'), ...headings(at.columns)],
    rows: rows.map(({ cells, file, added }) => ({
      cells: [
        file ? (added ? html`<ins>+ #${file}</ins>` : `#${file}`) : html`<del>−</del>`,
        ...shownCells(cells, !file),
      ],
      selected: `${file}` === view.ui.file,
    })),
    note: at.unreadRows
      ? `${say('Not loaded', 'Sem carregar')}: ${count(at.unreadRows)}.`
      : leftOut(view.lang, kept.length, at.rowCount),
  };
}

export function resultTable(view: DeltaView, { frame: { result } }: Look): Table | undefined {
  const { say, rows: count } = WORDS[view.lang];
  const rows = result?.rows.slice(0, MOST_ROWS).map((cells) => ({ cells: shownCells(cells) })) ?? [];
  return (
    result && {
      title: `${say('Result', 'Resultado')}: ${count(result.rowCount)}`,
      columns: headings(result.columns),
      rows,
      note: leftOut(view.lang, rows.length, result.rowCount),
    }
  );
}

export function filesTable(view: DeltaView, look: TableLook): Table {
  const words = WORDS[view.lang];
  const { say } = words;
  const { files, fileCount } = look.table;
  const shown = near(
    files,
    files.findIndex((file) => (view.ui.file ? `${file.number}` === view.ui.file : file.inVersion)),
    MOST_ROWS,
  );
  return {
    title: say('Files', 'Arquivos'),
    columns: [say('file', 'arq.'), say('holds', 'contém'), say('state', 'estado')],
    rows: shown.map((file) => ({
      cells: [
        `#${file.number}`,
        contentText(file, look),
        html`${swatch(file.state === 'vacuumed' ? 'brick' : PAINTS[file.state].fill)}${noteText(file, look, words)}`,
      ],
      selected: `${file.number}` === view.ui.file,
      pick: () => view.setUi({ file: `${file.number}` }),
    })),
    note: leftOut(view.lang, shown.length, fileCount),
  };
}

function commitsTable(view: DeltaView, { table }: TableLook): Table {
  const { say, number, unreadable } = WORDS[view.lang];
  const commits = near(
    table.commits,
    table.commits.findIndex(({ version }) => version === table.at.version),
    MOST_ROWS,
  );
  return {
    title: 'Commits',
    columns: [
      say('version', 'versão'),
      'UTC',
      say('operation', 'operação'),
      '#add',
      '#remove',
      'time travel',
    ],
    rows: commits.map(({ version, timeMs, operation, filesAdded, filesRemoved, readability }) => ({
      cells: [
        `v${version}`,
        stamp(timeMs),
        operation,
        number(filesAdded),
        number(filesRemoved),
        unreadable[readability] || 'ok',
      ],
      selected: version === table.at.version,
      pick: () => pickVersion(view, version),
    })),
    note: leftOut(view.lang, commits.length, table.latestVersion + 1),
  };
}

function storageTable({ lang }: DeltaView, { table }: Look): Table {
  const { say, number, bytes, states } = WORDS[lang];
  return {
    title: say('Storage', 'Armazenamento'),
    columns: [say('state', 'estado'), say('#files', '#arquivos'), say('#size', '#tamanho')],
    rows: Object.entries({ ...states, total: say('on disk', 'no disco') }).map(([state, name]) => {
      const tally = table?.storage[state as 'total'];
      return { cells: [name, number(tally?.files ?? 0), bytes(tally?.bytes ?? 0)] };
    }),
  };
}

export function tablesOf(view: DeltaView): Table[] {
  const look = lookOf(view);
  const ofTable = hasTable(look)
    ? [commitsTable, filesTable, rowsTable].map((table) => table(view, look))
    : [];
  return [resultTable(view, look) ?? [], ofTable, storageTable(view, look)].flat();
}
