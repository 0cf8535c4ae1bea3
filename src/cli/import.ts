import { shown } from '../../sims/core/input-error.ts';
import type { Lang } from '../figure/language.ts';
import { hasImporter, loadReaders } from '../files/discovery.ts';
import {
  finishReading,
  type Answers,
  type Outcome,
  type Question,
  type SourceFile,
} from '../files/importer.ts';
import { quoted, type Finished } from '../files/report-text.ts';
import { SIMULATORS, type Listed } from '../widgets/catalogue.ts';
import { either } from './arguments.ts';

/** The surest signs first: nearly any table with a time in it could be an event log. */
const BY_SURENESS = ['delta', 'capacity', 'scd', 'streaming'].filter(hasImporter);
/** Asked only where a file leaves doubt, so a script may always give them. */
const IN_CASE_OF_DOUBT = ['date-order', 'decimal-mark', 'time-unit', 'zeros'];
const MOST_OPTIONS = 12;

export async function simulatorFor(files: SourceFile[], wanted: string | undefined): Promise<Listed> {
  if (wanted !== undefined && !BY_SURENESS.includes(wanted))
    throw new Error(`--sim is ${shown(wanted)}; use ${either(BY_SURENESS)}.`);
  for (const sim of BY_SURENESS) {
    const fits = wanted ? sim === wanted : await (await loadReaders(sim)).importer.recognises(files);
    if (fits) return SIMULATORS.find((each) => each.sim === sim)!;
  }
  throw new Error(
    `${files[0]!.path}: its columns do not say what it is for; add --sim ${either(BY_SURENESS)}.`,
  );
}

function choicesOf({ options }: Question): string {
  const values = options.slice(0, MOST_OPTIONS).map(({ value }) => quoted(value));
  return options.length > MOST_OPTIONS ? `${values.join(', ')}…` : either(values) || 'VALUE';
}

/** Nobody confirms a preview here, so an answer that was not used is a mistake to stop at. */
function checkAnswers(answers: Answers, { questions, imported }: Outcome): void {
  for (const [id, value] of answers) {
    const asked = questions.filter((question) => question.id === id || question.id.startsWith(`${id}:`));
    if (asked.length > 0 && !asked.some(({ answer }) => answer === value))
      throw new Error(`--${id} is ${shown(value)}; use ${choicesOf(asked[0]!)}.`);
    if (asked.length === 0 && imported && !IN_CASE_OF_DOUBT.includes(id))
      throw new Error(
        `--${id} is not an option for these files; run them without it to see which are, or try --set.`,
      );
  }
}

export async function importFiles(
  sim: string,
  files: SourceFile[],
  answers: Answers,
  lang: Lang,
): Promise<Finished> {
  const { importer } = await loadReaders(sim);
  const outcome = await finishReading(importer.read(files, answers));
  checkAnswers(answers, outcome);
  if (outcome.refusal) throw outcome.refusal;
  if (outcome.imported) return { ...outcome, imported: outcome.imported };
  const [open] = outcome.questions.filter(({ answer }) => answer === undefined) as [Question];
  const { id, label, why, group } = open;
  const cause =
    why && group && !why.en.startsWith(group.en.replace(/ \(\+\d+\)$/, '')) ? `${group[lang]}: ` : '';
  throw new Error(
    `${cause}${why?.[lang] ?? ''} ${label[lang]}: ${quoted(`--${id}`)} ${choicesOf(open)}`.trim(),
  );
}
