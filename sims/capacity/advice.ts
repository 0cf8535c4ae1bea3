import { greatest } from 'd3-array';
import { part, type Task } from '../core/task.ts';
import { instantMs, instantText, MINUTE_MS, spanText } from '../core/time.ts';
import { simulation } from './engine.ts';
import { isOver } from './gauges.ts';
import { DELAY_MS, knownCuSeconds } from './operation.ts';
import type { CapacityRun } from './run.ts';
import { LIMITS, type Action, type CapacityScenario, type Job } from './scenario.ts';
import { budgetCuSeconds, cost, CU_SECONDS_A_CU_HOUR, SKUS, TIMEPOINT_MS, type Sku } from './sku.ts';
import { periodOf, repeats, requestsOf } from './workload.ts';

/** The job with no submissions from `timeMs` on; nothing if it would have none left. */
function stoppedAt(job: Job, timeMs: number, startMs: number): Job[] {
  if (instantMs(job.at, startMs) >= timeMs) return [];
  if (!repeats(job) || (job.until !== undefined && instantMs(job.until, startMs) <= timeMs)) return [job];
  return [{ ...job, until: instantText(timeMs, startMs) }];
}

/** The same work, watched until `timeMs` if that is later than the scenario's end. */
export function watchedUntil(scenario: CapacityScenario, timeMs: number): CapacityScenario {
  const { startMs, endMs } = periodOf(scenario);
  if (timeMs <= endMs) return scenario;
  const durationMs = Math.min(LIMITS.durationMs, Math.ceil((timeMs - startMs) / TIMEPOINT_MS) * TIMEPOINT_MS);
  const jobs = scenario.jobs?.flatMap((job) => stoppedAt(job, endMs, startMs));
  return { ...scenario, duration: spanText(durationMs), jobs };
}

/** Work still running at the end has not been charged yet, and advice must count it. */
function untilAllReported(scenario: CapacityScenario): CapacityScenario {
  let lastMs = 0;
  for (const batch of requestsOf(scenario)) {
    for (const { atMs, durationMs } of batch) lastMs = Math.max(lastMs, atMs + durationMs);
  }
  return watchedUntil(scenario, lastMs + DELAY_MS + 1);
}

export interface SkuTrial {
  sku: Sku;
  peakPct10m: number;
  throttledMinutes: number;
}

/** The smallest SKU that never throttles this work, with no help from the admin, and the largest that does. */
export function* smallestSku(scenario: CapacityScenario): Task<{ fits?: SkuTrial; tooSmall?: SkuTrial }> {
  const work = { ...untilAllReported(scenario), actions: [] };
  const found: { fits?: SkuTrial; tooSmall?: SkuTrial } = {};
  // Halving is sound: a larger budget never leaves more debt from the same work.
  for (let low = 0, high: number = SKUS.length, trial = 0; low < high; trial++) {
    const middle = (low + high) >> 1;
    const sku = SKUS[middle]!;
    const run = yield* part(simulation({ ...work, sku }), trial, Math.ceil(Math.log2(SKUS.length + 1)));
    const { peakPct10m, throttledMinutes } = run.totals(run.length - 1);
    found[throttledMinutes > 0 ? 'tooSmall' : 'fits'] = { sku, peakPct10m, throttledMinutes };
    if (throttledMinutes > 0) low = middle + 1;
    else high = middle;
  }
  return found;
}

interface Plan {
  way: 'wait' | 'scale' | 'move' | 'overage' | 'pause';
  /** Absent where there is no larger SKU, or no job left to move. */
  scenario?: CapacityScenario;
  /** The SKU scaled up to, or that of the second capacity. */
  sku?: Sku;
  /** The job that moves. */
  job?: number;
  secondCapacityCost?: number;
}

export interface WayOut extends Plan {
  /** Throttled or paused, from the decision until the capacity has recovered. */
  minutesLost: number;
  /** Operations rejected or cancelled. */
  operationsLost: number;
  /** Beyond the cost of waiting. */
  extraCost: number;
}

/** Assumed: how long a pause and resume takes by hand. */
export const PAUSE_MS = 2 * MINUTE_MS;

/** The incident as it plays out if the admin does nothing from `step` on. */
class Incident {
  constructor(
    readonly scenario: CapacityScenario,
    readonly run: CapacityRun,
    readonly step: number,
  ) {}

  with(...actions: [step: number, action: Action][]): CapacityScenario {
    const timed = actions
      .filter(([step]) => step < this.run.length)
      .map(([step, action]) => ({ at: instantText(this.run.timeAt(step), this.run.timeAt(0)), ...action }));
    return { ...this.scenario, actions: [...(this.scenario.actions ?? []), ...timed] };
  }

  /** Up to the smallest SKU that ends throttling at once, and back when the old one would be under 100% for good. */
  *scale(): Task<Plan> {
    const { settings, gauges } = this.run.frame(this.step);
    const larger = SKUS.slice(SKUS.indexOf(settings.sku) + 1);
    const growth = (to: Sku) => budgetCuSeconds(to) / settings.budgetCuSeconds;
    const sku = larger.find((each) => !isOver(gauges.pct10m.pct / growth(each))) ?? larger.at(-1);
    if (!sku) return { way: 'scale' };
    const up: [number, Action] = [this.step, { do: 'resize', sku }];
    const { history } = yield* simulation(this.with(up));
    const backStep =
      Math.max(
        this.step,
        history.pct10m.findLastIndex((pct) => isOver(pct * growth(sku))),
      ) + 1;
    return { way: 'scale', sku, scenario: this.with(up, [backStep, { do: 'resize', sku: settings.sku }]) };
  }

