import { exponentialGap, seededRandom } from '../core/random.ts';
import { HOUR_MS, instantMs, spanMs } from '../core/time.ts';
import type { Request } from './operation.ts';
import type { CapacityScenario, Job } from './scenario.ts';
import { TIMEPOINT_MS } from './sku.ts';

export interface Period {
  startMs: number;
  endMs: number;
}

/** The run covers whole timepoints: two hours from midnight unless the scenario says otherwise. */
export function periodOf({
  start = 0,
  duration = '2h',
}: Pick<CapacityScenario, 'start' | 'duration'>): Period {
  const startMs = instantMs(start);
  return { startMs, endMs: startMs + Math.ceil(spanMs(duration) / TIMEPOINT_MS) * TIMEPOINT_MS };
}

export const repeats = (job: Job): boolean => job.every !== undefined || job.perHour !== undefined;

/** A job occurs at `atMs` and every `everyMs` before `untilMs`. With `perHour`, each occurrence lasts `forMs`. */
export function scheduleOf(job: Job, { startMs, endMs }: Period) {
  const atMs = instantMs(job.at, startMs);
  const untilMs = job.until === undefined ? endMs : Math.min(endMs, instantMs(job.until, startMs));
  const everyMs = job.every === undefined ? endMs - startMs : spanMs(job.every);
  return { atMs, untilMs, everyMs, forMs: job.for === undefined ? everyMs : spanMs(job.for) };
}

/** Worked out without expanding the job, so that an oversized one is refused at once. */
export function expectedReports(job: Job, period: Period): number {
  const reportsEach = job.reportEvery === undefined ? 1 : spanMs(job.duration ?? 0) / spanMs(job.reportEvery);
  const reports = (job.count ?? 1) * Math.max(1, Math.ceil(reportsEach));
  if (!repeats(job)) return reports;
  const { atMs, untilMs, everyMs, forMs } = scheduleOf(job, period);
  const arrivals = ((job.perHour ?? 0) * Math.min(forMs, untilMs - atMs)) / HOUR_MS;
  return reports * Math.ceil((untilMs - atMs) / everyMs) * Math.max(1, arrivals);
}

/** Seeded by name, not by place in the list, so that removing one job leaves the others as they were. */
const seedOf = ({ seed, name = '' }: Job): number =>
  seed ?? [...name].reduce((hash, letter) => (Math.imul(hash, 31) + letter.charCodeAt(0)) >>> 0, 1);

function expand(job: Job, index: number, period: Period, requests: Request[]): void {
  const { perHour, spread, count = 1 } = job;
  const { atMs, untilMs, everyMs, forMs } = scheduleOf(job, period);
  const durationMs = spanMs(job.duration ?? 0);
  const reportEveryMs = job.reportEvery === undefined ? undefined : spanMs(job.reportEvery);
  const random = perHour || spread ? seededRandom(seedOf(job)) : () => 0.5;

  const submit = (timeMs: number) => {
    for (let copy = 0; copy < count; copy++) {
      const scale = 1 + (spread ?? 0) * (2 * random() - 1);
      const cuSeconds = job.cuSeconds === 'pending' ? job.cuSeconds : job.cuSeconds * scale;
      requests.push({
        spec: job,
        atMs: Math.floor(timeMs),
        durationMs,
        cuSeconds,
        reportEveryMs,
        job: index,
      });
    }
  };

  for (let fromMs = atMs; fromMs < untilMs; fromMs += everyMs) {
    if (perHour === undefined) {
      submit(fromMs);
      continue;
    }
    const toMs = Math.min(untilMs, fromMs + forMs);
    for (let timeMs = fromMs; (timeMs += exponentialGap(random, HOUR_MS / perHour)) < toMs;) submit(timeMs);
  }
}

/** Every request that the jobs make, in order of time. */
export function requestsOf(scenario: CapacityScenario): Request[] {
  const period = periodOf(scenario);
  const requests: Request[] = [];
  scenario.jobs?.forEach((job, index) => expand(job, index, period, requests));
  return requests.sort((a, b) => a.atMs - b.atMs);
}
