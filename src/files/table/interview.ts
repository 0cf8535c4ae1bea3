import { InputError } from '../../../sims/core/input-error.ts';
import type { Task } from '../../../sims/core/task.ts';
import type { Localized } from '../../figure/language.ts';
import { FileError, finishReading, stretch } from '../importer.ts';
import type { Answers, Imported, Importer, Preview, Question } from '../importer.ts';
import { say, verbatim } from '../say.ts';
import { emptyRows } from './cells.ts';
import { readSheets } from './read.ts';
import {
  cellsOf,
  looseName,
  previewOf,
  rowOf,
  rowsWhere,
  skippedRow,
  type Sheet,
  type Skipped,
} from './sheet.ts';

export interface Asking<Value extends string> {
  id: string;
  label: Localized;
  /** With none, the answer is typed. */
  options?: readonly Value[] | Partial<Record<Value, Localized>>;
  guess?: Value;
  why?: Localized;
  /** The table that it is about. Tables of the same layout share the question. */
  sheet?: Sheet;
  group?: Localized;
}

interface Role {
  id: string;
  label: Localized;
  guess: string | undefined;
}

/** Stops an import that cannot go on without an answer. */
class Unanswered extends Error {}

const NO_COLUMN = '-';

/** One pass of an importer over its tables: what it asked, and what it took each table and column for. */
export class Interview {
  private readonly asked = new Map<string, Question>();
  private readonly kinds = new Map<string, Localized>();
  private readonly roles = new Map<string, Map<string, Localized>>();
  private readonly skipped = new Map<string, Skipped[]>();

  constructor(
    readonly sheets: readonly Sheet[],
    private readonly answers: Answers,
  ) {}

  get questions(): Question[] {
    return [...this.asked.values()];
  }

  get complete(): boolean {
    return this.questions.every(({ answer }) => answer !== undefined);
  }

  get previews(): Preview[] {
    return this.sheets.map((sheet) =>
      previewOf(
        sheet,
        this.kinds.get(sheet.name) ?? verbatim(''),
        this.roles.get(sheet.layout) ?? new Map(),
        this.skipped.get(sheet.name) ?? [],
      ),
    );
  }

  /** The answer, or the guess, or nothing yet. Among tables of several layouts the id is `id:file`, and `id` answers for all. */
  ask<Value extends string>({
    id,
    label,
    options = [],
    guess,
    why,
    sheet,
    group,
  }: Asking<Value>): Value | undefined {
    const alike = this.sheets.filter(({ layout }) => layout === sheet?.layout);
    const first = alike[0]?.name;
    const fullId = first !== undefined && alike.length < this.sheets.length ? `${id}:${first}` : id;
    const choices = Array.isArray(options)
      ? options.map((value: string) => ({ value, label: verbatim(value) }))
      : Object.entries(options as Record<string, Localized>).map(([value, label]) => ({ value, label }));
    const given = this.answers.get(fullId) ?? this.answers.get(id);
    const fits = choices.length === 0 ? Boolean(given) : choices.some(({ value }) => value === given);
    const answer = fits ? (given as Value) : guess;
    if (first !== undefined) group ??= verbatim(alike.length > 1 ? `${first} (+${alike.length - 1})` : first);
    if (!this.asked.has(fullId))
      this.asked.set(fullId, { id: fullId, label, options: choices, answer, why, group });
    return answer;
  }

  require<Value extends string>(asking: Asking<Value>): Value {
    const answer = this.ask(asking);
    if (answer === undefined) throw new Unanswered();
    return answer;
  }