  /** The job's later runs go to a second capacity, paid for until the end of the comparison. Its debt stays here. */
  *move(chosenJob?: number): Task<Plan> {
    const { scenario, run, step } = this;
    const later = run.history.operationsIn(step, run.length);
    const loads = new Map<number, number>();
    for (const operation of later)
      loads.set(operation.job, (loads.get(operation.job) ?? 0) + knownCuSeconds(operation));
    const heaviest = greatest(loads, ([, load]) => load)?.[0];
    const job = chosenJob !== undefined && loads.has(chosenJob) ? chosenJob : heaviest;
    if (job === undefined) return { way: 'move' };

    const [startMs, nowMs] = [run.timeAt(0), run.timeAt(step)];
    const moving = scenario.jobs![job]!;
    const once = {
      every: undefined,
      perHour: undefined,
      count: undefined,
      spread: undefined,
      until: undefined,
    };
    const moved = later
      .filter((operation) => operation.job === job)
      .map(({ atMs, cuSeconds }) => ({ ...moving, ...once, at: (atMs - startMs) / 1000, cuSeconds }));
    const sku = (yield* smallestSku({ ...scenario, jobs: moved })).fits?.sku ?? SKUS.at(-1)!;
    const jobs = scenario.jobs!.flatMap((each) =>
      each === moving ? stoppedAt(each, nowMs, startMs) : [each],
    );
    const secondCapacityCost = cost(budgetCuSeconds(sku) * (run.length - step), run.pricePerCuHour, 'payg');
    return { way: 'move', job, sku, secondCapacityCost, scenario: { ...scenario, jobs } };
  }

  /** With a threshold above all the work there is, so that it is never reached. */
  overage(): Plan {
    let cuSeconds = 0;
    this.run.history.eachOperationIn(
      0,
      this.run.length,
      (operation) => (cuSeconds += knownCuSeconds(operation)),
    );
    const cuHours = Math.min(LIMITS.cuSeconds, Math.floor(cuSeconds / CU_SECONDS_A_CU_HOUR) + 1);
    return { way: 'overage', scenario: this.with([this.step, { do: 'overage', cuHours }]) };
  }

  pause(): Plan {
    const resumeStep = this.step + PAUSE_MS / TIMEPOINT_MS;
    return {
      way: 'pause',
      scenario: this.with([this.step, { do: 'pause' }], [resumeStep, { do: 'resume' }]),
    };
  }

  /** A run that ends throttled is charged the rest of its recovery too. */
  score(run: CapacityRun) {
    const totals = run.totals(run.length - 1, this.step);
    const last = run.frame(run.length - 1);
    const minutesLeft =
      last.stage === 'NotOverloaded' ? 0 : Math.max(0, last.gauges.pct10m.recoveryMinutes - 0.5);
    const cancelled = run.totals(run.length - 1).cancelled - run.totals(this.step - 1).cancelled;
    return {
      minutesLost: totals.throttledMinutes + totals.pausedMinutes + minutesLeft,
      operationsLost: totals.rejected + cancelled,
      cost: totals.cost,
    };
  }
}

/**
 * Five ways out, each taken in the timepoint after `step` in place of any later action by the admin, and
 * each simulated until waiting alone would have ended the incident. `jobToMove` defaults to the heaviest.
 */
export function* waysOut(scenario: CapacityScenario, step: number, jobToMove?: number): Task<WayOut[]> {
  const { startMs } = periodOf(scenario);
  const decisionMs = startMs + (step + 1) * TIMEPOINT_MS;
  const actions = scenario.actions?.filter(({ at }) => instantMs(at, startMs) <= decisionMs - TIMEPOINT_MS);
  const unaided = watchedUntil(
    untilAllReported({ ...scenario, actions }),
    decisionMs + PAUSE_MS + TIMEPOINT_MS,
  );

  const parts = 9;
  const first = yield* part(simulation(unaided), 0, parts);
  const recoveryMs = first.frame(first.length - 1).gauges.pct10m.recoveryMinutes * MINUTE_MS;
  const waiting = watchedUntil(unaided, first.timeAt(first.length) + recoveryMs);
  const waited = waiting === unaided ? first : yield* part(simulation(waiting), 1, parts);
  const incident = new Incident(waiting, waited, Math.min(step + 1, waited.length - 1));

  const plans: Plan[] = [
    { way: 'wait', scenario: waiting },
    yield* part(incident.scale(), 2, parts),
    yield* part(incident.move(jobToMove), 3, parts),
    incident.overage(),
    incident.pause(),
  ];
  const waitingCost = incident.score(waited).cost;
  const ways: WayOut[] = [];
  for (const [index, plan] of plans.entries()) {
    const differs = plan.scenario && plan.scenario !== waiting;
    const score = incident.score(
      differs ? yield* part(simulation(plan.scenario!), 4 + index, parts) : waited,
    );
    const extraCost = score.cost + (plan.secondCapacityCost ?? 0) - waitingCost;
    ways.push({ ...plan, minutesLost: score.minutesLost, operationsLost: score.operationsLost, extraCost });
  }
  return ways;
}
