import type { Simulator } from '../core/run.ts';
import { MEASURES } from './read/measures.ts';
import type { StreamingRun } from './run.ts';
import type { Scenario } from './scenario.ts';
import { parseScenario, simulation } from './simulate.ts';

export const streaming: Simulator<Scenario, StreamingRun> = {
  name: 'streaming',
  measures: Object.keys(MEASURES),
  parse: parseScenario,
  simulation,
};

export { signedSpanMs } from '../core/time.ts';
export { queryCode } from './code/queries.ts';
export { MAX_SCRIPT_EVENTS, pysparkScript } from './code/script.ts';
export { compareEngines, type ComparedWindow, type Comparison } from './compare.ts';
export { StreamingEngine, type StreamingInput, type StreamingResult, type StreamingSetup } from './engine.ts';
export { FATES, type Fate, type Watermarks } from './history.ts';
export { binAt, KQL_ZERO_MS, rowWindowSession } from './kql.ts';
export type { Density, Extent } from './read/canvas.ts';
export type { StreamingFact } from './read/facts.ts';
export { FRAME_LIMITS, type EventMark, type StreamingFrame } from './read/frame.ts';
export { lostBeforeMs, windowGrid } from './read/geometry.ts';
export type { StreamingMeasure } from './read/measures.ts';
export type { Group, SinkRow, StreamEvent } from './read/snapshot.ts';
export type { EventFact, Reprieve, Story, WindowShare } from './read/story.ts';
export type { Refusal, RefusalReason } from './refusals.ts';
export { RULES, type RuleId } from './rules.ts';
export type { StreamingRun } from './run.ts';
export { ENGINES, LIMITS, scenarioSchema } from './scenario.ts';
export type {
  ActionSpec,
  EngineName,
  PlacedEvent,
  Scenario,
  Source,
  Trigger,
  WindowSpec,
} from './scenario.ts';
export { settingsOf, type Settings } from './settings.ts';
export { parseScenario, simulate } from './simulate.ts';
export type { Batch } from './spark/batches.ts';
export { delayTradeOff, type TradeOffPoint } from './trade-off.ts';
