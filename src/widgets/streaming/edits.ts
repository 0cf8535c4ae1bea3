import { stepAtTime } from '../../../sims/core/run.ts';
import { instantText, SECOND_MS } from '../../../sims/core/time.ts';
import type { PlacedEvent, StreamingRun, Trigger, WindowSpec } from '../../../sims/streaming/index.ts';
import { freeName, withFields } from '../../player/editing.ts';
import type { EditOptions } from '../../player/widget.ts';
import { settingsIn, type StreamingView } from './look.ts';

// The ways in which the figure, the sentence and the panels change a scenario.

/** A place in the scenario, such as `sources.0.count`. */
export type Path = string;
type Tree = Record<string, unknown> | unknown[] | undefined;

export const valueAt = ({ scenario }: StreamingView, path: Path): unknown =>
  path
    .split('.')
    .reduce<unknown>((tree, key) => (tree as Record<string, unknown> | undefined)?.[key], scenario);

/** Undefined removes the field or the item. Values are as typed: the schema checks them. */
function withValue(tree: Tree, [key, ...rest]: string[], value: unknown): unknown {
  if (key === undefined) return value;
  const child = withValue((tree as Record<string, Tree> | undefined)?.[key], rest, value);
  if (Array.isArray(tree)) return tree.toSpliced(Number(key), 1, ...(child === undefined ? [] : [child]));
  return withFields(tree ?? {}, { [key]: child });
}

/** Steps mean different things in the new run, so the reader stays at the same time, or at the end. */
export function change(view: StreamingView, path: Path, value: unknown, options: EditOptions = {}): void {
  const { run, step, scenario } = view;
  view.edit(withValue(scenario, path.split('.'), value) as object, {
    step: (next) => (step === run.length - 1 ? Infinity : stepAtTime(next, run.timeAt(step))),
    ...options,
    ui: { axes: undefined, ...options.ui },
  });
}

export function append(view: StreamingView, path: Path, item: object, options?: EditOptions): void {
  change(view, path, [...((valueAt(view, path) as object[] | undefined) ?? []), item], options);
}

export const timeText = (view: StreamingView, timeMs: number): string =>
  instantText(timeMs, settingsIn(view.run).startMs);

/** Picks an event, and stands where the engine judges it. */
export const following = (id: string, more: EditOptions = {}): EditOptions => ({
  ...more,
  ui: { event: id, window: undefined, ...more.ui },
  step(run) {
    const story = (run as StreamingRun).story(id);
    return story?.judgedStep ?? story?.arrivalStep ?? Infinity;
  },
});

/** Default ids count places in the list, so they are written out before it changes. */
const namedEvents = ({ scenario }: StreamingView): (PlacedEvent & { id: string })[] =>
  (scenario.events ?? []).map((event, index) => ({ id: `e${index + 1}`, ...event }));

export function addEvent(view: StreamingView, timeMs: number, arrivalMs: number, more?: EditOptions): void {
  const events = namedEvents(view);
  const id = freeName(
    events.map((event) => event.id),
    events.length + 1,
    (number) => `e${number}`,
  );
  const event = { id, time: timeText(view, timeMs), arrival: timeText(view, arrivalMs) };
  append(view, 'events', event, following(id, more));
}

/** On time, a second after the moment on show. */
export function addEventNow(view: StreamingView): void {
  const timeMs = view.run.timeAt(view.step) + SECOND_MS;
  addEvent(view, timeMs, timeMs, { ui: { panel: 'event' } });
}

export function moveEvent(
  view: StreamingView,
  index: number,
  timeMs: number,
  arrivalMs: number,
  more?: EditOptions,
): void {
  const event = view.scenario.events![index]!;
  const moved = { ...event, time: timeText(view, timeMs), arrival: timeText(view, arrivalMs) };
  change(view, `events.${index}`, moved, following(event.id ?? `e${index + 1}`, more));
}

export function removeEvent(view: StreamingView, index: number): void {
  change(view, 'events', namedEvents(view).toSpliced(index, 1), { ui: { event: undefined } });
}

/** A new kind of window keeps the length of the old. Spark needs a key for sessions, so they get one. */
export function setWindowType(view: StreamingView, type: WindowSpec['type'] | 'none'): void {
  const { window, byKey } = settingsIn(view.run);
  const lengthMs =
    window?.type === 'session' ? window.gapMs : window && 'sizeMs' in window ? window.sizeMs : 0;
  const size = (lengthMs || 10 * SECOND_MS) / SECOND_MS;
  const fields = {
    tumbling: { size },
    hopping: { size, hop: size / 2 },
    sliding: { size },
    session: { gap: size },
    snapshot: {},
  };
  const query = { ...view.scenario.query, byKey: byKey || type === 'session' };
  change(
    view,
    'query',
    withValue(query, ['window'], type === 'none' ? undefined : { type, ...fields[type] }),
  );
}

export function setTriggerType(view: StreamingView, type: Trigger['type']): void {
  const { everyMs, maxEventsPerBatch } = settingsIn(view.run).spark;
  const repeats = type === 'processingTime' || (everyMs !== null && type !== 'default' && type !== 'manual');
  change(view, 'spark.trigger', {
    type,
    ...(repeats && { every: (everyMs ?? 5 * SECOND_MS) / SECOND_MS }),
    ...(maxEventsPerBatch !== null && type !== 'once' && { maxEventsPerBatch }),
  });
}
