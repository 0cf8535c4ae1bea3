import { groupBy, keyOf, type Column, type Row } from '../sql/index.ts';
import { rowsMoved } from './change-feed.ts';
import { rowText } from './constraints.ts';
import { directLake } from './direct-lake.ts';
import { logFileName, storagePath, totalBytes, type Action, type AddFile } from './log/actions.ts';
import { clusteringOf, columnsOf } from './log/schema.ts';
import { lifeSpans, type LifeSpan } from './log/snapshot.ts';
import { columnStats } from './log/stats.ts';
import { fileRetentionMs, logRetentionMs } from './properties.ts';
import { readability, type Readability } from './readability.ts';
import type { Session } from './session.ts';
import { cellText, partitionOf } from './skipping.ts';
import type { StoredFile, Table } from './table.ts';
import { unusedFiles } from './upkeep.ts';
import type {
  Cells,
  CommitView,
  FileState,
  FileView,
  LogFileView,
  Storage,
  Strata,
  TableView,
  VersionView,
} from './view-types.ts';

export const VIEW_LIMITS = {
  commits: 120,
  files: 200,
  rows: 200,
  rowsInFile: 20,
  logLines: 40,
  characters: 200,
};

export const cellsOf = (row: Row, columns: readonly Column[]): Cells =>
  rowText(row, columns).map((text) => text?.slice(0, VIEW_LIMITS.characters) ?? null);

export const logFileView = (name: string, actions: readonly Action[]): LogFileView => ({
  name,
  lineCount: actions.length,
  lines: actions.slice(0, VIEW_LIMITS.logLines).map((action) => JSON.stringify(action)),
});

/** A table as it stood at one step. */
export class TableAt {
  readonly latest: number;
  readonly #spans: Map<string, LifeSpan[]>;
  /** In the order of writing. */
  readonly #files: StoredFile[];
  readonly readability: Readability[];

  constructor(
    readonly table: Table,
    readonly step: number,
    readonly nowMs: number,
    readonly session: Session,
  ) {
    this.latest = table.versionAt(step);
    this.#spans = lifeSpans(table.commits.slice(0, this.latest + 1));
    this.#files = [...table.storage.values()].filter(({ writtenStep }) => writtenStep <= step);
    this.readability = readability(table, step, nowMs, session.engine, this.#spans);
  }

  get snapshot() {
    return this.table.snapshot(this.latest);
  }

  get rows(): Row[] {
    const { files, metadata } = this.snapshot;
    return [...files.values()].flatMap((file) => this.table.liveRows(file, columnsOf(metadata!)));
  }

  get rowCount(): number {
    return this.table.rowCount(this.snapshot);
  }

  get directLake() {
    return directLake(this.session.options.sku ?? 'F2', this.snapshot.files.size, this.rowCount);
  }

  #stateOf({ path, kind, vacuumed }: StoredFile): FileState {
    if (vacuumed && vacuumed.step <= this.step) return 'vacuumed';
    const last = this.#spans.get(path)?.at(-1);
    if (!last) return kind === 'change' ? 'change-data' : 'untracked';
    return last.until === undefined ? 'live' : 'tombstone';
  }

