import { range } from 'd3-array';
import { lastUpTo } from '../../core/lists.ts';
import type { History } from '../history.ts';
import type { Store } from '../state/store.ts';
import { Log, reals, wholes } from '../state/table.ts';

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
export class BatchLog extends Log {
  /** The row after its last event. */
  endEvent = wholes();
  /** The first of its events with the latest time, or `NONE`. */
  newestEvent = wholes();
  nextWatermarkMs = reals();
  dropped = wholes();
  /** The delay from each batch on at which a restart changed it. */
  readonly delays: { fromBatch: number; delayMs: number | null }[];
  /** The state that its batches worked on. */
  store: Store | undefined;
  readonly #history: History;

  constructor(history: History) {
    super(2 * history.events.length);
    this.#history = history;
    this.delays = [{ fromBatch: 0, delayMs: history.settings.delayMs }];
  }

  at(id: number): Batch | undefined {
    if (id < 0 || id >= this.length) return undefined;
    const { events, settings, sink, replacesSink } = this.#history;
    const step = this.step[id]!;
    const numRowsTotal = this.store!.sizeAt(step);
    const { delayMs } = this.delays[lastUpTo(this.delays, 'fromBatch', id)]!;
    const firstEvent = id > 0 ? this.endEvent[id - 1]! : 0;
    const watermarkAfter = (batch: number) =>
      delayMs === null ? null : batch < 0 ? 0 : this.nextWatermarkMs[batch]!;
    return {
      id,
      step,
      firstEvent,
      inputRows: this.endEvent[id]! - firstEvent,
      delayMs,
      newestEventMs: events.timeMs[this.newestEvent[id]!] ?? null,
      watermarkMs: watermarkAfter(id - 1),
      lateWatermarkMs: settings.operation === 'passThrough' ? null : watermarkAfter(id - 2),
      nextWatermarkMs: watermarkAfter(id),
      outputRows: replacesSink ? numRowsTotal : sink.countBy(step) - sink.countBy(step - 1),
      numRowsDroppedByWatermark: this.dropped[id]!,
      numRowsTotal,
    };
  }

  slice(from: number, to = this.length): Batch[] {
    return range(from, to).map((id) => this.at(id)!);
  }
}
