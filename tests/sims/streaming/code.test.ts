import { spawnSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { pysparkScript, queryCode, simulate } from '../../../sims/streaming/index.ts';
import { arriving, scenarioOf, tenSeconds } from './scenarios.ts';

const hopping = { type: 'hopping', size: '90s', hop: '1m', offset: '-1ms' };
const session = { type: 'session', gap: '30s', maxDuration: '10m' };
const awkwardKey = '"), print("x") #\n\\ {é} 😀';

test.each([
  ['spark', tenSeconds, '.groupBy(F.window("event_time", "10 seconds"), "key")'],
  ['spark', hopping, 'F.window("event_time", "90 seconds", "1 minute", startTime="-1 milliseconds")'],
  ['spark', session, 'F.session_window("event_time", "30 seconds")'],
  [
    'eventstream',
    tenSeconds,
    'FROM [input] TIMESTAMP BY event_time\nGROUP BY [key], TumblingWindow(second, 10)',
  ],
  ['eventstream', hopping, 'HoppingWindow(Duration(second, 90), Hop(minute, 1), Offset(millisecond, -1))'],
  ['eventstream', session, 'SessionWindow(second, 30, 600) OVER (PARTITION BY [key])'],
  ['eventstream', { type: 'sliding', size: '2h' }, 'SlidingWindow(hour, 2)'],
  ['eventstream', { type: 'snapshot' }, 'GROUP BY [key], System.Timestamp()'],
  ['kql', tenSeconds, 'by window_start = bin(event_time, 10s), key'],
  [
    'kql',
    hopping,
    'range(bin_at(event_time - 90s, 1m, datetime(1969-12-31T23:59:59.999Z)) + 1m, event_time, 1m)',
  ],
  ['kql', session, 'row_window_session(event_time, 10m, 30s, key != prev(key))'],
])('%s writes %o in its own language', (engine, window, code) => {
  expect(queryCode(scenarioOf({ query: { window, byKey: true, delay: 5 } }), engine)).toContain(code);
});

test('there is no code for a window that an engine lacks', () => {
  const scenario = scenarioOf({ query: { window: { type: 'sliding', size: 5 } } });
  expect([queryCode(scenario, 'spark'), queryCode(scenario, 'kql'), pysparkScript(scenario)]).toEqual([
    null,
    null,
    null,
  ]);
});

test('a key stays one string in the script', () => {
  const script = pysparkScript(
    scenarioOf({ events: [{ time: 1, key: awkwardKey }], query: { operation: 'passThrough' } }),
  );
  expect(JSON.parse(/^ {4}\("[^"]+", (".*"), 1\),$/m.exec(script)[1])).toBe(awkwardKey);
});

test('a script has a limit', () => {
  const scenario = scenarioOf({ sources: [{ count: 10_001, perSecond: 1 }], query: {} });
  expect(() => pysparkScript(scenario)).toThrow('more than the 10,000');
});

// Slow, and needs PySpark: PYSPARK_PYTHON=/path/to/python npx vitest run tests/sims/streaming/code
describe.runIf(process.env.PYSPARK_PYTHON)('on real Spark', () => {
  const query = { window: tenSeconds, byKey: true, delay: 5 };
  const sources = [{ count: 30, perSecond: 1, keys: 2, disorder: '25s', duplicates: 0.2 }];
  const trigger = { type: 'processingTime', every: 8 };
  const execute = (scenario) =>
    spawnSync(process.env.PYSPARK_PYTHON, ['-'], {
      input: pysparkScript(scenario),
      encoding: 'utf8',
      env: { ...process.env, SPARK_LOCAL_IP: '127.0.0.1' },
    });
  const iso = (ms) => new Date(ms).toISOString();

  function printed({ group, event }) {
    if (event) return { event_time: iso(event.timeMs), key: event.key, value: event.value };
    const { startMs, endMs, key, totals } = group;
    return { window: { start: iso(startMs), end: iso(endMs) }, key, count: totals.count, total: totals.sum };
  }

  test.each(
    Object.entries({
      'append, with a crash and a restart': {
        events: [...arriving([101, 130, 102, 131, 160]), { time: 129, arrival: 151, key: awkwardKey }],
        query,
        spark: {
          actions: [
            { type: 'crash', at: 152.5 },
            { type: 'crash', at: 155.5 },
            { type: 'restart', at: 163, delay: 20 },
          ],
        },
      },
      'hopping windows in update mode': {
        sources,
        query: { ...query, window: { type: 'hopping', size: 10, hop: 4, offset: -1 }, delay: 1 },
        spark: { mode: 'update', trigger, idempotentSink: true, actions: [{ type: 'crash', at: 12 }] },
      },
      'sessions in complete mode': {
        sources,
        query: { ...query, window: { type: 'session', gap: 2 } },
        spark: { mode: 'complete', trigger },
      },
      deduplication: {
        sources,
        query: { operation: 'dropDuplicatesWithinWatermark', duplicatesBy: 'keyAndTime', delay: 2 },
        spark: { trigger },
      },
    }),
  )('%s prints what the model gives', { timeout: 300_000 }, (_, fields) => {
    const scenario = scenarioOf(fields);
    const run = simulate(scenario);
    const { stdout, stderr, status } = execute(scenario);
    expect(status, stderr.slice(-2000)).toBe(0);
    const sections = stdout.split(/^batch \d+$/m).slice(1);
    expect(sections).toHaveLength(run.batches.length);
    for (const [index, batch] of run.batches.entries()) {
      const untilStep = (run.batches[index + 1]?.step ?? Infinity) - 1;
      const rows = (sections[index].match(/^ {2}\{.*/gm) ?? []).map((row) => JSON.stringify(JSON.parse(row)));
      expect(rows.sort()).toEqual(
        run
          .written(batch.step - 1, untilStep)
          .map((row) => JSON.stringify(printed(row)))
          .sort(),
      );
      expect(sections[index]).toContain(
        `watermark ${iso(batch.watermarkMs)} dropped ${batch.numRowsDroppedByWatermark} state ${batch.numRowsTotal}\n`,
      );
    }
    expect(stdout).toContain(`rows in the sink: ${run.measure('sinkRows', Infinity)}\n`);
  });

  test('a restart with other keys fails in the words of the model', { timeout: 300_000 }, () => {
    const scenario = scenarioOf({
      events: arriving([101, 130]),
      query,
      spark: { actions: [{ type: 'restart', at: 153, byKey: false }] },
    });
    const { errorClass, message } = simulate(scenario).frame(Infinity).refusal.error;
    expect(execute(scenario).stderr).toContain(`[${errorClass}] ${message}`);
  });
});
