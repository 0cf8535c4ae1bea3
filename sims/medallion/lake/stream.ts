import type { Task } from '../../core/task.ts';
import { isoTime } from '../../core/time.ts';
import type { Row } from '../../sql/index.ts';
import { streaming, type Scenario as StreamingScenario } from '../../streaming/index.ts';
import { endMsOf } from '../pipeline.ts';
import type { Scenario } from '../scenario.ts';

export const VISITS = 'minute TIMESTAMP, clicks INT';

const CLICKS_A_MINUTE = 3;
const OPEN_MINUTES = 600;

/** The shop's site is busy for about ten hours a day, and Spark counts its clicks by window. */
export function clickScenario(
  { days, shop }: Scenario,
  { trigger, window, delay }: NonNullable<Scenario['stream']>,
): StreamingScenario {
  return {
    format: 1,
    sim: 'streaming',
    engine: 'spark',
    until: isoTime(endMsOf({ days })),
    sources: Array.from({ length: days }, (_, day) => ({
      count: CLICKS_A_MINUTE * OPEN_MINUTES,
      perSecond: CLICKS_A_MINUTE / 60,
      from: `day ${day + 1} 09:00`,
      disorder: '45s',
      seed: ((shop ? shop.seed : 1) + day) % 2 ** 32,
    })),
    query: { window: { type: 'tumbling', size: window }, delay },
    spark: { mode: 'append', trigger: { type: 'processingTime', every: trigger } },
  };
}

export interface MicroBatch {
  timeMs: number;
  rows: Row[];
}

/** The batches that wrote something. Throttling spares a job that is running, so nothing feeds back into these. */
export function* microBatches(scenario: StreamingScenario): Task<MicroBatch[]> {
  const run = yield* streaming.simulation(scenario);
  const batches: MicroBatch[] = [];
  for (const { step, group } of run.written(-1)) {
    const timeMs = run.timeAt(step);
    if (batches.at(-1)?.timeMs !== timeMs) batches.push({ timeMs, rows: [] });
    batches.at(-1)!.rows.push([group!.startMs, group!.totals!.count]);
  }
  return batches;
}
