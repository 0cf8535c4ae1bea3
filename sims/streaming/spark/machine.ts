import type { Task } from '../../core/task.ts';
import { KEPT, LATE_BUT_KEPT, type History, type Machine, type Watermarks } from '../history.ts';
import { STATE_SCHEMA_CHANGED } from '../refusals.ts';
import type { Action, Settings } from '../settings.ts';
import { roundUp } from '../state/fixed-windows.ts';
import type { Store } from '../state/store.ts';
import { operatorFor, type Operator, type Pass } from './operators.ts';

/** Spark Structured Streaming: triggers cut the arrivals into micro-batches, each with two fixed watermarks. */
export class Spark implements Machine {
  readonly #options: Settings['spark'];
  readonly #operator: Operator;
  #delayMs: number | null;
  /** The watermarks of the next batch and of the last one. Spark starts both at 1970-01-01. */
  #nextMs = 0;
  #previousMs = 0;
  /** The trigger cannot fire again before this. */
  #readyMs = -Infinity;
  /** Spark decides on a no-data batch from its last batch's plan, which the checkpoint does not hold. */
  #justRestarted = false;
  #willCrash = false;
  #failed = false;
  /** The batch under way, or else the last one. */
  readonly #pass: Pass = { step: 0, lateMs: -Infinity, delayMs: null };
  readonly #batch = { running: false, endEvent: 0, firstRow: 0, newestMs: -Infinity };
  readonly #history: History;

  constructor(history: History) {
    this.#history = history;
    this.#options = history.settings.spark;
    this.#delayMs = history.settings.delayMs;
    this.#operator = operatorFor(history);
  }

  storeAt(): Store {
    return this.#operator.store;
  }

  watermarksAt(step: number): Watermarks {
    const { watermarkMs = null, lateWatermarkMs = null } = this.#history.latestBatch(step) ?? {};
    return { watermarkMs, lateWatermarkMs };
  }

