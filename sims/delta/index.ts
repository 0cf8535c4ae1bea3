import type { Simulator } from '../core/run.ts';
import { simulation } from './engine.ts';
import { MEASURES } from './measures.ts';
import type { DeltaRun } from './run.ts';
import { parseScenario, type DeltaScenario } from './scenario.ts';

export const delta: Simulator<DeltaScenario, DeltaRun> = {
  name: 'delta',
  measures: MEASURES,
  parse: parseScenario,
  simulation,
};

export {
  splitScript,
  SQL_LIMITS,
  valueText,
  type Column,
  type Dialect,
  type Piece,
  type Position,
  type Row,
  type SqlType,
} from '../sql/index.ts';
export { filesToCopy, positionIn, reader, schemaOf } from './csv-files.ts';
export { directLake, SKUS, type Sku } from './direct-lake.ts';
export { DeltaEngine, simulate, type Outcome } from './engine.ts';
export type { Status } from './execute.ts';
export {
  ruleOf,
  type Check,
  type CheckResult,
  type DeltaFact,
  type EngineError,
  type EngineVersion,
  type FactOf,
  type Isolation,
  type Verdict,
  type Writer,
} from './facts.ts';
export { compareLayouts, comparingLayouts, type Layout, type LayoutResult } from './layouts.ts';
export * from './log/actions.ts';
export { columnsOf, type TableColumn } from './log/schema.ts';
export { replay, Snapshot } from './log/snapshot.ts';
export { partitionValue, recordCount } from './log/stats.ts';
export type { DeltaMeasure } from './measures.ts';
export { fileRetentionMs } from './properties.ts';
export type { Phase, RaceState, WriterState } from './race.ts';
export type { Readability } from './readability.ts';
export { RULES, type RuleName } from './rules.ts';
export type { DeltaFrame, DeltaRun } from './run.ts';
export {
  LIMITS,
  parseScenario,
  type DeltaOptions,
  type DeltaScenario,
  type DeltaStep,
  type TypedWrite,
} from './scenario.ts';
export { tableSql, withSampleTable } from './sample.ts';
export { writeAsPySpark, writeAsSql } from './spelling.ts';
export type { FileUse, ResultSet } from './session.ts';
export { folderDataset, folderOf, type FolderDataset, type TableFolder } from './folder.ts';
export type { FolderFile, LifeSpan } from './table.ts';
export { compactionBins, unusedFiles } from './upkeep.ts';
export type * from './view-types.ts';
export { VIEW_LIMITS } from './views.ts';
