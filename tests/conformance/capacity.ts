import * as capacity from '../../sims/capacity/index.ts';

function replay({ sku, operations, actions, probes }) {
  const jobs = operations.map(({ id, smooth, ...job }) => ({ name: id, smoothing: smooth, ...job }));
  const duration = Math.max(...probes) + 30;
  const run = capacity.simulate(
    capacity.parseScenario({ format: 1, sim: 'capacity', sku, duration, jobs, actions }),
  );
  const probe = (at) => {
    const { gauges, ...frame } = run.frame(at / 30);
    const { overageBilled, pauseBilled } = run.totals(at / 30);
    const pcts = Object.fromEntries(capacity.GAUGES.map((gauge) => [gauge, gauges[gauge].pct]));
    return { ...frame, ...pcts, overageBilled, pauseBilled, at };
  };
  return {
    probes: probes.map(probe),
    outcomes: operations.map(({ id }) => run.measure('outcome', run.length - 1, id)),
    events: run.history.systemEvents.map(({ step, reason }) => ({ at: step * 30, reason })),
  };
}

const only = (fields) => (probe) =>
  Object.fromEntries(['at', ...fields].map((field) => [field, probe[field]]));

const PROBE_FIELDS = `interactive background utilizationPct carryforward cumulativePct minutesToBurndown
  pct10m pct60m pct24h add burndown overageBilled pauseBilled reason`.split(/\s+/);

export const answers = {
  'capacity.scenario': (input) => {
    const { probes, ...rest } = replay(input);
    return { probes: probes.map(only(PROBE_FIELDS)), ...rest };
  },
  'capacity.example': (input) => {
    const { probes, outcomes } = replay(input);
    return { probes: probes.map(only(input.fields)), outcomes };
  },
  'capacity.sku': ({ sku }) => ({
    cuSecondsPerTimepoint: capacity.budgetCuSeconds(sku),
    cuHoursPerDay: capacity.cuHoursPerDay(sku),
  }),
  'capacity.burst': ({ sku }) => capacity.burstLimits(sku),
  'capacity.recovery': ({ pct, windowMinutes }) => ({
    minutes: capacity.leastRecoveryMinutes(pct, windowMinutes),
  }),
  'capacity.scaleFactor': ({ sku, cuSeconds, duration }) => ({
    factor: capacity.burstFactor(sku, cuSeconds, duration),
  }),
  'capacity.workspaceLimit': ({ sku, pct }) => ({ cuHours: capacity.workspaceLimitCuHours(sku, pct) }),
  'capacity.cost': ({ cuSeconds, pricePerCuHour, meter }) => ({
    cost: capacity.cost(cuSeconds, pricePerCuHour, meter),
  }),
};
