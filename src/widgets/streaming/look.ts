import { instantText } from '../../../sims/core/time.ts';
import { compareEngines, delayTradeOff } from '../../../sims/streaming/index.ts';
import type { EngineName, Fate, Group, Scenario, Settings } from '../../../sims/streaming/index.ts';
import type { StreamingFrame, StreamingRun } from '../../../sims/streaming/index.ts';
import type { Lang } from '../../figure/language.ts';
import type { Colour } from '../../figure/palette.ts';
import type { Panel, View } from '../../player/widget.ts';

// What the figures, captions and panels all read from a view, and how they spell it.

export type StreamingView = View<Scenario, StreamingRun>;
export type StreamingPanel = Panel<Scenario, StreamingRun>;

export const ENGINE_NAMES: Record<EngineName, string> = {
  spark: 'Spark',
  eventstream: 'Eventstream',
  kql: 'KQL',
};

export const FATE_COLOURS: Record<Fate, Colour> = {
  kept: 'water',
  'late-but-kept': 'amber',
  adjusted: 'amber',
  duplicate: 'rule',
  'partly-dropped': 'brick',
  dropped: 'brick',
  waiting: 'ink',
  future: 'rule',
};

export const settingsIn = (run: StreamingRun): Settings => run.at(0).settings;

const frames = new WeakMap<StreamingRun, { last?: StreamingFrame; latest?: StreamingFrame }>();

/** A frame of a large run takes a pass over its events, and one drawing asks for it several times. */
export function frameAt(run: StreamingRun, step = Infinity): StreamingFrame {
  const known = frames.get(run) ?? {};
  frames.set(run, known);
  if (step >= run.length - 1) return (known.last ??= run.frame(step));
  return known.latest?.step === step ? known.latest : (known.latest = run.frame(step));
}

export const PICTURES = ['tide', 'engines', 'tradeOff', 'code'] as const;

/** The other pictures show how the run ends, so they wait until the learner has predicted. */
export const pictureOf = ({ ui, hideFuture }: StreamingView) =>
  PICTURES.find((name) => name === ui.view && !hideFuture) ?? 'tide';

export const comparisonOf = (view: StreamingView) =>
  view.compute('engines', () => compareEngines(view.scenario, view.datasets));
export const tradeOffOf = (view: StreamingView) =>
  view.compute('tradeOff', () => delayTradeOff(view.scenario, view.datasets));

/** The slow answer that the picture on show needs, if it needs one. */
export function answerFor(view: StreamingView) {
  const picture = pictureOf(view);
  const comparison = picture === 'engines' ? comparisonOf(view) : undefined;
  const tradeOff = picture === 'tradeOff' ? tradeOffOf(view) : undefined;
  return { comparison: comparison?.value, points: tradeOff?.value, busy: (comparison ?? tradeOff)?.busy };
}

export const pickedStory = ({ run, ui, step, hideFuture }: StreamingView) =>
  ui.event === undefined ? null : run.story(ui.event, hideFuture ? step : Infinity);

/** The model's spelling of a time, always with its seconds and in the reader's language. */
export const spokenTime = (text: string, lang: Lang): string =>
  text.replace(/(^| )(\d\d:\d\d)$/, '$1$2:00').replace('day', lang === 'pt' ? 'dia' : 'day');

/** Spark's watermarks start at zero, where the date says it all. */
export const clockText = (
  { run, lang }: Pick<StreamingView, 'run' | 'lang'>,
  timeMs: number | null,
): string =>
  timeMs === null ? '–' : timeMs === 0 ? '1970' : spokenTime(instantText(timeMs, run.timeAt(0)), lang);

type Bounds = Pick<Group, 'startMs' | 'endMs'>;

/** "12:00:10–20": the end leaves out the hour and minute if it shares them with the start. */
export function boundsText(view: StreamingView, { startMs, endMs }: Bounds): string {
  if (startMs === null) return '∞';
  const [start, end] = [clockText(view, startMs), endMs === null ? '∞' : clockText(view, endMs)];
  if (start === end) return start;
  const minute = start.slice(0, start.lastIndexOf(':') + 1);
  if (end.startsWith(minute)) return `${start}–${end.slice(minute.length)}`;
  return start.endsWith(':00') && end.endsWith(':00')
    ? `${start.slice(0, -3)}–${end.slice(-8, -3)}`
    : `${start}–${end.replace(/^.* /, '')}`;
}

/** Names a window in `ui.window`, for all keys alike. */
export const windowName = ({ startMs, endMs }: Bounds): string => `${startMs}/${endMs}`;

export const pickWindow = (view: StreamingView, bounds: Bounds) => () =>
  view.setUi({
    window: view.ui.window === windowName(bounds) ? undefined : windowName(bounds),
    event: undefined,
  });

/** The window that the reader picked, or those of the picked event. */
export function litWindows(view: StreamingView, run = view.run): Set<string | undefined> {
  return new Set(pickedStory({ ...view, run })?.windows.map(windowName) ?? [view.ui.window]);
}

/** Goes to the moment at which the engine judged the event, so that the figure shows the numbers in its story. */
export function pickEvent(view: StreamingView, id: string): void {
  const story = view.run.story(id);
  view.setUi({ event: id, window: undefined, panel: 'event' });
  if (story && !view.hideFuture) view.seek(story.judgedStep ?? story.arrivalStep);
}
