import type { Datasets } from './dataset.ts';
import type { Task } from './task.ts';
import { firstWhere } from './lists.ts';

/** What happened, as data. Captions, scrubber marks and screen-reader text all derive from facts. */
export interface Fact {
  kind: string;
}

/** A step worth stopping at. */
export interface Moment<F extends Fact = Fact> {
  step: number;
  fact: F;
}

export type MeasureValue = number | string | boolean;

/** A finished simulation. Steps run from 0 to `length - 1`, and there is always at least one. */
export interface Run<Frame = unknown, F extends Fact = Fact, Measure extends string = string> {
  readonly length: number;
  /** Ascending by step. */
  readonly moments: readonly Moment<F>[];
  /** Epoch milliseconds; never decreases from one step to the next. */
  timeAt(step: number): number;
  /** Bounded, cloneable data, worked out when asked for. */
  frame(step: number): Frame;
  /** The most telling fact comes first. */
  facts(step: number): F[];
  /** Lessons read a run only through its measures. `of` names a table, key or event where one is needed. */
  measure(name: Measure, step: number, of?: string): MeasureValue;
}

/** A model that is fed timed inputs in order. `simulate(engine.scenario())` always equals `engine.run()`. */
export interface Engine<Input, Result, Scenario, R> {
  apply(input: Input): Result;
  run(): R;
  scenario(): Scenario;
}

export interface Envelope {
  format: 1;
  sim: string;
}

/** All that the player knows of a model. */
export interface Simulator<Scenario extends Envelope = Envelope, R extends Run = Run> {
  readonly name: Scenario['sim'];
  readonly measures: readonly string[];
  /** Checks untrusted data once. Throws `InputError`. */
  parse(data: unknown): Scenario;
  /** A loop over the engine that pauses every few milliseconds of work; `finish` runs it straight through. */
  simulation(scenario: Scenario, datasets?: Datasets): Task<R>;
}

export const clampStep = (run: Run, step: number): number =>
  Math.max(0, Math.min(run.length - 1, Math.floor(step) || 0));

/** The last step at or before a time. */
export const stepAtTime = (run: Run, timeMs: number): number =>
  Math.max(0, firstWhere(run.length, (step) => run.timeAt(step) > timeMs) - 1);

/** The step of `other` at the time of `step` in `run`. Where several share that time, they pair off in order. */
export function alignedStep(other: Run, run: Run, step: number): number {
  const timeMs = run.timeAt(step);
  const last = stepAtTime(other, timeMs);
  if (step === stepAtTime(run, timeMs)) return last;
  const firstOf = (each: Run) => firstWhere(each.length, (at) => each.timeAt(at) >= timeMs);
  return Math.min(last, firstOf(other) + step - firstOf(run));
}
