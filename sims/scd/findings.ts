import { recordOf } from '../core/lists.ts';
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

export interface Span {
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
