import * as v from 'valibot';
import { InputError, shown, type Cause } from '../core/input-error.ts';
import {
  bulkList,
  envelope,
  instant,
  integer,
  list,
  number,
  object,
  parseWith,
  span,
  text,
} from '../core/schema.ts';
import {
  DAY_MS,
  instantMs,
  instantText,
  SECOND_MS,
  spanMs,
  spanText,
  type Instant,
  type Span,
} from '../core/time.ts';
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
  seed: v.optional(integer(0, 2 ** 32 - 1)),
  smoothing: v.optional(integer(1, TIMEPOINTS_A_DAY)),
  reportEvery: v.optional(span),
  billable: v.optional(v.boolean()),
  realTime: v.optional(v.boolean()),
});
const usage = number(0, LIMITS.cuSeconds);

const actionSchema = v.variant('do', [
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
  autoSmoothing: v.optional(v.boolean()),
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

function spanFault(value: Span | undefined, leastMs: number): Cause | undefined {
  if (value === undefined) return undefined;
  const ms = spanMs(value);
  if (ms < leastMs) return { kind: 'too-small', got: shown(value), limit: shown(spanText(leastMs)) };
  if (ms > LIMITS.durationMs)
    return { kind: 'too-large', got: shown(value), limit: shown(spanText(LIMITS.durationMs)) };
}

function outsideFault(at: Instant, { startMs, endMs }: Period): Cause | undefined {
  const atMs = instantMs(at, startMs);
  if (atMs >= startMs && atMs < endMs) return undefined;
  const [got, from, to] = [shown(at), instantText(startMs, startMs), instantText(endMs, startMs)];
  const english = `is ${got}, outside the run (${from} to ${to}); move it, or change start or duration`;
  return { kind: 'rule', rule: 'outside-run', values: { got, from, to }, english };
}

function checkJob(job: Job, index: number, period: Period): void {
  const refuse = (field: keyof Job, cause?: Cause) => {
    if (cause) throw new InputError(`jobs[${index}].${field}`, cause);
  };
  refuse('at', outsideFault(job.at, period));
  refuse('duration', spanFault(job.duration, 0));
  refuse('for', spanFault(job.for, SECOND_MS));
  refuse('every', spanFault(job.every, SECOND_MS));
  refuse('reportEvery', spanFault(job.reportEvery, SECOND_MS));
  if (job.for !== undefined && job.perHour === undefined) refuse('for', { kind: 'needs', other: 'perHour' });
  if (job.until === undefined) return;
  if (!repeats(job)) refuse('until', { kind: 'needs', other: 'every / perHour' });
  if (instantMs(job.until, period.startMs) < instantMs(job.at, period.startMs)) {
    refuse('until', { kind: 'too-small', got: shown(job.until), limit: shown(job.at) });
  }
}

const ruleBroken = (path: string, rule: string, values: Record<string, string | number>, english: string) =>
  new InputError(path, { kind: 'rule', rule, values, english });

/** Checks untrusted data. Throws an `InputError` that names the place and the cure. */
export function parseScenario(data: unknown): CapacityScenario {
  const scenario = parseWith(scenarioSchema, data);
  const durationFault = spanFault(scenario.duration, TIMEPOINT_MS);
  if (durationFault) throw new InputError('duration', durationFault);
  const period = periodOf(scenario);
  if (period.startMs % TIMEPOINT_MS !== 0 || period.startMs > Date.UTC(9000, 0)) {
    const got = shown(scenario.start);
    throw ruleBroken(
      'start',
      'start',
      { got },
      `is ${got}; use a time on a whole or half minute, such as "09:00"`,
    );
  }
  let reports = 0;
  scenario.jobs?.forEach((job, index) => {
    checkJob(job, index, period);
    if ((reports += expectedReports(job, period)) <= LIMITS.reports) return;
    const english = `takes the run past ${LIMITS.reports.toLocaleString('en')} usage reports, the limit; repeat it less often or shorten the run`;
    throw ruleBroken(`jobs[${index}]`, 'too-many-reports', { limit: LIMITS.reports }, english);
  });
  scenario.actions?.forEach((action, index) => {
    const fault = outsideFault(action.at, period);
    if (fault) throw new InputError(`actions[${index}].at`, fault);
    if (action.do !== 'surge' || action.recover <= action.reject) return;
    const cause = { kind: 'too-large', got: shown(action.recover), limit: action.reject } as const;
    throw new InputError(`actions[${index}].recover`, cause);
  });
  return scenario;
}
