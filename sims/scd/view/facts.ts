import { DRIFTS, type Drift, type Mark } from '../high-water-mark.ts';
import type { Model } from '../model.ts';
import type { Sprung } from '../rival.ts';
import type { RuleName } from '../rules.ts';
import type { LoadKind } from '../scenario.ts';
import type { Phase, Rejection, StagedLoad } from '../store/staging.ts';
import { exampleRows } from './frame.ts';
import { verdictOf, verdictStep, type Verdict } from './rows.ts';

/** What happened at a step. `RULES[fact.rule]` gives the evidence and the source. */
export type ScdFact = { rule: RuleName } & (
  | { kind: 'started' }
  | { kind: 'staged'; load: LoadKind; rows: number; atMs: number }
  /** A full extract with no rows, which deletes every key. */
  | { kind: 'empty-extract'; keys: number }
  | ({ kind: 'rejected' } & Rejection)
  /** A later phase of a rejected load. */
  | { kind: 'skipped' }
  /** The first row with an outcome, and how many share it. */
  | ({ kind: 'row-judged'; row: number; key: string | null; count: number } & Verdict)
  | { kind: 'compared'; rows: number }
  | { kind: 'keys-absent'; key: string; count: number }
  | { kind: 'expired' | 'inserted' | 'inferred' | 'soft-deleted' | 'slice-replaced'; rows: number }
  /** Counts staged rows: one of them may overwrite many versions. */
  | { kind: 'overwritten'; rows: number }
  | { kind: 'deleted'; keys: number }
  | { kind: 'looked-up'; lookup: 'as-of' | 'current'; loaded: number; unknown: number }
  | { kind: 'rekeyed'; moved: number; unknown: number }
  | ({ kind: 'rival-trap' } & Sprung)
  | { kind: 'mark-read'; mark: Mark | null; threshold: Mark | null }
  | { kind: 'filtered'; read: number; rows: number }
  | { kind: 'drift'; drift: Drift; key: string; count: number }
);

const FEED_RULES: Record<LoadKind, RuleName> = {
  full: 'full-extract',
  incremental: 'incremental-batch',
  cdc: 'cdc-order',
  facts: 'lookup',
  placeholders: 'inferred-member',
  rekey: 'late-change',
  source: 'high-water-mark',
  replace: 'replace-where',
};

function phaseFact(model: Model, staged: StagedLoad, phase: Phase, step: number): ScdFact {
  const { load, batch } = staged;
  const { facts } = model.sales;
  const rows = model.table.counts.written.get(step);
  const marks = model.marks?.loads[staged.index];
  const rule = FEED_RULES[load.kind];
  if (staged.rejection && step === verdictStep(staged))
    return { kind: 'rejected', rule: marks ? rule : 'whole-or-nothing', ...staged.rejection };
  if (staged.rejection && step > verdictStep(staged)) return { kind: 'skipped', rule: 'whole-or-nothing' };
  switch (phase) {
    case 'stage':
      return { kind: 'staged', rule, load: load.kind, rows: batch.rowCount, atMs: staged.extractMs };
    case 'compare':
    case 'merge':
      return {
        kind: 'compared',
        rule: marks ? rule : 'change-test',
        rows: batch.rowCount,
      };
    case 'expire':
      return { kind: 'expired', rule: 'intervals', rows };
    case 'insert':
      return { kind: 'inserted', rule: 'surrogate-keys', rows };
    case 'overwrite':
      return { kind: 'overwritten', rule: 'column-types', rows: staged.overwritingRows };
    case 'delete':
      if (marks) return { kind: 'soft-deleted', rule, rows: model.table.counts.deleted.get(step) };
      return {
        kind: 'deleted',
        rule: 'soft-delete',
        keys: staged.absentKeys.size + staged.countOf('deleted'),
      };
    case 'infer':
      return { kind: 'inferred', rule: 'inferred-member', rows };
    case 'lookup': {
      const skipped = staged.countOf('already-loaded');
      const lookup = load.kind === 'facts' ? load.lookup : 'as-of';
      return {
        kind: 'looked-up',
        rule,
        lookup,
        loaded: batch.rowCount - skipped,
        unknown: model.dimension.unknownFacts.get(step),
      };
    }
    case 'rekey':
      return {
        kind: 'rekeyed',
        rule,
        moved: facts.movesAt(step) - facts.movesAt(step - 1),
        unknown: model.dimension.unknownFacts.sumThrough(step),
      };
    case 'mark':
      return { kind: 'mark-read', rule, mark: marks!.mark, threshold: marks!.threshold };
    case 'filter':
      return { kind: 'filtered', rule, read: marks!.rowsRead, rows: batch.rowCount };
    case 'replace':
      return { kind: 'slice-replaced', rule, rows: batch.rowCount };
  }
}

/** What went wrong, or may have: these come first, and mark the scrubber. */
function* warnings(model: Model, staged: StagedLoad, phase: Phase, step: number): Generator<ScdFact> {
  const { keys } = model.staging;
  for (const sprung of model.rival?.loads[staged.index]!.traps.values() ?? []) {
    if (sprung.phase === phase) yield { kind: 'rival-trap', rule: 'textbook', ...sprung };
  }
  if (phase === 'compare' && staged.batch.rowCount === 0 && staged.absentKeys.size > 0) {
    yield { kind: 'empty-extract', rule: 'full-extract', keys: staged.absentKeys.size };
  }
  const marks = step === staged.lastStep ? model.marks?.loads[staged.index] : undefined;
  for (const drift of DRIFTS) {
    const count = marks?.driftCounts[drift];
    if (!count) continue;
    for (const [key, found] of marks.drift) {
      if (found !== drift) continue;
      yield { kind: 'drift', rule: 'high-water-mark', drift, key: keys.label(key)!, count };
      break;
    }
  }
}

function* verdicts(model: Model, staged: StagedLoad): Generator<ScdFact> {
  const { keys } = model.staging;
  for (const row of exampleRows(staged)) {
    yield {
      kind: 'row-judged',
      row,
      key: keys.label(staged.keyIds[row]!)!,
      count: staged.countOf(staged.outcome(row)),
      ...verdictOf(model, staged, row),
    };
  }
}

export function factsAt(model: Model, step: number): ScdFact[] {
  const staged = model.loadAt(step);
  if (!staged) return [{ kind: 'started', rule: model.marks ? 'high-water-mark' : 'unknown-member' }];
  const phase = staged.phases[step - staged.firstStep]!;
  const facts = [phaseFact(model, staged, phase, step)];
  if (step === verdictStep(staged) && !staged.rejection) {
    const judged = [...verdicts(model, staged)];
    const [key] = staged.absentKeys;
    if (key !== undefined) {
      const absent = {
        kind: 'keys-absent',
        rule: 'full-extract',
        key: model.staging.keys.label(key)!,
        count: staged.absentKeys.size,
      } as const;
      judged.splice(
        judged.filter((fact) => fact.kind === 'row-judged' && fact.effect !== 'ignored').length,
        0,
        absent,
      );
    }
    if (phase === 'compare') facts.unshift(...judged);
    else facts.push(...judged);
  }
  return [...warnings(model, staged, phase, step), ...facts];
}

const ALARMS: readonly ScdFact['kind'][] = ['rival-trap', 'empty-extract', 'drift', 'rejected'];

/** Each load's verdict, and each step at which something went wrong. */
export const isMoment = (staged: StagedLoad, step: number, fact: ScdFact): boolean =>
  step === verdictStep(staged) || ALARMS.includes(fact.kind);
