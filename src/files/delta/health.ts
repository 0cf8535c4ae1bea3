import type { Datasets } from '../../../sims/core/dataset.ts';
import type { Task } from '../../../sims/core/task.ts';
import {
  DeltaEngine,
  directLake,
  recordCount,
  SKUS,
  storagePath,
  type DeltaFact,
  type DeltaScenario,
  type FactOf,
  folderDataset,
  type Readability,
  type TableFolder,
} from '../../../sims/delta/index.ts';
import { FORMATS } from '../../figure/format.ts';
import type { Lang, Localized } from '../../figure/language.ts';
import type { Table } from '../../figure/table.ts';
import type { Report } from '../importer.ts';
import { dateText, duration, say } from '../say.ts';
import type { OpenedTable } from './importer.ts';
import { ROW_BUDGET } from './limits.ts';
import { fieldsIn } from './rows.ts';
import { isElsewhere } from './storage.ts';
import { bytesText, fileCount, rowCount, versionCount } from './words.ts';

/** Auto compaction's line between small files and others. */
const SMALL_BYTES = 64 * 2 ** 20;
const LISTED_RANGES = 30;

export const datasetsOf = (name: string, folder: TableFolder): Datasets =>
  new Map([[name, folderDataset(folder)]]);

/** The model answers, on a copy without rows: which files VACUUM and OPTIMIZE choose does not depend on them. */
function* examine({ place: { name }, folder }: OpenedTable, scenario: DeltaScenario) {
  const files = folder.files.map((file) => (file.rows.length ? { ...file, rows: [], unread: true } : file));
  const engine = new DeltaEngine(scenario, datasetsOf(name, { ...folder, files }));
  const run = engine.run();
  const { metadata, files: active } = run.at(0)!.snapshot;
  const state = {
    metadata: metadata!,
    active: [...active.values()],
    rows: Number(run.measure('rows', 0)),
    ...run.strata(0)!,
  };
  yield 0.4;
  const factOf = <Kind extends DeltaFact['kind']>(sql: string, kind: Kind) =>
    engine.apply(sql)[0]!.facts.find((fact): fact is FactOf<Kind> => fact.kind === kind);
  const vacuum = factOf(`VACUUM ${name} DRY RUN`, 'vacuumed');
  yield 0.7;
  return { ...state, vacuum, optimize: factOf(`OPTIMIZE ${name}`, 'optimized') };
}

type Findings = ReturnType<typeof examine> extends Generator<number, infer Result> ? Result : never;
type Sentence = Localized | false | 0 | undefined;

const sum = <Item>(items: readonly Item[], amount: (item: Item) => number) =>
  items.reduce((total, item) => total + amount(item), 0);
const bytesIn = (files: readonly { size: number }[]) => bytesText(sum(files, ({ size }) => size));

function smallFiles({ active, optimize }: Findings): Sentence[] {
  const sizes = Float64Array.from(active, ({ size }) => size).sort();
  const deleted = sum(active, ({ deletionVector }) => deletionVector?.cardinality ?? 0);
  return [
    active.length > 1 &&
      say(
        'Small files: {small} of {all} are under 64 MB, and the middle one is {median}.',
        'Arquivos pequenos: {small} de {all} têm menos de 64 MB, e o mediano tem {median}.',
        {
          small: sizes.filter((size) => size < SMALL_BYTES).length,
          all: active.length,
          median: bytesText(sizes[sizes.length >> 1]!),
        },
      ),
    optimize
      ? say(
          'OPTIMIZE would rewrite {before} ({bytes}) as {after}. Storage grows until a later VACUUM.',
          'OPTIMIZE reescreveria {before} ({bytes}) como {after}. O armazenamento cresce até um VACUUM posterior.',
          {
            before: fileCount(optimize.filesRemoved),
            after: fileCount(optimize.filesAdded),
            bytes: bytesText(optimize.bytesRewritten),
          },
        )
      : say('OPTIMIZE would rewrite nothing.', 'OPTIMIZE não reescreveria nada.'),
    deleted &&
      say(
        'Deletion vectors hide {rows}. The data stays on disk until REORG … APPLY (PURGE) and a later VACUUM.',
        'Deletion vectors ocultam {rows}. Os dados ficam no disco até um REORG … APPLY (PURGE) e um VACUUM posterior.',
        { rows: rowCount(deleted) },
      ),
  ];
}

