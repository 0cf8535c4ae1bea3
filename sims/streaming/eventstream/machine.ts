import { MINUTE_MS } from '../../core/time.ts';
import {
  ADJUSTED,
  DROPPED,
  KEPT,
  NO_WATERMARKS,
  type History,
  type Machine,
  type Watermarks,
} from '../history.ts';
import type { Settings } from '../settings.ts';
import { Column, DueQueue, wholeNumbers } from '../state/collections.ts';
import type { Store } from '../state/store.ts';
import { operatorFor, type Operator } from './operators.ts';

export const EARLY_LIMIT_MS = 5 * MINUTE_MS;

/** The checks in the order they are made. The history stores those that an event failed as bits. */
export const CHECKS = ['early', 'late', 'outOfOrder'] as const;
const [EARLY, LATE, OUT_OF_ORDER] = [1, 2, 4];

/** An alarm rings after the events of its own millisecond have been released. */
const AFTER_EVENTS = 0.5;

/** Fabric Eventstream, by the rules of Azure Stream Analytics: each event is judged as it arrives. */
export class Eventstream implements Machine {
  readonly #options: Settings['eventstream'];
  readonly #operator: Operator;
  /** The newest accepted timestamp less the out-of-order tolerance: one for each key under OVER, else just one. */
  readonly #watermarkMs: number[] = [];
  readonly #watermarkAfter = new Column();
  /** Held events and alarms. Under OVER each is also in its key's queue, and the first to reach it acts. */
  readonly #pending = new DueQueue();
  readonly #pendingByKey: DueQueue[] = [];
  readonly #held = wholeNumbers();
  readonly #closesByKey: boolean;
  readonly #history: History;

  constructor(history: History) {
    this.#history = history;
    this.#options = history.settings.eventstream;
    for (const column of [...Object.values(history.stamps), this.#watermarkAfter, this.#held])
      column.reserve(history.events.length);
    this.#closesByKey = this.#options.overKey && history.settings.byKey;
    this.#operator = operatorFor(history, (timeMs, id, key) => this.#queue(timeMs + AFTER_EVENTS, id, key));
  }

  storeAt(): Store {
    return this.#operator.store;
  }

  /** Under OVER this is the part that all keys share: the one that follows the clock. */
  watermarksAt(step: number): Watermarks {
    const arrived = this.#history.arrivedBy(step);
    if (arrived === 0) return NO_WATERMARKS;
    const lateWatermarkMs = this.#history.timeAt(step) - this.#options.lateMs;
    const fromEventsMs = this.#options.overKey ? -Infinity : this.#watermarkAfter.at(arrived - 1);
    return { watermarkMs: Math.max(fromEventsMs, lateWatermarkMs), lateWatermarkMs };
  }

  arrive(event: number): void {
    const history = this.#history;
    const operator = this.#operator;
    const options = this.#options;
    const { step } = history;
    const substream = options.overKey ? history.events.key.at(event) : 0;
    let watermarkMs = this.#watermarkMs[substream] ?? -Infinity;
    const timestampMs = this.#judge(event, watermarkMs);
    const accepted = !Number.isNaN(timestampMs);
    if (operator.inOrder) this.#held.push(Number(accepted));
    if (accepted) {
      if (options.byEventTime)
        watermarkMs = Math.max(watermarkMs, timestampMs - (history.settings.delayMs ?? 0));
      this.#watermarkMs[substream] = watermarkMs;
      if (operator.inOrder) this.#queue(timestampMs, event, history.groupKey(event));
      else operator.take(event, timestampMs, step);
    }
    this.#watermarkAfter.push(watermarkMs);
    const own = options.overKey ? this.#pendingByKey[substream] : this.#pending;
    if (own) this.#drain(own, watermarkMs, step);
    this.#drain(this.#pending, history.nowMs - options.lateMs, step);
  }

  /** With no input the watermark follows the clock, the late tolerance behind it. */
  dueMs(): number {
    return Math.floor(this.#pending.nextMs) + this.#options.lateMs + 1;
  }

  tick(): void {
    const history = this.#history;
    if (this.#drain(this.#pending, history.nowMs - this.#options.lateMs, history.step + 1)) history.mark();
  }

  /** Applies the time policies, and returns the event's timestamp, or NaN if it is dropped. */
  #judge(event: number, watermarkMs: number): number {
    const { events, stamps, fates } = this.#history;
    const { byEventTime, dropEarly, lateMs, action } = this.#options;
    const arrivalMs = events.arrivalMs.at(event);
    let timestampMs = byEventTime ? events.timeMs.at(event) : arrivalMs;
    let checks = 0;
    if (dropEarly && timestampMs - arrivalMs > EARLY_LIMIT_MS) {
      checks |= EARLY;
      timestampMs = NaN;
    }
    if (timestampMs < arrivalMs - lateMs) {
      checks |= LATE;
      timestampMs = action === 'drop' ? NaN : arrivalMs - lateMs;
    }
    if (timestampMs < watermarkMs) {
      checks |= OUT_OF_ORDER;
      timestampMs = action === 'drop' ? NaN : watermarkMs;
    }
    stamps.timestampMs.push(timestampMs);
    stamps.checks.push(checks);
    stamps.watermarkMs.push(watermarkMs);
    fates.push(Number.isNaN(timestampMs) ? DROPPED : checks ? ADJUSTED : KEPT);
    return timestampMs;
  }

  #queue(timeMs: number, id: number, key: number): void {
    this.#pending.push(timeMs, id);
    if (this.#closesByKey) (this.#pendingByKey[key] ??= new DueQueue()).push(timeMs, id);
  }

  /** Acts on all that the watermark has passed, and returns whether anything happened. */
  #drain(queue: DueQueue, watermarkMs: number, step: number): boolean {
    let acted = false;
    while (queue.nextMs < watermarkMs) {
      const timeMs = queue.nextMs;
      const id = queue.pop();
      if (!Number.isInteger(timeMs)) acted = this.#operator.ring(id, timeMs - AFTER_EVENTS, step) || acted;
      else if (this.#held.at(id)) {
        this.#held.set(id, 0);
        this.#operator.take(id, timeMs, step);
        acted = true;
      }
    }
    return acted;
  }
}
