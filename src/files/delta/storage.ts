// Matches a real log with the files beside it.
import {
  columnsOf,
  recordCount,
  replay,
  storagePath,
  vectorId,
  vectorPath,
  type AddFile,
  type DeletionVector,
  type FolderFile,
  type Metadata,
  type RemoveFile,
  type TableFolder,
} from '../../../sims/delta/index.ts';
import { stretch, type Reading, type SourceFile } from '../importer.ts';
import { damaged, tooLarge } from '../refusals.ts';
import { LIMITS, ROW_BUDGET } from './limits.ts';
import type { TablePlace } from './locate.ts';
import type { Log } from './log.ts';
import { ParquetFile } from './parquet.ts';
import { rowsOf } from './rows.ts';
import { decodeVector } from './vectors.ts';
import { fileCount } from './words.ts';

interface Entry {
  file: FolderFile;
  /** As the log first described it. A checkpoint's tombstone has neither. */
  written?: { add: AddFile; metadata: Metadata };
  vectors?: Map<string, DeletionVector>;
  /** When it last left the table. Undefined while it is in use. */
  removedMs?: number;
}

/** A shallow clone names files in other tables. They are never fetched. */
export const isElsewhere = (path: string) => /^([a-z][\w+.-]*:)?\//i.test(path);

/** VACUUM skips names that start with _ or a dot, other than these. */
const isHidden = (path: string) => /(^|\/)(?!_change_data\/|_delta_index\/|[^/]*=[^/]*\/)[_.]/.test(path);

const blank = (path: string, kind: FolderFile['kind'], size: number, modifiedMs: number): FolderFile => ({
  path,
  kind,
  size,
  modifiedMs,
  columns: [],
  rows: [],
  rowCount: 0,
  unread: kind !== 'vector',
  vacuumed: undefined,
});

/** Every file that the log names, in the order of writing. */
function entriesOf({ base, commits }: Log): Map<string, Entry> {
  const entries = new Map<string, Entry>();
  let metadata: Metadata;
  function meet(
    named: AddFile | RemoveFile,
    kind: 'data' | 'change',
    timeMs: number,
    removed: boolean,
  ): void {
    const path = storagePath(named.path);
    const add = named as AddFile;
    const removedMs = removed
      ? ((named as RemoveFile).deletionTimestamp ?? timeMs)
      : kind === 'change'
        ? timeMs
        : undefined;
    let entry = entries.get(path);
    if (!entry)
      entries.set(
        path,
        (entry = {
          file: blank(
            path,
            kind,
            named.size ?? 0,
            Math.min(timeMs, removedMs ?? (add.modificationTime || timeMs)),
          ),
        }),
      );
    entry.removedMs = removedMs;
    if (!removed && !entry.written) {
      entry.written = { add, metadata };
      entry.file.columns = columnsOf(metadata);
      entry.file.size = add.size;
    }
    if (!removed) entry.file.rowCount ||= recordCount(add) ?? 0;
    const vector = named.deletionVector;
    if (!vector) return;
    (entry.vectors ??= new Map()).set(vectorId(vector), vector);
    const home = vectorPath(vector);
    if (!home) return;
    const { file } = entries.get(home) ?? {
      file: blank(home, 'vector', 0, Math.min(timeMs, removedMs ?? timeMs)),
    };
    file.size = Math.max(file.size, (vector.offset ?? 1) + vector.sizeInBytes + 8);
    entries.set(home, { file, removedMs });
  }
  for (const { actions, timeMs } of [{ actions: base, timeMs: commits[0]!.timeMs }, ...commits]) {
    for (const { metaData, remove } of actions) {
      if (metaData) metadata = metaData;
      if (remove) meet(remove, 'data', timeMs, true);
    }
    for (const { add, cdc } of actions)
      if (add ?? cdc) meet((add ?? cdc)!, add ? 'data' : 'change', timeMs, false);
  }
  return entries;
}

/** The VACUUMs that the log records, each with the time before which it deleted. */
function vacuumsIn({ commits }: Log): { timeMs: number; cutoffMs: number }[] {
  let retentionMs = NaN;
  return commits.flatMap(({ timeMs, actions: [first] }) => {
    const { operation, operationParameters: given } = first!.commitInfo!;
    if (operation === 'VACUUM START')
      retentionMs = Number(given.specifiedRetentionMillis ?? given.defaultRetentionMillis);
    return operation === 'VACUUM END' && given.status === 'COMPLETED'
      ? { timeMs, cutoffMs: timeMs - retentionMs }
      : [];
  });
}

/** Loads rows and vectors while the budget lasts. */
class Loader {
  readonly vectors = new Map<string, ReadonlySet<number>>();
  readonly #left = { ...ROW_BUDGET };
  #recent?: { source: SourceFile; bytes: Uint8Array };