function vacuumSentences({ vacuum }: Findings): Sentence[] {
  if (!vacuum) return [];
  const {
    filesDeleted,
    bytesDeleted,
    filesTooYoung,
    bytesTooYoung,
    versionsLost,
    nextDeletableMs = 0,
  } = vacuum;
  const retention = duration(vacuum.retentionMs);
  return [
    filesDeleted
      ? say(
          'VACUUM would free {bytes} in {files} unused for over {retention}, and {versions} would lose files.',
          'VACUUM liberaria {bytes} em {files} sem uso há mais de {retention}, e afetaria {versions}.',
          {
            bytes: bytesText(bytesDeleted),
            files: fileCount(filesDeleted),
            retention,
            versions: versionCount(versionsLost),
          },
        )
      : say(
          'VACUUM would free nothing: no file has been unused for over {retention}.',
          'VACUUM não liberaria nada: nenhum arquivo está sem uso há mais de {retention}.',
          { retention },
        ),
    filesTooYoung &&
      say(
        'Unused but too recent for VACUUM: {files} ({bytes}). The first can go on {date}.',
        'Sem uso, mas recente demais para o VACUUM: {files} ({bytes}). O primeiro pode sair em {date}.',
        {
          files: fileCount(filesTooYoung),
          bytes: bytesText(bytesTooYoung),
          date: dateText(Math.min(nextDeletableMs, 8e15)).slice(0, 10),
        },
      ),
  ];
}

function guardrails({ active, rows }: Findings): Localized {
  const all = SKUS.map((sku) => directLake(sku, active.length, rows));
  const smallest = all.find(({ withinGuardrails }) => withinGuardrails);
  const { sku, maxFiles, maxRows } = smallest ?? all.at(-1)!;
  const values = { sku, maxFiles, maxRows };
  if (!smallest)
    return say(
      "Direct Lake: over every SKU's guardrails. {sku} allows {maxFiles} files and {maxRows} rows.",
      'Direct Lake: acima dos guardrails de todos os SKUs. O {sku} permite {maxFiles} arquivos e {maxRows} linhas.',
      values,
    );
  return smallest === all[0]
    ? say(
        "Direct Lake: within every SKU's guardrails. {sku} allows {maxFiles} files and {maxRows} rows.",
        'Direct Lake: dentro dos guardrails de todos os SKUs. O {sku} permite {maxFiles} arquivos e {maxRows} linhas.',
        values,
      )
    : say(
        'Direct Lake: over the guardrails below {sku}, which allows {maxFiles} files and {maxRows} rows.',
        'Direct Lake: acima dos guardrails dos SKUs menores que o {sku}, que permite {maxFiles} arquivos e {maxRows} linhas.',
        values,
      );
}

const READABILITY: Record<Readability, Localized> = {
  readable: say('yes', 'sim'),
  'files-missing': say('no: some of their files are gone', 'não: faltam alguns dos seus arquivos'),
  'beyond-retention': say(
    'not on Delta 4.1: older than the file retention',
    'não no Delta 4.1: mais antigas que a retenção de arquivos',
  ),
  'log-expired': say('no: their log is gone', 'não: o log delas não existe mais'),
};

function versionsTable(readability: readonly Readability[], lang: Lang): Table {
  const starts = readability.flatMap((state, version) => (state === readability[version - 1] ? [] : version));
  const rows = starts.map((from, index) => {
    const to = (starts[index + 1] ?? readability.length) - 1;
    return { cells: [from === to ? `${from}` : `${from}–${to}`, READABILITY[readability[from]!][lang]] };
  });
  return {
    title: say('Time travel', 'Time travel')[lang],
    columns: [say('Versions', 'Versões')[lang], say('Readable', 'Legíveis')[lang]],
    rows: rows.slice(-LISTED_RANGES),
    note:
      rows.length > LISTED_RANGES
        ? say('Earlier versions are left out.', 'As versões anteriores foram omitidas.')[lang]
        : undefined,
  };
}

const STATES = {
  live: say('In the latest version', 'Na última versão'),
  tombstone: say('Only in older versions', 'Só em versões anteriores'),
  'change-data': say('Change data feed', 'Change data feed'),
  untracked: say('Named by no commit', 'Sem commit que os cite'),
  vacuumed: say('In the log, but gone', 'No log, mas ausentes'),
};

const storageTable = ({ files }: Findings, lang: Lang): Table => ({
  title: say('Storage', 'Armazenamento')[lang],
  columns: [
    say('Files', 'Arquivos')[lang],
    say('#Count', '#Quantidade')[lang],
    say('#Size', '#Tamanho')[lang],
  ],
  rows: Object.entries(STATES).flatMap(([state, label]) => {
    const some = files.filter((file) => file.state === state);
    return some.length
      ? { cells: [label[lang], FORMATS[lang].number(some.length), bytesIn(some)[lang]] }
      : [];
  }),
});

