import { LIMITS as MODEL_LIMITS, SQL_LIMITS } from '../../../sims/delta/index.ts';

const MB = 2 ** 20;

/** Past one of these a table is refused. */
export const LIMITS = {
  logBytes: 250 * MB,
  /** A longer log is read from a later checkpoint, if it has one. */
  commits: 100_000,
  version: 1_000_000,
  /** Leaves the copy room to write more. */
  files: MODEL_LIMITS.files * 0.75,
  /** Levels of structs, arrays and maps in a column. */
  nesting: 50,
  /** What a zip without the Zip64 extension can list. */
  exportedFiles: 65_000,
};

/** Past one of these a table still opens, without the rows of the remaining files. */
export const ROW_BUDGET = {
  files: 20_000,
  bytes: 200 * MB,
  rows: SQL_LIMITS.rows,
  cells: 10_000_000,
  deletedRows: 2_000_000,
};
