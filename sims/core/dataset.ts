/** One cell, in every model. A column's type says whether a number is a count or an epoch time. */
export type Value = null | boolean | number | bigint | string;

/** Bulk data, immutable and columnar. A scenario only names it, so undo and comparison share one copy. */
export interface Dataset {
  readonly rowCount: number;
  readonly columns: ReadonlyMap<string, ArrayLike<Value>>;
}

export type Datasets = ReadonlyMap<string, Dataset>;
