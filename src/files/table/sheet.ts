import type { Localized } from '../../figure/language.ts';
import { FileError, type Preview } from '../importer.ts';
import { say, withoutEmails } from '../say.ts';
import { pick, type Cells } from './cells.ts';

export const TABLE_LIMITS = {
  files: 1000,
  /** Of all the files together. */
  megabytes: 400,
  unpackedMegabytes: 200,
  rows: 10_000_000,
  /** More than the empty rows of a whole worksheet. */
  skippedRows: 1_100_000,
  columns: 500,
  cells: 40_000_000,
  nesting: 8,
};

/** Trimmed text, or a number where the file's own spelling is not lost by it: ids keep their zeros. Empty is null. */
export type Cell = string | number | null;

export interface Skipped {
  row: number;
  text: string;
  reason: Localized;
}

/** One table of a file, in columns. */
export interface Sheet {
  name: string;
  /** Sheets that share this were saved alike, so one answer serves them all. */
  layout: string;
  names: string[];
  columns: Cells[];
  /** Where each row stands in the file, as a spreadsheet would number it. */
  rowNumbers: Int32Array;
  skipped: Skipped[];
  /** It shares a workbook with other tables, so the user cannot simply leave its file out. */
  isOneOfSeveral?: boolean;
}

/** "Total CU (s)", "total_cu_s" and "data.totalCUs" are all "totalcus". A percent sign is "pct". */
export const looseName = (name: string): string =>
  name
    .replace(/^data\./, '')
    .normalize('NFKD')
    .toLowerCase()
    .replace(/%|percentage/g, 'pct')
    .replace(/[^\p{L}\p{N}]/gu, '');

/** The first column whose whole loose name fits, trying the patterns in order. */
export function findColumn(names: readonly string[], ...patterns: string[]): string | undefined {
  for (const pattern of patterns) {
    const whole = new RegExp(`^(?:${pattern})$`);
    const found = names.find((name) => whole.test(looseName(name)));
    if (found !== undefined) return found;
  }
}

/** Files of one kind may spell a name differently from day to day. */
export function cellsOf(sheet: Sheet, name: string): Cells {
  const exact = sheet.names.indexOf(name);
  const index = exact >= 0 ? exact : sheet.names.map(looseName).indexOf(looseName(name));
  if (index >= 0) return sheet.columns[index]!;
  throw new FileError(sheet.name, say('it has no column "{name}".', 'falta a coluna "{name}".', { name }));
}

export const rowOf = (sheet: Sheet, row: number): Cell[] =>
  sheet.columns.map((cells) => cells.at(row) ?? null);

/** The same sheet with only the rows that pass. */
export function rowsWhere(sheet: Sheet, keeps: (row: number) => boolean): Sheet {
  if (sheet.rowNumbers.every((_, row) => keeps(row))) return sheet;
  const rows = [...sheet.rowNumbers.keys()].filter(keeps);
  const columns = sheet.columns.map((cells) => pick(cells, rows));
  return { ...sheet, columns, rowNumbers: sheet.rowNumbers.filter((_, row) => keeps(row)) };
}

export const skippedRow = (row: number, cells: readonly Cell[], reason: Localized): Skipped => ({
  row,
  text: withoutEmails(cells.join(' ').slice(0, 400).replace(/\s+/g, ' ').trim()),
  reason,
});

const SHOWN = { rows: 4, skipped: 8 };

export function previewOf(
  sheet: Sheet,
  kind: Localized,
  roles: ReadonlyMap<string, Localized>,
  alsoSkipped: Skipped[],
): Preview {
  const skipped = [...sheet.skipped, ...alsoSkipped].sort((a, b) => a.row - b.row);
  return {
    name: sheet.name,
    kind,
    columns: sheet.names.map((name) => ({ name, role: roles.get(looseName(name)) })),
    rows: Array.from(sheet.rowNumbers.subarray(0, SHOWN.rows), (_, row) =>
      rowOf(sheet, row).map((cell) => String(cell ?? '').slice(0, 60)),
    ),
    rowCount: sheet.rowNumbers.length - alsoSkipped.length,
    skipped: skipped.slice(0, SHOWN.skipped),
    skippedCount: skipped.length,
  };
}

const COUNTED = {
  files: say('files', 'arquivos'),
  megabytes: say('MB of files', 'MB de arquivos'),
  unpackedMegabytes: say('MB once it is unpacked', 'MB depois de descompactar'),
  rows: say('rows', 'linhas'),
  skippedRows: say('rows without data', 'linhas sem dados'),
  columns: say('columns', 'colunas'),
  cells: say('cells', 'células'),
  nesting: say('levels of nesting', 'níveis de aninhamento'),
};

export function tooMany(file: string, limit: keyof typeof TABLE_LIMITS, row?: number): FileError {
  const cause = say(
    'there are more than {limit} {what}, which is the limit. Bring a smaller part.',
    'há mais de {limit} {what}, que é o limite. Traga uma parte menor.',
    { limit: TABLE_LIMITS[limit], what: COUNTED[limit] },
  );
  return new FileError(file, cause, row);
}
