import { readFile, stat } from 'node:fs/promises';
import { InputError, shown } from '../../sims/core/input-error.ts';
import { MAX_JSON_CHARACTERS, parseJson } from '../../sims/core/schema.ts';
import { langOf } from '../figure/language.ts';
import { errorText } from '../player/error-text.ts';
import { isLesson } from '../player/scenario-panel.ts';
import { Session } from '../player/session.ts';
import { SIMULATORS, type Listed } from '../widgets/catalogue.ts';
import { wholeNumber, type Options } from './arguments.ts';

export async function readJson(file: string): Promise<unknown> {
  const found = await stat(file).catch(() => undefined);
  if (!found?.isFile()) throw new Error(`${file} is not a file; check its name.`);
  if (found.size > MAX_JSON_CHARACTERS)
    throw new InputError(file, { kind: 'too-many', limit: MAX_JSON_CHARACTERS, of: 'characters' });
  return parseJson(new TextDecoder().decode(await readFile(file)), file);
}

export const scenarioIn = (data: unknown): unknown =>
  isLesson(data) ? (data as { scenario?: unknown }).scenario : data;

export function simulatorNamedIn(file: string, scenario: unknown): Listed {
  const sim = (scenario as { sim?: unknown } | null | undefined)?.sim;
  const listed = SIMULATORS.find((each) => each.sim === sim);
  const allowed = SIMULATORS.map((each) => shown(each.sim));
  if (!listed)
    throw new InputError(
      `${file}: sim`,
      sim === undefined ? { kind: 'missing' } : { kind: 'option', got: shown(sim), allowed },
    );
  return listed;
}

/** A scenario at its last step, or a lesson at its question, in the same session that a widget would hold. */
export async function openSession(file: string, data: unknown, options: Options): Promise<Session> {
  const lang = langOf(options.lang);
  const scenario = scenarioIn(data);
  const session = new Session(await simulatorNamedIn(file, scenario).widget());
  await session.open(isLesson(data) ? { lesson: data } : { scenario, step: Infinity }, lang);
  if (session.error !== undefined)
    throw new Error(`${file}: ${errorText(session.error, lang, session.widget.inputRules)}`);
  if (options.step !== undefined) session.seek(wholeNumber('step', options.step, session.lastStep));
  return session;
}
