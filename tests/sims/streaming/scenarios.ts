import fc from 'fast-check';
import { parseScenario, simulate } from '../../../sims/streaming/index.ts';

export const DAY_ONE_MS = Date.UTC(2026, 0, 5);
export const tenSeconds = { type: 'tumbling', size: '10s' };

export const scenarioOf = (fields) => parseScenario({ format: 1, sim: 'streaming', ...fields });
export const runOf = (fields, datasets?) => simulate(scenarioOf(fields), datasets);

/** Events with these times, in seconds, that arrive `every` seconds apart from 150 s on. */
export const arriving = (times, every = 5) =>
  times.map((time, index) => ({ time, arrival: 150 + index * every, value: index + 1 }));

export const steps = (run) => Array.from({ length: run.length }, (_, step) => step);

// A coarse grid of whole seconds makes ties with boundaries common.
const whole = (min, max) => fc.integer({ min, max });

export const events = fc
  .array(fc.tuple(whole(0, 4), whole(-2, 20), fc.constantFrom('a', 'b', '__proto__'), whole(-9, 99)), {
    maxLength: 25,
    size: 'max',
  })
  .map((rows) => {
    let arrival = 100;
    return rows.map(([gap, lag, key, value]) => ({
      arrival: (arrival += gap),
      time: arrival - lag,
      key,
      value,
    }));
  });

export const fixedWindows = fc
  .tuple(whole(2, 6), whole(0, 9), whole(-1, 1))
  .map(([hop, extra, offset]) =>
    extra < 3 ? { type: 'tumbling', size: hop, offset } : { type: 'hopping', size: hop + extra, hop, offset },
  );
const sessions = fc.record({ type: fc.constant('session'), gap: whole(1, 6), maxDuration: whole(3, 20) });
const sliding = fc.record({ type: fc.constant('sliding'), size: whole(1, 9) });

export const triggers = fc.oneof(
  fc.record({ type: fc.constant('default'), maxEventsPerBatch: whole(1, 9) }),
  fc.record({ type: fc.constantFrom('processingTime', 'availableNow', 'once'), every: whole(1, 9) }),
);

const aggregate = (window) => fc.record({ window, byKey: fc.boolean(), delay: whole(0, 8) });

export const sparkSetups = fc.record({
  query: fc.oneof(
    aggregate(fixedWindows),
    aggregate(sessions).map((query) => ({ ...query, byKey: true })),
    fc.record({
      operation: fc.constantFrom('dropDuplicates', 'dropDuplicatesWithinWatermark', 'passThrough'),
      duplicatesBy: fc.constantFrom('key', 'keyAndTime'),
      delay: whole(0, 8),
    }),
  ),
  spark: fc.record({
    mode: fc.constantFrom('append', 'append', 'update', 'complete'),
    trigger: triggers,
    batchTakes: whole(1, 3),
  }),
});

export const eventstreamSetups = fc.record({
  engine: fc.constant('eventstream'),
  query: aggregate(fc.oneof(fixedWindows, sessions, sliding, fc.constant({ type: 'snapshot' }))),
  eventstream: fc.record({
    timestampBy: fc.constantFrom('event', 'event', 'arrival'),
    lateTolerance: whole(0, 25),
    action: fc.constantFrom('adjust', 'drop'),
    overKey: fc.boolean(),
  }),
});

export const setups = fc.oneof(
  sparkSetups,
  eventstreamSetups,
  fc.record({ engine: fc.constant('kql'), query: aggregate(fc.oneof(fixedWindows, sessions)) }),
);
