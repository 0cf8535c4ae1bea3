import type { Lang } from '../figure/language.ts';
import { harmless, reportLines } from '../files/report-text.ts';
import { formatMeasure, measured } from '../player/lesson/judge.ts';
import type { Session } from '../player/session.ts';
import { viewOf } from '../player/view.ts';
import type { Options } from './arguments.ts';
import type { Opened } from './open.ts';

/** Under a report the story is shorter, so that it does not push the report off the screen. */
const MOST_MOMENTS = { alone: 40, underReport: 12 };

function outcomeData({ widget, run, step }: Session) {
  const { name, measures } = widget.simulator;
  return {
    sim: name,
    steps: run.length,
    step,
    time: new Date(run.timeAt(step)).toISOString(),
    measures: Object.fromEntries(measures.map((measure) => [measure, measured(run, measure, step)])),
    moments: run.moments.filter((moment) => moment.step <= step),
  };
}

/** The marked moments in the widget's own words. A run of one step has no story. */
function story(session: Session, lang: Lang, most: number): string[] {
  const { widget, run, step } = session;
  if (run.length === 1) return [];
  const earlier = [...new Set(run.moments.map((moment) => moment.step).filter((each) => each < step))];
  const tell = (at: number) =>
    `${widget.position(run, at, lang)}  ${widget.caption(viewOf(session, { lang, width: 0, step: at })).text}`;
  return [...earlier.slice(0, most).map(tell), ...(earlier.length > most ? ['…'] : []), tell(step), ''];
}

/** The measures that a comparison lists. */
const figures = ({ widget, run, step }: Session, lang: Lang) =>
  widget.compared.map(
    (name) =>
      `${widget.measures[name]!.label[lang]}: ${formatMeasure(widget, name, run.measure(name, step), lang)}`,
  );

export function outcomeText({ session, report }: Opened, { lang, json, set }: Options): string {
  const plain = (_key: string, value: unknown) => (typeof value === 'bigint' ? String(value) : value);
  if (json) return JSON.stringify({ ...(session && outcomeData(session)), report }, plain, 2);
  const lines = [
    ...(report ? reportLines(report, lang) : []),
    ...(set ? [`${{ en: 'What if', pt: 'E se' }[lang]} ${set.join(', ')}`] : []),
    ...(session ? story(session, lang, MOST_MOMENTS[report ? 'underReport' : 'alone']) : []),
    ...(session ? figures(session, lang) : []),
  ];
  return lines.map(harmless).join('\n').trimEnd();
}
