import type { History } from './history.ts';
import { cuSecondsBetween, endMs, startMs as operationStartMs, wasAdmitted } from './operation.ts';
import type { Band, Outlook } from './outlook.ts';
import { TIMEPOINT_MS } from './sku.ts';
import { STAGES, type Stage } from './stages.ts';

/**
 * Some neighbouring timepoints drawn as one, in CU-seconds a timepoint. Usage is that of the busiest
 * of them and the stage is the worst, so that zooming out hides no spike.
 */
export interface Bin extends Record<Band, number> {
  fromStep: number;
  toStep: number;
  budget: number;
  /** Usage at the rate at which it really ran, before smoothing. */
  raw: number;
  burndown: number;
  /** The deepest debt that any of them leaves. */
  debt: number;
  overagePaid: number;
  pauseBilled: number;
  stage: Stage;
}

/** CU-seconds really used in each timepoint. An operation costs the same here however long it runs. */
export function rawUsage(history: History, length: number): Float64Array {
  const raw = new Float64Array(length + 1);
  const rateChanges = new Float64Array(length + 2);
  history.eachOperationIn(0, length, (operation) => {
    const { outcome, cuSeconds, cancelledMs = Infinity } = operation;
    const startMs = operationStartMs(operation);
    const stopMs = Math.min(endMs(operation), history.timeAt(length));
    if (!wasAdmitted(outcome) || cuSeconds === 'pending' || stopMs < startMs || cancelledMs <= startMs)
      return;
    const [first, last] = [history.stepAt(startMs), history.stepAt(stopMs)];
    raw[first]! += cuSecondsBetween(operation, startMs, Math.min(stopMs, history.timeAt(first + 1)));
    if (last === first) return;
    raw[last]! += cuSecondsBetween(operation, history.timeAt(last), stopMs);
    rateChanges[first + 1]! += cuSecondsBetween(operation, 0, TIMEPOINT_MS);
    rateChanges[last]! -= cuSecondsBetween(operation, 0, TIMEPOINT_MS);
  });
  for (let step = 0, rate = 0; step < length; step++) raw[step]! += rate += rateChanges[step]!;
  return raw;
}

function binsOf(
  fromStep: number,
  toStep: number,
  width: number,
  binOf: (from: number, to: number) => Bin,
): Bin[] {
  const bins: Bin[] = [];
  // Edges fall on multiples of the width, so that the picture holds still as time passes.
  for (let from = fromStep, to: number; from < toStep; from = to) {
    to = Math.min(toStep, (Math.floor(from / width) + 1) * width);
    bins.push(binOf(from, to));
  }
  return bins;
}

export function pastBins(
  history: History,
  raw: Float64Array,
  fromStep: number,
  toStep: number,
  width: number,
): Bin[] {
  const { background, interactive, carryforward, debtChange, states } = history;
  return binsOf(fromStep, toStep, width, (from, to) => {
    let [busiest, rawPeak, debt, overagePaid, pauseBilled, worst] = [from, 0, 0, 0, 0, states[from]!];
    for (let step = from; step < to; step++) {
      if (background[step]! + interactive[step]! > background[busiest]! + interactive[busiest]!)
        busiest = step;
      rawPeak = Math.max(rawPeak, raw[step]!);
      debt = Math.max(debt, carryforward[step]! - history.overagePaid[step]! + debtChange[step]!);
      overagePaid += history.overagePaid[step]!;
      pauseBilled += history.pauseBilled[step]!;
      const state = states[step]!;
      if (state !== worst && STAGES.indexOf(state.stage) > STAGES.indexOf(worst.stage)) worst = state;
    }
    return {
      fromStep: from,
      toStep: to,
      background: background[busiest]!,
      interactive: interactive[busiest]!,
      nonBillable: history.nonBillable[busiest]!,
      budget: history.settings[busiest]!.budgetCuSeconds,
      raw: rawPeak,
      burndown: Math.max(0, -debtChange[busiest]!),
      debt,
      overagePaid,
      stage: worst.stage,
      pauseBilled,
    };
  });
}

/** Booked usage only falls from one timepoint to the next, so each bin's first is its busiest. */
export function futureBins(
  outlook: Outlook,
  nowStep: number,
  budget: number,
  toStep: number,
  width: number,
): Bin[] {
  return binsOf(nowStep + 1, toStep, width, (from, to) => ({
    fromStep: from,
    toStep: to,
    background: outlook.usage('background', from - nowStep),
    interactive: outlook.usage('interactive', from - nowStep),
    nonBillable: outlook.usage('nonBillable', from - nowStep),
    budget,
    raw: 0,
    burndown: 0,
    debt: Math.max(outlook.debt(from - nowStep + 1), outlook.debt(to - nowStep)),
    overagePaid: 0,
    stage: 'NotOverloaded',
    pauseBilled: 0,
  }));
}
