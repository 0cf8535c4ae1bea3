import { clampStep, type MeasureValue, type Moment, type Run } from '../core/run.ts';
import { factsOf, momentsOf, type StreamingFact } from './read/facts.ts';
import { Canvas } from './read/canvas.ts';
import { frameOf, type StreamingFrame } from './read/frame.ts';
import { MEASURES, type StreamingMeasure } from './read/measures.ts';
import { Snapshot, type SinkRow } from './read/snapshot.ts';
import { storyOf, type Story } from './read/story.ts';
import type { Batch } from './spark/batches.ts';
import type { Log } from './state/table.ts';
import type { Timeline } from './timeline.ts';

/** A view of the history up to the step at which it was made. It stays the same if the engine goes on. */
export class StreamingRun implements Run<StreamingFrame, StreamingFact, StreamingMeasure> {
  readonly length: number;
  readonly eventCount: number;
  #knownMoments: Moment<StreamingFact>[] | undefined;
  #canvas: Canvas | undefined;
  readonly #timeline: Timeline;
  readonly #settled: boolean;

  constructor(timeline: Timeline, settled: boolean) {
    this.#timeline = timeline;
    this.#settled = settled;
    this.length = timeline.history.step + 1;
    this.eventCount = timeline.history.arrived;
  }

  get moments(): Moment<StreamingFact>[] {
    return (this.#knownMoments ??= momentsOf(this.#timeline, this.length - 1));
  }

  /** Spark's batches and their metrics, in order. */
  get batches(): readonly Batch[] {
    const { history } = this.#timeline;
    return history.batches.slice(0, history.batchesBy(this.length - 1));
  }

  timeAt(step: number): number {
    const { history } = this.#timeline;
    return this.length === 1 ? history.settings.startMs : history.timeAt(Math.max(1, clampStep(this, step)));
  }

  frame(step: number): StreamingFrame {
    this.#canvas ??= new Canvas(this.at(Infinity), this.timeAt(0), this.timeAt(Infinity));
    return frameOf(this.at(step), this.#canvas, (step) => this.timeAt(step));
  }

  facts(step: number): StreamingFact[] {
    return factsOf(this.at(step), this.#settled && step >= this.length - 1);
  }

  measure(name: StreamingMeasure, step: number, of = ''): MeasureValue {
    return MEASURES[name](this.at(step), of, this.eventCount);
  }

  /** What has become of one event by a step, or null if there is no such event. */
  story(id: string, step = Infinity): Story | null {
    const row = this.#timeline.history.events.rowOf(id) ?? Infinity;
    return row < this.eventCount ? storyOf(this.at(step), row) : null;
  }

  /** Every row written in the steps after `afterStep`, up to `step`. A sink that is replaced gives its last contents. */
  written(afterStep = 0, step = Infinity): SinkRow[] {
    return this.at(step).sink(Infinity, afterStep);
  }

  /** For stepping by batch: the nearest batch or write after a step, or before it, else the run's end or start. */
  nextBatchStep(step: number, direction: 1 | -1 = 1): number {
    const { history } = this.#timeline;
    const { marks, sink } = history;
    const [from, back] = direction > 0 ? [step, 0] : [step - 1, 1];
    const next = (log: Log) => {
      const index = log.countBy(from) - back;
      return index >= 0 && index < log.length ? log.step[index]! : direction * Infinity;
    };
    const nearest = direction > 0 ? Math.min : Math.max;
    return clampStep(
      this,
      history.settings.engine === 'kql' ? step + direction : nearest(next(sink), next(marks)),
    );
  }

  /** The model's own reader, for the comparison and the code generators. */
  at(step: number): Snapshot {
    return new Snapshot(this.#timeline, clampStep(this, step));
  }
}
