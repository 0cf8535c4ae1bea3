import { NIGHTLY } from '../../../../sims/medallion/index.ts';
import type { Lesson } from '../../../player/lesson/schema.ts';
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

/** For a lesson that is read on the timeline, which a phone would otherwise show a screen further down. */
export function timelineFirst(lesson: Lesson): Lesson {
  const staged = <Beat extends { ui?: object }>(beat: Beat) => ({
    ...beat,
    ui: { ...beat.ui, first: 'timeline' },
  });
  const { predict, run, explain, turn } = lesson;
  return {
    ...lesson,
    predict: staged(predict),
    run: staged(run),
    explain: explain.map(staged),
    turn: staged(turn!),
  };
}