  get strata(): Strata {
    const files = this.#files.map((file, index) => {
      const { path, kind, size } = file;
      return {
        path,
        number: index + 1,
        kind,
        size,
        state: this.#stateOf(file),
        spans: this.#spans.get(path) ?? [],
      };
    });
    return { files, readability: this.readability };
  }

  get storage(): Storage {
    const none = () => ({ files: 0, bytes: 0 });
    const storage = {
      live: none(),
      tombstone: none(),
      vacuumed: none(),
      untracked: none(),
      'change-data': none(),
      total: none(),
    };
    for (const file of this.#files) {
      const state = this.#stateOf(file);
      for (const tally of state === 'vacuumed' ? [storage.vacuumed] : [storage[state], storage.total]) {
        tally.files++;
        tally.bytes += file.size;
      }
    }
    return storage;
  }

  /** Rows that are no longer in the table, or are old copies, and that could still be read from disk. */
  get deadRowsOnDisk(): number {
    return this.#files.reduce(
      (count, file) => count + (this.#stateOf(file) === 'vacuumed' ? 0 : file.rows.length),
      -this.rowCount,
    );
  }

  #commit(version: number): CommitView {
    const { step, timeMs, actions } = this.table.commits[version]!;
    const count = (kind: keyof Action) => actions.filter((action) => action[kind]).length;
    return {
      ...logFileView(logFileName(version, 'json'), actions),
      version,
      step,
      timeMs,
      operation: actions[0]!.commitInfo!.operation,
      filesAdded: count('add'),
      filesRemoved: count('remove'),
      readability: this.readability[version]!,
      checkpoint:
        this.table.checkpointFor(version) === version
          ? logFileName(version, 'checkpoint.parquet')
          : undefined,
    };
  }

  #fileViews(version: number): FileView[] {
    const { table } = this;
    // How many versions lie between a file's life and the one being looked at.
    const distance = ({ path }: StoredFile) =>
      Math.min(
        ...(this.#spans.get(path) ?? [{ from: this.latest }]).map(({ from, until = Infinity }) =>
          Math.max(0, from - version, version - until + 1),
        ),
      );
    const nearest = this.#files
      .map((file, index) => ({ file, index, distance: distance(file) }))
      .sort((a, b) => a.distance - b.distance || b.index - a.index)
      .slice(0, VIEW_LIMITS.files)
      .sort((a, b) => a.index - b.index);
    const { metadata } = this.snapshot;
    const idle = nearest.map(({ file }) => file).filter((file) => this.#stateOf(file) !== 'live');
    const unusedSince = new Map(
      idle.length ? unusedFiles(this.snapshot, idle).map(({ file, sinceMs }) => [file, sinceMs]) : [],
    );

    // Each file as the log last described it by that version, or as it first did afterwards.
    const wanted = new Set(nearest.map(({ file }) => file.path));
    const described = new Map<string, { add: AddFile; partition: FileView['partition'] }>();
    let metadataThen = metadata!;
    for (const commit of table.commits.slice(0, this.latest + 1)) {
      for (const { add, metaData } of commit.actions) {
        metadataThen = metaData ?? metadataThen;
        const path = add ? storagePath(add.path) : '';
        if (add && wanted.has(path) && (commit.version <= version || !described.has(path)))
          described.set(path, { add, partition: partitionOf(add, metadataThen) });
      }
    }
    return nearest.map(({ file, index, distance: away }) => {
      const { path, kind, size, modifiedMs, rows, columns } = file;
      const { add, partition = {} } = described.get(path) ?? {};
      const [state, deleted, spans] = [
        this.#stateOf(file),
        add && table.deletedRows(add),
        this.#spans.get(path) ?? [],
      ];
      const shown: Column[] = [
        ...columns.map(({ name, type }) => ({ name, type })),
        ...(kind === 'change' ? [{ name: '_change_type', type: 'string' } as const] : []),
      ];
      return {
        path,
        number: index + 1,
        kind,
        state,
        inVersion: spans.length > 0 && away === 0,
        spans,
        size,
        writtenMs: modifiedMs,
        deletableMs: unusedSince.has(file) ? unusedSince.get(file)! + fileRetentionMs(metadata!) : undefined,
        vacuumedMs: state === 'vacuumed' ? file.vacuumed!.timeMs : undefined,
        partition,
        vOrdered: Boolean(add?.tags?.VORDER),
        clustered: Boolean(add?.clusteringProvider),
        columns: shown,
        stats: columns.flatMap((column) => {
          const { min, max, nullCount } = add ? columnStats(add, column) : {};
          return nullCount === undefined
            ? []
            : [
                {
                  column: column.name,
                  min: cellText(min, column.type),
                  max: cellText(max, column.type),
                  nullCount,
                },
              ];
        }),
        rowCount: rows.length,
        deletedRowCount: deleted?.size ?? 0,
        rows: rows
          .slice(0, VIEW_LIMITS.rowsInFile)
          .map((row, position) => ({ cells: cellsOf(row, shown), deleted: deleted?.has(position) ?? false })),
      };
    });
  }

  #version(version: number): VersionView {
    const { table } = this;
    const snapshot = table.snapshot(version);
    const columns = columnsOf(snapshot.metadata!);
    // A row that was only copied to another file leaves and arrives, which cancels out.
    const moves = { delete: [] as Row[], insert: [] as Row[] };
    for (const [type, row] of rowsMoved(table, table.commits[version]!, columns))
      moves[type as 'delete'].push(row);
    const leaving = groupBy(moves.delete, keyOf);
    const added = leaving.size ? moves.insert.filter((row) => !leaving.get(keyOf(row))?.pop()) : moves.insert;
    const removed = [...leaving.values()].flat();

    const arrivals = new Set(table.commits[version]!.actions.map(({ add }) => add));
    const shown: { row: Row; file: AddFile }[] = [];
    for (const file of snapshot.files.values()) {
      if (shown.length >= VIEW_LIMITS.rows) break;
      for (const row of table.liveRows(file, columns).slice(0, VIEW_LIMITS.rows - shown.length))
        shown.push({ row, file });
    }
    const unmarked = groupBy(added, keyOf);
    const isAdded = (row: Row, file: AddFile) =>
      arrivals.has(file) && Boolean(unmarked.get(keyOf(row))?.pop());
    const numbers = new Map(this.#files.map((file, index) => [file, index + 1]));
    const files = [...snapshot.files.values()];
    return {
      version,
      readability: this.readability[version]!,
      columns: columns.map(({ name, type }) => ({ name, type })),
      rows: shown.map(({ row, file }) => ({
        cells: cellsOf(row, columns),
        file: numbers.get(table.stored(file))!,
        added: isAdded(row, file),
      })),
      rowCount: table.rowCount(snapshot),
      removedRows: removed.slice(0, VIEW_LIMITS.rows).map((row) => cellsOf(row, columns)),
      addedCount: added.length,
      removedCount: removed.length,
      fileCount: files.length,
      bytes: totalBytes(files),
    };
  }

  view(wanted = this.latest): TableView {
    const version = Math.max(0, Math.min(this.latest, Math.floor(wanted) || 0));
    const { metadata, protocol } = this.snapshot;
    const count = Math.min(VIEW_LIMITS.commits, this.latest + 1);
    const first = Math.max(0, Math.min(version - VIEW_LIMITS.commits / 2, this.latest + 1 - count));
    return {
      name: this.table.nameAt(this.step)!,
      latestVersion: this.latest,
      earliestVersion: this.table.earliestVersion(this.step),
      partitionBy: metadata!.partitionColumns,
      clusterBy: clusteringOf(this.snapshot).map(({ name }) => name),
      properties: metadata!.configuration,
      protocol: protocol!,
      fileRetentionMs: fileRetentionMs(metadata!),
      logRetentionMs: logRetentionMs(metadata!),
      commits: Array.from({ length: count }, (_, index) => this.#commit(first + index)),
      files: this.#fileViews(version),
      fileCount: this.#files.length,
      storage: this.storage,
      directLake: this.directLake,
      at: this.#version(version),
    };
  }
}
