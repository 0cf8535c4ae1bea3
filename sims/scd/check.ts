import { columnNamed, type Dataset, type Value } from '../core/dataset.ts';
import { pairError, typeError } from '../core/input-error.ts';
import { recordOf } from '../core/lists.ts';
import type { Task } from '../core/task.ts';
import { readColumn, timeReader } from './batch.ts';
import { shouldPause } from './store/column.ts';
import { keyLabel } from './store/keys.ts';
import { DAWN, OPEN } from './store/table.ts';

export const FINDING_KINDS = [
  'several-current',
  'overlap',
  'gap',
  'empty-interval',
  'reversed-interval',
  'flag-mismatch',
  'null-key',
  'duplicate-surrogate-key',
  'doubled-fact',
  'orphaned-fact',
  'misplaced-fact',
] as const;

export type FindingKind = (typeof FINDING_KINDS)[number];

/** One fault. `rows` names up to five rows: by surrogate key in a run, and by index in a dataset. */
export interface Finding {
  kind: FindingKind;
  /** The business key; for a fault of a fact, its id. */
  key: string | null;
  rows: number[];
  /** The stretch at fault, where there is one. Null is the dawn of time, or no end. */
  fromMs: number | null;
  toMs: number | null;
}

export interface CheckReport {
  counts: Record<FindingKind, number>;
  /** The first twenty of each kind. */
  findings: Finding[];
}

const EXAMPLES_PER_KIND = 20;

export const boundOrNull = (timeMs: number): number | null => (Number.isFinite(timeMs) ? timeMs : null);

export const finding = (
  kind: FindingKind,
  key: string | null,
  rows: number[],
  from = DAWN,
  to = OPEN,
): Finding => ({
  kind,
  key,
  rows: rows.slice(0, 5),
  fromMs: boundOrNull(from),
  toMs: boundOrNull(to),
});

export const emptyReport = (): CheckReport => ({
  counts: recordOf(FINDING_KINDS, () => 0),
  findings: [],
});

export function addFinding(report: CheckReport, found: Finding): void {
  if (report.counts[found.kind]++ < EXAMPLES_PER_KIND) report.findings.push(found);
}

interface Span {
  row: number;
  from: number;
  to: number;
  deleted: boolean;
  current: boolean;
}

/** What is wrong with the versions of one key. A gap after a version flagged deleted is no fault. */
export function checkKey(key: string | null, spans: Span[]): Finding[] {
  if (key === null) return spans.map(({ row }) => finding('null-key', key, [row]));
  const findings: Finding[] = [];
  const current = spans.filter((span) => span.current).map(({ row }) => row);
  if (current.length > 1) findings.push(finding('several-current', key, current));
  let reach: Span | undefined;
  for (const span of spans.toSorted((a, b) => a.from - b.from || a.to - b.to || 0)) {
    const { row, from, to } = span;
    if (span.current !== (to === OPEN) && !span.deleted)
      findings.push(finding('flag-mismatch', key, [row], from, to));
    if (to <= from)
      findings.push(finding(to === from ? 'empty-interval' : 'reversed-interval', key, [row], from, to));
    if (to < from) continue;
    if (reach && from < Math.min(reach.to, to))
      findings.push(finding('overlap', key, [reach.row, row], from, Math.min(reach.to, to)));
    if (reach && from > reach.to && !reach.deleted)
      findings.push(finding('gap', key, [reach.row, row], reach.to, from));
    if (!reach || to >= reach.to) reach = span;
  }
  return findings;
}

/** Which columns of someone's own dimension, and of its facts, mean what. */
export interface CheckRequest {
  dimension: Dataset;
  key: string[];
  from: string;
  /** NULL, or any date from the year 9000 on, is an open end. */
  to: string;
  current?: string;
  deleted?: string;
  surrogateKey?: string;
  /** For tables whose `to` is a version's last day or second: that unit, in milliseconds. */
  inclusiveEndMs?: number;
  facts?: { dataset: Dataset; id: string; surrogateKey: string; date?: string };
}

const FAR_FUTURE_MS = Date.UTC(9000, 0);

const readFlag = (value: Value) =>
  /^(true|1|y|yes|s|sim|verdadeiro)$/i.test(String(value))
    ? 1
    : /^(false|0|n|no|n[aã]o|falso|null)$/i.test(String(value))
      ? 0
      : undefined;

function readTyped(dataset: Dataset, field: string, name: string, expected: 'instant' | 'boolean') {
  const read = expected === 'instant' ? timeReader() : readFlag;
  return readColumn(columnNamed(field, name, dataset), read, (row, value) =>
    typeError(`${name}[${row}]`, value, expected),
  );
}

/** Names what is wrong with any type 2 dimension. Rows with a negative surrogate key are special members, such as Unknown. */
export function* checkDimension(request: CheckRequest): Task<CheckReport> {
  const { dimension, facts, inclusiveEndMs = 0 } = request;
  if (facts && !request.surrogateKey) throw pairError('facts', 'needs', 'surrogateKey');
  const keyColumns = request.key.map((name) => columnNamed('key', name, dimension));
  const surrogates = request.surrogateKey
    ? [columnNamed('surrogateKey', request.surrogateKey, dimension)]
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

  const ids = [columnNamed('facts.id', facts.id, facts.dataset)];
  const pointers = [columnNamed('facts.surrogateKey', facts.surrogateKey, facts.dataset)];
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
