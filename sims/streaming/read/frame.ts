import { range, sum } from 'd3-array';
import { recordOf } from '../../core/lists.ts';
import { watermarkAfter } from '../eventstream/machine.ts';
import { FATES, type Fate, type Watermarks } from '../history.ts';
import type { Refusal } from '../refusals.ts';
import type { EngineName } from '../scenario.ts';
import type { Batch } from '../spark/batches.ts';
import type { Canvas, Density, Extent } from './canvas.ts';
import { spread } from './facts.ts';
import type { Group, SinkRow, Snapshot, StreamEvent } from './snapshot.ts';

export const FRAME_LIMITS = {
  events: 300,
  rows: 100,
  shoreline: 400,
} as const;

export interface EventMark extends StreamEvent {
  fate: Fate;
  /** Differs from `timeMs` where Eventstream moved the event or uses its arrival; null where it dropped it. */
  timestampMs: number | null;
  /** Eventstream's watermark from the events up to this one: that of its own key, under OVER. */
  watermarkMs: number | null;
  /** When Spark read it, if it had to wait out an earlier batch. */
  heldUntilMs: number | null;
}

export interface StreamingFrame extends Watermarks {
  step: number;
  timeMs: number;
  engine: EngineName;
  refusal: Refusal | null;
  extent: Extent;
  /** Every event, those still to come too, if there are few. Otherwise this is empty and `density` is set. */
  events: EventMark[];
  density: Density | null;
  fates: Record<Fate, number>;
  /** The newest windows, open or closed, by start. */
  windows: Group[];
  /** Likewise the keys that a deduplication remembers, or has forgotten. */
  keys: Group[];
  /**
   * The watermarks at each step so far, or at an even sample. For Eventstream, `lateWatermarkMs` is the
   * clock less the late tolerance.
   */
  shoreline: (Watermarks & { timeMs: number })[];
  /** Spark's newest batches, with its metrics. The last has the watermark that the next will use. */
  batches: (Batch & { timeMs: number })[];
  /** The newest rows, and how many there are. */
  state: { total: number; rows: Group[] };
  sink: { total: number; rows: SinkRow[]; replaced: boolean };
}

function markOf(at: Snapshot, row: number): EventMark {
  const timestampMs = at.timestampMs(row);
  const { history } = at;
  const watermarkMs =
    at.settings.engine === 'eventstream' && row < at.judged ? watermarkAfter(history, row) : -Infinity;
  const batch = row < at.judged && history.batchOf(row);
  const held = batch && batch.id > history.batchesBy(history.arrivalStep(row));
  return {
    ...at.event(row),
    heldUntilMs: held ? history.timeAt(batch.step) : null,
    fate: at.fate(row),
    timestampMs,
    watermarkMs: watermarkMs > -Infinity ? watermarkMs : null,
  };
}

const fatesIn = ({ counts }: Density) => recordOf(FATES, (fate) => sum(counts[fate]));

export function frameOf(at: Snapshot, canvas: Canvas, timeAt: (step: number) => number): StreamingFrame {
  const { history, step, timeline } = at;
  const { rows } = FRAME_LIMITS;
  const eventCount = canvas.end.arrived;
  const density = eventCount > FRAME_LIMITS.events ? canvas.density(at) : null;
  const open = at.store.openAt(step, rows);
  const shown = new Set(open);
  for (const id of at.groupIds()) if (shown.add(id).size >= 2 * rows) break;
  const groups = [...shown].map((id) => at.group(id)).sort((a, b) => a.startMs! - b.startMs! || a.id - b.id);
  const batchCount = history.batchesBy(step);
  return {
    step,
    timeMs: timeAt(step),
    engine: at.settings.engine,
    refusal: at.refusal,
    extent: canvas.extent,
    events: range(0, density ? 0 : eventCount).map((row) => markOf(at, row)),
    density,
    fates: density ? fatesIn(density) : at.countFates(0, eventCount),
    windows: at.settings.window ? groups : [],
    keys: at.settings.operation === 'aggregate' ? [] : groups,
    ...timeline.machine.watermarksAt(step),
    shoreline: spread(step + 1, FRAME_LIMITS.shoreline).map((step) => ({
      timeMs: timeAt(step),
      ...timeline.machine.watermarksAt(step),
    })),
    batches: history.batches
      .slice(Math.max(0, batchCount - rows), batchCount)
      .map((batch) => ({ ...batch, timeMs: timeAt(batch.step) })),
    state: { total: at.stateRows, rows: at.stateRows > 0 ? open.map((id) => at.group(id)) : [] },
    sink: { total: at.sinkRows, rows: at.sink(rows), replaced: history.replacesSink },
  };
}
