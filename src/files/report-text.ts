import type { Task } from '../../sims/core/task.ts';
import type { Lang, Localized } from '../figure/language.ts';
import type { Table } from '../figure/table.ts';
import type { Imported, Outcome } from './importer.ts';
import { TEXT } from './page/text.ts';
import { withoutEmails } from './say.ts';

/** An import that has nothing left to ask. */
export type Finished = Pick<Outcome, 'questions' | 'previews'> & { imported: Imported };

const plainTable = ({ title, columns, rows, note }: Table) => ({
  title,
  columns: columns.map((name) => name.replace(/^#/, '')),
  rows: rows.map(({ cells }) => cells.map((cell) => (typeof cell === 'string' ? cell : ''))),
  note,
});

/** What the page shows in its preview and its report, as data in one language. */
export function* reportData({ questions, previews, imported: { report } }: Finished, lang: Lang) {
  const worded = (sentences: Localized[]) => sentences.map((sentence) => sentence[lang]);
  const slowTables = report.slowTables && (yield* report.slowTables());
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
    tables: [...(report.tables?.(lang) ?? []), ...(slowTables?.(lang) ?? [])].map(plainTable),
  };
}

export type ReportData = ReturnType<typeof reportData> extends Task<infer Data> ? Data : never;

/** As a shell would need it. */
export const quoted = (word: string): string => (/^[\w:.@-]+$/.test(word) ? word : JSON.stringify(word));

/** A name from a shared file must not be able to steer a terminal. */
export const harmless = (line: string): string => line.replace(/\p{Cc}/gu, ' ');

function aligned(grid: string[][]): string[] {
  const widths = grid[0]!.map((_, column) => Math.max(...grid.map((cells) => cells[column]?.length ?? 0)));
  const line = (cells: string[]) => cells.map((cell, column) => cell.padEnd(widths[column]!)).join('  ');
  return grid.map((cells) => line(cells).trimEnd());
}

export function reportLines({ files, answers, found, unknown, tables }: ReportData, lang: Lang): string[] {
  const t = TEXT[lang];
  const section = (title: string, lines: string[]) =>
    lines.length > 0 ? [title, ...lines.map((line) => `  ${line}`), ''] : [];
  const read = files.flatMap(({ name, kind, rowCount, skipped, skippedCount }) => [
    `${name}: ${kind}, ${t.rows(String(rowCount))}${skippedCount > 0 ? `, ${t.skipped(String(skippedCount))}` : ''}`,
    ...skipped.map(({ row, reason }) => `  ${t.row} ${row}: ${reason}`),
  ]);
  const options = Object.entries(answers).map(([id, answer]) => `${quoted(`--${id}`)} ${quoted(answer)}`);
  return [
    ...section(t.readAs, read),
    ...section(t.choices, options),
    ...section(t.found, found),
    ...tables.flatMap(({ title, columns, rows, note }) =>
      section(title, [...aligned([columns, ...rows]), ...(note ? [note] : [])]),
    ),
    ...section(t.unknown, unknown),
  ];
}

/** For a ticket or a message, so it has no e-mail addresses. */
export function reportFile(report: ReportData, lang: Lang): string {
  const masked = (cells: string[]) => cells.map(withoutEmails);
  const tables = report.tables.map((table) => ({ ...table, rows: table.rows.map(masked) }));
  return masked(reportLines({ ...report, tables }, lang))
    .map(harmless)
    .join('\n');
}
