// Which files OPTIMIZE and VACUUM choose. Only the log and a listing are needed, so a real table will do too.
import { groupBy } from '../core/lists.ts';
import { pathsOf, type AddFile } from './log/actions.ts';
import type { Snapshot } from './log/snapshot.ts';
import { recordCount } from './log/stats.ts';

const MAX_DELETED_SHARE = 0.05;

/** Real writers differ in the order of the columns. */
export const partitionKey = (file: AddFile) => JSON.stringify(Object.entries(file.partitionValues).sort());
export const byPartition = (files: Iterable<AddFile>) => [...groupBy(files, partitionKey).values()];

export const hasManyDeleted = (file: AddFile) =>
  Boolean(file.deletionVector) &&
  file.deletionVector!.cardinality / (recordCount(file) ?? 0) > MAX_DELETED_SHARE;

/** In each partition, fills a bin with the smallest files until the next would not fit. */
export function packBins(files: Iterable<AddFile>, maxBytes: number): AddFile[][] {
  return byPartition(files).flatMap((partition) => {
    const bins: AddFile[][] = [];
    let room = -1;
    for (const file of partition.sort((a, b) => a.size - b.size)) {
      if (file.size > room) [room, bins[bins.length]] = [maxBytes, []];
      bins.at(-1)!.push(file);
      room -= file.size;
    }
    return bins;
  });
}

/** Each bin becomes one file. A bin of one file is left alone. */
export const compactionBins = (files: Iterable<AddFile>, minBytes: number, maxBytes: number) =>
  packBins(
    [...files].filter((file) => file.size < minBytes || hasManyDeleted(file)),
    maxBytes,
  ).filter((bin) => bin.length > 1);

/** The files that the table does not use, each with the time from which its age counts. */
export function unusedFiles<File extends { path: string; modifiedMs: number }>(
  snapshot: Snapshot,
  listing: Iterable<File>,
) {
  const active = new Set<string>();
  for (const file of snapshot.files.values()) for (const path of pathsOf(file)) active.add(path);
  const removedMs = new Map<string, number>();
  for (const tombstone of snapshot.tombstones.values()) {
    for (const path of pathsOf(tombstone))
      removedMs.set(path, Math.max(removedMs.get(path) ?? 0, tombstone.deletionTimestamp ?? 0));
  }
  return [...listing]
    .filter(({ path }) => !active.has(path))
    .map((file) => ({
      file,
      sinceMs: Math.max(file.modifiedMs, removedMs.get(file.path) ?? -Infinity),
      tombstoned: removedMs.has(file.path),
    }));
}
