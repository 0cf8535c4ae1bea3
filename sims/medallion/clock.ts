import { sum } from 'd3-array';
import { lastUpTo } from '../core/lists.ts';
import type { Task } from '../core/task.ts';
import { HOUR_MS, instantMs, MINUTE_MS, spanMs } from '../core/time.ts';
import { CapacityEngine, wasAdmitted } from '../capacity/index.ts';
import { quoted } from '../sql/index.ts';
import { cuSecondsOf, durationMsOf, ROW_BYTES } from './cost.ts';
import { Failure, type Attempt, type MedallionFact, type PipelineRun, type Reason } from './facts.ts';
import { Lakehouse } from './lake/lakehouse.ts';
import { filesOf, withFile } from './lake/onelake.ts';
import { VISITS, type MicroBatch } from './lake/stream.ts';
import { deciders, endMsOf, isDue, scheduleOf, START_MS, unmetParent, type Status } from './pipeline.ts';
import type { Recording, Step } from './record.ts';
import { FEEDS, nameOf, type Activity, type Pipeline, type Scenario, type TimedEvent } from './scenario.ts';
import type { LandedFile } from './shop.ts';

interface OpenRun {
  run: PipelineRun;
  activities: Activity[];
  started: Set<Activity>;
  statuses: Map<string, Status>;
}

type Crash = Extract<TimedEvent, { do: 'crash' }>;

export const STREAM_JOB = 'stream';
const STREAM_STEP_MS = 3 * HOUR_MS;
const STREAM_REPORTS_MS = 5 * MINUTE_MS;

/** The one clock. It starts what is due, asks the capacity, lets the lakehouse do the work and books its cost. */
export class Clock {
  readonly #steps: Step[] = [];
  readonly #capacity: CapacityEngine;
  readonly #lakehouse: Lakehouse;
  #streamCuSeconds = 0;
  readonly #agenda: { timeMs: number; act: () => Task<void> | void }[] = [];
  readonly #crashes: Crash[] = [];
  readonly #endMs: number;
  #nowMs = START_MS;
  #runCount = 0;
  #batchesWritten = 0;
  #batchesTold = 0;
  readonly #scenario: Scenario;
  readonly #files: LandedFile[];
  readonly #batches: MicroBatch[];

