import { shown } from '../../sims/core/input-error.ts';
import { finish } from '../../sims/core/task.ts';
import type { Lang, Localized } from '../figure/language.ts';
import type { Table } from '../figure/table.ts';
import { hasImporter, loadReaders } from '../files/discovery.ts';
import {
  finishReading,
  type Answers,
  type Outcome,
  type Question,
  type SourceFile,
} from '../files/importer.ts';
import { TEXT } from '../files/page/text.ts';
import { SIMULATORS, type Listed } from '../widgets/catalogue.ts';

/** The surest signs first: nearly any table with a time in it could be an event log. */
const BY_SURENESS = ['delta', 'capacity', 'scd', 'streaming'].filter(hasImporter);
/** Asked only where a file leaves doubt, so a script may always give them. */
const IN_CASE_OF_DOUBT = ['date-order', 'decimal-mark', 'time-unit', 'zeros'];
const MOST_OPTIONS = 12;

const either = (options: string[]) => new Intl.ListFormat('en', { type: 'disjunction' }).format(options);
const quoted = (word: string) => (/^[\w:.@-]+$/.test(word) ? word : JSON.stringify(word));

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
      throw new Error(`--${id} is not an option for these files; run them without it to see which are.`);
  }
}

export async function importFiles(sim: string, files: SourceFile[], answers: Answers, lang: Lang) {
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

type Import = Awaited<ReturnType<typeof importFiles>>;

/** What the page shows in its preview and its report, as data in one language. */
export function reportData({ questions, previews, imported: { report } }: Import, lang: Lang) {
  const worded = (sentences: Localized[]) => sentences.map((sentence) => sentence[lang]);
  const tables = [
    ...(report.tables?.(lang) ?? []),
    ...(report.slowTables ? finish(report.slowTables())(lang) : []),
  ];
  const plain = ({ title, columns, rows, note }: Table) => ({
    title,
    columns: columns.map((name) => name.replace(/^#/, '')),
    rows: rows.map(({ cells }) => cells.map((cell) => (typeof cell === 'string' ? cell : ''))),
    note,
  });
  return {
    files: previews.map(({ name, kind, rowCount, skipped, skippedCount }) => ({
      name,
      kind: kind[lang],
      rowCount,
      skippedCount,
      skipped: skipped.map(({ row, reason }) => ({ row, reason: reason[lang] })),
    })),
    answers: Object.fromEntries(questions.map(({ id, answer }) => [id, answer!])),
    found: worded(report.found),
    unknown: worded(report.unknown),
    tables: tables.map(plain),
  };
}

export function reportLines(
  { files, answers, found, unknown, tables }: ReturnType<typeof reportData>,
  lang: Lang,
): string[] {
  const t = TEXT[lang];
  const section = (title: string, lines: string[]) =>
    lines.length > 0 ? [title, ...lines.map((line) => `  ${line}`), ''] : [];
  const read = files.flatMap(({ name, kind, rowCount, skipped, skippedCount }) => [
    `${name}: ${kind}, ${t.rows(String(rowCount))}${skippedCount > 0 ? `, ${t.skipped(String(skippedCount))}` : ''}`,
    ...skipped.map(({ row, reason }) => `  ${t.row} ${row}: ${reason}`),
  ]);
  const options = Object.entries(answers).map(([id, answer]) => `${quoted(`--${id}`)} ${quoted(answer)}`);
  return [
    ...section(t.readAs, [...read, ...options]),
    ...section(t.found, found),
    ...tables.flatMap(({ title, columns, rows, note }) => {
      const grid = [columns, ...rows];
      const widths = columns.map((_, column) => Math.max(...grid.map((cells) => cells[column]?.length ?? 0)));
      const lines = grid.map((cells) =>
        cells
          .map((cell, column) => cell.padEnd(widths[column]!))
          .join('  ')
          .trimEnd(),
      );
      return section(title, note ? [...lines, note] : lines);
    }),
    ...section(t.unknown, unknown),
  ];
}
