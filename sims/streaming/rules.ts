import { assumed, ASSUMED, documented, learn, recorded, type Rule } from '../core/rules.ts';

const guide = documented(
  'Structured Streaming Programming Guide',
  'https://spark.apache.org/docs/latest/streaming/apis-on-dataframes-and-datasets.html',
  '4.1.2',
);
const spark = recorded(guide);
const ordering = learn('Event ordering policies', 'azure/stream-analytics/event-ordering');
const timeHandling = learn(
  'Time handling in Stream Analytics',
  'azure/stream-analytics/stream-analytics-time-handling',
);
const windowing = learn('Windowing functions', 'azure/stream-analytics/stream-analytics-window-functions');

/** Every fact names one of these. docs/streaming.md states each. */
export const RULES = {
  'spark.two-watermarks': spark,
  'spark.advance': spark,
  'spark.no-data-batch': spark,
  'spark.windows': spark,
  'spark.lateness': spark,
  'spark.output': spark,
  'spark.no-filter': spark,
  'spark.sessions': spark,
  'spark.drop-duplicates': spark,
  'spark.within-watermark': spark,
  'spark.metrics': spark,
  'spark.refusals': spark,
  'spark.checkpoint': spark,
  'spark.triggers': guide,
  'eventstream.timestamp': ordering,
  'eventstream.early': timeHandling,
  'eventstream.late': ordering,
  'eventstream.out-of-order': ordering,
  // The documents describe the idle advance, but not its exact moment.
  'eventstream.idle': assumed(timeHandling),
  'eventstream.windows': windowing,
  'eventstream.sliding': windowing,
  'eventstream.sessions': learn(
    'Session window',
    'stream-analytics-query/session-window-azure-stream-analytics',
  ),
  'eventstream.snapshot': windowing,
  'kql.bin': learn('bin_at()', 'kusto/query/bin-at-function'),
  'kql.zero': assumed(learn('The datetime data type', 'kusto/query/scalar-data-types/datetime')),
  'kql.sessions': learn('row_window_session()', 'kusto/query/row-window-session-function'),
  'not-modelled': ASSUMED,
} satisfies Record<string, Rule>;

export type RuleId = keyof typeof RULES;