  constructor(scenario: Scenario, files: LandedFile[], batches: MicroBatch[]) {
    this.#scenario = scenario;
    this.#files = files;
    this.#batches = batches;
    this.#endMs = endMsOf(scenario);
    this.#capacity = new CapacityEngine({ sku: scenario.sku, duration: `${scenario.days}d` });
    this.#lakehouse = new Lakehouse(scenario, files);
    // At one instant files land first, then events happen, then schedules fire.
    for (const file of files) this.#plan(file.landedMs, () => this.#land(file));
    for (const event of scenario.events) this.#plan(instantMs(event.at), () => this.#happen(event));
    for (const pipeline of scenario.pipelines) {
      for (const timeMs of scheduleOf(pipeline, this.#endMs))
        this.#plan(timeMs, () => this.#begin(pipeline, 'schedule'));
    }
    for (let timeMs = START_MS; timeMs < this.#endMs; timeMs += STREAM_STEP_MS)
      this.#plan(timeMs, () => this.#tellStream());
  }

  *running(): Task<Recording> {
    if (this.#scenario.stream) this.#startStream();
    this.#record({ kind: 'start' });
    for (let next; (next = this.#agenda.shift()) && next.timeMs < this.#endMs;) {
      yield* this.#advance(next.timeMs);
      const work = next.act();
      while (work && !work.next().done) yield this.#progress;
      yield this.#progress;
    }
    yield* this.#advance(this.#endMs);
    this.#record({ kind: 'end' });
    const steps = this.#steps;
    const files = this.#files;
    const streamCuSeconds = this.#streamCuSeconds;
    const capacity = this.#capacity;
    const lakehouse = this.#lakehouse;
    const { history, length } = capacity.run();
    return {
      steps,
      files,
      streamCuSeconds,
      pct24h: history.pct24h.slice(0, length),
      capacity: capacity.scenario(),
      scd: lakehouse.gold.engine.scenario(),
      deltaWrites: lakehouse.tables.writes,
    };
  }

  get #progress(): number {
    return (this.#nowMs - START_MS) / (this.#endMs - START_MS);
  }

  #plan(timeMs: number, act: () => Task<void> | void): void {
    const agenda = this.#agenda;
    agenda.splice(lastUpTo(agenda, 'timeMs', timeMs) + 1, 0, { timeMs, act });
  }

  #record(fact: MedallionFact): void {
    const { lake, progress, tables, gold } = this.#lakehouse;
    this.#steps.push({
      timeMs: this.#nowMs,
      fact,
      lake,
      progress,
      tables: { ...tables.sizes },
      deltaWrites: tables.writes.length,
      scdLoads: gold.loads,
    });
  }

  *#advance(toMs: number): Task<void> {
    const { tables } = this.#lakehouse;
    for (let batch; (batch = this.#batches[this.#batchesWritten]) && batch.timeMs <= toMs;) {
      tables.nowMs = batch.timeMs;
      tables.write('silver.visits', 'append', VISITS, batch.rows);
      if (++this.#batchesWritten % 16 === 0) yield this.#progress;
    }
    // The stream's work is already booked.
    tables.takeWork();
    this.#nowMs = tables.nowMs = toMs;
    this.#capacity.apply({ kind: 'advance', toMs });
  }

  /** The stream is one long job, which an empty capacity always lets in. */
  #startStream(): void {
    const { costs } = this.#scenario;
    const durationMs = this.#endMs - START_MS;
    const bytes = ROW_BYTES * sum(this.#batches, ({ rows }) => rows.length);
    this.#streamCuSeconds =
      cuSecondsOf(costs, { files: this.#batches.length, bytes }) +
      (costs.perStreamHour * durationMs) / HOUR_MS;
    const spec = { name: STREAM_JOB, type: 'background' } as const;
    const request = {
      spec,
      atMs: START_MS,
      durationMs,
      cuSeconds: this.#streamCuSeconds,
      reportEveryMs: STREAM_REPORTS_MS,
    };
    this.#capacity.apply({ kind: 'submit', request });
    this.#lakehouse.tables.write('silver.visits', 'append', VISITS, []);
  }

  #tellStream(): void {
    const untold = this.#batches.slice(this.#batchesTold, (this.#batchesTold = this.#batchesWritten));
    if (untold.length === 0) return;
    this.#record({
      kind: 'streamed',
      batches: untold.length,
      windows: sum(untold, ({ rows }) => rows.length),
    });
  }

  #land(file: LandedFile): void {
    const before = this.#lakehouse.lake;
    const { files } = (this.#lakehouse.lake = withFile(before, file));
    this.#record({
      kind: 'landed',
      file: file.name,
      feed: file.feed,
      rows: file.rows.length,
      replaces: files.length === before.files.length,
    });
    for (const pipeline of this.#scenario.pipelines) {
      if (pipeline.onFile === file.feed) this.#plan(this.#nowMs, () => this.#begin(pipeline, 'file'));
    }
  }

  *#happen(event: TimedEvent): Task<void> {
    const lakehouse = this.#lakehouse;
    const scenario = this.#scenario;
    const { lake, ingestions } = lakehouse;
    const answer: { failure?: Reason; rows?: number } = {};
    switch (event.do) {
      case 'crash':
        return void this.#crashes.push(event);
      case 'rerun':
        this.#plan(this.#nowMs, () =>
          this.#begin(
            scenario.pipelines.find(({ name }) => name === event.pipeline)!,
            'rerun',
          ),
        );
        break;
      case 'loseCheckpoint':
        for (const feed of FEEDS) ingestions[feed].loseCheckpoint();
        break;
      case 'updateSchema':
        for (const feed of FEEDS) ingestions[feed].updateSchema(filesOf(lake, feed));
        break;
      case 'deleteShortcut':
        lakehouse.lake = { ...lake, shortcut: undefined };
        break;
      case 'pointShortcut':
        lakehouse.lake = { ...lake, shortcut: { path: scenario.lake.shortcut, target: event.to } };
        break;
      case 'moveTarget':
        lakehouse.lake = { ...lake, folder: event.to };
        break;
      case 'select':
        try {
          const table = quoted(event.table.split('.'));
          answer.rows = (yield* lakehouse.tables.select(`SELECT * FROM ${table}`)).rows.length;
        } catch (error) {
          answer.failure = reasonOf(error);
        }
    }
    this.#record({ kind: 'event', event, ...answer });
  }

  #begin({ name, activities }: Pipeline, trigger: PipelineRun['trigger']): void {
    const run = { pipeline: name, id: this.#runCount++, trigger, startMs: this.#nowMs };
    this.#proceed({ run, activities, started: new Set(), statuses: new Map() });
  }

  /** Starts or skips every activity whose parents have all ended. */
  #proceed(open: OpenRun): void {
    const { run, activities, started, statuses } = open;
    for (const activity of activities) {
      if (started.has(activity) || !isDue(activity, statuses)) continue;
      started.add(activity);
      const parent = unmetParent(activity, statuses);
      if (parent === undefined) this.#plan(this.#nowMs, () => this.#attempt(open, activity, 1));
      else {
        statuses.set(nameOf(activity), 'skipped');
        this.#record({
          kind: 'skipped',
          run,
          activity: nameOf(activity),
          does: activity.do,
          parent,
          parentStatus: statuses.get(parent)!,
        });
      }
    }
    // The outcome of a lone activity is that of its run, and needs no step of its own.
    if (statuses.size < activities.length || activities.length === 1) return;
    const failed = [...statuses.keys()].filter((name) => statuses.get(name) === 'failed');
    const counted = deciders(activities, statuses);
    this.#record({
      kind: 'run-ended',
      run,
      succeeded: !counted.some((name) => failed.includes(name)),
      deciders: counted,
      failed,
    });
  }

  *#attempt(open: OpenRun, activity: Activity, attempt: number): Task<void> {
    const capacity = this.#capacity;
    const lakehouse = this.#lakehouse;
    const nowMs = this.#nowMs;
    const { costs } = this.#scenario;
    const name = nameOf(activity);
    const request = {
      spec: { name, type: 'background' },
      atMs: nowMs,
      durationMs: 0,
      cuSeconds: 'pending',
    } as const;
    const { index, outcome } = capacity.apply({ kind: 'submit', request });
    const admitted = wasAdmitted(outcome);
    const ending = admitted
      ? yield* this.#perform(activity, open.run)
      : { failure: { kind: 'rejected' } as const };
    const work = lakehouse.tables.takeWork();
    const cuSeconds = admitted ? cuSecondsOf(costs, work) : 0;
    const durationMs = durationMsOf(costs, cuSeconds);
    capacity.apply({ kind: 'report', index, cuSeconds, durationMs });

    const endMs = nowMs + durationMs;
    const retryMs =
      ending.failure && attempt <= activity.retries ? endMs + spanMs(activity.retryEvery) : undefined;
    this.#record({
      kind: 'attempt',
      run: open.run,
      activity: name,
      does: activity.do,
      attempt,
      endMs,
      work,
      cuSeconds,
      ...ending,
      retryMs,
    });
    if (retryMs !== undefined) return this.#plan(retryMs, () => this.#attempt(open, activity, attempt + 1));
    this.#plan(endMs, () => {
      open.statuses.set(name, ending.failure ? 'failed' : 'succeeded');
      this.#proceed(open);
    });
  }

  *#perform(activity: Activity, { startMs }: PipelineRun): Task<Pick<Attempt, 'result' | 'failure'>> {
    const due = this.#crashes.findIndex((crash) => crash.activity === nameOf(activity));
    const [crash] = due < 0 ? [] : this.#crashes.splice(due, 1);
    if (crash?.when === 'before-write') return { failure: { kind: 'crashed', afterWrite: false } };
    try {
      const result = yield* this.#lakehouse.perform(activity.do, this.#steps.length, startMs);
      return { result, failure: crash && { kind: 'crashed', afterWrite: true } };
    } catch (error) {
      return { failure: reasonOf(error) };
    }
  }
}

function reasonOf(error: unknown): Reason {
  if (error instanceof Failure) return error.reason;
  throw error;
}
