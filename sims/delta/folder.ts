// Whole table folders, going in and out. Only importers and exporters call these, so an embed carries none of it.
import type { AnyDataset } from '../core/dataset.ts';
import { seededRandom } from '../core/random.ts';
import { elsewhere } from './constraints.ts';
import { alreadyExists } from './commands/create.ts';
import { nameFrom } from './commands/typed-write.ts';
import type { Action, Commit } from './log/actions.ts';
import type { DeltaRun } from './run.ts';
import { schemaOf, type Execution } from './session.ts';
import { Table, type FolderFile } from './table.ts';

/** A table's whole folder: what an export writes, and what an import reads. It is not bounded. */
export interface TableFolder {
  /** Whether it began as a real table's. */
  isReal: boolean;
  /** Without gaps. A real log may start above version 0. */
  commits: readonly Commit[];
  /** The checkpoint of the first commit's version, where that is not 0. */
  base: readonly Action[];
  /** The commits before it have been cleaned up. */
  earliestVersion: number;
  checkpoints: number[];
  files: FolderFile[];
  /** The deleted row positions of each vector, by `vectorId`. */
  vectors: ReadonlyMap<string, ReadonlySet<number>>;
}

/** What an `open` step names. */
export interface FolderDataset extends AnyDataset {
  /** Puts a copy of the folder in the lakehouse. The dataset itself never changes. */
  openAs(execution: Execution, table: string): void;
}

/** A copy of a folder, all of which appears at one step. */
function tableFrom(name: string, folder: TableFolder, step: number): Table {
  const table = new Table(name);
  const { version, timeMs } = folder.commits[0]!;
  table.firstVersion = version;
  table.base = folder.base;
  table.isReal = folder.isReal;
  table.commits = new Array<Table['commits'][number]>(version).fill({ version, timeMs, step, actions: [] });
  for (const file of folder.files) table.store(file, step);
  for (const [id, positions] of folder.vectors) table.vectors.set(id, positions);
  for (const at of folder.checkpoints) table.checkpoints.push({ version: at, step });
  table.cleanups.push({ earliestVersion: folder.earliestVersion, step });
  table.apply(version, folder.base);
  for (const commit of folder.commits) table.append(commit, step);
  return table;
}

export const folderDataset = (folder: TableFolder): FolderDataset => ({
  rowCount: 0,
  columns: new Map(),
  openAs(execution, table) {
    const { session } = execution;
    const name = elsewhere(() => nameFrom(table));
    const key = session.keyOf(name);
    execution.requireSchema(schemaOf(key), name);
    if (session.tables.has(key) || session.views.has(key)) alreadyExists(name);
    session.register((execution.focus = tableFrom(key, folder, session.step)), key);
    // The table may be an export, whose files have the very names that a new session would draw.
    session.random = seededRandom(session.random() * 2 ** 32 + folder.files.length);
    session.nowMs = Math.max(session.nowMs, folder.commits.at(-1)!.timeMs);
    execution.note({ kind: 'catalog', change: 'created', what: 'table', name: key });
  },
});

export function folderOf(run: DeltaRun, asked: number, name?: string): TableFolder | undefined {
  const at = run.at(asked, name);
  if (!at) return undefined;
  const { table, latest, step } = at;
  const earliestVersion = table.earliestVersion(step);
  return {
    commits: table.commits.slice(table.firstVersion, latest + 1),
    base: table.base,
    isReal: table.isReal,
    earliestVersion,
    vectors: table.vectors,
    checkpoints: table.checkpoints
      .map(({ version }) => version)
      .filter((version) => version >= earliestVersion && version <= latest),
    files: [...table.storage.values()]
      .filter(({ writtenStep }) => writtenStep <= step)
      .map((file) => (file.vacuumed && file.vacuumed.step > step ? { ...file, vacuumed: undefined } : file)),
  };
}
