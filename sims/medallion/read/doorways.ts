import type { Envelope } from '../../core/run.ts';
import { clickScenario } from '../lake/stream.ts';
import type { MedallionRun } from '../run.ts';
import type { TableName } from '../scenario.ts';

export type Door = 'capacity' | 'scd' | 'streaming' | TableName;

/** A scenario of another simulator that holds this very state, and the step at which to open it. */
export interface Doorway {
  scenario: Envelope;
  step: number;
}

const LAST_STEP = Number.MAX_SAFE_INTEGER;

/** Undefined where there is nothing to open yet. */
export function doorway(run: MedallionRun, step: number, door: Door): Doorway | undefined {
  const { timeMs, deltaInputs, scdLoads, tables } = run.steps[step]!;
  const { capacity, lakehouse } = run.clock;
  switch (door) {
    case 'capacity':
      return { scenario: capacity.scenario(), step: run.timepointAt(timeMs) };
    case 'scd': {
      const whole = lakehouse.gold.engine.scenario();
      const scenario = { ...whole, loads: whole.loads.slice(0, scdLoads) };
      return scdLoads > 0 ? { scenario, step: LAST_STEP } : undefined;
    }
    case 'streaming': {
      const { stream } = run.scenario;
      const scenario = stream && {
        ...clickScenario(run.scenario, stream),
        until: new Date(timeMs).toISOString(),
      };
      return scenario && { scenario, step: LAST_STEP };
    }
    default: {
      const whole = lakehouse.tables.engine.scenario();
      const scenario = { ...whole, steps: [...whole.steps.slice(0, deltaInputs), `SELECT * FROM ${door}`] };
      return tables[door] && { scenario, step: LAST_STEP };
    }
  }
}
