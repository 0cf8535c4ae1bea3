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
import { DueQueue } from '../state/due-queue.ts';
import type { Store } from '../state/store.ts';
import { bytes, reals, Table } from '../state/table.ts';
import { operatorFor, type Operator } from './operators.ts';

export const EARLY_LIMIT_MS = 5 * MINUTE_MS;

/** The checks in the order they are made. The history stores those that an event failed as bits. */
export const CHECKS = ['early', 'late', 'outOfOrder'] as const;
const [EARLY, LATE, OUT_OF_ORDER] = [1, 2, 4];

/** The events that are held to be put in order, and the operator's alarms. */
interface Agenda {
  events: DueQueue;
  alarms: DueQueue;
}

/** By event. */
class Holds extends Table {
  released = bytes();
}

/** One for each key under OVER, else just one. */
class Substreams extends Table {
  /** The newest accepted timestamp less the out-of-order tolerance. */
  watermarkMs = reals();
}

/** The watermark from the events up to this one: that of its own key, under OVER. */
export function watermarkAfter({ verdicts, settings }: History, event: number): number {
  const beforeMs = verdicts.watermarkMs[event]!;
  const raisedMs = verdicts.timestampMs[event]! - (settings.delayMs ?? 0);
  return settings.eventstream.byEventTime && raisedMs > beforeMs ? raisedMs : beforeMs;
}

/** Fabric Eventstream, by the rules of Azure Stream Analytics: each event is judged as it arrives. */
export class Eventstream implements Machine {
  dueMs = Infinity;
  readonly #options: Settings['eventstream'];
  readonly #operator: Operator;
  readonly #substreams = new Substreams();
  /** Under OVER each entry is also in its key's agenda, and the first to reach it acts. */
  readonly #agenda: Agenda;
  readonly #agendaByKey: Agenda[] = [];
  readonly #holds: Holds;
  readonly #closesByKey: boolean;
  readonly #history: History;

  constructor(history: History) {
    this.#history = history;
    this.#options = history.settings.eventstream;
    this.#holds = new Holds(history.events.length);
    this.#closesByKey = this.#options.overKey && history.settings.byKey;
    this.#operator = operatorFor(history, (timeMs, id, key) => {
      this.#agenda.alarms.push(timeMs, id);
      if (this.#closesByKey) this.#agendaOf(key).alarms.push(timeMs, id);
    });
    this.#agenda = { events: new DueQueue(), alarms: this.#operator.alarms };
    // A row is written just as its window closes.
    if (history.settings.window) history.sink = this.#operator.store.closed;
  }

  storeAt(): Store {
    return this.#operator.store;
  }

  /** Under OVER this is the part that all keys share: the one that follows the clock. */
  watermarksAt(step: number): Watermarks {
    const arrived = this.#history.arrivedBy(step);
    if (arrived === 0) return NO_WATERMARKS;
    const lateWatermarkMs = this.#history.timeAt(step) - this.#options.lateMs;
    const fromEventsMs = this.#options.overKey ? -Infinity : watermarkAfter(this.#history, arrived - 1);
    return { watermarkMs: Math.max(fromEventsMs, lateWatermarkMs), lateWatermarkMs };
  }

  arrive(event: number): void {
    const history = this.#history;
    const operator = this.#operator;
    const substreams = this.#substreams;
    const { overKey } = this.#options;
    const { step } = history;
    const substream = overKey ? history.events.key[event]! : 0;
    while (substreams.length <= substream) {
      const added = substreams.rows.add();
      substreams.watermarkMs[added] = -Infinity;
    }
    this.#judge(event, substream);
    const watermarkMs = (substreams.watermarkMs[substream] = watermarkAfter(history, event));
    const timestampMs = history.verdicts.timestampMs[event]!;
    const own = this.#closesByKey ? this.#agendaOf(substream) : undefined;
    if (own) this.#holds.rows.add();
    if (!Number.isNaN(timestampMs)) {
      if (operator.inOrder) {
        this.#agenda.events.push(timestampMs, event);
        own?.events.push(timestampMs, event);
      } else operator.take(event, step);
    }
    if (own) this.#drain(own, watermarkMs, step);
    this.#advance(overKey ? -Infinity : watermarkMs, step);
  }

  tick(): void {
    if (this.#advance(-Infinity, this.#history.step + 1)) this.#history.mark();
  }

  /** With no input the watermark follows the clock, the late tolerance behind it. */
  #advance(fromEventsMs: number, step: number): boolean {
    const { lateMs } = this.#options;
    const agenda = this.#agenda;
    const acted = this.#drain(agenda, Math.max(fromEventsMs, this.#history.nowMs - lateMs), step);
    this.dueMs = Math.min(agenda.events.nextMs, agenda.alarms.nextMs) + lateMs + 1;
    return acted;
  }

  /** Applies the time policies. An event that they drop has NaN for a timestamp. */
  #judge(event: number, substream: number): void {
    const { events, verdicts } = this.#history;
    const watermarkMs = this.#substreams.watermarkMs[substream]!;
    const { byEventTime, dropEarly, lateMs, action } = this.#options;
    const arrivalMs = events.arrivalMs[event]!;
    let timestampMs = byEventTime ? events.timeMs[event]! : arrivalMs;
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
    this.#history.judge(Number.isNaN(timestampMs) ? DROPPED : checks ? ADJUSTED : KEPT);
    verdicts.timestampMs[event] = timestampMs;
    verdicts.checks[event] = checks;
    verdicts.watermarkMs[event] = watermarkMs;
  }

  #agendaOf(key: number): Agenda {
    return (this.#agendaByKey[key] ??= { events: new DueQueue(), alarms: new DueQueue() });
  }

  /**
   * Acts on all that the watermark has passed, and returns whether anything happened.
   * An alarm rings after the events of its own millisecond have been released.
   */
  #drain({ events, alarms }: Agenda, watermarkMs: number, step: number): boolean {
    let acted = false;
    while (events.nextMs < watermarkMs || alarms.nextMs < watermarkMs) {
      const alarmMs = alarms.nextMs;
      if (alarmMs < events.nextMs) acted = this.#operator.ring(alarms.pop(), alarmMs, step) || acted;
      else {
        const event = events.pop();
        if (this.#closesByKey && this.#holds.released[event]!++) continue;
        this.#operator.take(event, step);
        acted = true;
      }
    }
    return acted;
  }
}
