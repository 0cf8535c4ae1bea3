import { TIMEPOINT_MS } from '../capacity/index.ts';
import { clampStep, type MeasureValue, type Moment, type Run } from '../core/run.ts';
import { STREAM_JOB } from './clock.ts';
import type { MedallionFact } from './facts.ts';
import { declared, SILVER_CUSTOMERS } from './lake/cleaning.ts';
import type { OneLake } from './lake/onelake.ts';
import type { TableSizes } from './lake/tables.ts';
import { endMsOf, START_MS } from './pipeline.ts';
import { Detective, type Discrepancy, type Link } from './read/causes.ts';
import { doorway, type Door, type Doorway } from './read/doorways.ts';
import { journeysAt, type Journey } from './read/lineage.ts';
import { MEASURES, type Measure } from './read/measures.ts';
import { asText, compared, trueLines, type CityTotal, type TrueLine } from './read/truth.ts';
import type { Recording, Step } from './record.ts';
import type { Scenario } from './scenario.ts';
import type { LandedFile } from './shop.ts';

export interface MedallionFrame {
  timeMs: number;
  tables: TableSizes;
  report: CityTotal[];
  /** When the report was last refreshed. */
  refreshedMs?: number;
  /** How much of the next 24 hours is spoken for. Above 100, the capacity rejects background work. */
  pct24h: number;
}

/** A step is one thing that happened: a file landed, an activity was tried or skipped, a run ended. */
export class MedallionRun implements Run<MedallionFrame, MedallionFact, Measure> {
  readonly steps: readonly Step[];
  readonly length: number;
  readonly moments: readonly Moment<MedallionFact>[];
  // A drawing asks about one step many times, and most steps change neither the files nor the data.
  #truth?: { lake: OneLake; lines: TrueLine[] };
  #totals?: { step: Step; cities: CityTotal[] };
  #recent?: { step: Step; journeys: Journey[] };

  constructor(
    readonly scenario: Scenario,
    readonly recording: Recording,
  ) {
    this.steps = recording.steps;
    this.length = recording.steps.length;
    const failing = new Set<string>();
    this.moments = this.steps.flatMap(({ fact }, step): Moment<MedallionFact>[] => {
      if (fact.kind !== 'attempt') return fact.kind === 'event' ? [{ step, fact }] : [];
      // Of an hourly job's failures, only the first is news.
      const isNews = fact.failure && (fact.does !== 'dashboard' || !failing.has(fact.activity));
      if (fact.failure) failing.add(fact.activity);
      return isNews || fact.does === 'report' || fact.does === 'optimize' ? [{ step, fact }] : [];
    });
  }

  at(step: number): Step {
    return this.steps[clampStep(this, step)]!;
  }

  timeAt(step: number): number {
    return this.at(step).timeMs;
  }

  facts(step: number): MedallionFact[] {
    return [this.at(step).fact];
  }

  frame(step: number): MedallionFrame {
    const { timeMs, tables, progress } = this.at(step);
    const refreshedMs = progress.report.step === undefined ? undefined : this.timeAt(progress.report.step);
    return { timeMs, tables, report: this.report(step), refreshedMs, pct24h: this.gaugePct(timeMs) };
  }

  measure(name: Measure, step: number, of?: string): MeasureValue {
    return MEASURES[name](this, clampStep(this, step), of);
  }

  /** The report as it was last read from gold, beside the true one. */
  report(step: number): CityTotal[] {
    const now = this.at(step);
    if (this.#totals?.step !== now)
      this.#totals = { step: now, cities: compared(now.progress.report.lines, this.#trueLines(step)) };
    return this.#totals.cities;
  }

  /** Every sales row that has landed, and how far it has got. */
  journeys(step: number): Journey[] {
    const now = this.at(step);
    if (this.#recent?.step.lake !== now.lake || this.#recent.step.progress !== now.progress) {
      const { files } = this.recording;
      const landed = files
        .slice(0, files.indexOf(now.lake.files.at(-1)!) + 1)
        .filter(({ feed }) => feed === 'sales');
      this.#recent = {
        step: now,
        journeys: journeysAt(now, landed, this.#trueLines(step), this.scenario.columns),
      };
    }
    return this.#recent.journeys;
  }

  /** Why a city's number is wrong. Null is Unknown. */
  discrepancies(step: number, city: string | null): Discrepancy[] {
    return new Detective(this, clampStep(this, step)).discrepancies(city);
  }

  /** Why a row is not in the report as it should be. Empty if it is. */
  causes(step: number, journey: Journey): Link[] {
    return new Detective(this, clampStep(this, step)).chainOf(journey);
  }

  doorway(step: number, door: Door): Doorway | undefined {
    return doorway(this, clampStep(this, step), door);
  }

  /** The date that a customers file speaks for: that of its first row. */
  extractDateMs(file: LandedFile): number | undefined {
    const [first] = declared(asText({ ...file, rows: file.rows.slice(0, 1) }), SILVER_CUSTOMERS);
    return (first?.[0] as number | null) ?? undefined;
  }

  /** The capacity's last closed timepoint: the one whose reading decides what gets in at this time. */
  timepointAt(timeMs: number): number {
    return Math.max(0, Math.floor((timeMs - START_MS) / TIMEPOINT_MS) - 1);
  }

  gaugePct(timeMs: number): number {
    return this.recording.pct24h[this.timepointAt(timeMs)]!;
  }

  peakPct(fromMs: number, toMs: number): number {
    return this.recording.pct24h
      .subarray(this.timepointAt(fromMs), this.timepointAt(toMs) + 1)
      .reduce((peak, pct) => Math.max(peak, pct), 0);
  }

  /** The CU-seconds of each job, the dearest first, over the time up to a step. */
  spending(step: number, overMs = Infinity): [job: string, cuSeconds: number][] {
    const nowMs = this.timeAt(step);
    const fromMs = Math.max(START_MS, nowMs - overMs);
    const spent = new Map<string, number>();
    const streamShare = (nowMs - fromMs) / (endMsOf(this.scenario) - START_MS);
    if (this.scenario.stream) spent.set(STREAM_JOB, this.recording.streamCuSeconds * streamShare);
    for (const { timeMs, fact } of this.steps.slice(0, step + 1)) {
      if (fact.kind === 'attempt' && timeMs >= fromMs)
        spent.set(fact.activity, (spent.get(fact.activity) ?? 0) + fact.cuSeconds);
    }
    return [...spent].sort((a, b) => b[1] - a[1]);
  }

  /** Freshness: the longest that a sales file has waited, or is still waiting, to reach the report. */
  longestWaitMs(step: number): number {
    const past = this.steps.slice(0, step + 1);
    const waits = this.at(step)
      .lake.files.filter(({ feed }) => feed === 'sales')
      .map(
        ({ id, landedMs }) =>
          (past.find(({ progress }) => progress.report.files.has(id)) ?? past.at(-1)!).timeMs - landedMs,
      );
    return Math.max(0, ...waits);
  }

  #trueLines(step: number): TrueLine[] {
    const { lake } = this.at(step);
    if (this.#truth?.lake !== lake) this.#truth = { lake, lines: trueLines(lake, this.scenario.columns) };
    return this.#truth.lines;
  }
}
