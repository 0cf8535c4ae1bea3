import { NIGHTLY, parseScenario, simulate } from '../../../sims/medallion/index.ts';

export const scenarioOf = (fields = {}) => parseScenario({ format: 1, sim: 'medallion', days: 3, ...fields });
export const runOf = (fields = {}, datasets = undefined) => simulate(scenarioOf(fields), datasets);
export const last = (run, name, of = undefined) => run.measure(name, Infinity, of);
export const factsOf = (run, kind) => run.steps.map(({ fact }) => fact).filter((fact) => fact.kind === kind);
export const attemptsOf = (run, activity) =>
  factsOf(run, 'attempt').filter((fact) => fact.activity === activity);
/** "ok", or why each attempt failed. */
export const endings = (run, activity) =>
  attemptsOf(run, activity).map(({ failure }) => failure?.kind ?? 'ok');

export const retrying = (retries) => ({
  ...NIGHTLY,
  activities: NIGHTLY.activities.map((each) => ({ ...each, retries })),
});

export const HEADER = ['sale_id', 'sold_on', 'customer_id', 'amount'];
export const sales = (name, at, rows, header = HEADER) => ({ feed: 'sales', name, at, header, rows });

export const DASHBOARD = { name: 'BI', at: '00:30', every: '1h', activities: [{ do: 'dashboard' }] };
export const SMALL_FILES = {
  days: 7,
  gold: { extracts: 'latest' },
  stream: { trigger: '1m' },
  pipelines: [NIGHTLY, DASHBOARD],
};
