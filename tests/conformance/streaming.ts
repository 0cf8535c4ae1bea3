import { binAt, KQL_ZERO_MS, parseScenario, rowWindowSession, simulate } from '../../sims/streaming/index.ts';

const iso = (ms) => new Date(ms).toISOString();
const span = (ms) => (ms === null || ms === undefined ? undefined : `${ms}ms`);
const placed = ({ t, key, v }, arrivalMs) => ({ time: iso(t), arrival: iso(arrivalMs), key, value: v });
const run = (fields) => simulate(parseScenario({ format: 1, sim: 'streaming', ...fields }));

const windowOf = (window) =>
  window
    ? Object.fromEntries(
        Object.entries(window).map(([name, value]) => [name, name === 'type' ? value : span(value)]),
      )
    : undefined;

/** Sink rows in the cases' shape and order, without the bound that the engine does not report. */
function rowsOf(sinkRows, omitted = '') {
  const order = ['start', 'end', 't', 'key', 'v'];
  return sinkRows
    .map(({ group, event }) =>
      event
        ? { t: event.timeMs, key: event.key, v: event.value }
        : { start: group.startMs, end: group.endMs, key: group.key, ...group.totals },
    )
    .map((row) =>
      Object.fromEntries(Object.entries(row).filter(([name, value]) => value !== null && name !== omitted)),
    )
    .sort(
      (a, b) => order.map((name) => Number(a[name] > b[name]) - Number(a[name] < b[name])).find(Boolean) ?? 0,
    );
}

/** Trigger number n fires at n seconds. */
function spark({ query, triggers, restartBefore = [] }) {
  const result = run({
    events: triggers.flatMap((events, index) => events.map((event) => placed(event, index * 1000))),
    query: {
      operation: query.op,
      window: windowOf(query.window),
      byKey: query.byKey,
      duplicatesBy: query.on?.includes('t') ? 'keyAndTime' : 'key',
      delay: span(query.delay),
    },
    spark: {
      mode: query.mode,
      trigger: { type: 'manual' },
      actions: triggers.flatMap((_, index) =>
        (restartBefore.includes(index) ? ['restart', 'trigger'] : ['trigger']).map((type) => ({
          type,
          at: iso(index * 1000),
        })),
      ),
    },
  });
  const { refusal } = result.frame(0);
  if (refusal) return { error: refusal.reason };
  const batches = triggers.map(() => null);
  for (const batch of result.batches) {
    batches[result.timeAt(batch.step) / 1000] = {
      batchId: batch.id,
      watermark: batch.watermarkMs,
      lateWatermark: batch.lateWatermarkMs,
      rows: rowsOf(result.written(batch.step - 1, batch.step)),
      dropped: batch.numRowsDroppedByWatermark,
      stateRows: batch.numRowsTotal,
    };
  }
  return { batches };
}

function eventstream({ policy, window, byKey, events }) {
  const result = run({
    engine: 'eventstream',
    events: events.map((event) => placed(event, event.arrival)),
    query: {
      operation: window ? 'aggregate' : 'passThrough',
      window: windowOf(window),
      byKey,
      delay: span(policy?.outOfOrder),
    },
    eventstream: policy
      ? {
          lateTolerance: span(policy.late),
          action: policy.action,
          overKey: policy.overKey,
          dropEarly: policy.early !== null,
        }
      : { timestampBy: 'arrival' },
  });
  const frame = result.frame(Infinity);
  if (frame.refusal) return { error: frame.refusal.reason };
  return {
    events: frame.events.map(({ id, timestampMs, watermarkMs }) => ({
      timestamp: timestampMs,
      flags: result.story(id).facts.flatMap((fact) => fact.check ?? []),
      watermark: watermarkMs,
    })),
    rows: window ? rowsOf(result.written(), 'start') : [],
  };
}

export const answers = {
  'streaming.spark': spark,
  'streaming.eventstream': eventstream,
  'streaming.kql-bin': ({ type, value, size, at }) => ({
    value: binAt(value, size, at ?? (type === 'datetime' ? KQL_ZERO_MS : 0)),
  }),
  'streaming.kql-summarize': ({ size, at, byKey, events }) => {
    // A scenario gives the fixed point as an offset from 1970, and whole bins of it make no difference.
    const window = { type: 'tumbling', size: span(size), offset: span(at === null ? null : at % size) };
    const result = run({
      engine: 'kql',
      events: events.map((event) => placed(event, 0)),
      query: { window, byKey },
    });
    return { rows: rowsOf(result.written(), 'end') };
  },
  'streaming.kql-session': ({ maxFromFirst, maxGap, restartOnKey, events }) => {
    const sessionStart = rowWindowSession(maxFromFirst, maxGap);
    return {
      starts: events.map(({ t, key }, row) => sessionStart(t, restartOnKey && key !== events[row - 1]?.key)),
    };
  },
};
