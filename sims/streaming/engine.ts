import { checkCount } from '../core/checks.ts';
import { ruleError } from '../core/input-error.ts';
import type { Engine } from '../core/run.ts';
import { finish, type Task } from '../core/task.ts';
import { isoTime, spanText } from '../core/time.ts';
import { EventLog } from './events.ts';
import type { SinkRow } from './read/snapshot.ts';
import { StreamingRun } from './run.ts';
import { LIMITS, parseEvent, type ActionSpec, type PlacedEvent, type Scenario } from './scenario.ts';
import { isTime, readAction, settingsOf, timeError } from './settings.ts';
import type { Batch } from './spark/batches.ts';
import { Timeline } from './timeline.ts';

/** Each input first moves the clock to `atMs`. In one millisecond, give events before anything else. */
export type StreamingInput = { atMs: number } & (
  | { type: 'event'; timeMs: number; id?: string; key?: string; value?: number }
  | { type: 'advance' | 'trigger' | 'crash' }
  | { type: 'restart'; delayMs?: number; byKey?: boolean }
);

/** What the input, and the time that passed before it, gave. */
export interface StreamingResult {
  batches: (Batch & { timeMs: number })[];
  rows: SinkRow[];
}

/** A scenario's settings, without the events and actions that the inputs will bring. */
export type StreamingSetup = Pick<Scenario, 'engine' | 'start' | 'query' | 'eventstream'> & {
  spark?: Omit<NonNullable<Scenario['spark']>, 'actions'>;
};

function exactTime(path: string, ms: number): string {
  if (!isTime(ms) || !Number.isInteger(ms)) throw timeError(path, ms);
  return isoTime(ms);
}

/** The model, fed one input at a time by a caller that owns the clock. A refused input changes nothing. */
export class StreamingEngine implements Engine<StreamingInput, StreamingResult, Scenario, StreamingRun> {
  readonly #timeline: Timeline;
  readonly #events: PlacedEvent[] = [];
  readonly #actions: ActionSpec[] = [];
  #clockMs = -Infinity;
  #actedMs = -Infinity;
  readonly #setup: StreamingSetup;

  constructor(setup: StreamingSetup) {
    this.#setup = setup;
    this.#timeline = new Timeline(settingsOf(this.scenario()), new EventLog());
  }

  apply(input: StreamingInput): StreamingResult {
    const { history } = this.#timeline;
    const at = exactTime('input.atMs', input.atMs);
    if (input.atMs < this.#clockMs || (input.type === 'event' && input.atMs === this.#actedMs)) {
      throw ruleError(
        'input.atMs',
        'input-order',
        { got: at },
        `is ${at}, which has passed; give inputs in time order`,
      );
    }
    const [stepBefore, batchesBefore] = [history.step, history.batches.length];
    finish(this.#accept(input, at));
    this.#clockMs = input.atMs;
    return {
      batches: history.batches
        .slice(batchesBefore)
        .map((batch) => ({ ...batch, timeMs: history.timeAt(batch.step) })),
      rows: history.step > stepBefore ? this.run().written(stepBefore) : [],
    };
  }

  run(): StreamingRun {
    return new StreamingRun(this.#timeline, false);
  }

  scenario(): Scenario {
    const setup = this.#setup;
    const clockMs = this.#clockMs;
    return {
      format: 1,
      sim: 'streaming',
      ...setup,
      until: clockMs === -Infinity ? 0 : isoTime(clockMs),
      events: [...this.#events],
      spark: { ...setup.spark, actions: [...this.#actions] },
    };
  }

  #accept(input: StreamingInput, at: string): Task<void> {
    const timeline = this.#timeline;
    const { events, settings } = timeline.history;
    if (input.type === 'advance') return timeline.advance(input.atMs);
    if (input.type === 'event') {
      checkCount('events', this.#events.length + 1, LIMITS.placedEvents);
      const { id, key, value } = input;
      const event = parseEvent({
        id,
        time: exactTime('input.timeMs', input.timeMs),
        arrival: at,
        key,
        value,
      });
      events.place(event, settings.startMs);
      this.#events.push(event);
      return timeline.advance(input.atMs);
    }
    checkCount('spark.actions', this.#actions.length + 1, LIMITS.actions);
    const spec: ActionSpec =
      input.type === 'restart'
        ? {
            type: input.type,
            at,
            byKey: input.byKey,
            delay: input.delayMs === undefined ? undefined : spanText(input.delayMs),
          }
        : { type: input.type, at };
    const action = readAction('input', spec, settings);
    this.#actions.push(spec);
    this.#actedMs = input.atMs;
    return timeline.act(action);
  }
}
