import { FATES, type Batch, type Fate, type Watermarks } from '../history.ts';
import type { EventLog } from '../events.ts';
import type { Refusal } from '../refusals.ts';
import type { EngineName } from '../scenario.ts';
import { spread } from './facts.ts';
import { range, type Group, type SinkRow, type Snapshot, type StreamEvent } from './snapshot.ts';

export const FRAME_LIMITS = {
  events: 300,
  rows: 100,
  shoreline: 400,
  densityColumns: 64,
  densityRows: 48,
} as const;

export interface EventMark extends StreamEvent {
  fate: Fate;
  /** Differs from `timeMs` where Eventstream moved the event or uses its arrival; null where it dropped it. */
  timestampMs: number | null;
  /** Eventstream's watermark from the events up to this one: that of its own key, under OVER. */
  watermarkMs: number | null;
}

/** The whole run's event times and clock, so that axes hold still. */
export interface Extent {
  eventFromMs: number;
  eventToMs: number;
  clockFromMs: number;
  clockToMs: number;
}

/** Counts of events over the extent: event time across, arrival down. A cell is `row * columns + column`. */
export interface Density {
  columns: number;
  rows: number;
  counts: Record<Fate, Uint32Array>;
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
  /**
   * The watermarks at each step so far, or at an even sample. For Eventstream, `lateWatermarkMs` is the
   * clock less the late tolerance.
   */
  shoreline: (Watermarks & { step: number; timeMs: number })[];
  /** Spark's newest batches, with its metrics. The last has the watermark that the next will use. */
  batches: (Batch & { timeMs: number })[];
  /** The newest rows, and how many there are. */
  state: { total: number; rows: Group[] };
  sink: { total: number; rows: SinkRow[]; replaced: boolean };
}

/** What all of a run's frames share: the extent, and where each event falls in it. */
export class Canvas {
  readonly extent: Extent;
  private readonly cellOf: Uint16Array | undefined;

  constructor(
    events: EventLog,
    readonly eventCount: number,
    clockFromMs: number,
    clockToMs: number,
  ) {
    let eventFromMs = eventCount > 0 ? Infinity : clockFromMs;
    let eventToMs = eventCount > 0 ? -Infinity : clockToMs;
    for (let row = 0; row < eventCount; row++) {
      eventFromMs = Math.min(eventFromMs, events.timeMs.at(row));
      eventToMs = Math.max(eventToMs, events.timeMs.at(row));
    }
    this.extent = { eventFromMs, eventToMs, clockFromMs, clockToMs };
    if (eventCount <= FRAME_LIMITS.events) return;
    const { densityColumns, densityRows } = FRAME_LIMITS;
    const across = densityColumns / (eventToMs - eventFromMs + 1);
    const down = densityRows / (clockToMs - clockFromMs + 1);
    const cellOf = (this.cellOf = new Uint16Array(eventCount));
    for (let row = 0; row < eventCount; row++) {
      const column = Math.floor((events.timeMs.at(row) - eventFromMs) * across);
      cellOf[row] = Math.floor((events.arrivalMs.at(row) - clockFromMs) * down) * densityColumns + column;
    }
  }

  density(at: Snapshot): Density | null {
    const { cellOf } = this;
    if (!cellOf) return null;
    const { densityColumns: columns, densityRows: rows } = FRAME_LIMITS;
    const layers = FATES.map(() => new Uint32Array(columns * rows));
    for (let row = 0; row < cellOf.length; row++) layers[at.fateCode(row)]![cellOf[row]!]!++;
    return {
      columns,
      rows,
      counts: Object.fromEntries(FATES.map((fate, code) => [fate, layers[code]])) as Density['counts'],
    };
  }
}

function markOf(at: Snapshot, row: number): EventMark {
  const timestampMs = at.timestampMs(row);
  const { engine, eventstream, delayMs } = at.settings;
  let watermarkMs = -Infinity;
  if (engine === 'eventstream' && eventstream.byEventTime && row < at.judged) {
    watermarkMs = Math.max(
      at.history.stamps.watermarkMs.at(row),
      (timestampMs ?? -Infinity) - (delayMs ?? 0),
    );
  }
  return {
    ...at.event(row),
    fate: at.fate(row),
    timestampMs,
    watermarkMs: watermarkMs > -Infinity ? watermarkMs : null,
  };
}

export function frameOf(at: Snapshot, canvas: Canvas, timeAt: (step: number) => number): StreamingFrame {
  const { history, step, timeline } = at;
  const { rows } = FRAME_LIMITS;
  const density = canvas.density(at);
  const open = at.store.openAt(step, rows);
  const shown = new Set(open);
  for (const id of at.groupIds()) if (shown.add(id).size >= 2 * rows) break;
  const windows = at.settings.window ? [...shown].map((id) => at.group(id)) : [];
  const batchCount = history.batchesBy(step);
  return {
    step,
    timeMs: timeAt(step),
    engine: at.settings.engine,
    refusal: at.refusal,
    extent: canvas.extent,
    events: range(0, density ? 0 : canvas.eventCount).map((row) => markOf(at, row)),
    density,
    fates: at.countFates(0, canvas.eventCount),
    windows: windows.sort((a, b) => a.startMs! - b.startMs! || a.id - b.id),
    ...timeline.machine.watermarksAt(step),
    shoreline: spread(step + 1, FRAME_LIMITS.shoreline).map((step) => ({
      step,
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
