import type { EngineVersion } from './facts.ts';
import { lifeSpans } from './log/snapshot.ts';
import { fileRetentionMs } from './properties.ts';
import type { Table } from './table.ts';

export type Readability = 'readable' | 'files-missing' | 'beyond-retention' | 'log-expired';

/** For each version, whether all its files are still there. The log does not say, so storage is compared. */
export function versionsIntact(
  table: Table,
  latest: number,
  isGone: (path: string) => boolean,
  spans = lifeSpans(table.commits.slice(0, latest + 1)),
): boolean[] {
  const changes = new Int32Array(latest + 2);
  for (const [path, lives] of spans) {
    for (const { from, until = latest + 1 } of isGone(path) ? lives : []) {
      changes[from]!++;
      changes[until]!--;
    }
  }
  let missing = 0;
  return Array.from({ length: latest + 1 }, (_, version) => (missing += changes[version]!) === 0);
}

/** What a SELECT of each version would meet at a step. */
export function readability(
  table: Table,
  step: number,
  nowMs: number,
  engine: EngineVersion,
  spans?: ReturnType<typeof lifeSpans>,
): Readability[] {
  const latest = table.versionAt(step);
  const earliest = table.earliestVersion(step);
  const oldestMs = engine === '4.1' ? nowMs - fileRetentionMs(table.snapshot(latest).metadata!) : -Infinity;
  const intact = versionsIntact(
    table,
    latest,
    (path) => (table.storage.get(path)?.vacuumed?.step ?? Infinity) <= step,
    spans,
  );
  return intact.map((whole, version) => {
    if (version < earliest) return 'log-expired';
    if (!whole) return 'files-missing';
    return version < latest && table.commits[version]!.timeMs < oldestMs ? 'beyond-retention' : 'readable';
  });
}
