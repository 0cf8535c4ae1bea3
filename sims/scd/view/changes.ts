import type { Value } from '../../core/dataset.ts';
import { historyOf, saleOf, type Sale, type Version } from './rows.ts';
import type { LoadSummary, ScdRun } from '../run.ts';

/** What one load did to the loader's tables. */
export interface Changes {
  inserted: (Version & { keyParts: Value[] })[];
  updated: (Version & { keyParts: Value[] })[];
  /** The surrogate keys of versions that a late change did away with. */
  removed: number[];
  addedFacts: Sale[];
  movedFacts: Sale[];
}

function sameVersion(a: Version, b: Version): boolean {
  const fields = ['fromMs', 'toMs', 'deleted', 'inferred', 'mark'] as const;
  return (
    fields.every((field) => a[field] === b[field]) &&
    a.values.every((value, column) => value === b.values[column])
  );
}

/** Exactly the rows and facts that one of a run's loads changed. */
export function changesOf({ model }: ScdRun, { index }: LoadSummary): Changes {
  const { touchedKeys, firstStep, lastStep, load } = model.staging.loads[index]!;
  const { facts } = model.sales;
  const before = firstStep - 1;
  const factsBefore = facts.countAt(before);
  const changes: Changes = { inserted: [], updated: [], removed: [], addedFacts: [], movedFacts: [] };
  for (let at = 0; at < touchedKeys.length; at++) {
    const key = touchedKeys.get(at);
    const old = new Map(
      historyOf(model, 'loader', key, before).map((version) => [version.surrogateKey, version]),
    );
    for (const version of historyOf(model, 'loader', key, lastStep)) {
      const was = old.get(version.surrogateKey);
      if (!was || !sameVersion(was, version))
        changes[was ? 'updated' : 'inserted'].push({ ...version, keyParts: model.staging.keyParts(key) });
      old.delete(version.surrogateKey);
    }
    for (const surrogateKey of old.keys()) changes.removed.push(surrogateKey);
    if (old.size === 0 && load.kind !== 'rekey') continue;
    for (const fact of facts.latestOf(key, before, Infinity)) {
      if (model.sales.versionOf(fact, before) !== model.sales.versionOf(fact, lastStep))
        changes.movedFacts.push(saleOf(model, 'loader', fact, lastStep));
    }
  }
  changes.addedFacts = Array.from({ length: facts.countAt(lastStep) - factsBefore }, (_, added) =>
    saleOf(model, 'loader', factsBefore + added, lastStep),
  );
  return changes;
}
