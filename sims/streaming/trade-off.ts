import { range } from 'd3-array';
import type { Datasets } from '../core/dataset.ts';
import { part, type Task } from '../core/task.ts';
import { DAY_MS, SECOND_MS } from '../core/time.ts';
import type { EventLog } from './events.ts';
import { meanLatencyMs, peakStateRows } from './read/measures.ts';
import type { Refusal } from './refusals.ts';
import { LIMITS, type Scenario } from './scenario.ts';
import { settingsOf } from './settings.ts';
import { eventsOf, play } from './simulate.ts';
import { roundUp } from './state/fixed-windows.ts';

const INTERVALS = 12;
const ROUND_STEPS_SECONDS = [
  0.01, 0.1, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 21_600, 43_200,
];

/** The end of the run, had the delay been `delayMs`. */
export interface TradeOffPoint {
  delayMs: number;
  /** Dropped from some or all of their windows. */
  eventsLost: number;
  eventsAdjusted: number;
  /** Null if no window closed. */
  meanLatencyMs: number | null;
  peakStateRows: number;

  refusal: Refusal | null;
}

/** Round delays from none to one that covers the worst disorder, and the scenario's own. */
function delaysToTry(events: EventLog, ownMs: number): number[] {
  let [newestMs, worstMs] = [-Infinity, 0];
  for (let row = 0; row < events.length; row++) {
    newestMs = Math.max(newestMs, events.timeMs[row]!);
    worstMs = Math.max(worstMs, newestMs - events.timeMs[row]!);
  }
  const longestMs = Math.min(Math.max(worstMs + 1, ownMs, SECOND_MS), LIMITS.spanDays * DAY_MS);
  const roundSteps = ROUND_STEPS_SECONDS.map((seconds) => seconds * SECOND_MS);
  const stepMs =
    roundSteps.find((ms) => ms * INTERVALS >= longestMs) ?? roundUp(longestMs / INTERVALS, DAY_MS);
  const delays = range(0, Math.ceil(longestMs / stepMs) + 1).map((index) =>
    Math.min(index * stepMs, LIMITS.spanDays * DAY_MS),
  );
  return [...new Set([...delays, ownMs])].sort((a, b) => a - b);
}

/** What each delay costs and saves, for these events in the scenario's engine. Each point is a full run. */
export function* delayTradeOff(
  scenario: Scenario,
  datasets?: Datasets,
  delaysMs?: readonly number[],
): Task<TradeOffPoint[]> {
  const events = yield* part(eventsOf(scenario, datasets), 0, INTERVALS);
  const delays = delaysMs ?? delaysToTry(events, Math.max(0, settingsOf(scenario).delayMs ?? 0));
  const points: TradeOffPoint[] = [];
  for (const [index, delayMs] of delays.entries()) {
    const query = { ...scenario.query, delay: delayMs / SECOND_MS };
    const lead = delays.length / (INTERVALS - 1);
    const at = (yield* part(play({ ...scenario, query }, events), lead + index, lead + delays.length)).at(
      Infinity,
    );
    const fates = at.countFates(0, at.arrived);
    points.push({
      delayMs,
      eventsLost: fates.dropped + fates['partly-dropped'],
      eventsAdjusted: fates.adjusted,
      meanLatencyMs: meanLatencyMs(at),
      peakStateRows: peakStateRows(at),

      refusal: at.refusal,
    });
    yield (lead + index + 1) / (lead + delays.length);
  }
  return points;
}