function unknowns(
  { place, log, folder }: OpenedTable,
  { files, metadata }: Findings,
  countsRows: boolean,
): Sentence[] {
  const live = folder.files.filter((file, index) => files[index]!.state === 'live');
  const elsewhere = live.filter(({ path }) => isElsewhere(path)).length;
  const unread = live.filter((file) => file.unread).length - elsewhere;
  const untracked = files.filter(({ state }) => state === 'untracked').length;
  const asText = fieldsIn(metadata).filter(({ type }) => typeof type !== 'string' || type === 'binary');
  return [
    !place.data &&
      say(
        'Only the log was given, so there are no rows to query. A file is taken to exist unless a VACUUM in the log would have deleted it.',
        'Só o log foi fornecido, então não há linhas para consultar. Supõe-se que um arquivo existe, a menos que um VACUUM no log o tenha apagado.',
      ),
    place.data &&
      unread &&
      say(
        'The rows of {files} were not loaded: the limit is {rows} rows and {bytes}. OPTIMIZE, VACUUM, count(*) and queries that skip those files still work.',
        'As linhas de {files} não foram carregadas: o limite é de {rows} linhas e {bytes}. OPTIMIZE, VACUUM, count(*) e consultas que pulam esses arquivos ainda funcionam.',
        { files: fileCount(unread), rows: ROW_BUDGET.rows, bytes: bytesText(ROW_BUDGET.bytes) },
      ),
    elsewhere &&
      say(
        'Outside this folder, as in a shallow clone, and not read: {files}.',
        'Fora desta pasta, como em um shallow clone, e sem leitura: {files}.',
        { files: fileCount(elsewhere) },
      ),
    !countsRows &&
      say(
        'The log does not give every file’s number of rows, so row counts are too low.',
        'O log não dá o número de linhas de todos os arquivos, então as contagens ficam abaixo do real.',
      ),
    untracked &&
      say(
        'A copy does not tell the age of a file that no commit names. It is taken to be as old as the log ({files}).',
        'Uma cópia não diz a idade de um arquivo que nenhum commit cita. Supõe-se que tem a idade do log ({files}).',
        { files: fileCount(untracked) },
      ),
    log.commitsLeftOut &&
      say(
        'The history starts at the checkpoint of version {first}. Left out before it: {versions}.',
        'O histórico começa no checkpoint da versão {first}. Antes dele, fora da leitura: {versions}.',
        {
          first: String(folder.earliestVersion),
          versions: versionCount(log.commitsLeftOut),
        },
      ),
    place.data &&
      asText.length &&
      say(
        'Nested and binary columns are read as text: {names}.',
        'Colunas aninhadas e binárias são lidas como texto: {names}.',
        {
          names: asText
            .slice(0, 10)
            .map(({ name }) => name)
            .join(', '),
        },
      ),
    say(
      "Times are those written in the commits, in UTC. Delta itself goes by each log file's date, which copying changes.",
      'Os horários são os gravados nos commits, em UTC. O próprio Delta usa a data de cada arquivo do log, que muda ao copiar.',
    ),
    say(
      'Direct Lake also limits row groups, which the log does not count.',
      'O Direct Lake também limita os row groups, que o log não conta.',
    ),
  ];
}

export function* healthReport(opened: OpenedTable, scenario: DeltaScenario): Task<Report> {
  const findings = yield* examine(opened, scenario);
  const { active, rows, readability, files } = findings;
  const { version, timeMs } = opened.log.commits.at(-1)!;
  const lost = files.filter(
    ({ state, spans }) => state === 'vacuumed' && spans.some(({ until }) => until === undefined),
  ).length;
  const loaded = new Set(opened.folder.files.filter((file) => !file.unread).map(({ path }) => path));
  const countsRows = active.every(
    (add) => recordCount(add) !== undefined || loaded.has(storagePath(add.path)),
  );
  const readable = readability.filter((state) => state === 'readable').length;
  const found: Sentence[] = [
    say(
      '{name} is at version {version}, of {date}: {rows} in {files} ({bytes}).',
      '{name} está na versão {version}, de {date}: {rows} em {files} ({bytes}).',
      {
        name: opened.place.name,
        version: String(version),
        date: dateText(timeMs).slice(0, 10),
        rows: countsRows
          ? rowCount(rows)
          : say('an unknown number of rows', 'um número desconhecido de linhas'),
        files: fileCount(active.length),
        bytes: bytesIn(active),
      },
    ),
    lost &&
      say(
        'The latest version cannot be read: the folder lacks {files} that it needs. Either the copy is incomplete, or the table is damaged.',
        'A última versão não pode ser lida: a pasta não tem {files} de que ela precisa. Ou a cópia está incompleta, ou a tabela está danificada.',
        { files: fileCount(lost) },
      ),
    ...(lost ? [] : smallFiles(findings)),
    ...vacuumSentences(findings),
    say(
      'Time travel can read {readable} of {versions}.',
      'O time travel consegue ler {readable} de {versions}.',
      { readable, versions: versionCount(version + 1) },
    ),
    guardrails(findings),
  ];
  const said = (sentences: Sentence[]) => sentences.filter((sentence) => typeof sentence === 'object');
  return {
    found: said(found),
    unknown: said(unknowns(opened, findings, countsRows)),
    tables: (lang) => [storageTable(findings, lang), versionsTable(readability, lang)],
  };
}
