import { storedColumnNamed, type AnyDataset, type Value } from '../core/dataset.ts';
import { pairError, typeError } from '../core/input-error.ts';
import type { Task } from '../core/task.ts';
import { readColumn, timeReader } from './batch.ts';
import { shouldPause } from './store/column.ts';
import { keyLabel } from './store/keys.ts';
import { DAWN, OPEN } from './store/table.ts';
import { addFinding, checkKey, emptyReport, finding, type CheckReport, type Span } from './findings.ts';

/** Which columns of someone's own dimension, and of its facts, mean what. */
export interface CheckRequest {
  dimension: AnyDataset;
  key: string[];
  from: string;
  /** NULL, or any date from the year 9000 on, is an open end. */
  to: string;
  current?: string;
  deleted?: string;
  surrogateKey?: string;
  /** For tables whose `to` is a version's last day or second: that unit, in milliseconds. */
  inclusiveEndMs?: number;
  facts?: { dataset: AnyDataset; id: string; surrogateKey: string; date?: string };
}

const FAR_FUTURE_MS = Date.UTC(9000, 0);

const readFlag = (value: Value) =>
  /^(true|1|y|yes|s|sim|verdadeiro)$/i.test(String(value))
    ? 1
    : /^(false|0|n|no|n[aã]o|falso|null)$/i.test(String(value))
      ? 0
      : undefined;

function readTyped(dataset: AnyDataset, field: string, name: string, expected: 'instant' | 'boolean') {
  const read = expected === 'instant' ? timeReader() : readFlag;
  return readColumn(storedColumnNamed(field, name, dataset), read, (row, value) =>
    typeError(`${name}[${row}]`, value, expected),
  );
}

/** Names what is wrong with any type 2 dimension. Rows with a negative surrogate key are special members, such as Unknown. */
export function* checkDimension(request: CheckRequest): Task<CheckReport> {
  const { dimension, facts, inclusiveEndMs = 0 } = request;
  if (facts && !request.surrogateKey) throw pairError('facts', 'needs', 'surrogateKey');
  const keyColumns = request.key.map((name) => storedColumnNamed('key', name, dimension));
  const surrogates = request.surrogateKey
    ? [storedColumnNamed('surrogateKey', request.surrogateKey, dimension)]
    : undefined;
  const froms = yield* readTyped(dimension, 'from', request.from, 'instant');
  const tos = yield* readTyped(dimension, 'to', request.to, 'instant');
  const current = request.current
    ? yield* readTyped(dimension, 'current', request.current, 'boolean')
    : undefined;
  const deleted = request.deleted
    ? yield* readTyped(dimension, 'deleted', request.deleted, 'boolean')
    : undefined;
  const spanOf = (row: number): Span => {
    const to = tos[row]! < FAR_FUTURE_MS ? tos[row]! + inclusiveEndMs : OPEN;
    const from = Number.isNaN(froms[row]) ? DAWN : froms[row]!;
    return {
      row,
      from,
      to,
      deleted: deleted?.[row] === 1,
      current: current ? current[row] === 1 : to === OPEN,
    };
  };

  const report = emptyReport();
  const rowsByKey = new Map<string | null, number[]>();
  const rowBySurrogate = new Map<string | null, number>();
  for (let row = 0; row < dimension.rowCount; row++) {
    if (shouldPause(row)) yield row / dimension.rowCount / 2;
    const key = keyLabel(keyColumns, row);
    const surrogate = surrogates ? keyLabel(surrogates, row) : null;
    const twin = rowBySurrogate.get(surrogate);
    if (twin !== undefined) addFinding(report, finding('duplicate-surrogate-key', key, [twin, row]));
    else if (surrogate !== null) rowBySurrogate.set(surrogate, row);
    if (Number(surrogate) < 0) continue;
    if (!rowsByKey.get(key)?.push(row)) rowsByKey.set(key, [row]);
  }
  let turn = 0;
  for (const [key, rows] of rowsByKey) {
    for (const found of checkKey(key, rows.map(spanOf))) addFinding(report, found);
    if (shouldPause(turn++)) yield 0.5 + turn / rowsByKey.size / 2;
  }
  if (!facts) return report;

  const ids = [storedColumnNamed('facts.id', facts.id, facts.dataset)];
  const pointers = [storedColumnNamed('facts.surrogateKey', facts.surrogateKey, facts.dataset)];
  const dates = facts.date ? yield* readTyped(facts.dataset, 'facts.date', facts.date, 'instant') : undefined;
  const timesSeen = new Map<string | null, number>();
  for (let fact = 0; fact < facts.dataset.rowCount; fact++) {
    if (shouldPause(fact)) yield 1;
    const id = keyLabel(ids, fact);
    timesSeen.set(id, (timesSeen.get(id) ?? 0) + 1);
    if (id !== null && timesSeen.get(id) === 2) addFinding(report, finding('doubled-fact', id, [fact]));
    const pointer = keyLabel(pointers, fact);
    if (Number(pointer) < 0) continue;
    const row = rowBySurrogate.get(pointer);
    if (row === undefined) addFinding(report, finding('orphaned-fact', id, [fact]));
    else if (dates) {
      const { from, to } = spanOf(row);
      if (dates[fact]! < from || dates[fact]! >= to)
        addFinding(report, finding('misplaced-fact', id, [fact], from, to));
    }
  }
  return report;
}
