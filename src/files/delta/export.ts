// A simulated table as real files: Parquet, deletion vectors, commits and checkpoints.
import { zipSync, type Zippable } from 'fflate';
import { part, type Task } from '../../../sims/core/task.ts';
import {
  folderOf,
  fileRetentionMs,
  logFileName,
  Snapshot,
  storagePath,
  vectorId,
  vectorPath,
  type Action,
  type AddFile,
  type DeletionVector,
  type DeltaRun,
  type TableFolder,
} from '../../../sims/delta/index.ts';
import { FileError } from '../importer.ts';
import { tooLarge } from '../refusals.ts';
import { say } from '../say.ts';
import { LIMITS } from './limits.ts';
import { checkpointFile, dataFile } from './parquet-writing.ts';
import { encodeVector } from './vectors.ts';
import { fileCount } from './words.ts';

/** Each checkpoint lists the whole table, so of very many only the newest are written, and the one that the log starts at. */
const NEWEST_CHECKPOINTS = 5;
const VECTOR_FILE_VERSION = 1;

export const ZIP_NAME = 'delta-tables.zip';

export interface WrittenFile {
  path: string;
  bytes: Uint8Array;
  modifiedMs: number;
}

const encoder = new TextEncoder();
const fileIn = ({ add, remove, cdc }: Action) => (add ?? remove ?? cdc) as AddFile | undefined;

/** Each vector file's bytes, and where each vector really stands in it. */
function vectorFiles({ commits, vectors }: TableFolder) {
  const pieces = new Map<string, Uint8Array[]>();
  const ends = new Map<string, number>();
  const placed = new Map<string, DeletionVector>();
  for (const { add } of commits.flatMap(({ actions }) => actions)) {
    const vector = add?.deletionVector;
    if (!vector || placed.has(vectorId(vector))) continue;
    const [path, bytes] = [vectorPath(vector)!, encodeVector(vectors.get(vectorId(vector))!)];
    const offset = ends.get(path) ?? 1;
    if (!pieces.has(path)) pieces.set(path, [Uint8Array.of(VECTOR_FILE_VERSION)]);
    pieces.get(path)!.push(bytes);
    ends.set(path, offset + bytes.length);
    placed.set(vectorId(vector), { ...vector, offset, sizeInBytes: bytes.length - 8 });
  }
  const bytesOf = (path: string) =>
    Uint8Array.from(pieces.get(path)?.flatMap((piece) => [...piece]) ?? [VECTOR_FILE_VERSION]);
  return { placed, bytesOf };
}

/** What VACUUM and the log's clean-up have deleted is left out. Sizes in the log become the files' real ones. */
export function* tableFiles(name: string, folder: TableFolder): Task<WrittenFile[]> {
  const { commits, earliestVersion, files } = folder;
  const checkpoints = folder.checkpoints.filter(
    (version, index, all) => version === earliestVersion || index >= all.length - NEWEST_CHECKPOINTS,
  );
  const kept = files.filter(({ vacuumed }) => !vacuumed);
  const count = kept.length + commits.length - earliestVersion + checkpoints.length;
  if (count > LIMITS.exportedFiles) throw tooLarge(name, fileCount(LIMITS.exportedFiles));

  const written: WrittenFile[] = [];
  const partitionNames = new Map<string, string[]>();
  for (const file of commits.flatMap(({ actions }) => actions.map(fileIn)))
    if (file) partitionNames.set(storagePath(file.path), Object.keys(file.partitionValues));
  const { placed, bytesOf } = vectorFiles(folder);
  const sizes = new Map<string, number>();
  for (const file of kept) {
    const { path, kind, modifiedMs } = file;
    const bytes = kind === 'vector' ? bytesOf(path) : dataFile(file, partitionNames.get(path) ?? []);
    sizes.set(path, bytes.length);
    yield written.push({ path, bytes, modifiedMs }) / count;
  }

  function real(action: Action): Action {
    const file = fileIn(action);
    if (!file) return action;
    const size = sizes.get(storagePath(file.path)) ?? file.size;
    const deletionVector = file.deletionVector && placed.get(vectorId(file.deletionVector));
    return { [Object.keys(action)[0]!]: { ...file, size, deletionVector } };
  }
  const snapshot = new Snapshot();
  for (const { version, timeMs: modifiedMs, actions: simulated } of commits) {
    const log = (file: string, bytes: Uint8Array) =>
      written.push({ path: `_delta_log/${file}`, bytes, modifiedMs });
    const actions = simulated.map(real);
    snapshot.apply({ version, actions });
    if (version < earliestVersion) continue;
    log(
      logFileName(version, 'json'),
      encoder.encode(actions.map((action) => `${JSON.stringify(action)}\n`).join('')),
    );
    if (checkpoints.includes(version)) {
      const state = snapshot.checkpoint(modifiedMs - fileRetentionMs(snapshot.metadata!));
      log(logFileName(version, 'checkpoint.parquet'), checkpointFile(state));
      if (version === checkpoints.at(-1))
        log('_last_checkpoint', encoder.encode(JSON.stringify({ version, size: state.length })));
    }
    yield Math.min(1, written.length / count);
  }
  return written;
}

/** A table's name as a folder's: "silver.orders", or the last part of a path table's. */
export const folderName = (table: string) =>
  (/[^/`]+(?=`?$)/.exec(table)?.[0] ?? '').replace(/[^\p{L}\p{N}_.-]|^\./gu, '_') || 'table';

/** A zip can date its files only between these years. */
const [FIRST_MS, LAST_MS] = [Date.UTC(1980, 0, 2), Date.UTC(2099, 0, 1)];

/** A real table is left out: its copy lacks microseconds and nested types, so writing it back would lose data. */
const simulatedTables = (run: DeltaRun, step: number): string[] =>
  run.tableNames(step).filter((name) => !folderOf(run, step, name)!.isReal);

/** A folder for each simulated table. The files keep their simulated dates, as Delta reads a commit's time from its file. */
export function* tablesZip(run: DeltaRun, step: number): Task<Uint8Array<ArrayBuffer>> {
  const names = simulatedTables(run, step);
  if (!names.length) {
    const cause = say(
      'there is no simulated table at this step. CREATE TABLE … AS SELECT makes one.',
      'não há tabela simulada neste passo. CREATE TABLE … AS SELECT cria uma.',
    );
    throw new FileError(ZIP_NAME, cause);
  }
  const entries: Zippable = {};
  const folders = new Set<string>();
  let count = 0;
  for (const [index, name] of names.entries()) {
    let folder = folderName(name);
    while (folders.has(folder.toLowerCase())) folder += '_';
    folders.add(folder.toLowerCase());
    const files = yield* part(tableFiles(name, folderOf(run, step, name)!), index, names.length);
    if ((count += files.length) > LIMITS.exportedFiles)
      throw tooLarge(ZIP_NAME, fileCount(LIMITS.exportedFiles));
    for (const { path, bytes, modifiedMs } of files)
      entries[`${folder}/${path}`] = [bytes, { mtime: Math.max(FIRST_MS, Math.min(LAST_MS, modifiedMs)) }];
  }
  return zipSync(entries, { level: 0 });
}
