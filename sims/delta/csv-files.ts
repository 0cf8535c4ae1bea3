// Reading CSV files into a table. COPY INTO and the medallion's loads share these rules.
import type { Value } from '../core/dataset.ts';
import { caster, indexOfName, type Column, type SqlType } from '../sql/index.ts';

type Cell = string | null;

export interface CsvFile {
  header: string[];
  rows: Cell[][];
}

/** A file that was loaded before is skipped by its path, even if it has changed, unless `force` is on. */
export const filesToCopy = (loaded: ReadonlySet<string>, paths: string[], force: boolean): string[] =>
  paths.filter((path) => force || !loaded.has(path));

/** Spark's TRY_CAST from text. */
export function reader(type: SqlType): (cell: Cell) => Value {
  const convert = caster('string', type, 'try');
  return (cell) => (cell === null ? null : convert(cell));
}

// The order in which Spark tries types for a CSV column. Its inference is stricter than CAST, hence the spellings.
const CANDIDATES: [SqlType, RegExp][] = [
  ['int', /^[+-]?\d+$/],
  ['bigint', /^[+-]?\d+$/],
  ['double', /./],
  ['date', /^\d{4}-\d\d-\d\d$/],
  ['timestamp', /^\d{4}-\d\d-\d\d/],
  ['boolean', /^(true|false)$/i],
];

function inferredType(cells: string[]): SqlType {
  const fits = ([type, spelling]: [SqlType, RegExp]) => {
    const read = reader(type);
    return cells.every((cell) => spelling.test(cell) && read(cell) !== null);
  };
  return (cells.length > 0 && CANDIDATES.find(fits)?.[0]) || 'string';
}

export const positionIn = ({ header }: CsvFile, name: string): number =>
  indexOfName(
    header.map((each) => ({ name: each })),
    name,
  );

/** The columns of some files, matched by name. Without inference they are all text. */
export function schemaOf(files: readonly CsvFile[], infer: boolean): Column[] {
  const columns: Column[] = [];
  for (const name of files.flatMap(({ header }) => header)) {
    if (indexOfName(columns, name) >= 0) continue;
    const cellsOf = (file: CsvFile) => {
      const position = positionIn(file, name);
      return file.rows.flatMap((row) => row[position] ?? []);
    };
    columns.push({ name, type: infer ? inferredType(files.flatMap(cellsOf)) : 'string' });
  }
  return columns;
}
