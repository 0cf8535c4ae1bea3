import type { Rule } from '../core/run.ts';

const documented = (title: string, path: string, edition?: string): Rule => ({
  evidence: 'documented',
  source: { title, url: `https://learn.microsoft.com/fabric/${path}`, edition },
});

const policy = documented('The Fabric throttling policy', 'enterprise/throttling', '2026-08-14');
const assumed: Rule = { evidence: 'assumed' };

/** Nothing here was recorded on Fabric. docs/capacity.md words each rule and each assumption. */
export const RULES = {
  budget: policy,
  smoothing: policy,
  stages: policy,
  carryforward: documented(
    'Metrics app compute page',
    'enterprise/metrics-app-preview-compute-page',
    '2026-08-25',
  ),
  recovery: documented('Metrics app calculations', 'enterprise/metrics-app-calculations', '2023-12-31'),
  surge: documented('Surge protection', 'enterprise/surge-protection', '2026-09-23'),
  overage: documented('Capacity overage', 'enterprise/capacity-overage-overview', '2026-08-26'),
  pause: documented('Pause and resume your capacity', 'enterprise/pause-resume', '2026'),
  resize: documented('Scale your capacity', 'enterprise/scale-capacity', '2025-02-27'),
  sparkBurst: documented(
    'Spark concurrency and queueing',
    'data-engineering/spark-job-concurrency-and-queueing',
  ),
  warehouseBurst: documented('Burstable capacity', 'data-warehouse/burstable-capacity', '2024-02-14'),
  gaugeFormula: assumed,
  interactiveWindow: assumed,
  reportWhileRunning: assumed,
  pauseInFlight: assumed,
} satisfies Record<string, Rule>;

export type RuleName = keyof typeof RULES;
