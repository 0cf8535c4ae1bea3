import type { Datasets } from '../core/dataset.ts';
import { recordOf } from '../core/lists.ts';
import { part, type Task } from '../core/task.ts';
import { KEPT, LATE_BUT_KEPT, type Fate } from './history.ts';
import type { Group, Snapshot, StreamEvent } from './read/snapshot.ts';
import type { Refusal } from './refusals.ts';
import type { StreamingRun } from './run.ts';
import { ENGINES, type EngineName, type Scenario } from './scenario.ts';
import { eventsOf, play } from './simulate.ts';

const MAX_LISTED = 200;
const GROUPS_BETWEEN_PAUSES = 2048;

type ByEngine<T> = Record<EngineName, T>;

export interface ComparedWindow extends Pick<Group, 'startMs' | 'endMs' | 'key'> {
  results: ByEngine<Group | null>;
  /** `totals`: they counted different events. `delivery`: the same, but one has not written the row. */
  parts: 'totals' | 'delivery' | null;
}

/** The end of the same scenario in each engine. An engine that refuses the query takes no part. */
export interface Comparison {
  runs: ByEngine<StreamingRun>;
  refusals: ByEngine<Refusal | null>;
  /** By start. If there are too many to list, those that part are preferred. */
  windows: ComparedWindow[];
  windowCount: number;
  partedWindowCount: number;
  /** The first events that one engine kept as they were and another did not. */
  partedEvents: { event: StreamEvent; fates: ByEngine<Fate> }[];
  partedEventCount: number;
}

const byEngine = <T>(read: (engine: EngineName) => T) => recordOf(ENGINES, read);

function howTheyPart(groups: (Group | null)[]): ComparedWindow['parts'] {
  const differ = (read: (group: Group | null) => unknown) =>
    groups.some((group) => read(group) !== read(groups[0]!));
  // The engines add in different orders, which can change the last digits of a sum.
  const totals = (group: Group | null) =>
    group?.totals && `${group.totals.count} ${Math.fround(group.totals.sum)}`;
  return differ(totals) ? 'totals' : differ((group) => group?.delivered) ? 'delivery' : null;
}

function* compareWindows(ends: Snapshot[]): Task<ComparedWindow[]> {
  const windows = new Map<string, ComparedWindow>();
  for (const [index, at] of ends.entries()) {
    for (const id of at.settings.operation === 'aggregate' ? at.groupIds() : []) {
      const group = at.group(id);
      const { startMs, endMs, key } = group;
      const name = `${startMs} ${endMs} ${key}`;
      if (!windows.has(name))
        windows.set(name, { startMs, endMs, key, results: byEngine(() => null), parts: null });
      windows.get(name)!.results[at.settings.engine] = group;
      if (id % GROUPS_BETWEEN_PAUSES === 0) yield index / ends.length;
    }
  }
  for (const window of windows.values())
    window.parts = howTheyPart(ends.map((at) => window.results[at.settings.engine]));
  return [...windows.values()].reverse();
}

export function* compareEngines(scenario: Scenario, datasets?: Datasets): Task<Comparison> {
  const parts = ENGINES.length + 2;
  const events = yield* part(eventsOf(scenario, datasets), 0, parts);
  const runs = {} as ByEngine<StreamingRun>;
  for (const [index, engine] of ENGINES.entries())
    runs[engine] = yield* part(play({ ...scenario, engine }, events), index + 1, parts);
  const ends = byEngine((engine) => runs[engine].at(Infinity));
  const running = Object.values(ends).filter((at) => !at.refusal);
  const windows = yield* part(compareWindows(running), parts - 1, parts);
  const parted = windows.filter(({ parts }) => parts);

  const partedEvents: Comparison['partedEvents'] = [];
  let partedEventCount = 0;
  const outcome = (at: Snapshot, row: number) =>
    at.fateCode(row) === LATE_BUT_KEPT ? KEPT : at.fateCode(row);
  for (let row = 0; row < runs.spark.eventCount; row++) {
    if (
      running.every((at) => outcome(at, row) === outcome(running[0]!, row)) ||
      ++partedEventCount > MAX_LISTED
    )
      continue;
    partedEvents.push({ event: ends.spark.event(row), fates: byEngine((engine) => ends[engine].fate(row)) });
  }
  return {
    runs,
    refusals: byEngine((engine) => ends[engine].refusal),
    windows: [...parted, ...windows.filter(({ parts }) => !parts)]
      .slice(0, MAX_LISTED)
      .sort(
        (a, b) =>
          a.startMs! - b.startMs! || a.endMs! - b.endMs! || Number(a.key! > b.key!) - Number(a.key! < b.key!),
      ),
    windowCount: windows.length,
    partedWindowCount: parted.length,
    partedEvents,
    partedEventCount,
  };
}
