import type { Datasets } from '../../sims/core/dataset.ts';
import type { Envelope, Run } from '../../sims/core/run.ts';
import type { Task } from '../../sims/core/task.ts';
import type { Lang, Localized } from '../figure/language.ts';
import type { Table } from '../figure/table.ts';
import type { Scene } from '../player/widget.ts';

/** A file from a page or a disk. Nothing is read until `bytes` is called, so a folder may hold thousands. */
export interface SourceFile {
  /** With forward slashes, starting at the folder that was given: `sales/_delta_log/00.json`. */
  path: string;
  size: number;
  bytes(): Promise<Uint8Array>;
}

/** Like a `Task`, but it may wait for bytes. It yields its progress from 0 to 1, and can `yield*` a task. */
export type Reading<Result> = AsyncGenerator<number, Result, void>;

/** What the user chose, by the id of the question. */
export type Answers = ReadonlyMap<string, string>;

/** A choice that is the user's. The page shows a list; the command takes `--<id> <value>`. */
export interface Question {
  id: string;
  label: Localized;
  /** With none, the answer is typed. */
  options: { value: string; label: Localized }[];
  /** The user's answer, or else a guess to confirm. With neither, nothing is imported until it is answered. */
  answer?: string;
  /** Why it has to be asked: the file, the row and the value. */
  why?: Localized;
  /** The heading that it stands under. */
  group?: Localized;
}

/** The start of a table as it was understood, for the user to check. */
export interface Preview {
  name: string;
  /** What the file was taken for, such as "Extract of 2026-03-01". */
  kind: Localized;
  /** `role` is what a column is used as; without one it is left out. */
  columns: { name: string; role?: Localized }[];
  rows: string[][];
  rowCount: number;
  /** The first few, numbered as a spreadsheet would number them. */
  skipped: { row: number; text: string; reason: Localized }[];
  skippedCount: number;
}

export interface Report {
  found: Localized[];
  /** What these files cannot tell. */
  unknown: Localized[];
  tables?: (lang: Lang) => Table[];
  /** Tables that take many runs, so they are worked out only when shown. */
  slowTables?: () => Task<(lang: Lang) => Table[]>;
}

export interface Imported<Details = unknown> {
  /** Absent where the files are only examined, and there is nothing to replay. */
  scenario?: Envelope;
  datasets?: Datasets;
  /** The scenario's run, where the report needed it anyway. */
  run?: Run;
  /** Where to stand; Infinity is the last step. By default, the first notable moment. */
  step?: number;
  ui?: Record<string, string | undefined>;
  report: Report;
  /** For the simulator's own panel. */
  details?: Details;
}

export interface Outcome<Details = unknown> {
  questions: Question[];
  previews: Preview[];
  /** Absent while a question has no answer. */
  imported?: Imported<Details>;
  /** A refusal that other answers might cure, such as a bad value in a column that was only guessed. */
  refusal?: Error;
}

export interface Sample {
  label: Localized;
  files: () => Promise<SourceFile[]>;
  /** What their owner would answer. */
  answers?: Record<string, string>;
}

/** A file that can be made of a run. The page offers a button, and the command picks it by the ending of `--out`. */
export interface Export {
  label: Localized;
  /** The name to save it under. */
  name: string;
  /** Whether it is worth offering only after an import. */
  needsImport?: boolean;
  /** The file, in pieces. */
  write: (scene: Scene & { step: number; lang: Lang }) => Task<(string | Uint8Array<ArrayBuffer>)[]>;
}

/** `src/files/<sim>/importer.ts` exports one, named `importer`. It needs no DOM. */
export interface Importer<Details = unknown> {
  /** Which files to bring, in a sentence or two. */
  wants: Localized;
  /** Whether to offer picking a whole folder. */
  takesFolders?: boolean;
  /** Made-up files to try, beside those in `public/samples/<sim>`. */
  samples?: Sample[];
  exports?: Export[];
  /** Whether these look like its files, for when no simulator is named. */
  recognises(files: readonly SourceFile[]): Promise<boolean>;
  /** Called again with the same file objects after each answer, so slow work can be kept in a WeakMap. */
  read(files: readonly SourceFile[], answers: Answers): Reading<Outcome<Details>>;
}

/** A refusal that names the file, the row where there is one, and the cause. */
export class FileError extends Error {
  override readonly name = 'FileError';
  readonly text: Localized;

  constructor(file: string, cause: Localized, row?: number) {
    const place = (word: string) => (row === undefined ? file : `${file}, ${word} ${row}`);
    const text = { en: `${place('row')}: ${cause.en}`, pt: `${place('linha')}: ${cause.pt}` };
    super(text.en);
    this.text = text;
  }
}

export const fileOf = (path: string, bytes: Uint8Array): SourceFile => ({
  path,
  size: bytes.length,
  bytes: () => Promise.resolve(bytes),
});

export async function finishReading<Result>(reading: Reading<Result>): Promise<Result> {
  for (;;) {
    const next = await reading.next();
    if (next.done) return next.value;
  }
}

/** Runs `reading` as the stretch of a longer one between two points of progress. */
export async function* stretch<Result>(
  reading: Reading<Result> | Task<Result>,
  from: number,
  to: number,
): Reading<Result> {
  for (;;) {
    const next = await reading.next();
    if (next.done) return next.value;
    yield from + next.value * (to - from);
  }
}
