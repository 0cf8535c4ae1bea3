import { endMsOf, nameOf, scheduleOf, type MedallionFact } from '../../../../sims/medallion/index.ts';
import type { MedallionView } from '../look.ts';
import { TEXT } from '../text.ts';

export const LANE_HEIGHT = 15;
const DENSE_RUNS = 40;

export interface Lane {
  name: string;
  holds: (fact: MedallionFact) => boolean;
  /** In lanes. */
  size: number;
  /** It draws the stream's files as an area, rather than its steps as marks. */
  isStream?: boolean;
  /** It runs so often that its marks must be slim. */
  isDense?: boolean;
}

/** A lane for each activity if they fit in `height`, and otherwise one for each pipeline. */
export function lanesOf({ scenario, lang }: MedallionView, height: number): Lane[] {
  const t = TEXT[lang];
  const stream: Lane = {
    name: t.visitsLane,
    holds: ({ kind }) => kind === 'streamed',
    size: 2,
    isStream: true,
  };
  const all = (byActivity: boolean): Lane[] => [
    { name: t.filesLane, holds: ({ kind }) => kind === 'landed' || kind === 'event', size: 1 },
    ...scenario.pipelines.flatMap((pipeline) => {
      const { name, activities } = pipeline;
      const isDense = scheduleOf(pipeline, endMsOf(scenario)).length > DENSE_RUNS;
      const lane = (title: string, holds: Lane['holds']): Lane => ({ name: title, holds, size: 1, isDense });
      const isOwn = (fact: MedallionFact) => 'run' in fact && fact.run.pipeline === name;
      if (activities.length === 1) return lane(nameOf(activities[0]!), isOwn);
      if (!byActivity) return lane(name, (fact) => isOwn(fact) && fact.kind === 'attempt');
      return [
        ...activities
          .map(nameOf)
          .map((each) => lane(each, (fact) => isOwn(fact) && 'activity' in fact && fact.activity === each)),
        lane(t.runLane(name), (fact) => isOwn(fact) && fact.kind === 'run-ended'),
      ];
    }),
    ...(scenario.stream ? [stream] : []),
  ];
  const fitting = (lanes: Lane[]) => {
    let room = height / LANE_HEIGHT;
    return lanes.filter(({ size }) => (room -= size) >= 0);
  };
  const detailed = all(true);
  return fitting(detailed).length === detailed.length ? detailed : fitting(all(false));
}
