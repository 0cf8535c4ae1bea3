import { grown } from '../../../sims/core/lists.ts';
import type { Localized } from '../../figure/language.ts';
import { FileError } from '../importer.ts';
import { say } from '../say.ts';
import { emptyRows, type Cells } from './cells.ts';
import { looksLikeDate } from './dates.ts';
import { looksLikeNumber } from './numbers.ts';
import { skippedRow, TABLE_LIMITS, tooMany, type Cell, type Sheet, type Skipped } from './sheet.ts';

/** How many rows at the top of a grid are searched for the column names. */
export const HEAD_ROWS = 50;

const REASONS = {
  above: say('above the column names', 'acima dos nomes das colunas'),
  empty: say('empty', 'vazia'),
  header: say('the column names again', 'os nomes das colunas de novo'),
  units: say('units, not data', 'unidades, não dados'),
  total: say('a total', 'um total'),
  note: say('a note under the table', 'uma nota abaixo da tabela'),
};

const TOTAL = /^(?:(?:grand |sub)?totals?|total geral|totais|soma|sum):?$/i;
const UNIT = /^(?:\(.*\)|\[.*\]|-+|R?[$€£%]|USD|BRL|EUR|ms|s|sec|min|h|kg)$/;
const NOTE =
  /^(?:applied filters|filtros aplicados|no filters|nenhum filtro|exported data|os dados exportados|\(\d+ (?:rows?|linhas?)|```)/i;

const filled = (row: readonly Cell[]) => row.filter((cell) => cell !== null);
const isValue = (cell: string | number) => looksLikeNumber(cell) || looksLikeDate(cell);

/** Titles, filters and group headings have fewer different words than the column names, and so do most rows of data. */
function headerIndex(head: readonly Cell[][]): number {
  const words = head.map((row) => new Set(filled(row).filter((cell) => !isValue(cell))).size);
  const most = Math.max(1, ...words);
  const first = words.findIndex((count) => count >= 0.75 * most);
  // Details such as "Exported by, Ana" can be as wide as a narrow table, but an empty row parts them from it.
  const gap = head.findIndex((row, index) => index > first && filled(row).length === 0);
  const isWider = (row: Cell[] = []) => filled(row).length > filled(head[first] ?? []).length;
  return gap > 0 && words[gap + 1] === most && isWider(head[gap + 1]) ? gap + 1 : first;
}

function uniqueNames(header: readonly Cell[]): string[] {
  const taken = new Set<string>();
  return header.map((cell, index) => {
    const name = cell === null ? `(${index + 1})` : String(cell).replace(/\s+/g, ' ');
    const unique = taken.has(name.toLowerCase()) ? `${name} (${index + 1})` : name;
    taken.add(name.toLowerCase());
    return unique;
  });
}

/**
 * Finds the table in the rows of a CSV file or a worksheet, and keeps a reason for each row that it leaves out.
 * The file's reader keeps the cells.
 */
export class Grid {
  readonly header: Cell[];
  private readonly skipped: Skipped[] = [];
  private readonly firstDataRow: number;
  /** Lone cells in rows too short for the table. They are notes if nothing but notes follows. */
  private readonly loneRows = new Set<number>();
  private rowNumbers = new Int32Array(64);
  private rowNumber = 0;
  private rowCount = 0;

  constructor(
    readonly name: string,
    private readonly format: string,
    head: readonly Cell[][],
  ) {
    const index = headerIndex(head);
    const header = head[index] ?? [];
    if (index < 0 || filled(header).some((cell) => isValue(cell) && !/^(19|20)\d\d$/.test(String(cell)))) {
      const cause = say(
        'no row of column names was found. Add one above the data.',
        'não há uma linha com os nomes das colunas. Acrescente uma acima dos dados.',
      );
      throw new FileError(name, cause);
    }
    this.header = header.slice(0, header.findLastIndex((cell) => cell !== null) + 1);
    this.firstDataRow = index + 2;
    if (this.header.length > TABLE_LIMITS.columns) throw tooMany(name, 'columns', index + 1);
  }

  get width(): number {
    return this.header.length;
  }

  get rowsSeen(): number {
    return this.rowNumber;
  }

  get isPastHead(): boolean {
    return this.rowNumber >= this.firstDataRow;
  }

  /** Takes every row in order, from the first of the file. True if it is a row of the table. */
  add(row: readonly Cell[]): boolean {
    const isOrdinary =
      this.isPastHead && row.length === this.width && row[0] !== null && row[0] !== this.header[0];
    this.rowNumber++;
    if (!isOrdinary && !this.admits(row)) return false;
    this.keep();
    return true;
  }

  /** In place of `add`, for a row past the head that fits the table, is not empty and does not repeat the names. */
  addOrdinary(): void {
    this.rowNumber++;
    this.keep();
  }

  /** `cellsOf` gives the first so many of the cells that were kept of a column. */
  finish(cellsOf: (column: number, rowCount: number) => Cells): Sheet {
    const { name, header, skipped } = this;
    const columnsNow = () => header.map((_, column) => cellsOf(column, this.rowCount));
    this.dropFooter(columnsNow());
    const [lone] = this.loneRows;
    if (lone !== undefined) throw this.wrongWidth(1, lone);
    const [names, columns] = [uniqueNames(header), columnsNow()];
    const used = columns.map(
      (cells, column) => header[column] !== null || emptyRows(cells).length < cells.length,
    );
    return {
      name,
      layout: [this.format, ...names].join('\n'),
      names: names.filter((_, column) => used[column]),
      columns: columns.filter((_, column) => used[column]),
      rowNumbers: this.rowNumbers.subarray(0, this.rowCount),
      skipped,
    };
  }

  private keep(): void {
    const place = this.rowCount++;
    if (place >= TABLE_LIMITS.rows) throw tooMany(this.name, 'rows');
    if (this.rowCount * this.width > TABLE_LIMITS.cells) throw tooMany(this.name, 'cells');
    if (place === this.rowNumbers.length) this.rowNumbers = grown(this.rowNumbers, new Int32Array(4 * place));
    this.rowNumbers[place] = this.rowNumber;
  }

  private admits(row: readonly Cell[]): boolean {
    const { header, rowNumber, firstDataRow } = this;
    const cells = filled(row);
    if (rowNumber === firstDataRow - 1) return false;
    if (cells.length === 0) return this.skip(row, REASONS.empty);
    if (rowNumber < firstDataRow) return this.skip(row, REASONS.above);
    if (header.every((name, column) => name === (row[column] ?? null))) return this.skip(row, REASONS.header);
    if (rowNumber === firstDataRow && cells.every((cell) => UNIT.test(String(cell))))
      return this.skip(row, REASONS.units);
    if (row.length < header.length && cells.length === 1) this.loneRows.add(rowNumber);
    else if (row.length < header.length || filled(row.slice(header.length)).length > 0)
      throw this.wrongWidth(row.length, rowNumber);
    return true;
  }

  private dropFooter(columns: Cells[]): void {
    const { rowNumbers } = this;
    for (let last = this.rowCount - 1; last >= 0; last--) {
      const rowNumber = rowNumbers[last]!;
      const [first, ...rest] = filled(columns.map((cells) => cells.at(last) ?? null));
      const standsApart = last > 0 && rowNumber > rowNumbers[last - 1]! + 1 && columns.length > 1;
      const isNote =
        rest.length === 0 && (NOTE.test(String(first)) || (standsApart && /\s/.test(String(first))));
      if (!isNote && !(TOTAL.test(String(first)) && rest.every(looksLikeNumber))) return;
      this.skip([first!, ...rest], isNote ? REASONS.note : REASONS.total, rowNumber);
      this.rowCount--;
      this.loneRows.delete(rowNumber);
    }
  }

  private skip(row: readonly Cell[], reason: Localized, rowNumber = this.rowNumber): false {
    const { name, skipped } = this;
    if (skipped.push(skippedRow(rowNumber, row, reason)) > TABLE_LIMITS.skippedRows)
      throw tooMany(name, 'skippedRows');
    return false;
  }

  private wrongWidth(got: number, rowNumber: number): FileError {
    const values = { got, width: this.header.length };
    const cause =
      got < values.width
        ? say(
            'it has only {got} of the {width} columns. The file may be cut short; export it again.',
            'há só {got} das {width} colunas. O arquivo pode estar cortado; exporte-o de novo.',
            values,
          )
        : say(
            'it has {got} values for {width} column names. Name every column, and put quotes round a value that holds the separator.',
            'há {got} valores para {width} nomes de coluna. Dê nome a cada coluna e ponha entre aspas o valor que contém o separador.',
            values,
          );
    return new FileError(this.name, cause, rowNumber);
  }
}
