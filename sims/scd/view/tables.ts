import type { Dataset, Value } from '../../core/dataset.ts';
import type { Task } from '../../core/task.ts';
import type { Model } from '../model.ts';
import { HOUSEKEEPING, rowLayout } from '../scenario.ts';
import { shouldPause } from '../store/column.ts';
import { NULL_KEY } from '../store/keys.ts';
import { loadOfRef, rowOfRef, type StagedLoad } from '../store/staging.ts';
import { factsOf, historyOf, saleOf, valueNames, type Sale, type Side, type Version } from './rows.ts';

/** What one load did to the loader's tables. */
export interface Changes {
  inserted: (Version & { keyParts: Value[] })[];
  updated: (Version & { keyParts: Value[] })[];
  /** The surrogate keys of versions that a late change did away with. */
  removed: number[];
  addedFacts: Sale[];
  movedFacts: Sale[];
}

function datasetBuilder(names: string[]) {
  const columns = names.map((): Value[] => []);
  return {
    add: (row: Value[]) => row.forEach((value, column) => columns[column]!.push(value)),
    done: (): Dataset => ({
      rowCount: columns[0]!.length,
      columns: new Map(names.map((name, column) => [name, columns[column]!])),
    }),
  };
}

/** The whole table, key by key. A dimension starts with its Unknown member. */
export function* dimensionDataset(model: Model, side: Side, step: number): Task<Dataset> {
  const { key: keyNames, highWaterMark } = model.settings;
  const [surrogateKey, ...flags] = HOUSEKEEPING;
  const member = [...keyNames, ...valueNames(model, side)];
  const { add, done } = datasetBuilder(
    highWaterMark ? [highWaterMark.column, ...member, 'is_deleted'] : [surrogateKey, ...member, ...flags],
  );
  if (!highWaterMark) add([-1, ...member.map(() => null), null, null, true, false, false]);
  const keyCount = model.loadAt(step)?.keyCount ?? 0;
  for (let key = NULL_KEY; key < keyCount; key++) {
    const parts = model.staging.keyParts(key);
    for (const { surrogateKey, values, fromMs, toMs, current, deleted, inferred, mark = null } of historyOf(
      model,
      side,
      key,
      step,
    )) {
      add(
        highWaterMark
          ? [mark, ...parts, ...values, deleted]
          : [surrogateKey, ...parts, ...values, fromMs, toMs, current, deleted, inferred],
      );
    }
    if (shouldPause(key)) yield key / keyCount;
  }
  return done();
}

export function* factDataset(model: Model, side: Side, step: number): Task<Dataset> {
  const facts = factsOf(model, side);
  const count = facts?.countAt(step) ?? 0;
  const { add, done } = datasetBuilder([...rowLayout(model.settings, 'facts'), HOUSEKEEPING[0]]);
  for (let fact = 0; fact < count; fact++) {
    const { id, dateMs, amount, surrogateKey } = saleOf(model, side, fact, step);
    const ref = facts!.refs.get(fact);
    const parts = model.staging.loads[loadOfRef(ref)]!.batch.key.map(
      (column) => column[rowOfRef(ref)] ?? null,
    );
    add([id, dateMs, ...parts, amount, surrogateKey]);
    if (shouldPause(fact)) yield fact / count;
  }
  return done();
}

function sameVersion(a: Version, b: Version): boolean {
  const fields = ['fromMs', 'toMs', 'deleted', 'inferred', 'mark'] as const;
  return (
    fields.every((field) => a[field] === b[field]) &&
    a.values.every((value, column) => value === b.values[column])
  );
}

export function changesOf(model: Model, { touchedKeys, firstStep, lastStep, load }: StagedLoad): Changes {
  const { facts } = model.sales;
  const before = firstStep - 1;
  const factsBefore = facts.countAt(before);
  const changes: Changes = { inserted: [], updated: [], removed: [], addedFacts: [], movedFacts: [] };
  for (const key of touchedKeys) {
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
