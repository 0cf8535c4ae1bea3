import { firstWhere, NONE } from '../../core/lists.ts';
import { DAY_MS } from '../../core/time.ts';
import { CHECKS, EARLY_LIMIT_MS } from '../eventstream/machine.ts';
import type { Fate } from '../history.ts';
import type { RuleId } from '../rules.ts';
import type { Settings } from '../settings.ts';
import type { Batch } from '../spark/batches.ts';
import type { Share } from '../state/store.ts';
import type { Group, Snapshot, StreamEvent } from './snapshot.ts';

const MAX_STORY_WINDOWS = 50;

/** Why Spark kept an event that was behind the watermark. */
export type Reprieve = 'window-open' | 'late-watermark-lags' | 'nothing-is-dropped';

type Verdict =
  | { kind: 'event-waiting' }
  /** `timestampMs` is the time by which it was grouped. */
  | { kind: 'event-kept'; timestampMs: number }
  | {
      kind: 'event-late-but-kept';
      because: Reprieve;
      comparedMs: number;
      watermarkMs: number;
      lateWatermarkMs: number | null;
    }
  | {
      kind: 'event-dropped';
      /** Spark drops when `comparedMs <= lateWatermarkMs`. Of several windows, this is the last one dropped. */
      compared: 'window-end' | 'event-time';
      comparedMs: number;
      lateWatermarkMs: number;
      /** The late watermark is this event's time less `delayMs`. Null while it is still 1970-01-01. */
      raisedBy: StreamEvent | null;
      delayMs: number;
      windowsDropped: number;
      windowsKept: number;
    }
  | { kind: 'event-duplicate'; firstSeenMs: number }
  | {
      /** Eventstream found `timestampMs` beyond `limitMs`. An adjusted event moves to the limit. */
      kind: 'event-failed-check';
      check: (typeof CHECKS)[number];
      action: 'adjust' | 'drop';
      timestampMs: number;
      limitMs: number;
      toleranceMs: number;
    };

export type EventFact = Verdict & { rule: RuleId; event: StreamEvent };

export interface WindowShare {
  startMs: number | null;
  endMs: number | null;
  outcome: 'counted' | 'dropped';
  /** The window as it stands, with or without this event. Null if nothing was ever counted in it. */
  group: Group | null;
}

export interface Story {
  event: StreamEvent;
  fate: Fate;
  timestampMs: number | null;
  arrivalStep: number;
  /** When the engine looked at it, and in which of Spark's batches. */
  judgedStep: number | null;
  batch: Batch | null;
  facts: EventFact[];
  /** The first few. Empty while Eventstream holds the event to put it in order. */
  windows: WindowShare[];
  windowsCounted: number;
  windowsDropped: number;
}

/** The rule by which this query groups or remembers events. */
export function groupingRule({ engine, operation, window, eventstream }: Settings): RuleId {
  const type = window?.type;
  if (engine === 'kql') {
    const fromZero = window && 'hopMs' in window && window.offsetMs === null && DAY_MS % window.hopMs !== 0;
    return type === 'session' ? 'kql.sessions' : fromZero ? 'kql.zero' : 'kql.bin';
  }
  if (engine === 'eventstream') {
    if (type === 'sliding' || type === 'snapshot') return `eventstream.${type}`;
    if (type === 'session') return 'eventstream.sessions';
    return type && eventstream.byEventTime ? 'eventstream.windows' : 'eventstream.timestamp';
  }
  if (operation === 'dropDuplicates') return 'spark.drop-duplicates';
  if (operation === 'dropDuplicatesWithinWatermark') return 'spark.within-watermark';
  return type === 'session' ? 'spark.sessions' : type ? 'spark.windows' : 'spark.no-filter';
}

function sharesOf(at: Snapshot, row: number): Share[] {
  const timestampMs = at.timestampMs(row);
  const { window, engine } = at.settings;
  if (row >= at.judged || timestampMs === null) return [];
  if (engine === 'spark' && window?.type === 'session' && at.fate(row) === 'dropped') {
    return [{ group: NONE, startMs: timestampMs, endMs: timestampMs + window.gapMs }];
  }
  return at.store.contents.shares?.(row, at.step, timestampMs, at.history.groupKey(row)) ?? [];
}

/** An event's windows come in time order, and those that Spark dropped it from come first. */
function countDropped(at: Snapshot, row: number, shares: Share[]): number {
  if (!at.fate(row).endsWith('dropped')) return 0;
  const lateMs = at.history.batchOf(row)?.lateWatermarkMs ?? -Infinity;
  return shares.filter(({ endMs }) => endMs <= lateMs).length;
}

export const newestEventOf = (at: Snapshot, batch: Batch): StreamEvent =>
  at.event(at.history.batches.newestEvent[batch.id]!);

