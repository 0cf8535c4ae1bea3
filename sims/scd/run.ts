import { checkAmong } from '../core/checks.ts';
import type { Dataset } from '../core/dataset.ts';
import { clampStep, type MeasureValue, type Moment, type Run } from '../core/run.ts';
import type { Task } from '../core/task.ts';
import { DEFAULT_DAY_MS } from '../core/time.ts';
import type { Model } from './model.ts';
import type { LoadKind } from './scenario.ts';
import type { Phase, Rejection, StagedLoad } from './store/staging.ts';
import { factsAt, isMoment, type ScdFact } from './view/facts.ts';
import { frameOf, type Frame, type FrameQuery } from './view/frame.ts';
import { MEASURES, versionAsOf, type Measure } from './view/measures.ts';
import type { Side, Version } from './view/rows.ts';
import { dimensionDataset, factDataset } from './view/tables.ts';

export interface LoadSummary {
  index: number;
  kind: LoadKind;
  timeMs: number;
  firstStep: number;
  lastStep: number;
  /** One for each step. */
  phases: readonly Phase[];
  rowCount: number;
  rejection: Rejection | null;
}

export function summaryOf({
  index,
  load,
  timeMs,
  firstStep,
  lastStep,
  phases,
  batch,
  rejection,
}: StagedLoad): LoadSummary {
  return { index, kind: load.kind, timeMs, firstStep, lastStep, phases, rowCount: batch.rowCount, rejection };
}

/** The loads so far, step by step. The model only ever appends, so a run stays true while its engine goes on. */
export class ScdRun implements Run<Frame, ScdFact, Measure> {
  readonly length: number;
  readonly loads: readonly LoadSummary[];
  /** The earliest and the latest date in any load, for an axis that holds still. */
  readonly extentMs: readonly [number, number];

  #moments?: Moment<ScdFact>[];

  constructor(readonly model: Model) {
    const { loads } = model.staging;

    this.loads = loads.map(summaryOf);
    this.length = (loads.at(-1)?.lastStep ?? 0) + 1;
    const dates = loads.flatMap((staged) => staged.extentMs).filter(Number.isFinite);
    this.extentMs =
      dates.length > 0 ? [Math.min(...dates), Math.max(...dates)] : [DEFAULT_DAY_MS, DEFAULT_DAY_MS];
  }

  get moments(): readonly Moment<ScdFact>[] {
    return (this.#moments ??= Array.from({ length: this.length - 1 }, (_, index) => ({
      step: index + 1,
      fact: this.facts(index + 1)[0]!,
    })).filter(({ step, fact }) => isMoment(this.model.loadAt(step)!, step, fact)));
  }

  timeAt(step: number): number {
    return (this.model.loadAt(clampStep(this, step)) ?? this.loads[0])?.timeMs ?? DEFAULT_DAY_MS;
  }

  frame(step: number, query: FrameQuery = {}): Frame {
    return frameOf(this.model, clampStep(this, step), this.timeAt(step), query);
  }

  facts(step: number): ScdFact[] {
    return factsAt(this.model, clampStep(this, step));
  }

  measure(name: Measure, step: number, of?: string): MeasureValue {
    checkAmong('measure', name, Object.keys(MEASURES));
    return MEASURES[name](this.model, clampStep(this, step), of);
  }

  /** The version of a key with `from <= time < to`; null is the Unknown member. */
  asOf(step: number, key: string, timeMs: number, side: Side = 'loader'): Version | null {
    return versionAsOf(this.model, side, clampStep(this, step), key, timeMs);
  }

  /** The whole dimension or target. Times are epoch milliseconds, and NULL for the dawn of time or no end. */
  dimension(step: number, side: Side = 'loader'): Task<Dataset> {
    return dimensionDataset(this.model, side, clampStep(this, step));
  }

  factTable(step: number, side: Side = 'loader'): Task<Dataset> {
    return factDataset(this.model, side, clampStep(this, step));
  }
}
