import type { History } from './history.ts';
import { knownCuSeconds, wasAdmitted } from './operation.ts';
import { cost, TIMEPOINT_SECONDS, TIMEPOINTS_A_MINUTE } from './sku.ts';

/** What the timepoints from `fromStep` to `toStep`, both included, add up to. */
export function totalsOf(history: History, fromStep: number, toStep: number, pricePerCuHour: number) {
  let [runningCuSeconds, overageBilled, pauseBilled, throttled, paused] = [0, 0, 0, 0, 0];
  let [peakUtilizationPct, peakPct10m, peakPct24h, peakBudget] = [0, 0, 0, 0];
  for (let step = fromStep; step <= toStep; step++) {
    const { stage } = history.states[step]!;
    const budget = history.settings[step]!.budgetCuSeconds;
    if (stage === 'ManuallyPaused') paused++;
    else runningCuSeconds += budget;
    if (stage !== 'ManuallyPaused' && stage !== 'NotOverloaded') throttled++;
    overageBilled += history.overagePaid[step]!;
    pauseBilled += history.pauseBilled[step]!;
    const usage = history.background[step]! + history.interactive[step]!;
    peakUtilizationPct = Math.max(peakUtilizationPct, (100 * usage) / budget);
    peakBudget = Math.max(peakBudget, budget);
    peakPct10m = Math.max(peakPct10m, history.pct10m[step]!);
    peakPct24h = Math.max(peakPct24h, history.pct24h[step]!);
  }

  let [submitted, delayed, rejected, cancelled, interactiveThrottled, admittedCuSeconds] = [0, 0, 0, 0, 0, 0];
  let [backgroundRejected, submittedCuSeconds] = [0, 0];
  history.eachOperationIn(fromStep, toStep + 1, (operation) => {
    submitted++;
    if (operation.spec.billable !== false) submittedCuSeconds += knownCuSeconds(operation);
    if (operation.outcome !== 'ran' && operation.spec.type === 'background') backgroundRejected++;
    if (operation.outcome === 'delayed') delayed++;
    if (operation.outcome !== 'ran' && operation.spec.type === 'interactive') interactiveThrottled++;
    if (!wasAdmitted(operation.outcome)) rejected++;
    else if ((operation.cancelledMs ?? Infinity) <= history.timeAt(toStep)) cancelled++;
    else if (operation.spec.billable !== false) admittedCuSeconds += knownCuSeconds(operation);
  });

  const skuCost = cost(runningCuSeconds, pricePerCuHour, 'payg');
  const overageCost = cost(overageBilled, pricePerCuHour, 'overage');
  const pauseCost = cost(pauseBilled, pricePerCuHour, 'payg');
  return {
    submitted,
    delayed,
    rejected,
    cancelled,
    interactiveThrottled,
    backgroundRejected,
    submittedCuSeconds,
    admittedCuSeconds,
    throttledMinutes: throttled / TIMEPOINTS_A_MINUTE,
    pausedMinutes: paused / TIMEPOINTS_A_MINUTE,
    peakUtilizationPct,
    peakPct10m,
    peakPct24h,
    peakCus: peakBudget / TIMEPOINT_SECONDS,
    runningCuSeconds,
    overageBilled,
    pauseBilled,
    overageCost,
    pauseCost,
    cost: skuCost + overageCost + pauseCost,
  };
}

export type Totals = ReturnType<typeof totalsOf>;
