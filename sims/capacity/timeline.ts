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
function rawUsage(history: History, length: number): Float64Array {
  const raw = new Float64Array(length + 1);
  const rateChanges = new Float64Array(length + 2);
  history.eachOperationIn(0, length, (operation) => {
    const { outcome, cuSeconds, cancelledMs = Infinity } = operation;
    const startMs = operationStartMs(operation);
    const stopMs = Math.min(endMs(operation), history.timeAt(length));
    if (!wasAdmitted(outcome) || cuSeconds === 'pending' || stopMs < startMs || cancelledMs <= startMs)
      return;
    const first = history.stepAt(startMs);
    const last = history.stepAt(stopMs);
    raw[first]! += cuSecondsBetween(operation, startMs, Math.min(stopMs, history.timeAt(first + 1)));
    if (last === first) return;
    raw[last]! += cuSecondsBetween(operation, history.timeAt(last), stopMs);
    rateChanges[first + 1]! += cuSecondsBetween(operation, 0, TIMEPOINT_MS);
    rateChanges[last]! -= cuSecondsBetween(operation, 0, TIMEPOINT_MS);
  });
  return withRates(raw, rateChanges);
}

function withRates(raw: Float64Array, rateChanges: Float64Array): Float64Array {
  for (let step = 0, rate = 0; step < raw.length; step++) raw[step]! += rate += rateChanges[step]!;
  return raw;
}

function binsOf(
  fromStep: number,
  toStep: number,
  width: number,
  binOf: (from: number, to: number, index: number) => Bin,
): Bin[] {
  const bins: Bin[] = [];
  // Edges fall on multiples of the width, so that the picture holds still as time passes.
  for (let from = fromStep, to: number; from < toStep; from = to) {
    to = Math.min(toStep, (Math.floor(from / width) + 1) * width);
    bins.push(binOf(from, to, bins.length));
  }
  return bins;
}

function pastBin(history: History, raw: Float64Array, from: number, to: number): Bin {
  const { background, interactive, carryforward, debtChange, overagePaid, pauseBilled, states } = history;
  let busiest = from;
  let worst = states[from]!;
  const bin = { usage: -1, raw: 0, debt: 0, overagePaid: 0, pauseBilled: 0 };
  for (let step = from; step < to; step++) {
    const usage = background[step]! + interactive[step]!;
    if (usage > bin.usage) {
      bin.usage = usage;
      busiest = step;
    }
    bin.raw = Math.max(bin.raw, raw[step]!);
    bin.debt = Math.max(bin.debt, carryforward[step]! - overagePaid[step]! + debtChange[step]!);
    bin.overagePaid += overagePaid[step]!;
    bin.pauseBilled += pauseBilled[step]!;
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
    raw: bin.raw,
    burndown: Math.max(0, -debtChange[busiest]!),
    debt: bin.debt,
    overagePaid: bin.overagePaid,
    stage: worst.stage,
    pauseBilled: bin.pauseBilled,
  };
}

/** What happened, in bins. Those of the page last asked for are kept, as a step changes only the last of them. */
export class Past {
  readonly #history: History;
  readonly #raw: Float64Array;
  #page = { fromStep: 0, width: 0, bins: [] as Bin[] };

  constructor(history: History, length: number) {
    this.#history = history;
    this.#raw = rawUsage(history, length);
  }

  bins(fromStep: number, toStep: number, width: number): Bin[] {
    if (this.#page.fromStep !== fromStep || this.#page.width !== width)
      this.#page = { fromStep, width, bins: [] };
    const known = this.#page.bins;
    return binsOf(fromStep, toStep, width, (from, to, index) =>
      known[index]?.toStep === to
        ? known[index]
        : (known[index] = pastBin(this.#history, this.#raw, from, to)),
    );
  }
}

/** The most that a run ever uses, owes and may use in a timepoint. */
export function peaksOf(history: History, length: number) {
  const { background, interactive, nonBillable, carryforward, overagePaid, debtChange, settings } = history;
  const peaks = { usage: 0, debt: 0, budget: 0 };
  for (let step = 0; step < length; step++) {
    peaks.usage = Math.max(peaks.usage, background[step]! + interactive[step]! + nonBillable[step]!);
    peaks.debt = Math.max(peaks.debt, carryforward[step]! - overagePaid[step]! + debtChange[step]!);
    peaks.budget = Math.max(peaks.budget, settings[step]!.budgetCuSeconds);
  }
  return peaks;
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
