import { InputError } from '../../sims/core/input-error.ts';
import { finish } from '../../sims/core/task.ts';
import { simulatorNamed } from '../classroom/class.ts';
import { finishReading, type SourceFile } from '../files/importer.ts';
import { reportData, type ReportData } from '../files/report-text.ts';
import { readSaved, type Saved } from '../files/saved.ts';
import { fileErrorText, stagingOf } from '../files/scene.ts';
import { isLesson } from '../player/scenario-panel.ts';
import { Session } from '../player/session.ts';
import type { Widget } from '../player/widget.ts';
import { Workbench } from '../player/workbench.ts';
import { SIMULATORS } from '../widgets/catalogue.ts';
import { wholeNumber, type Options } from './arguments.ts';
import { importFiles, simulatorFor } from './import.ts';
import { withSetting } from './settings.ts';

/** Files that were only checked have no session, and the playground's own have no report. */
export interface Opened {
  session?: Session;
  report?: ReportData;
}

/** The same session that a widget would hold, at its last step. */
function sessionOf(widget: Widget, opened: Parameters<typeof stagingOf>[1], { set }: Options): Session {
  const asked = set
    ? { ...opened, scenario: set.reduce(withSetting, opened.scenario), run: undefined }
    : opened;
  const session = new Session(widget);
  session.bench = new Workbench(finish(stagingOf(widget.simulator, asked)));
  session.seek(Infinity);
  return session;
}

async function lessonSession(widget: Widget, lesson: unknown, { lang, set }: Options): Promise<Session> {
  if (set) throw new Error('--set changes a scenario, and this is a lesson.');
  const session = new Session(widget);
  await session.open({ lesson }, lang);
  if (session.lesson) return session;
  throw session.error;
}

const scenarioIn = ({ data }: Saved) => (isLesson(data) ? (data as { scenario?: unknown }).scenario : data);

/** One of the playground's own files, or else the user's data. A lesson gives its scenario, unless it is wanted whole. */
export async function open(files: SourceFile[], options: Options, wholeLesson: boolean): Promise<Opened> {
  const { path } = files[0]!;
  const { lang, step, answers } = options;
  const saved = await finishReading(readSaved(files));
  const [stray] = answers.keys();
  if (saved && stray)
    throw new Error(`--${stray} is not an option for a scenario; try --set, or see --help.`);
  const listed = saved
    ? simulatorNamed(SIMULATORS, (scenarioIn(saved) as { sim?: unknown } | null)?.sim, `${path}: sim`)
    : await simulatorFor(files, options.sim);
  const widget = await listed.widget();
  const opened: Opened = {};
  try {
    if (!saved) {
      const finished = await importFiles(listed.sim, files, answers, lang);
      opened.report = finish(reportData(finished, lang));
      opened.session = finished.imported.scenario && sessionOf(widget, finished.imported, options);
    } else if (wholeLesson && isLesson(saved.data))
      opened.session = await lessonSession(widget, saved.data, options);
    else opened.session = sessionOf(widget, { ...saved, scenario: scenarioIn(saved) }, options);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new Error(`${path}: ${fileErrorText(error, lang, widget)}`, { cause: error });
  }
  const { session } = opened;
  if (options.set && !session)
    throw new Error('--set has nothing to change, as these files were only checked.');
  if (step !== undefined) session?.seek(wholeNumber('step', step, session.lastStep));
  return opened;
}
