import * as v from 'valibot';
import {
  envelope,
  flag,
  instant,
  integer,
  list,
  number,
  object,
  option,
  parseWith,
  seed,
  signedSpan,
  span,
  text,
  variant,
} from '../core/schema.ts';

export const ENGINES = ['spark', 'eventstream', 'kql'] as const;
export type EngineName = (typeof ENGINES)[number];

export const LIMITS = {
  placedEvents: 100_000,
  events: 10_000_000,
  sources: 50,
  actions: 100_000,
  windowsPerEvent: 1000,
  stateRows: 5_000_000,
  /** Window updates in one run. Events that share a key and all their windows count once a batch. */
  updates: 30_000_000,
  spanDays: 366,
} as const;

const offset = v.optional(signedSpan);

const eventValue = number(-1e12, 1e12);

const event = object({
  id: v.optional(text(40)),
  time: instant,
  arrival: v.optional(instant),
  key: v.optional(text()),
  value: v.optional(eventValue),
});

const source = object({
  key: v.optional(text(60)),
  keys: v.optional(v.union([integer(1, 1_000_000), v.literal('unique')])),
  count: integer(1, LIMITS.events),
  perSecond: number(0.0001, 1_000_000),
  seed: v.optional(seed),
  from: v.optional(instant),
  disorder: v.optional(span),
  duplicates: v.optional(number(0, 1)),
  offline: v.optional(object({ from: instant, to: instant })),
  clockError: offset,
});

const window = variant('type', [
  object({ type: v.literal('tumbling'), size: span, offset }),
  object({ type: v.literal('hopping'), size: span, hop: span, offset }),
  object({ type: v.literal('session'), gap: span, maxDuration: v.optional(span) }),
  object({ type: v.literal('sliding'), size: span }),
  object({ type: v.literal('snapshot') }),
]);

const maxEventsPerBatch = v.optional(integer(1, LIMITS.events));
const trigger = variant('type', [
  object({ type: v.literal('default'), maxEventsPerBatch }),
  object({ type: v.literal('processingTime'), every: span, maxEventsPerBatch }),
  object({ type: v.literal('availableNow'), every: v.optional(span), maxEventsPerBatch }),
  object({ type: v.literal('once'), every: v.optional(span) }),
  object({ type: v.literal('manual'), maxEventsPerBatch }),
]);

const action = variant('type', [
  object({ type: v.literal('trigger'), at: instant }),
  object({ type: v.literal('crash'), at: instant }),
  object({ type: v.literal('restart'), at: instant, delay: v.optional(span), byKey: flag }),
]);

const columnName = v.optional(text(200));

export const scenarioSchema = object({
  ...envelope('streaming'),
  engine: option(...ENGINES),
  start: v.optional(instant),
  until: v.optional(instant),
  events: v.optional(list(event, LIMITS.placedEvents)),
  sources: v.optional(list(source, LIMITS.sources)),
  dataset: v.optional(
    object({ name: text(200), time: text(200), arrival: columnName, key: columnName, value: columnName }),
  ),
  query: object({
    operation: option('aggregate', 'dropDuplicates', 'dropDuplicatesWithinWatermark', 'passThrough'),
    window: v.optional(window),
    byKey: flag,
    duplicatesBy: option('key', 'keyAndTime'),
    delay: v.optional(signedSpan),
  }),
  spark: v.optional(
    object({
      mode: option('append', 'update', 'complete'),
      trigger: v.optional(trigger),
      batchTakes: v.optional(span),
      idempotentSink: flag,
      actions: v.optional(list(action, LIMITS.actions)),
    }),
  ),
  eventstream: v.optional(
    object({
      timestampBy: option('event', 'arrival'),
      lateTolerance: v.optional(span),
      action: option('adjust', 'drop'),
      overKey: flag,
      dropEarly: flag,
    }),
  ),
});

export type Scenario = v.InferOutput<typeof scenarioSchema>;
export type PlacedEvent = v.InferOutput<typeof event>;
export type Source = v.InferOutput<typeof source>;
export type WindowSpec = v.InferOutput<typeof window>;
export type Trigger = v.InferOutput<typeof trigger>;
export type ActionSpec = v.InferOutput<typeof action>;

export const parseEvent = (data: unknown): PlacedEvent => parseWith(event, data, 'event');
