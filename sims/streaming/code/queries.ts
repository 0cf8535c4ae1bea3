import { isoTime } from '../../core/time.ts';
import { refusalOf } from '../refusals.ts';
import type { EngineName, Scenario } from '../scenario.ts';
import { settingsOf, type Settings, type Window } from '../settings.ts';
import { inWords, lines, unitOf } from './units.ts';

const interval = (ms: number) => `"${inWords(ms)}"`;

function sparkWindow(window: Window): string {
  if (window.type === 'session')
    return `F.session_window("event_time", ${interval(window.gapMs)}).alias("window")`;
  if (!('hopMs' in window)) throw new Error(`Spark has no ${window.type} window.`);
  const slide = window.type === 'hopping' ? `, ${interval(window.hopMs)}` : '';
  const start = window.offsetMs ? `, startTime=${interval(window.offsetMs)}` : '';
  return `F.window("event_time", ${interval(window.sizeMs)}${slide}${start})`;
}

/** From the DataFrame `events` to the DataFrame `result`. */
export function sparkTransform({ operation, window, byKey, duplicatesBy, delayMs }: Settings): string {
  const groups = [...(window ? [sparkWindow(window)] : []), ...(byKey ? ['"key"'] : [])];
  const aggregates = operation === 'aggregate';
  return lines(
    'result = (',
    '    events',
    delayMs !== null && `    .withWatermark("event_time", ${interval(delayMs)})`,
    aggregates && `    .groupBy(${groups.join(', ')})`,
    aggregates && '    .agg(F.count("*").alias("count"), F.sum("value").alias("total"))',
    operation.startsWith('drop') &&
      `    .${operation}(["key"${duplicatesBy === 'key' ? '' : ', "event_time"'}])`,
    ')',
  );
}

function pyspark(settings: Settings): string {
  const { mode, trigger, everyMs, maxEventsPerBatch, idempotentSink } = settings.spark;
  const limit = maxEventsPerBatch === null ? '' : `.option("maxFilesPerTrigger", ${maxEventsPerBatch})`;
  const job = trigger === 'once' || trigger === 'availableNow';
  return lines(
    'from pyspark.sql import functions as F',
    'schema = "event_time timestamp, key string, value double"',
    `events = spark.readStream${limit}.schema(schema).json("Files/events")`,
    sparkTransform(settings),
    'def write_batch(df, batch_id):',
    `    writer = df.write.format("delta").mode("${mode === 'complete' ? 'overwrite' : 'append'}")`,
    idempotentSink && '    writer = writer.options(txnAppId="results", txnVersion=batch_id)',
    '    writer.save("Tables/results")',
    'query = (',
    `    result.writeStream.outputMode("${mode}")`,
    trigger === 'processingTime' && `    .trigger(processingTime=${interval(everyMs!)})`,
    job && `    .trigger(${trigger}=True)${everyMs ? `  # scheduled every ${inWords(everyMs)}` : ''}`,
    '    .option("checkpointLocation", "Files/checkpoint")',
    '    .foreachBatch(write_batch)',
    '    .start()',
    ')',
  );
}

function inOneUnit(...spansMs: number[]): string {
  const { name, ms } = unitOf(...spansMs);
  return [name, ...spansMs.map((spanMs) => spanMs / ms)].join(', ');
}

function streamAnalyticsWindow(window: Window, byKey: boolean): string {
  if (window.type === 'snapshot') return 'System.Timestamp()';
  if (window.type === 'sliding') return `SlidingWindow(${inOneUnit(window.sizeMs)})`;
  if (window.type === 'session') {
    return `SessionWindow(${inOneUnit(window.gapMs, window.maxDurationMs)})${byKey ? ' OVER (PARTITION BY [key])' : ''}`;
  }
  const { type, sizeMs, hopMs, offsetMs } = window;
  const hops = type === 'hopping';
  const name = hops ? 'HoppingWindow' : 'TumblingWindow';
  if (!offsetMs) return `${name}(${hops ? inOneUnit(sizeMs, hopMs) : inOneUnit(sizeMs)})`;
  return `${name}(Duration(${inOneUnit(sizeMs)}), ${hops ? `Hop(${inOneUnit(hopMs)}), ` : ''}Offset(${inOneUnit(offsetMs)}))`;
}

/** The tolerances are settings of the job, not of the SQL, so they stand in comments. */
function streamAnalytics({ operation, window, byKey, delayMs, eventstream }: Settings): string {
  const { byEventTime, lateMs, action, overKey } = eventstream;
  const key = byKey ? '[key], ' : '';
  return lines(
    byEventTime && `-- Late arrival tolerance: ${inWords(lateMs)}`,
    byEventTime && `-- Out-of-order tolerance: ${inWords(delayMs ?? 0)}`,
    byEventTime && `-- Action: ${action}`,
    operation === 'aggregate'
      ? `SELECT ${key}System.Timestamp() AS window_end, COUNT(*) AS [count], SUM([value]) AS total`
      : 'SELECT [key], [value], event_time, System.Timestamp() AS [timestamp]',
    'INTO [output]',
    `FROM [input]${byEventTime ? ' TIMESTAMP BY event_time' : ''}${overKey ? ' OVER [key]' : ''}`,
    window !== null && `GROUP BY ${key}${streamAnalyticsWindow(window, byKey)}`,
  );
}

function timespan(spanMs: number): string {
  const { short, ms } = unitOf(spanMs);
  return `${spanMs / ms}${short}`;
}

/** The lines that come before `summarize`, and what it groups by. */
function kqlWindow(window: Window, byKey: boolean): [before: string[], by: string] {
  if (window.type === 'session') {
    const limits = `${timespan(window.maxDurationMs)}, ${timespan(window.gapMs)}${byKey ? ', key != prev(key)' : ''}`;
    const sort = `| sort by ${byKey ? 'key asc, ' : ''}event_time asc`;
    return [[sort, `| extend window_start = row_window_session(event_time, ${limits})`], 'window_start'];
  }
  if (!('hopMs' in window)) return [[], 'event_time'];
  const { sizeMs, hopMs, offsetMs } = window;
  const hop = timespan(hopMs);
  const bin = (value: string) =>
    offsetMs === null ? `bin(${value}, ${hop})` : `bin_at(${value}, ${hop}, datetime(${isoTime(offsetMs)}))`;
  if (hopMs === sizeMs) return [[], `window_start = ${bin('event_time')}`];
  const starts = `range(${bin(`event_time - ${timespan(sizeMs)}`)} + ${hop}, event_time, ${hop})`;
  return [[`| mv-expand window_start = ${starts} to typeof(datetime)`], 'window_start'];
}

function kql({ operation, window, byKey }: Settings): string {
  if (operation !== 'aggregate') return 'Events\n| project event_time, key, value';
  const [before, by] = window ? kqlWindow(window, byKey) : [[]];
  const groups = [by, byKey && 'key'].filter(Boolean).join(', ');
  return lines('Events', ...before, `| summarize count(), total = sum(value)${groups && ` by ${groups}`}`);
}

const WRITERS = { spark: pyspark, eventstream: streamAnalytics, kql };

/** The scenario's query in an engine's own language, or null if that engine has no such query. */
export function queryCode(
  scenario: Scenario,
  engine: EngineName = scenario.engine ?? 'spark',
): string | null {
  const settings = settingsOf({ ...scenario, engine });
  return refusalOf(settings)?.reason === 'not-modelled' ? null : WRITERS[engine](settings);
}
