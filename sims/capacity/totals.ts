import type { History } from './history.ts';
import { knownCuSeconds, wasAdmitted } from './operation.ts';
import { cost, TIMEPOINT_SECONDS, TIMEPOINTS_A_MINUTE } from './sku.ts';

function timepointTotals(history: History, fromStep: number, toStep: number) {
  const { states, settings, background, interactive, pct10m, pct24h, overagePaid } = history;
  let runningCuSeconds = 0;
  let overageBilled = 0;
  let pauseBilled = 0;
  let throttled = 0;
  let paused = 0;
  let peakUtilizationPct = 0;
  let peakPct10m = 0;
  let peakPct24h = 0;
  let peakBudget = 0;
  for (let step = fromStep; step <= toStep; step++) {
    const { stage } = states[step]!;
    const budget = settings[step]!.budgetCuSeconds;
    if (stage === 'ManuallyPaused') paused++;
    else runningCuSeconds += budget;
    if (stage !== 'ManuallyPaused' && stage !== 'NotOverloaded') throttled++;
    overageBilled += overagePaid[step]!;
    pauseBilled += history.pauseBilled[step]!;
    peakUtilizationPct = Math.max(
      peakUtilizationPct,
      (100 * (background[step]! + interactive[step]!)) / budget,
    );
    peakBudget = Math.max(peakBudget, budget);
    peakPct10m = Math.max(peakPct10m, pct10m[step]!);
    peakPct24h = Math.max(peakPct24h, pct24h[step]!);
  }
  return {
    throttledMinutes: throttled / TIMEPOINTS_A_MINUTE,
    pausedMinutes: paused / TIMEPOINTS_A_MINUTE,
    peakUtilizationPct,
    peakPct10m,
    peakPct24h,
    peakCus: peakBudget / TIMEPOINT_SECONDS,
    runningCuSeconds,
    overageBilled,
    pauseBilled,
  };
}

function operationTotals(history: History, fromStep: number, toStep: number) {
  const totals = {
    submitted: 0,
    delayed: 0,
    rejected: 0,
    cancelled: 0,
    interactiveThrottled: 0,
    backgroundRejected: 0,
    submittedCuSeconds: 0,
    admittedCuSeconds: 0,
  };
  const untilMs = history.timeAt(toStep);
  history.eachOperationIn(fromStep, toStep + 1, (operation) => {
    const { spec, outcome, cancelledMs = Infinity } = operation;
    const billedCuSeconds = spec.billable === false ? 0 : knownCuSeconds(operation);
    totals.submitted++;
    totals.submittedCuSeconds += billedCuSeconds;
    if (outcome !== 'ran')
      totals[spec.type === 'background' ? 'backgroundRejected' : 'interactiveThrottled']++;
    if (outcome === 'delayed') totals.delayed++;
    if (!wasAdmitted(outcome)) totals.rejected++;
    else if (cancelledMs <= untilMs) totals.cancelled++;
    else totals.admittedCuSeconds += billedCuSeconds;
  });
  return totals;
}

/** What the timepoints from `fromStep` to `toStep`, both included, add up to. */
export function totalsOf(history: History, fromStep: number, toStep: number, pricePerCuHour: number) {
  const timepoints = timepointTotals(history, fromStep, toStep);
  const skuCost = cost(timepoints.runningCuSeconds, pricePerCuHour, 'payg');
  const overageCost = cost(timepoints.overageBilled, pricePerCuHour, 'overage');
  const pauseCost = cost(timepoints.pauseBilled, pricePerCuHour, 'payg');
  return {
    ...operationTotals(history, fromStep, toStep),
    ...timepoints,
    overageCost,
    pauseCost,
    cost: skuCost + overageCost + pauseCost,
  };
}

export type Totals = ReturnType<typeof totalsOf>;
