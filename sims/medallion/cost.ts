import { SECOND_MS } from '../core/time.ts';
import type { Scenario } from './scenario.ts';

/** What one simulated row stands for. */
export const ROW_BYTES = 10_000;
export const MB = 1_000_000;

/** What an activity touched, reading and writing together. */
export interface Work {
  files: number;
  bytes: number;
}

type Costs = Scenario['costs'];

/** Assumed: Fabric bills Spark by the vCore-second, and publishes no formula for how long a job takes. */
export const cuSecondsOf = ({ perRun, perFile, perMb }: Costs, { files, bytes }: Work): number =>
  perRun + perFile * files + (perMb * bytes) / MB;

export const durationMsOf = ({ cus }: Costs, cuSeconds: number): number =>
  Math.max(1, Math.ceil(cuSeconds / cus)) * SECOND_MS;