  dueMs(): number {
    const { trigger, everyMs } = this.#options;
    if (this.#failed || (everyMs === null && trigger !== 'default')) return Infinity;
    if (this.#backlog === 0) return this.#owesBatch ? this.#readyMs : Infinity;
    const arrivalMs = this.#history.events.arrivalMs.at(this.#history.fates.length);
    if (arrivalMs <= this.#readyMs) return this.#readyMs;
    return everyMs === null ? arrivalMs : roundUp(arrivalMs, everyMs);
  }

  /** The trigger fires. Most batches are small, and would cost less than a generator to run them. */
  tick(): Task<void> | void {
    if (!this.#runBatches()) return this.#finishBatches();
  }

  *act({ type, delayMs, byKey }: Action): Task<void> {
    const history = this.#history;
    if (this.#failed) return;
    if (type === 'trigger') yield* this.tick() ?? [];
    else if (type === 'crash') this.#willCrash = true;
    else if (this.#regroups(byKey)) {
      this.#failed = true;
      history.mark({ kind: 'refused', refusal: STATE_SCHEMA_CHANGED });
    } else {
      this.#delayMs = delayMs ?? this.#delayMs;
      history.mark({ kind: 'restart', delayMs: this.#delayMs, forgetsNoDataBatch: this.#owesBatch });
      this.#justRestarted = true;
    }
  }

  /** A job with no schedule runs when everything has arrived. */
  *end(): Task<void> {
    if (this.#runsAsJob && !this.#failed) yield* this.tick() ?? [];
  }

  #regroups(byKey: boolean | undefined): boolean {
    const { settings } = this.#history;
    return settings.operation === 'aggregate' && byKey !== undefined && byKey !== settings.byKey;
  }

  get #runsAsJob(): boolean {
    return this.#options.trigger === 'availableNow' || this.#options.trigger === 'once';
  }

  get #backlog(): number {
    return this.#history.arrived - this.#history.fates.length;
  }

  get #evicts(): boolean {
    return (
      this.#delayMs !== null &&
      this.#options.mode !== 'complete' &&
      this.#history.settings.operation !== 'passThrough'
    );
  }

  /** A watermark that has moved earns a batch even without data. */
  get #owesBatch(): boolean {
    return (
      this.#nextMs > this.#previousMs &&
      this.#evicts &&
      this.#options.trigger !== 'once' &&
      !this.#justRestarted
    );
  }

  *#finishBatches(): Task<void> {
    do yield this.#history.progress;
    while (!this.#runBatches());
  }

  /** Returns false if it stopped for a pause, and goes on from there when it is called again. */
  #runBatches(): boolean {
    const { trigger, everyMs, batchTakesMs } = this.#options;
    const { nowMs } = this.#history;
    while (this.#batch.running || this.#backlog > 0 || this.#owesBatch) {
      if (!this.#batch.running) this.#begin();
      if (!this.#work()) return false;
      this.#commit();
      this.#readyMs = Math.max(
        nowMs + (this.#runsAsJob ? 0 : batchTakesMs),
        everyMs ? roundUp(nowMs + 1, everyMs) : nowMs,
      );
      if (trigger !== 'availableNow') break;
    }
    return true;
  }

  #begin(): void {
    const history = this.#history;
    const batch = this.#batch;
    const pass = this.#pass;
    const delayMs = this.#delayMs;
    batch.running = true;
    batch.endEvent =
      history.fates.length + Math.min(this.#backlog, this.#options.maxEventsPerBatch ?? Infinity);
    batch.firstRow = history.sink.row.length;
    batch.newestMs = -Infinity;
    pass.step = history.mark();
    pass.lateMs = delayMs === null ? -Infinity : this.#previousMs;
    pass.delayMs = delayMs;
  }

  /** Drops by the late watermark, updates the state, and then evicts by the batch's own watermark. */
  #work(): boolean {
    const history = this.#history;
    const operator = this.#operator;
    const batch = this.#batch;
    const pass = this.#pass;
    const { events, fates } = history;
    const behindMs = this.#delayMs === null ? -Infinity : this.#nextMs;
    while (fates.length < batch.endEvent) {
      const timeMs = events.timeMs.at(fates.length);
      const fate = operator.take(fates.length, pass);
      fates.push(fate === KEPT && timeMs < behindMs ? LATE_BUT_KEPT : fate);
      batch.newestMs = Math.max(batch.newestMs, timeMs);
      if (history.shouldPause()) return false;
    }
    while (operator.expiry.nextMs <= this.#nextMs && this.#evicts) {
      this.#evictNext(pass.step);
      if (history.shouldPause()) return false;
    }
    return true;
  }

  #commit(): void {
    const history = this.#history;
    const batch = this.#batch;
    const pass = this.#pass;
    const delayMs = this.#delayMs;
    const { batches, sink } = history;
    const { size } = this.#operator.store;
    batch.running = this.#justRestarted = false;
    this.#previousMs = this.#nextMs;
    if (delayMs !== null) this.#nextMs = Math.max(this.#nextMs, batch.newestMs - delayMs);
    batches.step.push(pass.step);
    batches.endEvent.push(batch.endEvent);
    batches.delayMs.push(delayMs ?? NaN);
    batches.newestEventMs.push(batch.newestMs);
    batches.nextWatermarkMs.push(this.#nextMs);
    batches.outputRows.push(history.replacesSink ? size : sink.row.length - batch.firstRow);
    batches.dropped.push(this.#operator.countDropped());
    batches.stateRows.push(size);
    if (this.#willCrash) this.#crashAndReplay(batch.firstRow);
  }

  #evictNext(step: number): void {
    const { store, expiry } = this.#operator;
    const group = expiry.pop();
    if (!store.isOpen(group)) return;
    // A session may have grown since it was queued.
    if (store.endMs.at(group) > this.#nextMs) return expiry.push(store.endMs.at(group), group);
    store.close(group, step);
    if (this.#options.mode === 'append' && this.#history.settings.operation === 'aggregate')
      this.#history.write(group, step);
  }

  /** The batch reached the sink but not the commit log, so it runs again with the same id and the same rows. */
  #crashAndReplay(firstRow: number): void {
    const history = this.#history;
    this.#willCrash = false;
    history.mark({ kind: 'crash' });
    history.mark({ kind: 'replay' });
    if (this.#options.idempotentSink) return;
    for (let row = firstRow, end = history.sink.row.length; row < end; row++) {
      history.write(history.sink.row.at(row), history.step);
    }
  }
}