  /** The tables to read. Of a workbook's several worksheets, those that are `recognised` are guessed. */
  chosenSheets(recognised: (sheet: Sheet) => boolean): Sheet[] {
    const isAnyKnown = this.sheets.some(recognised);
    const options = { read: say('read', 'ler'), ignore: say('left out', 'deixar de fora') };
    const chosen = this.sheets.filter((sheet) => {
      if (!sheet.isOneOfSeveral) return true;
      const guess = recognised(sheet) || !isAnyKnown ? 'read' : 'ignore';
      const group = say('Worksheets', 'Planilhas');
      this.describe(sheet, say('left out', 'deixada de fora'));
      return (
        this.require({ id: `sheet:${sheet.name}`, label: verbatim(sheet.name), options, guess, group }) ===
        'read'
      );
    });
    if (chosen.length > 0) return chosen;
    throw new FileError(
      this.sheets[0]!.name,
      say('choose a worksheet to read.', 'escolha uma planilha para ler.'),
    );
  }

  column(sheet: Sheet, role: Role): string {
    const why = say('No column name suggests it.', 'Nenhum nome de coluna indica isso.');
    const name = this.require({ ...role, sheet, options: sheet.names, why: role.guess ? undefined : why });
    return this.use(sheet, name, role.label);
  }

  optionalColumn(sheet: Sheet, role: Role): string | undefined {
    const names = sheet.names.map((name) => [name, verbatim(name)] as const);
    const options = Object.fromEntries([[NO_COLUMN, say('none', 'nenhuma')] as const, ...names]);
    const name = this.require({ ...role, sheet, options, guess: role.guess ?? NO_COLUMN });
    return name === NO_COLUMN ? undefined : this.use(sheet, name, role.label);
  }

  use(sheet: Sheet, name: string, role: Localized): string {
    const roles = this.roles.get(sheet.layout) ?? new Map<string, Localized>();
    this.roles.set(sheet.layout, roles.set(looseName(name), role));
    return name;
  }

  describe(sheet: Sheet, kind: Localized): void {
    this.kinds.set(sheet.name, kind);
  }

  skip(sheet: Sheet, row: number, reason: Localized): void {
    const skipped = this.skipped.get(sheet.name) ?? [];
    skipped.push(skippedRow(sheet.rowNumbers[row]!, rowOf(sheet, row), reason));
    this.skipped.set(sheet.name, skipped);
  }

  /** The sheet without the rows in which a column is empty, which the preview lists. */
  rowsWith(sheet: Sheet, name: string): Sheet {
    const empty = new Set(emptyRows(cellsOf(sheet, name)));
    if (empty.size === 0) return sheet;
    const reason = say('"{name}" is empty', '"{name}" está vazio', { name });
    for (const row of empty) this.skip(sheet, row, reason);
    const kept = rowsWhere(sheet, (row) => !empty.has(row));
    if (kept.rowNumbers.length > 0) return kept;
    throw new FileError(
      sheet.name,
      say('{reason} in every row.', '{reason} em todas as linhas.', { reason }),
    );
  }

  /** Call before slow work that would be wasted while a question is open. */
  requireComplete(): void {
    if (!this.complete) throw new Unanswered();
  }
}

const READING_SHARE = 0.6;

/** An importer of tables. `interpret` asks what it needs as it goes, and is run again after each answer. */
export function tableImporter(parts: {
  wants: Localized;
  exports: Importer['exports'];
  recognises: (sheet: Sheet) => boolean;
  interpret: (interview: Interview) => Task<Imported>;
}): Importer {
  return {
    wants: parts.wants,
    exports: parts.exports,
    recognises: async (files) => (await finishReading(readSheets(files))).some(parts.recognises),
    async *read(files, answers) {
      const interview = new Interview(yield* stretch(readSheets(files), 0, READING_SHARE), answers);
      let [imported, refusal]: [Imported?, Error?] = [];
      try {
        imported = yield* stretch(parts.interpret(interview), READING_SHARE, 1);
      } catch (error) {
        if (error instanceof FileError || error instanceof InputError) refusal = error;
        else if (!(error instanceof Unanswered)) throw error;
      }
      const { questions, previews, complete } = interview;
      return complete ? { questions, previews, imported, refusal } : { questions, previews };
    },
  };
}
