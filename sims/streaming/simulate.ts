import type { Datasets } from '../core/dataset.ts';
import { parseWith } from '../core/schema.ts';
import { finish, part, type Task } from '../core/task.ts';
import { countEvents, EventLog, loadEvents, readSource } from './events.ts';
import { StreamingRun } from './run.ts';
import { scenarioSchema, type Scenario } from './scenario.ts';
import { scheduleOf, settingsOf } from './settings.ts';
import { Timeline } from './timeline.ts';

/** Checks untrusted data. Throws `InputError`. A query that an engine would refuse is valid: its run says so. */
export function parseScenario(data: unknown): Scenario {
  const scenario = parseWith(scenarioSchema, data);
  const settings = settingsOf(scenario);
  const { startMs } = settings;
  scheduleOf(scenario, settings);
  countEvents(scenario);
  scenario.sources?.forEach((source, index) => readSource(source, index, startMs));
  const log = new EventLog();
  for (const event of scenario.events ?? []) log.place(event, startMs);
  return scenario;
}

export const eventsOf = (scenario: Scenario, datasets?: Datasets): Task<EventLog> =>
  loadEvents(scenario, settingsOf(scenario).startMs, datasets);

/** Runs a scenario over events that are already loaded, so that several runs can share them. */
export function* play(scenario: Scenario, events: EventLog): Task<StreamingRun> {
  const settings = settingsOf(scenario);
  const { actions, untilMs } = scheduleOf(scenario, settings);
  const timeline = new Timeline(settings, events);
  for (const action of actions) yield* timeline.act(action);
  yield* untilMs === Infinity ? timeline.settle() : timeline.advance(untilMs);
  return new StreamingRun(timeline, untilMs === Infinity);
}

export function* simulation(scenario: Scenario, datasets?: Datasets): Task<StreamingRun> {
  const events = yield* part(eventsOf(scenario, datasets), 0, 2);
  return yield* part(play(scenario, events), 1, 2);
}

export const simulate = (scenario: Scenario, datasets?: Datasets): StreamingRun =>
  finish(simulation(scenario, datasets));
