import * as v from 'valibot';
import { checkSpan } from '../core/checks.ts';
import { amount, pairError, rangeError, ruleError, shown, valueError } from '../core/input-error.ts';
import {
  bulkList,
  envelope,
  flag,
  instant,
  integer,
  list,
  number,
  object,
  parseWith,
  seed,
  span,
  text,
  variant,
} from '../core/schema.ts';
import { DAY_MS, instantMs, instantText, SECOND_MS, type Instant } from '../core/time.ts';
import { JOB_TYPES } from './operation.ts';
import { SKUS, TIMEPOINT_MS, TIMEPOINTS_A_DAY } from './sku.ts';
import { expectedReports, periodOf, repeats, type Period } from './workload.ts';

export const LIMITS = {
  durationMs: 366 * DAY_MS,
  jobs: 1_000_000,
  actions: 10_000,
  /** An operation reports once, or once every `reportEvery`. */
  reports: 2_000_000,
  cuSeconds: 1e12,
};

const sku = v.picklist(SKUS);

const jobSchema = object({
  name: v.optional(text()),
  type: v.picklist(JOB_TYPES),
  at: instant,
  cuSeconds: v.lazy((value) => (value === 'pending' ? v.literal('pending') : usage)),
  duration: v.optional(span),
  count: v.optional(integer(1, 10_000)),
  perHour: v.optional(number(0.001, 1_000_000)),
  for: v.optional(span),
  every: v.optional(span),
  until: v.optional(instant),
  spread: v.optional(number(0, 1)),
  seed: v.optional(seed),
  smoothing: v.optional(integer(1, TIMEPOINTS_A_DAY)),
  reportEvery: v.optional(span),
  billable: flag,
  realTime: flag,
});
const usage = number(0, LIMITS.cuSeconds);

const actionSchema = variant('do', [
  object({ at: instant, do: v.literal('resize'), sku }),
  object({ at: instant, do: v.picklist(['pause', 'resume', 'surgeOff', 'overageOff']) }),
  object({ at: instant, do: v.literal('surge'), reject: number(0, 100), recover: number(0, 100) }),
  object({ at: instant, do: v.literal('overage'), cuHours: number(0, LIMITS.cuSeconds) }),
]);

export const scenarioSchema = object({
  ...envelope('capacity'),
  sku,
  start: v.optional(instant),
  duration: v.optional(span),
  pricePerCuHour: v.optional(number(0, 1_000_000)),
  autoSmoothing: flag,
  jobs: v.optional(bulkList(jobSchema, LIMITS.jobs)),
  actions: v.optional(list(actionSchema, LIMITS.actions)),
});

export type CapacityScenario = v.InferOutput<typeof scenarioSchema>;
export type Job = v.InferOutput<typeof jobSchema>;
export type TimedAction = v.InferOutput<typeof actionSchema>;
export type Action = TimedAction extends infer Each
  ? Each extends unknown
    ? Omit<Each, 'at'>
    : never
  : never;

function checkInside(path: string, at: Instant, { startMs, endMs }: Period): void {
  const atMs = instantMs(at, startMs);
  if (atMs >= startMs && atMs < endMs) return;
  const [got, from, to] = [shown(at), instantText(startMs, startMs), instantText(endMs, startMs)];
  const english = `is ${got}, outside the run (${from} to ${to}); move it, or change start or duration`;
  throw ruleError(path, 'outside-run', { got, from, to }, english);
}

function checkJob(path: string, job: Job, period: Period): void {
  checkInside(`${path}.at`, job.at, period);
  checkSpan(`${path}.duration`, job.duration ?? 0, 0, LIMITS.durationMs);
  if (job.for !== undefined) checkSpan(`${path}.for`, job.for, SECOND_MS, LIMITS.durationMs);
  if (job.every !== undefined) checkSpan(`${path}.every`, job.every, SECOND_MS, LIMITS.durationMs);
  if (job.reportEvery !== undefined)
    checkSpan(`${path}.reportEvery`, job.reportEvery, SECOND_MS, LIMITS.durationMs);
  if (job.for !== undefined && job.perHour === undefined) throw pairError(`${path}.for`, 'needs', 'perHour');
  if (job.until === undefined) return;
  if (!repeats(job)) throw pairError(`${path}.until`, 'needs', 'every / perHour');
  if (instantMs(job.until, period.startMs) < instantMs(job.at, period.startMs))
    throw rangeError(`${path}.until`, job.until, 'too-small', job.at);
}

/** Checks untrusted data. Throws an `InputError` that names the place and the cure. */
export function parseScenario(data: unknown): CapacityScenario {
  const scenario = parseWith(scenarioSchema, data);
  if (scenario.duration !== undefined)
    checkSpan('duration', scenario.duration, TIMEPOINT_MS, LIMITS.durationMs);
  const period = periodOf(scenario);
  if (period.startMs % TIMEPOINT_MS !== 0 || period.startMs > Date.UTC(9000, 0)) {
    throw valueError(
      'start',
      scenario.start,
      'start',
      '; use a time on a whole or half minute, such as "09:00"',
    );
  }
  let reports = 0;
  scenario.jobs?.forEach((job, index) => {
    try {
      checkJob('', job, period);
    } catch {
      // Spelling out a job's path costs more than checking it, so only a faulty one gets it.
      checkJob(`jobs[${index}]`, job, period);
    }
    if ((reports += expectedReports(job, period)) <= LIMITS.reports) return;
    const english = `takes the run past ${amount(LIMITS.reports)} usage reports, the limit; repeat it less often or shorten the run`;
    throw ruleError(`jobs[${index}]`, 'too-many-reports', { limit: LIMITS.reports }, english);
  });
  scenario.actions?.forEach((action, index) => {
    checkInside(`actions[${index}].at`, action.at, period);
    if (action.do === 'surge' && action.recover > action.reject)
      throw rangeError(`actions[${index}].recover`, action.recover, 'too-large', action.reject);
  });
  return scenario;
}
