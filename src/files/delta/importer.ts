import { MINUTE_MS } from '../../../sims/core/time.ts';
import {
  delta,
  type DeltaRun,
  type DeltaScenario,
  type EngineVersion,
  type TableFolder,
} from '../../../sims/delta/index.ts';
import {
  FileError,
  stretch,
  type Answers,
  type Importer,
  type Preview,
  type Question,
  type Reading,
  type SourceFile,
} from '../importer.ts';
import { dateText, say, verbatim } from '../say.ts';
import { filesInZip, isZip } from '../zip.ts';
import { tablesZip, ZIP_NAME } from './export.ts';
import { datasetsOf, healthReport } from './health.ts';
import { logFolders, placeOf, tablePath, type TablePlace } from './locate.ts';
import { readLog, type Log } from './log.ts';
import { sampleFiles } from './sample.ts';
import { readFolder } from './storage.ts';

const PREVIEW_ROWS = 6;

export interface OpenedTable {
  place: TablePlace;
  log: Log;
  folder: TableFolder;
}

/** What is slow, kept from one answer to the next. Only the last table stays, as it can be large. */
interface Memory {
  given: readonly SourceFile[];
  files: SourceFile[];
  opened?: OpenedTable;
}
const memories = new WeakMap<SourceFile, Memory>();

/** A zip beside a table's own files is one more file in its folder. */
async function remembered(given: readonly SourceFile[]): Promise<Memory> {
  const known = given[0] && memories.get(given[0]);
  if (known?.given.length === given.length && known.given.every((file, index) => file === given[index]))
    return known;
  let files = [...given];
  if (given.some(isZip) && !logFolders(given).length)
    for (const zip of given.filter(isZip)) files = files.concat(await filesInZip(zip));
  const memory = { given, files };
  if (given[0]) memories.set(given[0], memory);
  return memory;
}

async function* open(place: TablePlace): Reading<OpenedTable> {
  const split = place.data ? 0.3 : 0.9;
  const log = yield* stretch(readLog(place), 0, split);
  return { place, log, folder: yield* stretch(readFolder(place, log), split, 0.9) };
}

function ask(answers: Answers, question: Question & { answer: string }): Question & { answer: string } {
  const { id, options } = question;
  const answer = answers.get(id) ?? question.answer;
  if (options.some(({ value }) => value === answer)) return { ...question, answer };
  const allowed = options
    .slice(0, 20)
    .map(({ value }) => value)
    .join(', ');
  throw new FileError(
    id,
    say('is "{answer}"; use one of {allowed}.', 'é "{answer}"; use um destes: {allowed}.', {
      answer,
      allowed,
    }),
  );
}

function runtimeQuestion({ commits }: Log) {
  const writer = commits.findLast(({ actions }) => actions[0]!.commitInfo!.engineInfo)?.actions[0]!
    .commitInfo!.engineInfo;
  return {
    id: 'engine',
    label: say('Delta version', 'Versão do Delta'),
    options: [
      { value: '4.1', label: verbatim('4.1 (Runtime 2.0)') },
      { value: '3.2', label: verbatim('3.2 (Runtime 1.3)') },
    ],
    answer: /Delta-Lake\/[0-3]\./.test(writer ?? '') ? '3.2' : '4.1',
  };
}

const CLOCK_QUESTION = {
  id: 'as-of',
  label: say('Count retention up to', 'Contar a retenção até'),
  options: [
    { value: 'today', label: say('today', 'hoje') },
    { value: 'last-commit', label: say('the last commit', 'o último commit') },
  ],
  answer: 'today',
};

/** New rows take the room that the table's own do. */
function averageRowBytes({ files }: TableFolder): number | undefined {
  let [bytes, rows] = [0, 0];
  for (const { size, rowCount } of files) if (rowCount) [bytes, rows] = [bytes + size, rows + rowCount];
  return rows ? Math.min(1e10, Math.ceil(bytes / rows) || 1) : undefined;
}

