import type { CapacityScenario } from '../capacity/index.ts';
import type { DeltaStep } from '../delta/index.ts';
import type { Scenario as ScdScenario } from '../scd/index.ts';
import type { MedallionFact } from './facts.ts';
import type { Progress } from './lake/lakehouse.ts';
import type { OneLake } from './lake/onelake.ts';
import type { TableSizes } from './lake/tables.ts';
import type { TableName } from './scenario.ts';
import type { LandedFile } from './shop.ts';

/** What happened in one step, and how things stood after it. Its parts are shared with its neighbours. */
export interface Step {
  timeMs: number;
  fact: MedallionFact;
  lake: OneLake;
  progress: Progress;
  tables: TableSizes;
  /** How many of the recording's Delta writes and SCD loads had been made. */
  deltaWrites: number;
  scdLoads: number;
}

export interface DeltaWrite {
  timeMs: number;
  table: TableName;
  step: DeltaStep;
}

/** All that a simulation leaves behind, as plain data that a worker can post. */
export interface Recording {
  steps: Step[];
  /** In the order in which they land, replaced ones included. */
  files: LandedFile[];
  streamCuSeconds: number;
  /** The capacity's 24-hour gauge at the close of each timepoint. */
  pct24h: Float64Array;
  /** What each of the other models was fed, from which its own simulator can be opened. */
  capacity: CapacityScenario;
  scd: ScdScenario;
  deltaWrites: DeltaWrite[];
}
