import { checkSpan } from '../core/checks.ts';
import { InputError, pairError, valueError } from '../core/input-error.ts';
import { DAY_MS, DEFAULT_DAY_MS, instantMs, type Instant, type Span } from '../core/time.ts';
import { LIMITS, type ActionSpec, type Scenario, type WindowSpec } from './scenario.ts';

export const LONGEST_EVENTSTREAM_WINDOW_MS = 7 * DAY_MS;
const EARLIEST_MS = Date.UTC(1900, 0, 1);
const LATEST_MS = Date.UTC(3000, 0, 1);

export type Window =
  | { type: 'tumbling' | 'hopping'; sizeMs: number; hopMs: number; offsetMs: number | null }
  | { type: 'session'; gapMs: number; maxDurationMs: number }
  | { type: 'sliding'; sizeMs: number }
  | { type: 'snapshot' };

export interface Action {
  type: ActionSpec['type'];
  atMs: number;
  delayMs?: number;
  byKey?: boolean;
}

export const isTime = (ms: number): boolean => ms >= EARLIEST_MS && ms < LATEST_MS;

export const timeError = (path: string, value: unknown): InputError =>
  valueError(path, value, 'time-range', '; use a time in the years 1900 to 2999');

export function readInstant(path: string, value: Instant, startMs: number): number {
  const ms = instantMs(value, startMs);
  if (!isTime(ms)) throw timeError(path, value);
  return ms;
}

const LONGEST_SPAN_MS = LIMITS.spanDays * DAY_MS;

export const readSpan = (
  path: string,
  value: Span,
  leastMs = -LONGEST_SPAN_MS,
  mostMs = LONGEST_SPAN_MS,
): number => checkSpan(path, value, leastMs, mostMs);

function readWindow(spec: WindowSpec): Window {
  const read = (field: string, value: Span, leastMs?: number) =>
    readSpan(`query.window.${field}`, value, leastMs);
  if (spec.type === 'snapshot') return spec;
  if (spec.type === 'session') {
    const maxDurationMs =
      spec.maxDuration === undefined
        ? LONGEST_EVENTSTREAM_WINDOW_MS
        : read('maxDuration', spec.maxDuration, 1);
    return { type: spec.type, gapMs: read('gap', spec.gap, 1), maxDurationMs };
  }
  const sizeMs = read('size', spec.size);
  if (spec.type === 'sliding') return { type: spec.type, sizeMs };
  const leastHopMs = Math.max(1, Math.ceil(sizeMs / LIMITS.windowsPerEvent));
  const hopMs = spec.type === 'hopping' ? read('hop', spec.hop, leastHopMs) : sizeMs;
  return {
    type: spec.type,
    sizeMs,
    hopMs,
    offsetMs: spec.offset === undefined ? null : read('offset', spec.offset),
  };
}

export function readAction(path: string, spec: ActionSpec, settings: Settings): Action {
  const action = { type: spec.type, atMs: readInstant(`${path}.at`, spec.at, settings.startMs) };
  if (spec.type !== 'restart') return action;
  if (spec.delay !== undefined && settings.delayMs === null) {
    throw pairError(`${path}.delay`, 'needs', 'query.delay');
  }
  const delayMs = spec.delay === undefined ? undefined : readSpan(`${path}.delay`, spec.delay);
  return { ...action, delayMs, byKey: spec.byKey };
}

/** A scenario's settings in milliseconds, with every default filled in. Throws `InputError`. */
export function settingsOf(scenario: Scenario) {
  const { query, spark = {}, eventstream = {} } = scenario;
  const startMs = readInstant('start', scenario.start ?? 0, DEFAULT_DAY_MS);
  const operation = query.operation ?? 'aggregate';
  const aggregates = operation === 'aggregate';
  const trigger = spark.trigger ?? { type: 'default' };
  const every = 'every' in trigger ? trigger.every : undefined;
  const byEventTime = eventstream.timestampBy !== 'arrival';
  return {
    engine: scenario.engine ?? 'spark',
    startMs,
    operation,
    window: aggregates && query.window ? readWindow(query.window) : null,
    byKey: !aggregates || (query.byKey ?? false),
    duplicatesBy: query.duplicatesBy ?? 'key',
    delayMs: query.delay === undefined ? null : readSpan('query.delay', query.delay),
    spark: {
      mode: spark.mode ?? 'append',
      trigger: trigger.type,
      everyMs: every === undefined ? null : readSpan('spark.trigger.every', every, 1),
      maxEventsPerBatch: ('maxEventsPerBatch' in trigger ? trigger.maxEventsPerBatch : null) ?? null,
      batchTakesMs: readSpan('spark.batchTakes', spark.batchTakes ?? 1, 1),
      idempotentSink: spark.idempotentSink ?? false,
    },
    eventstream: {
      byEventTime,
      lateMs: byEventTime
        ? readSpan('eventstream.lateTolerance', eventstream.lateTolerance ?? 5, 0, 20 * DAY_MS)
        : 0,
      action: eventstream.action ?? 'adjust',
      overKey: byEventTime && (eventstream.overKey ?? false),
      dropEarly: eventstream.dropEarly ?? true,
    },
  };
}

export type Settings = ReturnType<typeof settingsOf>;

/** When things are done to the query, in order, and when the clock stops. */
export function scheduleOf({ spark, until }: Scenario, settings: Settings) {
  const actions = (spark?.actions ?? []).map((spec, index) =>
    readAction(`spark.actions[${index}]`, spec, settings),
  );
  const untilMs = until === undefined ? Infinity : readInstant('until', until, settings.startMs);
  return { untilMs, actions: actions.filter(({ atMs }) => atMs <= untilMs).sort((a, b) => a.atMs - b.atMs) };
}
