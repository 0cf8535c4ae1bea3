import type { RuleId } from './rules.ts';
import { LONGEST_EVENTSTREAM_WINDOW_MS, type Settings } from './settings.ts';

export type RefusalReason =
  | 'negative-delay'
  | 'size-not-positive'
  | 'hop-exceeds-size'
  | 'offset-not-below-hop'
  | 'complete-needs-aggregation'
  | 'append-needs-watermark'
  | 'session-update-mode'
  | 'session-needs-key'
  | 'dedup-needs-watermark'
  | 'state-schema-changed'
  | 'window-over-7-days'
  | 'aggregate-needs-window'
  /** The engine has no such window or operation built in, or we have no evidence of what it does. */
  | 'not-modelled';

export interface Refusal {
  reason: RefusalReason;
  rule: RuleId;
  /** The engine's own words, where we have seen them. */
  error: { errorClass: string; message: string } | null;
}

const bySpark = (reason: RefusalReason, errorClass: string, message: string): Refusal => ({
  reason,
  rule: reason === 'state-schema-changed' ? 'spark.checkpoint' : 'spark.refusals',
  error: { errorClass, message },
});
const unworded = (reason: RefusalReason, rule: RuleId): Refusal => ({ reason, rule, error: null });
const NOT_MODELLED = unworded('not-modelled', 'not-modelled');

export const STATE_SCHEMA_CHANGED = bySpark(
  'state-schema-changed',
  'STATE_STORE_KEY_SCHEMA_NOT_COMPATIBLE',
  'Provided key schema does not match existing state key schema.',
);

function windowRefusal(sizeMs: number, hopMs: number, offsetMs: number): Refusal | null {
  const micros = (ms: number) => `${ms * 1000}L`;
  const constraint = 'DATATYPE_MISMATCH.PARAMETER_CONSTRAINT_VIOLATION';
  if (sizeMs <= 0) {
    const message = 'The `window_duration` must be between (0, 9223372036854775807] (current value = 0L).';
    return bySpark('size-not-positive', 'DATATYPE_MISMATCH.VALUE_OUT_OF_RANGE', message);
  }
  if (hopMs > sizeMs) {
    const message = `The \`slide_duration\`(${micros(hopMs)}) must be <= the \`window_duration\`(${micros(sizeMs)}).`;
    return bySpark('hop-exceeds-size', constraint, message);
  }
  if (Math.abs(offsetMs) < hopMs) return null;
  const message = `The \`abs(start_time)\`(${micros(Math.abs(offsetMs))}) must be < the \`slide_duration\`(${micros(hopMs)}).`;
  return bySpark('offset-not-below-hop', constraint, message);
}

function sparkRefusal({ operation, window, byKey, delayMs, spark: { mode } }: Settings): Refusal | null {
  const badMode = (reason: RefusalReason, what: string) =>
    bySpark(
      reason,
      'STREAMING_OUTPUT_MODE.UNSUPPORTED_OPERATION',
      `Invalid streaming output mode: ${mode}. This output mode is not supported for ${what} on streaming DataFrames/DataSets.`,
    );
  if (window?.type === 'sliding' || window?.type === 'snapshot') return NOT_MODELLED;
  if (delayMs !== null && delayMs < 0) {
    const message = `requirement failed: delay threshold (${delayMs} milliseconds) should not be negative.`;
    return bySpark('negative-delay', 'IllegalArgumentException', message);
  }
  if (operation !== 'aggregate') {
    if (mode === 'complete') return badMode('complete-needs-aggregation', 'no streaming aggregations');
    if (operation !== 'dropDuplicatesWithinWatermark' || delayMs !== null) return null;
    const message =
      'dropDuplicatesWithinWatermark is not supported on streaming DataFrames/DataSets without watermark';
    return bySpark('dedup-needs-watermark', 'AnalysisException', message);
  }
  const badWindow =
    window && 'hopMs' in window && windowRefusal(window.sizeMs, window.hopMs, window.offsetMs ?? 0);
  if (badWindow) return badWindow;
  if (mode === 'append' && (delayMs === null || !window)) {
    return badMode('append-needs-watermark', 'streaming aggregations without watermark');
  }
  if (window?.type !== 'session') return null;
  if (mode === 'update') return badMode('session-update-mode', 'session window streaming aggregations');
  const message = 'Global aggregation with session window in streaming query is not supported.';
  return byKey ? null : bySpark('session-needs-key', 'STREAM_FAILED', message);
}

/** Why the engine would not start this query, or null if it would. */
export function refusalOf(settings: Settings): Refusal | null {
  const { engine, operation, window, delayMs } = settings;
  if (engine === 'spark') return sparkRefusal(settings);
  if (operation !== 'passThrough' && operation !== 'aggregate') return NOT_MODELLED;
  const sizeMs = window && 'sizeMs' in window ? window.sizeMs : 1;
  if (sizeMs <= 0) return unworded('size-not-positive', 'not-modelled');
  if (window && 'hopMs' in window && window.hopMs > sizeMs) return NOT_MODELLED;
  if (engine === 'kql') return window?.type === 'sliding' ? NOT_MODELLED : null;
  if ((delayMs ?? 0) < 0) return unworded('negative-delay', 'not-modelled');
  if (!window)
    return operation === 'aggregate' ? unworded('aggregate-needs-window', 'eventstream.windows') : null;
  const longestMs = window.type === 'session' ? Math.max(window.gapMs, window.maxDurationMs) : sizeMs;
  return longestMs > LONGEST_EVENTSTREAM_WINDOW_MS
    ? unworded('window-over-7-days', 'eventstream.windows')
    : null;
}
