import type { EngineVersion } from './facts.ts';
import { fileRetentionMs } from './properties.ts';
import type { StoredFile, Table } from './table.ts';

export type Readability = 'readable' | 'files-missing' | 'beyond-retention' | 'log-expired';

/** For each version, whether all its files are still there. The log does not say, so storage is compared. */
export function versionsIntact(
  table: Table,
  latest: number,
  isGone: (file: StoredFile) => boolean,
): boolean[] {
  const changes = new Int32Array(latest + 2);
  for (const file of table.storage.values()) {
    if (!isGone(file)) continue;
    for (const { from, until = Infinity } of file.spans) {
      changes[Math.min(from, latest + 1)]!++;
      changes[Math.min(until, latest + 1)]!--;
    }
  }
  const intact = new Array<boolean>(latest + 1);
  for (let version = 0, missing = 0; version <= latest; version++)
    intact[version] = !(missing += changes[version]!);
  return intact;
}

/** What a SELECT of each version would meet at a step. */
export function readability(table: Table, step: number, nowMs: number, engine: EngineVersion): Readability[] {
  const latest = table.versionAt(step);
  const earliest = table.earliestVersion(step);
  const oldestMs = engine === '4.1' ? nowMs - fileRetentionMs(table.snapshot(latest).metadata!) : -Infinity;
  const intact = versionsIntact(table, latest, ({ vacuumed }) => (vacuumed?.step ?? Infinity) <= step);
  return intact.map((whole, version) => {
    if (version < earliest) return 'log-expired';
    if (!whole) return 'files-missing';
    return version < latest && table.commits[version]!.timeMs < oldestMs ? 'beyond-retention' : 'readable';
  });
}