function sparkVerdict(at: Snapshot, row: number): Verdict & { rule: RuleId } {
  const { settings, history } = at;
  const { watermarkMs, lateWatermarkMs, delayMs, id } = history.batchOf(row)!;
  const timeMs = history.events.timeMs[row]!;
  const shares = sharesOf(at, row);
  const grouping = groupingRule(settings);
  const rule = grouping === 'spark.windows' ? 'spark.lateness' : grouping;
  const { window } = settings;
  const fate = at.fate(row);
  if (fate === 'kept') return { kind: 'event-kept', rule: grouping, timestampMs: timeMs };
  if (fate === 'duplicate') {
    return { kind: 'event-duplicate', rule, firstSeenMs: shares[0]!.startMs };
  }
  const windowsDropped = countDropped(at, row, shares);
  const windowEndMs = () =>
    window?.type === 'session' ? timeMs + window.gapMs : shares[Math.max(0, windowsDropped - 1)]!.endMs;
  const comparedMs = window ? windowEndMs() : timeMs;
  if (fate === 'late-but-kept') {
    const numbers = {
      kind: 'event-late-but-kept',
      comparedMs,
      watermarkMs: watermarkMs!,
      lateWatermarkMs,
    } as const;
    if (rule === 'spark.no-filter') return { ...numbers, rule, because: 'nothing-is-dropped' };
    if (rule === 'spark.lateness' && history.replacesSink)
      return { ...numbers, rule: 'spark.output', because: 'nothing-is-dropped' };
    if (comparedMs > watermarkMs!) return { ...numbers, rule, because: 'window-open' };
    return { ...numbers, rule: 'spark.two-watermarks', because: 'late-watermark-lags' };
  }
  const raiser = history.batches.at(
    firstWhere(id, (index) => history.batches.nextWatermarkMs[index]! >= lateWatermarkMs!),
  )!;
  const raised = lateWatermarkMs! > 0;
  return {
    kind: 'event-dropped',
    rule,
    compared: window ? 'window-end' : 'event-time',
    comparedMs,
    lateWatermarkMs: lateWatermarkMs!,
    raisedBy: raised ? newestEventOf(at, raiser) : null,
    delayMs: (raised ? raiser.delayMs : delayMs)!,
    windowsDropped,
    windowsKept: shares.length - windowsDropped,
  };
}

function failedChecks(at: Snapshot, row: number): (Verdict & { rule: RuleId })[] {
  const { verdicts, events } = at.history;
  const { lateMs, action } = at.settings.eventstream;
  const arrivalMs = events.arrivalMs[row]!;
  const limits = {
    early: {
      rule: 'eventstream.early',
      action: 'drop',
      limitMs: arrivalMs + EARLY_LIMIT_MS,
      toleranceMs: EARLY_LIMIT_MS,
    },
    late: { rule: 'eventstream.late', action, limitMs: arrivalMs - lateMs, toleranceMs: lateMs },
    outOfOrder: {
      rule: 'eventstream.out-of-order',
      action,
      limitMs: verdicts.watermarkMs[row]!,
      toleranceMs: at.settings.delayMs ?? 0,
    },
  } as const;
  return CHECKS.filter((_, bit) => verdicts.checks[row]! & (1 << bit)).map((check, index) => ({
    kind: 'event-failed-check',
    check,
    timestampMs: index === 0 ? events.timeMs[row]! : limits.late.limitMs,
    ...limits[check],
  }));
}

/** Why an event has its fate. Only Eventstream can give two reasons. */
export function eventFacts(at: Snapshot, row: number): EventFact[] {
  const { settings } = at;
  const event = at.event(row);
  const fate = at.fate(row);
  if (fate === 'future') return [];
  if (fate === 'waiting')
    return [{ kind: 'event-waiting', rule: at.refusal?.rule ?? 'spark.triggers', event }];
  if (settings.engine === 'spark') return [{ ...sparkVerdict(at, row), event }];
  if (fate !== 'kept') return failedChecks(at, row).map((verdict) => ({ ...verdict, event }));
  return [{ kind: 'event-kept', rule: groupingRule(settings), timestampMs: at.timestampMs(row)!, event }];
}

export function storyOf(at: Snapshot, row: number): Story {
  const { history, settings } = at;
  const shares = sharesOf(at, row);
  const windowsDropped = countDropped(at, row, shares);
  const arrivalStep = history.arrivalStep(row);
  const batch = (row < at.judged && history.batchOf(row)) || null;
  const windows = shares
    .slice(0, settings.operation === 'aggregate' ? MAX_STORY_WINDOWS : 0)
    .map((share, index): WindowShare => {
      const group = share.group === NONE ? null : at.group(share.group);
      const { startMs, endMs } = group ?? share;
      return { startMs, endMs, group, outcome: index < windowsDropped ? 'dropped' : 'counted' };
    });
  return {
    event: at.event(row),
    fate: at.fate(row),
    timestampMs: at.timestampMs(row),
    arrivalStep,
    judgedStep: row < at.judged ? (batch?.step ?? arrivalStep) : null,
    batch,
    facts: eventFacts(at, row),
    windows,
    windowsCounted: windows.length && shares.length - windowsDropped,
    windowsDropped,
  };
}
