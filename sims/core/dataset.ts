import { optionError, valueError } from './input-error.ts';

/** One cell, in every model. A column's type says whether a number is a count or an epoch time. */
export type Value = null | boolean | number | bigint | string;

/** Bulk data, immutable and columnar. A scenario only names it, so undo and comparison share one copy. */
export interface Dataset {
  readonly rowCount: number;
  readonly columns: ReadonlyMap<string, ArrayLike<Value>>;
}

export type Datasets = ReadonlyMap<string, Dataset>;

/** `path` is where the scenario names it. */
export function datasetNamed(path: string, name: string, datasets?: Datasets): Dataset {
  const dataset = datasets?.get(name);
  if (dataset) return dataset;
  throw valueError(path, name, 'no-dataset', ', which is not loaded; open that file again');
}

export function columnNamed(path: string, name: string, { columns }: Dataset): ArrayLike<Value> {
  const column = columns.get(name);
  if (column) return column;
  throw optionError(path, name, columns.keys());
}
