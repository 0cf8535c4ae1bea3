import { writeFile } from 'node:fs/promises';
import { extname } from 'node:path';
import { InputError } from '../../sims/core/input-error.ts';
import { finish } from '../../sims/core/task.ts';
import { langOf } from '../figure/language.ts';
import { hasImporter, loadReaders } from '../files/discovery.ts';
import { finishReading, type Export, type SourceFile } from '../files/importer.ts';
import { readSaved } from '../files/saved.ts';
import { refusalText, stagingOf } from '../files/scene.ts';
import { formatMeasure, measured } from '../player/lesson/judge.ts';
import { Session } from '../player/session.ts';
import { viewOf } from '../player/view.ts';
import type { Widget } from '../player/widget.ts';
import { Workbench } from '../player/workbench.ts';
import { wholeNumber, type Options } from './arguments.ts';
import { filesAt } from './disk.ts';
import { importFiles, reportData, reportLines, simulatorFor } from './import.ts';
import { scenarioIn, simulatorNamedIn } from './open.ts';

const MOST_MOMENTS = 40;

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

/** The marked moments in the widget's own words, then the measures that a comparison lists. */
function outcomeLines(session: Session, options: Options): string[] {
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
  return [...story, '', ...figures];
}

function sessionAt(widget: Widget, opened: Parameters<typeof stagingOf>[1], options: Options): Session {
  const session = new Session(widget);
  session.bench = new Workbench(finish(stagingOf(widget.simulator, opened)));
  session.seek(options.step === undefined ? Infinity : wholeNumber('step', options.step, session.lastStep));
  return session;
}

async function exportTo(out: string, sim: string): Promise<Export> {
  const exports = (hasImporter(sim) && (await loadReaders(sim)).importer.exports) || [];
  const found = exports.find(({ name }) => extname(name) === extname(out).toLowerCase());
  if (found) return found;
  const endings = exports.map(({ name }) => extname(name)).join(' or ');
  throw new Error(
    endings ? `--out needs a name that ends in ${endings}.` : `run saves nothing for ${sim}; see export.`,
  );
}

async function save(out: string, session: Session | undefined, options: Options): Promise<void> {
  if (!session) throw new Error('--out has nothing to save, as these files were only checked.');
  const { write } = await exportTo(out, session.widget.about.sim);
  const pieces = finish(write(viewOf(session, { lang: langOf(options.lang), width: 0 })));
  // A slip of the hand must not write the dimension over one of its extracts.
  await writeFile(out, pieces, { flag: 'wx' }).catch((error: NodeJS.ErrnoException) => {
    throw error.code === 'EEXIST'
      ? new Error(`${out} exists already; remove it or choose another name.`)
      : error;
  });
}

/** One of the playground's own files, or else the user's data. */
async function open(files: SourceFile[], options: Options) {
  const { path } = files[0]!;
  const lang = langOf(options.lang);
  const saved = await finishReading(readSaved(files));
  const scenario = scenarioIn(saved?.data);
  const [stray] = options.answers.keys();
  if (saved && stray) throw new Error(`--${stray} is not an option for a scenario; see --help.`);
  const listed = saved ? simulatorNamedIn(path, scenario) : await simulatorFor(files, options.sim);
  const widget = await listed.widget();
  try {
    if (saved) return { session: sessionAt(widget, { ...saved, scenario }, options) };
    const outcome = await importFiles(listed.sim, files, options.answers, lang);
    const session = outcome.imported.scenario && sessionAt(widget, outcome.imported, options);
    return { session, report: reportData(outcome, lang) };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new Error(`${path}: ${refusalText(error, lang, widget)}`, { cause: error });
  }
}

/** A name from a shared file must not be able to steer the terminal. */
const harmless = (line: string) => line.replace(/\p{Cc}/gu, ' ');

export async function run(paths: string[], options: Options): Promise<string> {
  const lang = langOf(options.lang);
  const { session, report } = await open(filesAt(paths), options).catch((error: unknown) => {
    throw new Error(harmless(refusalText(error, lang)), { cause: error });
  });
  if (options.out !== undefined) await save(options.out, session, options);
  const plain = (_key: string, value: unknown) => (typeof value === 'bigint' ? String(value) : value);
  if (options.json) return JSON.stringify({ ...(session && outcomeData(session)), report }, plain, 2);
  const lines = [
    ...(report ? reportLines(report, lang) : []),
    ...(session ? outcomeLines(session, options) : []),
  ];
  return lines.map(harmless).join('\n').trimEnd();
}
