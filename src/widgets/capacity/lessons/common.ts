import type { CapacityScenario, Job } from '../../../../sims/capacity/index.ts';
import { is, say } from '../../../player/lesson/write.ts';

// Jobs in lessons have names that practitioners use in both languages.

export const scenario = (fields: Omit<CapacityScenario, 'format' | 'sim'>) => ({
  format: 1,
  sim: 'capacity',
  ...fields,
});

type Details = Partial<Job>;
export const background = (name: string, at: string, cuSeconds: number, more: Details = {}): Job => ({
  name,
  type: 'background',
  at,
  cuSeconds,
  ...more,
});
export const interactive = (name: string, at: string, cuSeconds: number, more: Details = {}): Job => ({
  name,
  type: 'interactive',
  at,
  cuSeconds,
  ...more,
});

export const neverThrottled = is('throttledMinutes', '=', 0, {
  label: say('Never throttled', 'Nenhum throttling'),
});
export const noOverage = is('overageBilled', '=', 0, { label: say('No overage paid', 'Sem pagar overage') });
export const allWorkRuns = (cuSeconds: number) =>
  is('admittedCuSeconds', '>=', cuSeconds, { label: say('All the jobs run', 'Todos os jobs rodam') });
export const noLargerThan = (cus: number) =>
  is('peakCus', '<=', cus, { label: say(`Nothing larger than an F${cus}`, `Nada maior que um F${cus}`) });
