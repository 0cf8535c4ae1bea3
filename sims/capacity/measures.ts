import type { MeasureValue } from '../core/run.ts';
import { knownCuSeconds, type Operation } from './operation.ts';
import type { CapacityRun } from './run.ts';
import { capacityUnits, TIMEPOINTS_A_DAY } from './sku.ts';
import type { Totals } from './totals.ts';

type Reader = (run: CapacityRun, step: number, of?: string) => MeasureValue;

const ofFrame =
  (read: (frame: ReturnType<CapacityRun['frame']>) => MeasureValue): Reader =>
  (run, step) =>
    read(run.frame(step));

const total =
  (name: keyof Totals): Reader =>
  (run, step) =>
    run.totals(step)[name];

/** Reads the latest operation so far, of the named job if one is named. */
const ofOperation =
  (read: (operation: Operation, nowMs: number) => MeasureValue, absent: MeasureValue): Reader =>
  (run, step, of) => {
    const operation = run.history.operationsIn(0, step + 1).findLast(({ spec }) => !of || spec.name === of);
    return operation ? read(operation, run.timeAt(step)) : absent;
  };

/** docs/capacity.md describes each one. */
export const MEASURES = {
  sku: ofFrame(({ settings }) => settings.sku),
  cus: ofFrame(({ settings }) => capacityUnits(settings.sku)),
  budget: ofFrame(({ settings }) => settings.budgetCuSeconds),
  dayBudget: ofFrame(({ settings }) => settings.budgetCuSeconds * TIMEPOINTS_A_DAY),
  stage: ofFrame(({ stage }) => stage),
  surgeActive: ofFrame(({ surgeActive }) => surgeActive),
  usage: ofFrame(({ background, interactive }) => background + interactive),
  background: ofFrame(({ background }) => background),
  interactive: ofFrame(({ interactive }) => interactive),
  utilizationPct: ofFrame(({ utilizationPct }) => utilizationPct),
  carryforward: ofFrame(({ carryforward }) => carryforward),
  add: ofFrame(({ add }) => add),
  burndown: ofFrame(({ burndown }) => burndown),
  booked: ofFrame(({ gauges }) => gauges.pct24h.background + gauges.pct24h.interactive),
  pct10m: ofFrame(({ gauges }) => gauges.pct10m.pct),
  pct60m: ofFrame(({ gauges }) => gauges.pct60m.pct),
  pct24h: ofFrame(({ gauges }) => gauges.pct24h.pct),
  minutesToBurndown: ofFrame(({ minutesToBurndown }) => minutesToBurndown),
  debtFreeMinutes: ofFrame(({ debtFreeMinutes }) => debtFreeMinutes),
  recoveryMinutes: ofFrame(({ gauges }) => gauges.pct10m.recoveryMinutes),
  backgroundRecoveryMinutes: ofFrame(({ gauges }) => gauges.pct24h.recoveryMinutes),

  submitted: total('submitted'),
  delayed: total('delayed'),
  rejected: total('rejected'),
  cancelled: total('cancelled'),
  interactiveThrottled: total('interactiveThrottled'),
  backgroundRejected: total('backgroundRejected'),
  submittedCuSeconds: total('submittedCuSeconds'),
  admittedCuSeconds: total('admittedCuSeconds'),
  throttledMinutes: total('throttledMinutes'),
  pausedMinutes: total('pausedMinutes'),
  peakUtilizationPct: total('peakUtilizationPct'),
  peakPct10m: total('peakPct10m'),
  peakPct24h: total('peakPct24h'),
  peakCus: total('peakCus'),
  overageBilled: total('overageBilled'),
  pauseBilled: total('pauseBilled'),
  overageCost: total('overageCost'),
  pauseCost: total('pauseCost'),
  cost: total('cost'),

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
