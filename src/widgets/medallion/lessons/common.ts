import { NIGHTLY } from '../../../../sims/medallion/index.ts';
import { is, say } from '../../../player/lesson/write.ts';

// With no stream, a night takes eight steps: two files land, five activities run, and the run ends.

export const rightReport = is('reportError', '=', 0);
export const fresh = is('longestWaitHours', '<=', 2);
export const costing = (cuHours: number) => is('cuHours', '<=', cuHours);
export const still = (event: string, en: string, pt: string) =>
  is('events', '>=', 1, { of: event, label: say(en, pt) });

/** The nightly pipeline, with retries on its first activity. */
export const retryingIngest = (retries: number) => ({
  ...NIGHTLY,
  activities: NIGHTLY.activities.map((each) => (each.do === 'ingest' ? { ...each, retries } : each)),
});