  constructor(private readonly sourceOf: (path: string) => SourceFile | undefined) {}

  #affords(cost: typeof ROW_BUDGET): boolean {
    return Object.entries(cost).every(([key, amount]) => amount <= this.#left[key as 'rows']);
  }

  async *load({ file, written, vectors = new Map() }: Entry): Reading<void> {
    const source = this.sourceOf(file.path);
    if (!source || !written) return;
    if (source.size < file.size) throw damaged(source.path, `${source.size} / ${file.size} B`);
    const marks = [...vectors.values()] as DeletionVector[];
    const deletedRows = marks.reduce((sum, { cardinality }) => sum + cardinality, 0);
    const costOf = (rows: number, bytes: number) => ({
      files: 1,
      bytes,
      rows,
      cells: rows * file.columns.length,
      deletedRows,
    });
    if (!this.#affords(costOf(file.rowCount, source.size))) return;
    const parquet = await ParquetFile.open(source);
    this.#left.files--;
    if (file.rowCount && file.rowCount !== parquet.rowCount)
      throw damaged(source.path, `numRecords ${parquet.rowCount} / ${file.rowCount}`);
    file.rowCount = parquet.rowCount;
    const cost = { ...costOf(file.rowCount, Math.max(source.size, parquet.unpackedBytes)), files: 0 };
    cost.cells = Math.max(cost.cells, parquet.valueCount);
    if (!this.#affords(cost) || marks.some(({ storageType }) => storageType === 'p')) return;
    for (const [key, amount] of Object.entries(cost)) this.#left[key as 'rows'] -= amount;
    file.rows = yield* rowsOf(parquet, written.add, written.metadata, file.kind === 'change');
    file.unread = false;
    for (const vector of marks) await this.#loadVector(vector, source.path, file.rowCount);
  }

  async #loadVector(vector: DeletionVector, dataPath: string, rowCount: number): Promise<void> {
    const home = vectorPath(vector);
    const source = home === undefined ? undefined : this.sourceOf(home);
    // A version that needs a missing vector fails as one that needs a missing file does.
    if (home && !source) return;
    if (source && source.size > ROW_BUDGET.bytes) throw damaged(source.path, 'size');
    if (source && this.#recent?.source !== source) this.#recent = { source, bytes: await source.bytes() };
    try {
      this.vectors.set(vectorId(vector), decodeVector(vector, source && this.#recent!.bytes, rowCount));
    } catch (error) {
      throw damaged(source?.path ?? dataPath, `deletion vector: ${(error as Error).message}`);
    }
  }
}

/** With the log alone, a file is taken to be there unless a VACUUM in the log would have deleted it. */
export async function* readFolder(place: TablePlace, log: Log): Reading<TableFolder> {
  const { data } = place;
  const { commits, base, checkpoints } = log;
  const entries = entriesOf(log);
  const sourceOf = (path: string) => data?.get(path.normalize());
  const vacuums = vacuumsIn(log);
  const unclaimed = new Set(data?.values());
  for (const { file, removedMs = Infinity } of entries.values()) {
    const source = sourceOf(file.path);
    if (source) unclaimed.delete(source);
    if (source) file.size ||= source.size;
    if (source || isElsewhere(file.path)) continue;
    const vacuum = removedMs < Infinity ? vacuums.find(({ cutoffMs }) => removedMs < cutoffMs) : undefined;
    if (data ?? vacuum) file.vacuumed = { step: 0, timeMs: (vacuum ?? commits.at(-1)!).timeMs };
  }
  const files = [...entries.values()].map(({ file }) => file);
  for (const [path, source] of data ?? []) {
    const kind = path.startsWith('_change_data/') ? 'change' : path.endsWith('.bin') ? 'vector' : 'data';
    if (unclaimed.has(source) && !isHidden(path))
      files.push(blank(path, kind, source.size, commits[0]!.timeMs));
  }
  if (files.length > LIMITS.files) throw tooLarge(place.path, fileCount(LIMITS.files));

  const loader = new Loader(sourceOf);
  if (data) {
    // The latest version's rows first, and then back through history.
    const active = [...replay([{ version: 0, actions: base }, ...commits]).files.values()];
    const queue = new Set([
      ...active.map(({ path }) => entries.get(storagePath(path))!),
      ...[...entries.values()].reverse(),
    ]);
    for (const [index, entry] of [...queue].entries())
      yield* stretch(loader.load(entry), index / queue.size, (index + 1) / queue.size);
  }
  return {
    isReal: true,
    commits,
    base,
    checkpoints,
    earliestVersion: commits[0]!.version,
    files,
    vectors: loader.vectors,
  };
}
