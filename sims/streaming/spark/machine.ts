import type { Task } from '../../core/task.ts';
import { KEPT, LATE_BUT_KEPT, type Batch, type History, type Machine, type Watermarks } from '../history.ts';
import { STATE_SCHEMA_CHANGED } from '../refusals.ts';
import type { Action, Settings } from '../settings.ts';
import { roundUp } from '../state/fixed-windows.ts';
import type { Store } from '../state/store.ts';
import { operatorFor, type Operator, type Pass } from './operators.ts';

/** Spark Structured Streaming: triggers cut the arrivals into micro-batches, each with two fixed watermarks. */
export class Spark implements Machine {
  private readonly options: Settings['spark'];
  private readonly operator: Operator;
  private delayMs: number | null;
  /** The watermarks of the next batch and of the last one. Spark starts both at 1970-01-01. */
  private nextMs = 0;
  private previousMs = 0;
  /** The trigger cannot fire again before this. */
  private readyMs = -Infinity;
  /** Spark decides on a no-data batch from its last batch's plan, which the checkpoint does not hold. */
  private justRestarted = false;
  private willCrash = false;
  private failed = false;

  constructor(private readonly history: History) {
    this.options = history.settings.spark;
    this.delayMs = history.settings.delayMs;
    this.operator = operatorFor(history);
  }

  storeAt(): Store {
    return this.operator.store;
  }

  watermarksAt(step: number): Watermarks {
    const { watermarkMs = null, lateWatermarkMs = null } = this.history.latestBatch(step) ?? {};
    return { watermarkMs, lateWatermarkMs };
  }

  dueMs(): number {
    const { trigger, everyMs } = this.options;
    if (this.failed || (everyMs === null && trigger !== 'default')) return Infinity;
    if (this.backlog === 0) return this.owesBatch ? this.readyMs : Infinity;
    const arrivalMs = this.history.events.arrivalMs.at(this.history.fates.length);
    if (arrivalMs <= this.readyMs) return this.readyMs;
    return everyMs === null ? arrivalMs : roundUp(arrivalMs, everyMs);
  }

  /** The trigger fires. */
  *tick(): Task<void> {
    const { trigger, everyMs, batchTakesMs } = this.options;
    const { nowMs } = this.history;
    while (this.backlog > 0 || this.owesBatch) {
      yield* this.runBatch();
      this.readyMs = Math.max(
        nowMs + (this.runsAsJob ? 0 : batchTakesMs),
        everyMs ? roundUp(nowMs + 1, everyMs) : nowMs,
      );
      if (trigger !== 'availableNow') return;
    }
  }

  *act({ type, delayMs, byKey }: Action): Task<void> {
    const { history } = this;
    if (this.failed) return;
    if (type === 'trigger') yield* this.tick();
    else if (type === 'crash') this.willCrash = true;
    else if (this.regroups(byKey)) {
      this.failed = true;
      history.mark({ kind: 'refused', refusal: STATE_SCHEMA_CHANGED });
    } else {
      this.delayMs = delayMs ?? this.delayMs;
      history.mark({ kind: 'restart', delayMs: this.delayMs, forgetsNoDataBatch: this.owesBatch });
      this.justRestarted = true;
    }
  }

  /** A job with no schedule runs when everything has arrived. */
  *end(): Task<void> {
    if (this.runsAsJob && !this.failed) yield* this.tick();
  }

  private regroups(byKey: boolean | undefined): boolean {
    const { settings } = this.history;
    return settings.operation === 'aggregate' && byKey !== undefined && byKey !== settings.byKey;
  }

  private get runsAsJob(): boolean {
    return this.options.trigger === 'availableNow' || this.options.trigger === 'once';
  }

  private get backlog(): number {
    return this.history.arrived - this.history.fates.length;
  }

  private get evicts(): boolean {
    return (
      this.delayMs !== null &&
      this.options.mode !== 'complete' &&
      this.history.settings.operation !== 'passThrough'
    );
  }

  /** A watermark that has moved earns a batch even without data. */
  private get owesBatch(): boolean {
    return (
      this.nextMs > this.previousMs && this.evicts && this.options.trigger !== 'once' && !this.justRestarted
    );
  }

  private *runBatch(): Task<void> {
    const { history, operator, delayMs } = this;
    const { events, fates, sink } = history;
    const watermarked = delayMs !== null;
    const batch: Batch = {
      id: history.batches.length,
      step: history.step + 1,
      firstEvent: fates.length,
      inputRows: Math.min(this.backlog, this.options.maxEventsPerBatch ?? Infinity),
      delayMs,
      newestEventMs: null,
      watermarkMs: watermarked ? this.nextMs : null,
      lateWatermarkMs: watermarked && history.settings.operation !== 'passThrough' ? this.previousMs : null,
      nextWatermarkMs: null,
      outputRows: 0,
      numRowsDroppedByWatermark: 0,
      numRowsTotal: 0,
    };
    history.batches.push(batch);
    history.mark({ kind: 'batch', batch });

    const firstRow = sink.row.length;
    const pass: Pass = { step: batch.step, lateMs: batch.lateWatermarkMs ?? -Infinity, delayMs, dropped: 0 };
    const behindMs = batch.watermarkMs ?? -Infinity;
    let newestMs = -Infinity;
    for (let event = batch.firstEvent; event < batch.firstEvent + batch.inputRows; event++) {
      const timeMs = events.timeMs.at(event);
      const fate = operator.take(event, pass);
      fates.push(fate === KEPT && timeMs < behindMs ? LATE_BUT_KEPT : fate);
      newestMs = Math.max(newestMs, timeMs);
      if (history.shouldPause()) yield history.progress;
    }
    while (this.evicts && operator.expiry.nextMs <= this.nextMs) {
      this.evictNext(batch.step);
      if (history.shouldPause()) yield history.progress;
    }

    this.justRestarted = false;
    this.previousMs = this.nextMs;
    if (watermarked) batch.nextWatermarkMs = this.nextMs = Math.max(this.nextMs, newestMs - delayMs);
    if (batch.inputRows > 0) batch.newestEventMs = newestMs;
    batch.numRowsDroppedByWatermark = pass.dropped;
    batch.numRowsTotal = operator.store.size;
    batch.outputRows = history.replacesSink ? batch.numRowsTotal : sink.row.length - firstRow;
    if (this.willCrash) this.crashAndReplay(batch, firstRow);
  }

  private evictNext(step: number): void {
    const { store, expiry } = this.operator;
    const group = expiry.pop();
    if (!store.isOpen(group)) return;
    // A session may have grown since it was queued.
    if (store.endMs.at(group) > this.nextMs) return expiry.push(store.endMs.at(group), group);
    store.close(group, step);
    if (this.options.mode === 'append' && this.history.settings.operation === 'aggregate')
      this.history.write(group, step);
  }

  /** The batch reached the sink but not the commit log, so it runs again with the same id and the same rows. */
  private crashAndReplay(batch: Batch, firstRow: number): void {
    const { history } = this;
    this.willCrash = false;
    history.mark({ kind: 'crash', batch });
    history.mark({ kind: 'replay', batch });
    if (this.options.idempotentSink) return;
    for (let row = firstRow, end = history.sink.row.length; row < end; row++) {
      history.write(history.sink.row.at(row), history.step);
    }
  }
}
