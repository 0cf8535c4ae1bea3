// What a table looked like at a step, as bounded and cloneable data. Cells are text, as SQL shows them.
import type { Column } from '../sql/index.ts';
import type { directLake } from './direct-lake.ts';
import type { Protocol } from './log/actions.ts';
import type { Readability } from './readability.ts';
import type { LifeSpan, StoredFile } from './table.ts';

export type Cells = (string | null)[];

/** A file of `_delta_log`. `lines` holds the JSON of its first actions. */
export interface LogFileView {
  name: string;
  lines: string[];
  lineCount: number;
}

export interface CommitView extends LogFileView {
  version: number;
  step: number;
  timeMs: number;
  operation: string;
  filesAdded: number;
  filesRemoved: number;
  readability: Readability;
  /** The name of the checkpoint written at this version, if there is one. */
  checkpoint?: string;
}

/** `untracked` is a file that no commit names: a racing writer's, before it commits or after it has lost. */
export type FileState = 'live' | 'tombstone' | 'vacuumed' | 'untracked' | 'change-data';

export interface FileView {
  path: string;
  /** Counts from 1 in the order of writing, for a short label that never changes. */
  number: number;
  kind: StoredFile['kind'];
  /** At the latest version. */
  state: FileState;
  /** Whether the version being looked at uses it. */
  inVersion: boolean;
  spans: LifeSpan[];
  size: number;

  /** From when a plain VACUUM would delete it. */
  deletableMs?: number;

  partition: Record<string, string | null>;
  vOrdered: boolean;
  clustered: boolean;
  /** Its own, which may be older than the table's. */
  columns: Column[];
  stats: { column: string; min: string | null; max: string | null; nullCount: number }[];
  rowCount: number;
  /** By its deletion vector, in the version being looked at or else in its last. */
  deletedRowCount: number;

  rows: { cells: Cells; deleted: boolean }[];
}

/** Every file and version of a table in outline, for a figure to bundle. Unlike the rest, it is not bounded. */
export interface Strata {
  files: Pick<FileView, 'path' | 'number' | 'kind' | 'state' | 'spans' | 'size'>[];
  readability: readonly Readability[];
}

export type Storage = Record<
  'live' | 'tombstone' | 'vacuumed' | 'untracked' | 'change-data' | 'total',
  { files: number; bytes: number }
>;

export interface VersionView {
  version: number;
  readability: Readability;
  columns: Column[];
  /** Given even if the version can no longer be read, so that a figure can show what was lost. */
  rows: { cells: Cells; file: number; added: boolean }[];
  rowCount: number;
  /** How many of `rowCount` are in files that were not loaded. */
  unreadRows: number;
  /** Against the version before. An update is one row removed and one added. */
  removedRows: Cells[];
  addedCount: number;
  removedCount: number;
  fileCount: number;
}

export interface TableView {
  name: string;
  latestVersion: number;
  earliestVersion: number;
  partitionBy: string[];
  clusterBy: string[];
  properties: Record<string, string>;
  protocol: Protocol;
  fileRetentionMs: number;
  logRetentionMs: number;
  /** The commits around the version being looked at. */
  commits: CommitView[];
  /** In the order of writing. Of very many, those nearest to that version. */
  files: FileView[];
  fileCount: number;
  /** Live counts data files and their vectors; total is all that is on disk outside the log. */
  storage: Storage;
  directLake: ReturnType<typeof directLake>;
  at: VersionView;
}
