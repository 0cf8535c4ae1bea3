import { range } from 'd3-array';
import { Column, wholeNumbers } from '../state/collections.ts';

/** One of Spark's micro-batches. Watermarks are null if the query has none. */
export interface Batch {
  id: number;
  step: number;
  /** It read the events from row `firstEvent` on. A no-data batch has none. */
  firstEvent: number;
  inputRows: number;
  delayMs: number | null;
  newestEventMs: number | null;
  /** State is evicted by this one, and Spark's progress report shows it. */
  watermarkMs: number | null;
  /** Rows are dropped by this one: the watermark of the batch before. */
  lateWatermarkMs: number | null;
  nextWatermarkMs: number | null;
  outputRows: number;
  numRowsDroppedByWatermark: number;
  numRowsTotal: number;
}

/** The batches so far. A slow stream has more of them than events, so they are columns too. */
export class BatchLog {
  readonly step = wholeNumbers();
  /** The row after its last event. */
  readonly endEvent = wholeNumbers();
  /** NaN without a watermark. */
  readonly delayMs = new Column();
  readonly newestEventMs = new Column();
  readonly nextWatermarkMs = new Column();
  readonly outputRows = wholeNumbers();
  readonly dropped = wholeNumbers();
  readonly stateRows = wholeNumbers();
  readonly #dropsRows: boolean;

  constructor(dropsRows: boolean) {
    this.#dropsRows = dropsRows;
  }

  get length(): number {
    return this.step.length;
  }

  at(id: number): Batch | undefined {
    if (id < 0 || id >= this.length) return undefined;
    const delayMs = this.delayMs.at(id);
    const firstEvent = id > 0 ? this.endEvent.at(id - 1) : 0;
    const inputRows = this.endEvent.at(id) - firstEvent;
    const watermarkAfter = (batch: number) =>
      Number.isNaN(delayMs) ? null : batch < 0 ? 0 : this.nextWatermarkMs.at(batch);
    return {
      id,
      step: this.step.at(id),
      firstEvent,
      inputRows,
      delayMs: Number.isNaN(delayMs) ? null : delayMs,
      newestEventMs: inputRows > 0 ? this.newestEventMs.at(id) : null,
      watermarkMs: watermarkAfter(id - 1),
      lateWatermarkMs: this.#dropsRows ? watermarkAfter(id - 2) : null,
      nextWatermarkMs: watermarkAfter(id),
      outputRows: this.outputRows.at(id),
      numRowsDroppedByWatermark: this.dropped.at(id),
      numRowsTotal: this.stateRows.at(id),
    };
  }

  slice(from: number, to = this.length): Batch[] {
    return range(from, to).map((id) => this.at(id)!);
  }
}
