import { firstWhere } from '../core/run.ts';
import { caster, unchanged, type Row } from '../sql/index.ts';
import { storagePath, vectorId, type AddFile, type Commit, type Metadata } from './log/actions.ts';
import type { TableColumn } from './log/schema.ts';
import { replay, Snapshot } from './log/snapshot.ts';

/** A file in the table's folder, outside the log. */
export interface StoredFile {
  path: string;
  kind: 'data' | 'vector' | 'change';
  size: number;
  modifiedMs: number;
  /** A change file's rows have the change type after these columns. Partition columns are included. */
  columns: readonly TableColumn[];
  rows: readonly Row[];
  writtenStep: number;
  vacuumed?: { step: number; timeMs: number };
}

/** The index of the last item that had happened by `step`, or -1. */
const lastBy = (items: readonly { step: number }[], step: number) =>
  firstWhere(items.length, (index) => items[index]!.step > step) - 1;

/**
 * A table's folder through the whole run. Nothing is ever taken out: each thing notes the step at which
 * it came and went, so any earlier step can be shown without keeping copies.
 */
export class Table {
  readonly commits: (Commit & { step: number })[] = [];
  readonly checkpoints: { version: number; step: number }[] = [];
  readonly cleanups: { earliestVersion: number; step: number }[] = [];
  readonly storage = new Map<string, StoredFile>();
  /** The row positions that each deletion vector marks, by `vectorId`. */
  readonly vectors = new Map<string, ReadonlySet<number>>();
  /** Its name from each step on; null once dropped. */
  readonly names: { name: string | null; step: number }[] = [];
  readonly head = new Snapshot();
  #recent?: Snapshot;

  constructor(public name: string) {}

  get metadata(): Metadata {
    return this.head.metadata!;
  }

  nameAt(step: number): string | null {
    return this.names[lastBy(this.names, step)]?.name ?? null;
  }

  versionAt(step: number): number {
    return lastBy(this.commits, step);
  }

  /** The oldest version that the log can still rebuild. */
  earliestVersion(step = Infinity): number {
    return this.cleanups[lastBy(this.cleanups, step)]?.earliestVersion ?? 0;
  }

  /** The newest checkpoint at or before a version. */
  checkpointFor(version: number): number | undefined {
    return this.checkpoints[
      firstWhere(this.checkpoints.length, (index) => this.checkpoints[index]!.version > version) - 1
    ]?.version;
  }

  /** The last version committed at or before a time, or -1. */
  versionAtTime(timeMs: number): number {
    return firstWhere(this.commits.length, (version) => this.commits[version]!.timeMs > timeMs) - 1;
  }

  snapshot(version: number): Snapshot {
    if (version === this.head.version) return this.head;
    if (this.#recent?.version !== version) this.#recent = replay(this.commits.slice(0, version + 1));
    return this.#recent;
  }

  stored({ path }: { path: string }): StoredFile {
    return this.storage.get(storagePath(path))!;
  }

  deletedRows({ deletionVector }: Pick<AddFile, 'deletionVector'>): ReadonlySet<number> | undefined {
    return deletionVector ? this.vectors.get(vectorId(deletionVector)) : undefined;
  }

  rowCount({ files }: Snapshot): number {
    let count = 0;
    for (const file of files.values())
      count += this.stored(file).rows.length - (file.deletionVector?.cardinality ?? 0);
    return count;
  }

  liveRows(file: Pick<AddFile, 'path' | 'deletionVector'>, columns: readonly TableColumn[]): readonly Row[] {
    const deleted = this.deletedRows(file);
    const rows = rowsAs(this.stored(file), columns);
    return deleted ? rows.filter((_, position) => !deleted.has(position)) : rows;
  }
}

/** A file's rows under a schema that may be newer than the file. A column that it lacks reads as NULL. */
export function rowsAs(file: StoredFile, columns: readonly TableColumn[]): readonly Row[] {
  if (file.columns === columns && file.kind === 'data') return file.rows;
  const readers = columns.map(({ physicalName, type }) => {
    const index = file.columns.findIndex((column) => column.physicalName === physicalName);
    const stored = file.columns[index]?.type ?? type;
    const convert = stored === type ? unchanged : caster('string', type, 'try');
    return (row: Row) => {
      const value = row[index] ?? null;
      return value === null ? null : convert(stored === type ? value : String(value));
    };
  });
  return file.rows.map((row) => readers.map((read) => read(row)));
}

export const locationOf = ({ name }: Table) =>
  /`(.*)`/.exec(name)?.[1] ?? `Tables/${name.replaceAll('.', '/')}`;
