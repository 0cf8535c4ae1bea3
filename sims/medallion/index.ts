import type { Simulator } from '../core/run.ts';
import { parseScenario } from './parse.ts';
import { MEASURES } from './read/measures.ts';
import type { MedallionRun } from './run.ts';
import type { Scenario } from './scenario.ts';
import { simulation } from './simulate.ts';

export const medallion: Simulator<Scenario, MedallionRun> = {
  name: 'medallion',
  measures: Object.keys(MEASURES),
  parse: parseScenario,
  simulation,
};

export { MB } from './cost.ts';
export type { Attempt, MedallionFact, Reason, Result, RunEnd, Skip } from './facts.ts';
export { SILVER_SALES } from './lake/cleaning.ts';
export { schemaOf } from '../delta/index.ts';
export { absolutePath, filesOf, isBroken, locate, pathProblem, throughShortcut } from './lake/onelake.ts';
export { parseScenario } from './parse.ts';
export { endMsOf, scheduleOf, START_MS } from './pipeline.ts';
export type { Discrepancy, Link } from './read/causes.ts';
export { DOORS, isOpen, type Door, type Doorway } from './read/doorways.ts';
export { FATES, type Fate, type Journey } from './read/lineage.ts';
export type { Measure } from './read/measures.ts';
export type { CityTotal } from './read/truth.ts';
export type { Recording, Step } from './record.ts';
export { RULES, type RuleName } from './rules.ts';
export type { MedallionFrame, MedallionRun } from './run.ts';
export * from './scenario.ts';
export type { LandedFile } from './shop.ts';
export { record, runOf, simulate } from './simulate.ts';
