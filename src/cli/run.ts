import { langOf } from '../figure/language.ts';
import { formatMeasure } from '../player/lesson/judge.ts';
import { isLesson } from '../player/scenario-panel.ts';
import type { Session } from '../player/session.ts';
import { viewOf } from '../player/view.ts';
import type { Options } from './arguments.ts';
import { openSession, readJson } from './open.ts';

const MOST_MOMENTS = 40;

function outcomeData({ widget, run, step }: Session) {
  const { name, measures } = widget.simulator;
  return {
    sim: name,
    steps: run.length,
    step,
    time: new Date(run.timeAt(step)).toISOString(),
    measures: Object.fromEntries(measures.map((measure) => [measure, run.measure(measure, step)])),
    moments: run.moments.filter((moment) => moment.step <= step),
  };
}

/** The marked moments in the widget's own words, then the measures that a comparison lists. */
function outcomeText(session: Session, options: Options): string {
  const { widget, run, step } = session;
  const lang = langOf(options.lang);
  const steps = [
    ...new Set([...run.moments.map((moment) => moment.step).filter((each) => each < step), step]),
  ];
  const tell = (at: number) =>
    `${widget.position(run, at, lang)}  ${widget.caption(viewOf(session, { lang, width: 0, step: at })).text}`;
  const story =
    steps.length > MOST_MOMENTS
      ? [...steps.slice(0, MOST_MOMENTS - 1).map(tell), '…', tell(step)]
      : steps.map(tell);
  const figures = widget.compared.map(
    (name) =>
      `${widget.measures[name]!.label[lang]}: ${formatMeasure(widget, name, run.measure(name, step), lang)}`,
  );
  // A name from a shared file must not be able to steer the terminal.
  return [...story, '', ...figures].map((line) => line.replace(/\p{Cc}/gu, ' ')).join('\n');
}

export async function run(files: string[], options: Options): Promise<string> {
  const [file = '', ...more] = files;
  if (more.length > 0) throw new Error('run takes one scenario at a time.');
  const data = await readJson(file);
  const session = await openSession(
    file,
    isLesson(data) ? (data as { scenario: unknown }).scenario : data,
    options,
  );
  const plain = (_key: string, value: unknown) => (typeof value === 'bigint' ? String(value) : value);
  return options.json ? JSON.stringify(outcomeData(session), plain, 2) : outcomeText(session, options);
}
