import { cellAt, type Dataset, type Value } from '../../core/dataset.ts';
import type { Task } from '../../core/task.ts';
import type { Model } from '../model.ts';
import { HOUSEKEEPING, rowLayout } from '../scenario.ts';
import { shouldPause } from '../store/column.ts';
import { NULL_KEY } from '../store/keys.ts';
import { loadOfRef, rowOfRef } from '../store/refs.ts';
import { factsOf, historyOf, saleOf, valueNames, type Side } from './rows.ts';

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
    const parts = model.staging.loads[loadOfRef(ref)]!.batch.key.map((column) =>
      cellAt(column, rowOfRef(ref)),
    );
    add([id, dateMs, ...parts, amount, surrogateKey]);
    if (shouldPause(fact)) yield fact / count;
  }
  return done();
}
