import { NIGHTLY, type ScenarioInput } from '../../../sims/medallion/index.ts';

export const scenario = (fields: Omit<ScenarioInput, 'format' | 'sim'>): ScenarioInput => ({
  format: 1,
  sim: 'medallion',
  ...fields,
});

export const DASHBOARD = { name: 'BI', at: '00:30', every: '1h', activities: [{ do: 'dashboard' as const }] };

export const optimizeFrom = (at: string) => ({
  name: 'OPTIMIZE',
  at,
  every: '1d',
  activities: [{ do: 'optimize' as const }],
});

/** A 1-minute trigger fills the capacity, which rejects one night's load, which loses a customer's move. */
export const SMALL_FILES = scenario({
  gold: { extracts: 'latest' },
  stream: { trigger: '1m' },
  pipelines: [NIGHTLY, DASHBOARD],
});
