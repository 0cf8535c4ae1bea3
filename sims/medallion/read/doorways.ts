import type { Envelope } from '../../core/run.ts';
import { isoTime } from '../../core/time.ts';
import type { DeltaScenario } from '../../delta/index.ts';
import { clickScenario } from '../lake/stream.ts';
import { DELTA_OPTIONS } from '../lake/tables.ts';
import type { DeltaWrite } from '../record.ts';
import type { MedallionRun } from '../run.ts';
import { TABLES, type TableName } from '../scenario.ts';

export const DOORS = [...TABLES, 'scd', 'streaming', 'capacity'] as const;
export type Door = (typeof DOORS)[number];

/** A scenario of another simulator that holds this very state, and the step at which to open it. */
export interface Doorway {
  scenario: Envelope;
  step: number;
}

const LAST_STEP = 1e9;

export function isOpen(run: MedallionRun, step: number, door: Door): boolean {
  const { scdLoads, tables } = run.at(step);
  if (door === 'capacity') return true;
  if (door === 'scd') return scdLoads > 0;
  return door === 'streaming' ? Boolean(tables['silver.visits']?.rows) : door in tables;
}

/** The stream's thousands of commits would drown those of the batch tables, so each side opens without the other. */
function deltaScenario(writes: DeltaWrite[], door: TableName, nowMs: number): DeltaScenario {
  const at = (timeMs: number) => ({ at: isoTime(timeMs) });
  const steps = writes
    .filter(({ table }) => (table === 'silver.visits') === (door === 'silver.visits'))
    .flatMap(({ timeMs, step }, index, all) =>
      timeMs === all[index - 1]?.timeMs ? step : [at(timeMs), step],
    );
  return { format: 1, sim: 'delta', ...DELTA_OPTIONS, steps: [...steps, at(nowMs), `SELECT * FROM ${door}`] };
}

/** Undefined where there is nothing to open yet. */
export function doorway(run: MedallionRun, step: number, door: Door): Doorway | undefined {
  if (!isOpen(run, step, door)) return undefined;
  const { timeMs, deltaWrites, scdLoads } = run.at(step);
  const { scenario, recording } = run;
  const atEnd = <S extends Envelope>(other: S) => ({ scenario: other, step: LAST_STEP });
  switch (door) {
    case 'capacity':
      return { scenario: recording.capacity, step: run.timepointAt(timeMs) };
    case 'scd':
      return atEnd({ ...recording.scd, loads: recording.scd.loads.slice(0, scdLoads) });
    case 'streaming':
      return atEnd({ ...clickScenario(scenario, scenario.stream!), until: isoTime(timeMs) });
    default:
      return atEnd(deltaScenario(recording.deltaWrites.slice(0, deltaWrites), door, timeMs));
  }
}
