import type { Task } from '../core/task.ts';
import type { EventLog } from './events.ts';
import { Eventstream } from './eventstream/machine.ts';
import { History, NO_WATERMARKS, type Machine } from './history.ts';
import { Kql } from './kql.ts';
import { refusalOf, type Refusal } from './refusals.ts';
import type { Action, Settings } from './settings.ts';
import { Spark } from './spark/machine.ts';
import { Store } from './state/store.ts';

const MACHINES = { spark: Spark, eventstream: Eventstream, kql: Kql };

/** Events still arrive at a query that never started. */
const notRunning: Machine = {
  dueMs: Infinity,
  storeAt: () => new Store(),
  watermarksAt: () => NO_WATERMARKS,
};

/** The clock. Within one millisecond, arrivals come first, then actions, then what the engine does by itself. */
export class Timeline {
  readonly history: History;
  readonly machine: Machine;
  readonly refusal: Refusal | null;

  constructor(settings: Settings, events: EventLog) {
    this.history = new History(settings, events);
    this.refusal = refusalOf(settings);
    this.machine = this.refusal ? notRunning : new MACHINES[settings.engine](this.history);
  }

  /** Takes the arrivals up to and including `toMs`, and lets the engine do what falls due before it. */
  *advance(toMs: number): Task<void> {
    for (let pause; (pause = this.#run(toMs));) yield* pause;
  }

  *act(action: Action): Task<void> {
    yield* this.advance(action.atMs);
    if (!this.machine.act) return;
    this.history.nowMs = action.atMs;
    yield* this.machine.act(action);
  }

  /** Lets time run on until nothing more can happen. */
  *settle(): Task<void> {
    yield* this.advance(Infinity);
    if (this.machine.end) yield* this.machine.end();
  }

  /** Returns nothing once `toMs` is reached. Most steps cost less than a generator would, so they run in this loop. */
  #run(toMs: number): Iterable<number> | void {
    const { history, machine } = this;
    const { arrivalMs, length } = history.events;
    while (!history.shouldPause()) {
      const { arrived } = history;
      const { dueMs } = machine;
      if (arrived < length && arrivalMs[arrived]! <= toMs && arrivalMs[arrived]! <= dueMs) {
        history.nowMs = arrivalMs[arrived]!;
        history.arrived++;
        history.step++;
        machine.arrive?.(arrived);
      } else {
        if (dueMs >= toMs) return;
        history.nowMs = dueMs;
        const work = machine.tick?.();
        if (work) return work;
      }
    }
    return [history.progress];
  }
}
