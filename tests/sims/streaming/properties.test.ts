import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ENGINES, RULES, simulate, streaming, StreamingEngine } from '../../../sims/streaming/index.ts';
import {
  DAY_ONE_MS,
  events,
  eventstreamSetups,
  fixedWindows,
  runOf,
  scenarioOf,
  setups,
  sparkSetups,
  steps,
  triggers,
} from './scenarios.ts';

const holds = (...parts) => fc.assert(fc.property(...parts));
const nameOf = ({ startMs, endMs, key }) => `${startMs} ${endMs} ${key}`;
const everything = (run) => ({
  moments: run.moments,
  steps: steps(run).map((step) => [run.frame(step), run.facts(step)]),
});

test('at every step, a window holds exactly the events whose stories say that they are counted in it', () => {
  holds(setups, events, fc.nat(), (setup, events, seed) => {
    const run = runOf({ ...setup, events });
    for (const step of [seed % run.length, run.length - 1]) {
      const frame = run.frame(step);
      const values = new Map();
      for (const { id, value, fate } of frame.events) {
        const story = run.story(id, step);
        expect(story.fate).toBe(fate);
        expect(story.facts.length > 0).toBe(fate !== 'future');
        expect(new Set(story.windows.map(nameOf)).size).toBe(story.windows.length);
        const counted = story.windows.filter(({ outcome }) => outcome === 'counted');
        if (story.windows.length > 0) {
          expect(counted.length === 0).toBe(fate === 'dropped');
          expect(counted.length < story.windows.length).toBe(fate.endsWith('dropped'));
        } else if (setup.query.window && !frame.refusal && step === run.length - 1)
          expect(fate).toBe('dropped');
        for (const { group } of counted) values.set(group.id, [...(values.get(group.id) ?? []), value]);
      }
      for (const { id, totals } of frame.windows) {
        const own = values.get(id);
        const sum = own.reduce((a, b) => a + b);
        expect(totals).toEqual({
          count: own.length,
          sum,
          min: Math.min(...own),
          max: Math.max(...own),
          avg: sum / own.length,
        });
      }
    }
  });
});

test('an event is in each fixed window that covers it', () => {
  holds(fixedWindows, events, (window, events) => {
    const run = runOf({ events, query: { window, delay: 2 } });
    for (const { id, timeMs } of run.frame(0).events) {
      const starts = windowStarts(window, timeMs, false);
      expect(run.story(id).windows.map(({ startMs }) => startMs)).toEqual(starts);
    }
  });
});

test('clocks and watermarks never go back', () => {
  holds(setups, events, (setup, events) => {
    const { shoreline } = runOf({ ...setup, events }).frame(Infinity);
    for (const name of ['timeMs', 'watermarkMs', 'lateWatermarkMs']) {
      const values = shoreline.map((point) => point[name] ?? 0);
      expect(values).toEqual(values.toSorted((a, b) => a - b));
    }
  });
});

test('append mode and Eventstream write a window once, and only when the watermark has reached its end', () => {
  const appending = sparkSetups.map((setup) => ({ ...setup, spark: { ...setup.spark, mode: 'append' } }));
  holds(fc.oneof(appending, eventstreamSetups), events, (setup, events) => {
    const run = runOf({ ...setup, events });
    const rows = run.written().filter(({ group }) => group);
    expect(new Set(rows.map(({ group }) => nameOf(group))).size).toBe(rows.length);
    if (setup.eventstream?.overKey) return;
    const { shoreline } = run.frame(Infinity);
    for (const { group, step } of rows) expect(group.endMs).toBeLessThanOrEqual(shoreline[step].watermarkMs);
  });
});

/** By trying every whole second, which shares no arithmetic with the model. */
function windowStarts({ size, hop = size, offset }, timeMs, endInclusive) {
  const time = timeMs / 1000;
  return Array.from({ length: size }, (_, index) => time - size + index + (endInclusive ? 0 : 1))
    .filter((start) => (start + (endInclusive ? size : 0) - offset) % hop === 0)
    .map((start) => start * 1000);
}

