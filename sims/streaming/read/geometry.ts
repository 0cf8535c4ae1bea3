import { KQL_ZERO_MS } from '../kql.ts';
import type { Settings } from '../settings.ts';
import { gridOf, stepsFrom, type Grid } from '../state/fixed-windows.ts';

/** Where the engine puts tumbling and hopping windows. Other windows follow the events. */
export function windowGrid({ engine, window }: Settings): Grid | null {
  if (!window || !('hopMs' in window) || window.hopMs <= 0) return null;
  return gridOf(window, engine === 'eventstream' ? 'ends' : 'starts', engine === 'kql' ? KQL_ZERO_MS : 0);
}

/** Under this late watermark, Spark drops exactly the events before the time returned. Null if it drops none. */
export function lostBeforeMs(settings: Settings, lateWatermarkMs: number | null): number | null {
  const { operation, window, spark } = settings;
  if (lateWatermarkMs === null || operation === 'passThrough') return null;
  if (operation !== 'aggregate') return lateWatermarkMs + 1;
  if (window?.type === 'session') return lateWatermarkMs - window.gapMs + 1;
  const grid = windowGrid(settings);
  if (!grid || spark.mode === 'complete') return null;
  const { originMs, hopMs, sizeMs } = grid;
  return originMs + (stepsFrom(originMs, hopMs, lateWatermarkMs - sizeMs) + 1) * hopMs;
}
