import { optionError, valueError } from './input-error.ts';

/** One cell, in every model. A column's type says whether a number is a count or an epoch time. */
export type Value = null | boolean | number | bigint | string;

/**
 * A large load spends its time waiting for memory. Reading this many scattered places in one short loop lets the
 * waits overlap, and leaves them all in the cache for the next loop.
 */
export const BLOCK_ROWS = 256;

/** A column of text that a file reader keeps as bytes. Its cells are hashed and compared without becoming strings. */
export interface PackedColumn {
  readonly isPacked: true;
  readonly length: number;
  at(row: number): string | null;
  isNullAt(row: number): boolean;
  equals(row: number, other: this, otherRow: number): boolean;
  /** For a block of rows, turns each of `hashes` into what `hashOf` makes of it and the row's text. */
  addHashes(start: number, count: number, hashes: Int32Array): void;
  /** Turns to -1 each of the first `count` of `rows` whose cell differs from that of `other`, read from `start` on. */
  keepEqual(rows: Int32Array, count: number, other: this, start: number): void;
}

export type Column = ArrayLike<Value> | PackedColumn;

/** Bulk data, immutable and columnar. A scenario only names it, so undo and comparison share one copy. */
export interface Dataset<Cells extends Column = ArrayLike<Value>> {
  readonly rowCount: number;
  readonly columns: ReadonlyMap<string, Cells>;
}

/** What a model takes. What it gives is never packed. */
export type AnyDataset = Dataset<Column>;
export type Datasets = ReadonlyMap<string, AnyDataset>;

export const isPacked = (column: Column): column is PackedColumn =>
  (column as Partial<PackedColumn>).isPacked === true;

export const cellAt = (column: Column, row: number): Value =>
  isPacked(column) ? column.at(row) : (column[row] ?? null);

export const isNullAt = (column: Column, row: number): boolean =>
  isPacked(column) ? column.isNullAt(row) : (column[row] ?? null) === null;

/** NULL-safe. */
export const sameCells = (column: Column, row: number, other: Column, otherRow: number): boolean =>
  isPacked(column) && isPacked(other)
    ? column.equals(row, other, otherRow)
    : cellAt(column, row) === cellAt(other, otherRow);

export const FNV_PRIME = 0x01000193;

/** Takes a text into a hash, by FNV-1a. */
export function hashOf(text: string, hash: number): number {
  for (let index = 0; index < text.length; index++)
    hash = Math.imul(hash ^ text.charCodeAt(index), FNV_PRIME);
  return hash;
}

/** `path` is where the scenario names it. */
export function datasetNamed(path: string, name: string, datasets?: Datasets): AnyDataset {
  const dataset = datasets?.get(name);
  if (dataset) return dataset;
  throw valueError(path, name, 'no-dataset', ', which is not loaded; open that file again');
}

export function storedColumnNamed(path: string, name: string, { columns }: AnyDataset): Column {
  const column = columns.get(name);
  if (column) return column;
  throw optionError(path, name, columns.keys());
}

/** As an array, for a model that copies every cell anyway. */
export function columnNamed(path: string, name: string, dataset: AnyDataset): ArrayLike<Value> {
  const column = storedColumnNamed(path, name, dataset);
  return isPacked(column) ? Array.from({ length: column.length }, (_, row) => column.at(row)) : column;
}
