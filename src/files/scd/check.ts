import { greatest } from 'd3-array';
import type { Column } from '../../../sims/core/dataset.ts';
import type { Task } from '../../../sims/core/task.ts';
import { DAY_MS, SECOND_MS } from '../../../sims/core/time.ts';
import { checkDimension, LIMITS, type CheckRequest, type FindingKind } from '../../../sims/scd/index.ts';
import type { Lang, Localized } from '../../figure/language.ts';
import type { Imported } from '../importer.ts';
import { dateText, say } from '../say.ts';
import { each, mapCells, walk, type Cells } from '../table/cells.ts';
import type { Interview } from '../table/interview.ts';
import { cellsOf, findColumn, type Sheet } from '../table/sheet.ts';
import { cellError, idsOf, timesOf, withNulls } from '../table/values.ts';
import {
  askKey,
  distinctCount,
  guessDate,
  guessKey,
  guessReference,
  isIdName,
  NAMES,
  varietyOf,
} from './roles.ts';

const FAULTS: Record<FindingKind, Localized> = {
  'several-current': say('Several current rows', 'Várias linhas atuais'),
  overlap: say('Overlap', 'Sobreposição'),
  gap: say('Gap', 'Lacuna'),
  'empty-interval': say('Ends as it starts', 'Termina quando começa'),
  'reversed-interval': say('Ends before it starts', 'Termina antes de começar'),
  'flag-mismatch': say('Flag against dates', 'Flag contradiz as datas'),
  'null-key': say('No key', 'Sem chave'),
  'duplicate-surrogate-key': say('Repeated surrogate key', 'Surrogate key repetida'),
  'doubled-fact': say('Repeated fact', 'Fato repetido'),
  'orphaned-fact': say('Fact with no row', 'Fato sem linha'),
  'misplaced-fact': say('Fact on the wrong version', 'Fato na versão errada'),
};

const WITNESS_ROWS = 5000;
const END_UNITS_MS = { 'next-start': 0, 'last-day': DAY_MS, 'last-second': SECOND_MS, 'last-millisecond': 1 };
const ENDS = {
  'next-start': say('the next one’s start', 'o início da próxima'),
  'last-day': say('its own last day', 'o último dia dela'),
  'last-second': say('its own last second', 'o último segundo dela'),
  'last-millisecond': say('its own last millisecond', 'o último milissegundo dela'),
};

const flagsOf = (sheet: Sheet, name: string) =>
  mapCells(cellsOf(sheet, name), (cell, row) => {
    if (/^(true|t|1|1\.0|y|yes|s|sim|verdadeiro)$/i.test(String(cell))) return true;
    if (/^(false|f|0|0\.0|n|no|n[aã]o|falso|null)$/i.test(String(cell))) return false;
    throw cellError(sheet, name, row, say('it must be true or false', 'precisa ser true ou false'));
  });

/** The convention under which most versions meet the next one of their key. */
function* askEndUnitMs(
  interview: Interview,
  sheet: Sheet,
  keys: Cells,
  froms: Float64Array,
  tos: Float64Array,
): Task<number> {
  const closed: [key: string, toMs: number][] = [];
  yield* walk(
    keys,
    String,
    (key, row) => tos[row]! < Date.UTC(9000, 0) && closed.push([key, tos[row]!]) === WITNESS_ROWS,
  );
  const starts = new Map(closed.map(([key]) => [key, new Set<number>()]));
  yield* walk(
    keys,
    (key) => starts.get(String(key)),
    (own, row) => void own?.add(froms[row]!),
  );
  const meetings = (unitMs: number) =>
    closed.filter(([key, toMs]) => starts.get(key)!.has(toMs + unitMs)).length;
  const guess = greatest(Object.keys(ENDS) as (keyof typeof ENDS)[], (end) => meetings(END_UNITS_MS[end]));
  return END_UNITS_MS[
    interview.require({
      id: 'ends',
      label: say('A version’s end is', 'O fim de uma versão é'),
      options: ENDS,
      guess,
      sheet,
    })
  ];
}

function* factsToCheck(
  interview: Interview,
  sheet: Sheet,
  dimension: Sheet,
  surrogate: string,
): Task<CheckRequest['facts']> {
  const pointer = interview.column(sheet, {
    id: 'fact-key',
    label: say('Surrogate key', 'Surrogate key'),
    guess: yield* guessReference(sheet, dimension, surrogate),
  });
  const others = sheet.names.filter((name) => name !== pointer);
  const id = interview.column(sheet, {
    id: 'fact-id',
    label: say('Fact id', 'Id do fato'),
    guess: guessKey(sheet, others),
  });
  const date = interview.column(sheet, {
    id: 'fact-date',
    label: say('Date', 'Data'),
    guess: guessDate(sheet, others),
  });
  const columns = new Map<string, Column>(
    Object.entries({
      id: yield* idsOf(sheet, id),
      pointer: yield* idsOf(sheet, pointer),
      date: withNulls(yield* timesOf(interview, sheet, date)),
    }),
  );
  return {
    dataset: { rowCount: sheet.rowNumbers.length, columns },
    id: 'id',
    surrogateKey: 'pointer',
    date: 'date',
  };
}

