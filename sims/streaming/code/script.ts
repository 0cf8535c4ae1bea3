import { range } from 'd3-array';
import type { Datasets } from '../../core/dataset.ts';
import { amount, ruleError } from '../../core/input-error.ts';
import { finish } from '../../core/task.ts';
import { isoTime } from '../../core/time.ts';
import type { Scenario } from '../scenario.ts';
import { eventsOf, play } from '../simulate.ts';
import { sparkTransform } from './queries.ts';
import { lines } from './units.ts';

export const MAX_SCRIPT_EVENTS = 10_000;

const preamble = (mode: string, idempotent: boolean) => `import json, os, tempfile
from pyspark.errors import StreamingQueryException
from pyspark.sql import SparkSession, functions as F

spark = SparkSession.builder.getOrCreate()
spark.conf.set("spark.sql.session.timeZone", "UTC")
spark.conf.set("spark.sql.shuffle.partitions", "1")
# So that timing plays no part, each batch is one file, and a no-data batch is an empty one.
spark.conf.set("spark.sql.streaming.noDataMicroBatches.enabled", "false")

folder = tempfile.mkdtemp()
os.mkdir(f"{folder}/events")
events = spark.readStream.schema("event_time timestamp, key string, value double").json(f"file:{folder}/events")
sink, written, crashes = [], set(), []


def write_batch(df, batch_id):
    rows = sorted(df.select(F.to_json(F.struct("*"))).collect())
${
  idempotent
    ? `    if batch_id in written:  # an idempotent sink skips a batch that it has seen
        return
`
    : ''
}    written.add(batch_id)${mode === 'complete' ? '\n    sink.clear()' : ''}
    sink.extend(rows)
    for row in rows:
        print(" ", row[0])
    if crashes:
        raise crashes.pop()


def start():
    writer = result.writeStream.outputMode("${mode}").foreachBatch(write_batch)
    return writer.option("checkpointLocation", f"file:{folder}/checkpoint").start()


def batch(*rows, crash=False):
    global query
    batch_id = len(written)
    print("batch", batch_id)
    if crash:
        crashes.append(RuntimeError("crash after the write, before the commit"))
    with open(f"{folder}/next", "w") as file:
        file.writelines(json.dumps(dict(zip(events.columns, row))) + "\\n" for row in rows)
    os.rename(f"{folder}/next", f"{folder}/events/{batch_id}.json")
    try:
        query.processAllAvailable()
    except StreamingQueryException:
        if not crash:
            raise
        print("  crashed, so it runs again")
        query.stop()
        query = start()
        query.processAllAvailable()
    progress = next(p for p in query.recentProgress if p["batchId"] == batch_id and "addBatch" in p["durationMs"])
    dropped, state = (sum(s[name] for s in progress["stateOperators"]) for name in ("numRowsDroppedByWatermark", "numRowsTotal"))
    print("  watermark", dict(progress["eventTime"]).get("watermark"), "dropped", dropped, "state", state)

`;

/** A JSON string is a valid Python string, whatever it holds. */
const literal = (text: string) => JSON.stringify(text);

/**
 * A PySpark script that runs the scenario's events through its query, cut into the same batches, and prints
 * each batch's rows and metrics. Null if Spark has no such query. Throws `InputError` if the events are too many.
 */
export function pysparkScript(scenario: Scenario, datasets?: Datasets): string | null {
  const events = finish(eventsOf(scenario, datasets));
  if (events.length > MAX_SCRIPT_EVENTS) {
    const limit = MAX_SCRIPT_EVENTS;
    throw ruleError(
      'events',
      'script-too-long',
      { limit },
      `are more than the ${amount(limit)} that a script can hold; use fewer`,
    );
  }
  const at = finish(play({ ...scenario, engine: 'spark' }, events)).at(Infinity);
  if (at.refusal?.reason === 'not-modelled') return null;
  const { marks, incidents } = at.history;
  let { settings } = at;

  function batch(from: number, to: number, crash = false): string {
    const rows = range(from, to).map((row) => {
      const { timeMs, key, value } = at.event(row);
      return `    ("${isoTime(timeMs)}", ${literal(key)}, ${value}),`;
    });
    if (crash) rows.push('    crash=True,');
    return rows.length > 0 ? lines('batch(', ...rows, ')') : 'batch()';
  }
  const start = () => lines(sparkTransform(settings), 'query = start()');
  // A refused query is still given a batch, so that Spark says its piece.
  const provoke = () => batch(at.judged, at.arrived);

  const body = [start(), at.timeline.refusal !== null && provoke()];
  for (const step of range(0, marks.length).map((index) => marks.step[index]!)) {
    const incident = incidents.get(step);
    if (!incident) {
      const { firstEvent, inputRows } = at.history.latestBatch(step)!;
      body.push(batch(firstEvent, firstEvent + inputRows, incidents.get(step + 1)?.kind === 'crash'));
    } else if (incident.kind === 'restart') {
      settings = { ...settings, delayMs: incident.delayMs };
      body.push('query.stop()', start());
    } else if (incident.kind === 'refused') {
      settings = { ...settings, byKey: !settings.byKey };
      body.push('query.stop()', start(), provoke());
    }
  }
  const { mode, idempotentSink } = settings.spark;
  return lines(
    preamble(mode, idempotentSink),
    ...body,
    'query.stop()',
    'print("rows in the sink:", len(sink))',
    '',
  );
}
