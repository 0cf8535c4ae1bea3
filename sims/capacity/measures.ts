import { recordOf } from '../core/lists.ts';
import type { MeasureValue } from '../core/run.ts';
import { GAUGES } from './gauges.ts';
import { knownCuSeconds, type Operation } from './operation.ts';
import type { CapacityRun } from './run.ts';
import { capacityUnits, TIMEPOINTS_A_DAY } from './sku.ts';

type Reader = (run: CapacityRun, step: number, of?: string) => MeasureValue;

const ofFrame =
  (read: (frame: ReturnType<CapacityRun['frame']>) => MeasureValue): Reader =>
  (run, step) =>
    read(run.frame(step));

/** Reads the latest operation so far, of the named job if one is named. */
const ofOperation =
  (read: (operation: Operation, nowMs: number) => MeasureValue, absent: MeasureValue): Reader =>
  (run, step, of) => {
    const operation = run.history.operationsIn(0, step + 1).findLast(({ spec }) => !of || spec.name === of);
    return operation ? read(operation, run.timeAt(step)) : absent;
  };

const FRAME_FIELDS = [
  'stage',
  'surgeActive',
  'background',
  'interactive',
  'utilizationPct',
  'carryforward',
  'add',
  'burndown',
  'minutesToBurndown',
  'debtFreeMinutes',
] as const;

const TOTALS = [
  'submitted',
  'delayed',
  'rejected',
  'cancelled',
  'interactiveThrottled',
  'backgroundRejected',
  'submittedCuSeconds',
  'admittedCuSeconds',
  'throttledMinutes',
  'pausedMinutes',
  'peakUtilizationPct',
  'peakPct10m',
  'peakPct24h',
  'peakCus',
  'overageBilled',
  'pauseBilled',
  'overageCost',
  'pauseCost',
  'cost',
] as const;

/** docs/capacity.md describes each one. */
export const MEASURES = {
  ...recordOf(FRAME_FIELDS, (name) => ofFrame((frame) => frame[name])),
  ...recordOf(GAUGES, (gauge) => ofFrame(({ gauges }) => gauges[gauge].pct)),
  ...recordOf(
    TOTALS,
    (name): Reader =>
      (run, step) =>
        run.totals(step)[name],
  ),
  sku: ofFrame(({ settings }) => settings.sku),
  cus: ofFrame(({ settings }) => capacityUnits(settings.sku)),
  budget: ofFrame(({ settings }) => settings.budgetCuSeconds),
  dayBudget: ofFrame(({ settings }) => settings.budgetCuSeconds * TIMEPOINTS_A_DAY),
  usage: ofFrame(({ background, interactive }) => background + interactive),
  booked: ofFrame(({ gauges }) => gauges.pct24h.background + gauges.pct24h.interactive),
  recoveryMinutes: ofFrame(({ gauges }) => gauges.pct10m.recoveryMinutes),
  backgroundRecoveryMinutes: ofFrame(({ gauges }) => gauges.pct24h.recoveryMinutes),

  outcome: ofOperation(
    ({ outcome, cancelledMs = Infinity }, nowMs) => (cancelledMs <= nowMs ? 'cancelled' : outcome),
    'none',
  ),
  jobCuSeconds: ofOperation(knownCuSeconds, 0),
  jobCus: ofOperation(
    (operation) => (1000 * knownCuSeconds(operation)) / Math.max(1000, operation.durationMs),
    0,
  ),
} satisfies Record<string, Reader>;

export type CapacityMeasure = keyof typeof MEASURES;