/** Examines someone's own type 2 dimension, and the facts that point at it. */
export function* check(interview: Interview, sheet: Sheet, factSheet?: Sheet): Task<Imported> {
  const role = (id: 'from' | 'to' | 'current' | 'deleted' | 'surrogate', en: string, pt: string) => ({
    id,
    label: say(en, pt),
    guess: findColumn(sheet.names, ...NAMES[id]),
  });
  const from = interview.column(sheet, role('from', 'Valid from', 'Válida de'));
  const to = interview.column(sheet, role('to', 'Valid to', 'Válida até'));
  const current = interview.optionalColumn(sheet, role('current', 'Current flag', 'Flag de atual'));
  const deleted = interview.optionalColumn(sheet, role('deleted', 'Deleted flag', 'Flag de excluída'));
  // "CustomerKey" beside "CustomerID" differs in every row; taken for the business key, it would hide every fault.
  const isCounter = (name: string) =>
    /key$/i.test(name) &&
    sheet.names.some(
      (other) =>
        other !== name && /(id|key|code)$/i.test(other) && varietyOf(sheet, other) < varietyOf(sheet, name),
    );
  const surrogateRole = role('surrogate', 'Surrogate key', 'Surrogate key');
  const surrogate = interview.optionalColumn(sheet, {
    ...surrogateRole,
    guess: surrogateRole.guess ?? sheet.names.find(isCounter),
  });
  const others = sheet.names.filter((name) => ![from, to, current, deleted, surrogate].includes(name));
  const distinct = yield* each(others, (name) => distinctCount(sheet, name));
  const repeating = others.filter((_, index) => distinct[index]! < sheet.rowNumbers.length);
  const key = askKey(interview, sheet, repeating.some(isIdName) ? repeating : others, LIMITS.keyColumns);

  const [froms, tos] = [yield* timesOf(interview, sheet, from), yield* timesOf(interview, sheet, to)];
  const columns = new Map<string, Column>([
    [from, withNulls(froms)],
    [to, withNulls(tos)],
  ]);
  for (const name of surrogate ? [surrogate, ...key] : key) columns.set(name, yield* idsOf(sheet, name));
  for (const name of [current, deleted]) if (name) columns.set(name, yield* flagsOf(sheet, name));
  const inclusiveEndMs = yield* askEndUnitMs(interview, sheet, yield* idsOf(sheet, key[0]!), froms, tos);
  const facts =
    factSheet && surrogate ? yield* factsToCheck(interview, factSheet, sheet, surrogate) : undefined;
  interview.requireComplete();

  const dimension = { rowCount: sheet.rowNumbers.length, columns };
  const { counts, findings } = yield* checkDimension({
    dimension,
    key,
    from,
    to,
    current,
    deleted,
    surrogateKey: surrogate,
    inclusiveEndMs,
    facts,
  });
  const faults = (Object.keys(FAULTS) as FindingKind[]).filter((kind) => counts[kind] > 0);
  const found = [
    say('Rows checked: {rows}, by {key}.', 'Linhas verificadas: {rows}, por {key}.', {
      rows: dimension.rowCount,
      key: key.join(', '),
    }),
    ...faults.map((kind) =>
      say('{fault}: {count}.', '{fault}: {count}.', { fault: FAULTS[kind], count: counts[kind] }),
    ),
  ];
  if (faults.length === 0)
    found.push(
      say(
        'No overlap, no gap, and at most one current row for each key.',
        'Nenhuma sobreposição, nenhuma lacuna e no máximo uma linha atual por chave.',
      ),
    );
  const unknown = [
    ...(counts.gap > 0 && !deleted
      ? [
          say(
            'Whether a gap is a delete: there is no deleted flag.',
            'Se uma lacuna é uma exclusão: não há flag de excluída.',
          ),
        ]
      : []),
    ...(facts
      ? []
      : [
          say(
            'Whether facts point at the right versions. That takes the fact table and a surrogate key.',
            'Se os fatos apontam para as versões certas. Isso exige a tabela de fatos e uma surrogate key.',
          ),
        ]),
  ];
  const table = (lang: Lang) => ({
    title: say('Faults, up to 20 of each kind', 'Falhas, até 20 de cada tipo')[lang],
    columns: [
      say('Fault', 'Falha'),
      say('Key', 'Chave'),
      say('Rows of the file', 'Linhas do arquivo'),
      say('When', 'Quando'),
    ].map((name) => name[lang]),
    rows: findings.map(({ kind, key, rows, fromMs, toMs }) => {
      const { rowNumbers } = kind.endsWith('-fact') ? factSheet! : sheet;
      const period =
        (fromMs ?? toMs) === null
          ? ''
          : [fromMs, toMs].map((timeMs) => (timeMs === null ? '…' : dateText(timeMs))).join(' – ');
      return {
        cells: [FAULTS[kind][lang], key ?? '', rows.map((row) => rowNumbers[row]).join(', '), period],
      };
    }),
  });
  return { report: { found, unknown, tables: (lang) => (findings.length > 0 ? [table(lang)] : []) } };
}
