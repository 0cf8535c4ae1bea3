import { DAY_MS, DEFAULT_DAY_MS, instantMs, spanMs } from '../core/time.ts';
import { nameOf, type Activity, type Condition, type Pipeline, type Scenario } from './scenario.ts';

export type Status = 'succeeded' | 'failed' | 'skipped';
/** Of the activities that have ended, by name. */
export type Statuses = ReadonlyMap<string, Status>;

export const START_MS = DEFAULT_DAY_MS;
export const endMsOf = ({ days }: Pick<Scenario, 'days'>): number => START_MS + days * DAY_MS;

/** The times at which a pipeline's schedule fires. */
export function scheduleOf({ at, every }: Pipeline, endMs: number): number[] {
  const everyMs = every === undefined ? Infinity : spanMs(every);
  const times: number[] = [];
  for (let timeMs = at === undefined ? endMs : instantMs(at); timeMs < endMs; timeMs += everyMs)
    times.push(timeMs);
  return times;
}

const MEETS: Record<Condition, Status[]> = {
  success: ['succeeded'],
  failure: ['failed'],
  completion: ['succeeded', 'failed'],
  skip: ['skipped'],
};

const parentsOf = ({ after }: Activity): string[] => [...new Set(after.map(({ activity }) => activity))];

export const isDue = (activity: Activity, statuses: Statuses): boolean =>
  parentsOf(activity).every((parent) => statuses.has(parent));

/** Every parent must agree. Several conditions on one parent are alternatives. */
export const unmetParent = (activity: Activity, statuses: Statuses): string | undefined =>
  parentsOf(activity).find(
    (parent) =>
      !activity.after.some(
        (link) => link.activity === parent && MEETS[link.on].includes(statuses.get(parent)!),
      ),
  );

/** The activities whose outcome decides the run's: the leaves, with each skipped one replaced by its parents. */
export function deciders(activities: Activity[], statuses: Statuses): string[] {
  const parents = new Set(activities.flatMap(parentsOf));
  const asked = new Set(activities.map(nameOf).filter((name) => !parents.has(name)));
  // Parents are listed before their children, so one pass backwards reaches them all.
  for (const activity of activities.toReversed()) {
    if (statuses.get(nameOf(activity)) !== 'skipped' || !asked.delete(nameOf(activity))) continue;
    for (const parent of parentsOf(activity)) asked.add(parent);
  }
  return [...asked];
}
