import { exponentialGap, seededRandom } from '../core/random.ts';
import { HOUR_MS, instantMs, spanMs } from '../core/time.ts';
import { Rows, unlessNaN } from './logs.ts';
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

type Submit = (atMs: number, scale: number) => void;

function expand(job: Job, period: Period, submit: Submit): void {
  const { perHour, spread = 0, count = 1 } = job;
  const { atMs, untilMs, everyMs, forMs } = scheduleOf(job, period);
  const random = seededRandom(perHour || spread ? seedOf(job) : 0);
  const arrive = (timeMs: number) => {
    for (let copy = 0; copy < count; copy++) submit(Math.floor(timeMs), 1 + spread * (2 * random() - 1));
  };
  for (let fromMs = atMs; fromMs < untilMs; fromMs += everyMs) {
    const toMs = Math.min(untilMs, fromMs + forMs);
    if (perHour === undefined) arrive(fromMs);
    else for (let ms = fromMs; (ms += exponentialGap(random, HOUR_MS / perHour)) < toMs;) arrive(ms);
  }
}

/** Indices in order of time, ties as listed. Packing both into one 64-bit key lets the native sort do the work. */
function timeOrder(rows: Rows, { startMs }: Period): number[] {
  const INDICES = 2 ** 24;
  const keys = new BigUint64Array(rows.length);
  const halves = new DataView(keys.buffer);
  for (let index = 0; index < rows.length; index++) {
    const offsetMs = rows.cell(index, 0) - startMs;
    halves.setUint32(8 * index, (offsetMs % 256) * INDICES + index, true);
    halves.setUint32(8 * index + 4, offsetMs / 256, true);
  }
  keys.sort();
  return Array.from({ length: rows.length }, (_, rank) => halves.getUint32(8 * rank, true) % INDICES);
}

const BATCH_SIZE = 500;

/** Every request that the jobs make, in order of time, in batches that fit the processor's cache. */
export function* requestsOf(scenario: CapacityScenario): Generator<Request[], void> {
  const { jobs = [] } = scenario;
  const period = periodOf(scenario);
  const rows = new Rows(5);
  let owner = 0;
  const submit: Submit = (atMs, scale) => {
    const { cuSeconds, duration = 0, reportEvery } = jobs[owner]!;
    const at = rows.place(rows.length);
    rows.cells[at] = atMs;
    rows.cells[at + 1] = spanMs(duration);
    rows.cells[at + 2] = cuSeconds === 'pending' ? NaN : cuSeconds * scale;
    rows.cells[at + 3] = reportEvery === undefined ? NaN : spanMs(reportEvery);
    rows.cells[at + 4] = owner;
  };
  for (; owner < jobs.length; owner++) {
    const job = jobs[owner]!;
    if (repeats(job) || job.count || job.spread) expand(job, period, submit);
    else submit(instantMs(job.at, period.startMs), 1);
  }

  const requestAt = (index: number): Request => ({
    spec: jobs[rows.cell(index, 4)]!,
    atMs: rows.cell(index, 0),
    durationMs: rows.cell(index, 1),
    cuSeconds: unlessNaN(rows.cell(index, 2)) ?? 'pending',
    reportEveryMs: unlessNaN(rows.cell(index, 3)),
    job: rows.cell(index, 4) | 0,
  });
  const order = timeOrder(rows, period);
  for (let from = 0; from < order.length; from += BATCH_SIZE)
    yield order.slice(from, from + BATCH_SIZE).map(requestAt);
}