test('with a long enough delay, each engine equals a GROUP BY under its own boundaries', () => {
  holds(fc.constantFrom(...ENGINES), fixedWindows, triggers, events, (engine, window, trigger, events) => {
    const run = runOf({
      engine,
      events,
      query: { window, byKey: true, delay: 30 },
      spark: { trigger },
      eventstream: { lateTolerance: 30 },
    });
    const expected = new Map();
    for (const { time, key, value } of events) {
      for (const startMs of windowStarts(window, DAY_ONE_MS + time * 1000, engine === 'eventstream')) {
        const name = nameOf({ startMs, endMs: startMs + window.size * 1000, key });
        expected.set(name, (expected.get(name) ?? 0) + value);
      }
    }
    expect(new Map(run.frame(Infinity).windows.map((group) => [nameOf(group), group.totals.sum]))).toEqual(
      expected,
    );
  });
});

test('with a long enough delay, sessions do not depend on the order of arrival', () => {
  holds(fc.constantFrom(...ENGINES), fc.integer({ min: 1, max: 6 }), events, (engine, gap, events) => {
    const query = { window: { type: 'session', gap, maxDuration: 11 }, byKey: true, delay: 30 };
    const sessionsOf = (events) =>
      runOf({ engine, events, query, eventstream: { lateTolerance: 30 } })
        .frame(Infinity)
        .windows.map((group) => `${nameOf(group)} ${group.totals.sum}`)
        .sort();
    expect(sessionsOf(events)).toEqual(
      sessionsOf(events.map((event) => ({ ...event, arrival: event.time }))),
    );
  });
});

test('a restart changes nothing unless a no-data batch is due, nor does a crash if the sink is idempotent', () => {
  const actions = fc.array(
    fc.record({ type: fc.constantFrom('restart', 'crash'), at: fc.integer({ min: 100, max: 160 }) }),
  );
  const outcome = (run) =>
    JSON.stringify([run.batches, run.written()], (name, value) => (/step$/i.test(name) ? undefined : value));
  holds(sparkSetups, events, actions, (setup, events, actions) => {
    const disturbed = runOf({ ...setup, events, spark: { ...setup.spark, idempotentSink: true, actions } });
    fc.pre(!steps(disturbed).some((step) => disturbed.facts(step)[0].forgetsNoDataBatch));
    expect(outcome(disturbed)).toBe(outcome(runOf({ ...setup, events })));
  });
});

test('the engine, fed input by input, equals the simulation of its scenario, and its earlier runs stay as they were', () => {
  const inputs = fc.array(
    fc.tuple(
      fc.constantFrom('event', 'event', 'event', 'advance', 'trigger', 'restart', 'crash'),
      fc.nat(4),
      fc.nat(20),
      fc.constantFrom('a', 'b'),
    ),
    { maxLength: 20, size: 'max' },
  );
  holds(setups, inputs, (setup, inputs) => {
    const engine = new StreamingEngine(setup);
    const rows = [];
    let [atMs, actedMs, early] = [DAY_ONE_MS, 0, [engine.run(), engine.scenario()]];
    for (const [index, [type, gap, lag, key]] of inputs.entries()) {
      atMs += gap * 1000;
      if (type === 'event' && atMs === actedMs) atMs++;
      if (type !== 'event' && type !== 'advance') actedMs = atMs;
      rows.push(...engine.apply({ type, atMs, timeMs: atMs - lag * 1000, key, value: lag }).rows);
      if (index === inputs.length >> 1) early = [engine.run(), engine.scenario()];
    }
    for (const [run, scenario] of [early, [engine.run(), engine.scenario()]]) {
      expect(everything(run)).toEqual(everything(simulate(scenarioOf(JSON.parse(JSON.stringify(scenario))))));
    }
    if (!engine.run().frame(0).sink.replaced) expect(rows).toEqual(engine.run().written());
  });
}, 60_000);

test('every step has a fact with a rule, a cloneable frame and a value for each measure', () => {
  holds(setups, events, fc.nat(), (setup, events, seed) => {
    const run = runOf({ ...setup, events });
    for (const step of steps(run)) {
      expect(run.facts(step).length).toBeGreaterThan(0);
      for (const { rule } of run.facts(step)) expect(RULES[rule].evidence).toBeDefined();
    }
    const step = seed % run.length;
    expect(structuredClone(run.frame(step))).toEqual(run.frame(step));
    for (const name of streaming.measures) {
      expect(String(run.measure(name, step, name.startsWith('event') ? 'e1' : '100s'))).not.toMatch(
        /NaN|undefined|null|Infinity/,
      );
    }
  });
});
