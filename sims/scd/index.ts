import type { Simulator } from '../core/run.ts';
import { simulation } from './engine.ts';
import type { ScdRun } from './run.ts';
import { parseScenario, type Scenario } from './scenario.ts';
import { MEASURES } from './view/measures.ts';

export const scd: Simulator<Scenario, ScdRun> = {
  name: 'scd',
  measures: Object.keys(MEASURES),
  parse: parseScenario,
  simulation,
};

export { timeReader } from './batch.ts';
export { checkDimension, type CheckRequest } from './check.ts';
export type { CheckReport, Finding, FindingKind } from './findings.ts';
export { ScdEngine, simulate } from './engine.ts';
export type { Drift, Mark } from './high-water-mark.ts';
export type { Trap } from './rival.ts';
export { OUTCOMES, RULES, type Effect, type Outcome, type RuleName } from './rules.ts';
export type { LoadSummary, ScdRun } from './run.ts';
export {
  LIMITS,
  parseScenario,
  rowLayout,
  type Load,
  type LoadInput,
  type LoadKind,
  type Scenario,
  type ScenarioInput,
} from './scenario.ts';
export { PHASES, type Phase, type Rejection, type RejectionReason } from './store/staging.ts';
export type { ScdFact } from './view/facts.ts';
export {
  FRAME_LIMITS,
  type Frame,
  type FrameQuery,
  type Lane,
  type LoadView,
  type RevenueView,
  type Ribbon,
  type StagedRow,
} from './view/frame.ts';
export type { Measure } from './view/measures.ts';
export type { Sale, Side, ValueChange, Verdict, Version } from './view/rows.ts';
export { changesOf, type Changes } from './view/changes.ts';
export type { DialectName, Statement } from './code/dialect.ts';
export { loadSql, setupSql, type Script, type SqlGap, type SqlTrap } from './code/script.ts';