function previewOf(run: DeltaRun): Preview {
  const { name, at } = run.table(0)!;
  return {
    name,
    kind: say('Delta table, version {version}', 'Tabela Delta, versão {version}', {
      version: String(at.version),
    }),
    columns: at.columns.map((column) => ({ name: column.name, role: verbatim(column.type.toUpperCase()) })),
    rows: at.rows.slice(0, PREVIEW_ROWS).map(({ cells }) => cells.map((cell) => cell ?? 'NULL')),
    rowCount: at.rowCount,
    skipped: [],
    skippedCount: 0,
  };
}

export const importer: Importer = {
  wants: say(
    "A Delta table's folder, a zip of it, or just its _delta_log folder. You work on a copy in memory: the table itself is never changed.",
    'A pasta de uma tabela Delta, um zip dela, ou só a pasta _delta_log. Você trabalha em uma cópia na memória: a tabela em si nunca é alterada.',
  ),
  takesFolders: true,
  samples: [
    { label: say('A table that needs upkeep', 'Uma tabela que precisa de manutenção'), files: sampleFiles },
  ],
  exports: [
    {
      label: say(
        'Save the simulated tables as Delta (.zip)',
        'Salvar as tabelas simuladas como Delta (.zip)',
      ),
      name: ZIP_NAME,
      *write({ run, step }) {
        return [yield* tablesZip(run as DeltaRun, step)];
      },
    },
  ],
  recognises: async (files) => logFolders((await remembered(files)).files).length > 0,

  async *read(given, answers) {
    const memory = await remembered(given);
    const logs = logFolders(memory.files);
    if (!logs.length) {
      const cause = say(
        'it has no Delta log. Bring the folder that holds _delta_log, whose files are named like 00000000000000000000.json.',
        'não tem um log Delta. Traga a pasta que contém _delta_log, cujos arquivos têm nomes como 00000000000000000000.json.',
      );
      throw new FileError(given.length === 1 ? given[0]!.path : (given[0]?.path.split('/')[0] ?? '?'), cause);
    }
    const paths = logs.map(tablePath);
    const which = ask(answers, {
      id: 'table',
      label: say('Table', 'Tabela'),
      options: paths.map((value) => ({ value, label: verbatim(value) })),
      answer: paths[0]!,
    });
    const logPath = logs[paths.indexOf(which.answer)]!;
    const questions = logs.length > 1 ? [which] : [];
    try {
      if (memory.opened?.place.logPath !== logPath)
        memory.opened = yield* open(placeOf(memory.files, logPath));
    } catch (error) {
      // Another of the tables may be sound.
      if (questions.length && error instanceof FileError) return { questions, previews: [], refusal: error };
      throw error;
    }
    const { place, log, folder } = memory.opened;
    const [engine, clock] = [ask(answers, runtimeQuestion(log)), ask(answers, CLOCK_QUESTION)];
    const nowMs = Math.max(log.commits.at(-1)!.timeMs, clock.answer === 'today' ? Date.now() : 0);
    const rowBytes = averageRowBytes(folder);
    const scenario: DeltaScenario = {
      format: 1,
      sim: 'delta',
      engine: engine.answer as EngineVersion,
      preset: 'fabric',
      start: dateText(Math.floor(nowMs / MINUTE_MS + 1) * MINUTE_MS).slice(0, 16),
      ...(rowBytes && { rowBytes }),
      setup: [{ open: { table: place.name, dataset: place.name } }],
      steps: [],
    };
    const report = yield* stretch(healthReport(memory.opened, scenario), 0.9, 0.97);
    const datasets = datasetsOf(place.name, folder);
    const run = yield* stretch(delta.simulation(scenario, datasets), 0.97, 1);
    return {
      questions: [...questions, engine, clock],
      previews: [previewOf(run)],
      imported: { scenario, datasets, run, step: 0, report },
    };
  },
};
