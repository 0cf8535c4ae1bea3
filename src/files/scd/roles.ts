import { greatest, groups } from 'd3-array';
import type { Task } from '../../../sims/core/task.ts';
import { Keys, NULL_KEY } from '../../../sims/scd/store/keys.ts';
import type { Localized } from '../../figure/language.ts';
import { say } from '../say.ts';
import { walk } from '../table/cells.ts';
import { looksLikeDate } from '../table/dates.ts';
import type { Interview } from '../table/interview.ts';
import { cellsOf, findColumn, looseName, type Cell, type Sheet } from '../table/sheet.ts';
import { dateInName } from './days.ts';

export const KINDS = {
  full: say('a full extract', 'uma extração completa'),
  incremental: say('new and changed rows only', 'só linhas novas e alteradas'),
  cdc: say('a CDC feed', 'um feed de CDC'),
  facts: say('facts', 'fatos'),
  dimension: say('a dimension to check', 'uma dimensão a verificar'),
  ignore: say('left out', 'deixado de fora'),
};

export type Kind = keyof typeof KINDS;

/** Tables with the same columns, such as the extracts of several days. */
export interface Source {
  kind: Kind;
  sheets: [Sheet, ...Sheet[]];
}

/** Loose names of columns, in English and Portuguese, the surest first. */
export const NAMES = {
  from: [
    '(valid|effective|rec|dbtvalid|rowstart)(from|start)(date|at|datekey)?|validode|iniciovigencia|vigenciainicio',
    'start(date|at)|datainicio|dtinicio',
  ],
  to: [
    '(valid|effective|rec|dbtvalid|rowend)(to|end|until)(date|at|datekey)?|validoate|fimvigencia|vigenciafim',
    'end(date|at)|datafim|dtfim',
  ],
  current: ['(rec|row)?(is)?(current|active)(flag|row)?|(flag|fl|registro)?(atual|ativo|vigente)'],
  deleted: ['(is)?deleted(flag)?|(flag|fl)?(excluido|deletado)'],
  surrogate: ['surrogate(key)?|sk.*|.*sk|chavesubstituta'],
  operation: ['op|operation|operacao|changetype|cdc(op|operation)|action|acao|tipo(de)?operacao'],
  changed: [
    '.*(changed|modified|updated|committimestamp|alteracao|atualizacao|sequence).*',
    '.*(timestamp|time|date|data).*|ts|tsms',
  ],
  batch: ['batch.*|lote.*'],
  snapshot: ['(snapshot|extract|extracted|asof)(date|on|at)?|data(da|de|do)?(extracao|snapshot|referencia)'],
  amount: ['amount|valor|revenue|receita|total|valortotal', '.*(amount|valor|revenue).*'],
  loaded: ['.*(loaded|loaddate|ingest|carga).*'],
  report: [
    'city|cidade|municipio|category|categoria',
    'region|regiao|state|estado|uf|country|pais|segment|segmento',
  ],
};

const ID = /(^|[^a-z])(id|key|code|c[oó]digo|cod|chave|sku|cpf|cnpj)($|[^a-z])/i;
const SAMPLE_ROWS = 2000;

const sampleOf = (sheet: Sheet, name: string) =>
  cellsOf(sheet, name)
    .slice(0, SAMPLE_ROWS)
    .filter((cell) => cell !== null)
    .map(String);
export const isIdName = (name: string) => ID.test(name.replace(/(?<=[a-z])(?=[A-Z])/g, ' '));

export const varietyOf = (sheet: Sheet, name: string): number => new Set(sampleOf(sheet, name)).size;

/** Unlike `varietyOf`, of the whole column. An empty cell is a value too. */
export function* distinctCount(sheet: Sheet, name: string): Task<number> {
  const [keys, ids] = [new Keys(), new Int32Array(sheet.rowNumbers.length)];
  yield* keys.addAll([cellsOf(sheet, name)], ids, 0);
  return keys.count - (ids.includes(NULL_KEY) ? 0 : 1);
}

/** Of the columns named like an id, or else of all, the first with the most different values. */
export function guessKey(sheet: Sheet, names: readonly string[]): string | undefined {
  const ids = names.filter(isIdName);
  return (ids.length > 0 ? ids : names).toSorted((a, b) => varietyOf(sheet, b) - varietyOf(sheet, a))[0];
}

/** The column that points at another table: the one named like its key, or else the one that shares most values with it. */
export function* guessReference(sheet: Sheet, target: Sheet, key: string): Task<string | undefined> {
  const named = sheet.names.find(
    (name) => looseName(name) === looseName(key) && !/^(id|codigo)$/.test(looseName(name)),
  );
  if (named) return named;
  const bare = (cell: Cell) => String(cell).replace(/^0+/, '');
  const wanted = new Set(sheet.names.flatMap((name) => sampleOf(sheet, name).map(bare)));
  const keys = new Set<string>();
  yield* walk(cellsOf(target, key), bare, (id, row) => {
    if (wanted.has(id)) keys.add(id);
    return row + 1 === 50 * SAMPLE_ROWS;
  });
  // Any column of small numbers shares values with a key that counts from 1, so the table's own name decides first.
  const stem = looseName(
    /\p{L}{4,}/u.exec(target.name.replace(/^.*\/|dim/gi, ''))?.[0] ?? target.name,
  ).replace(/e?s$/, '');
  const score = (name: string) =>
    sampleOf(sheet, name).filter((cell) => keys.has(bare(cell))).length *
    (looseName(name).includes(stem) ? SAMPLE_ROWS : 1);
  return greatest(sheet.names.filter(score), score);
}

export function guessDate(sheet: Sheet, names: readonly string[]): string | undefined {
  const dated = names.filter((name) => looksLikeDate(sampleOf(sheet, name)[0] ?? null));
  const named = [
    '(order|sale|sales|fact|transaction|invoice)date|data(do|da|de)?(pedido|venda)',
    '.*(date|data).*',
  ];
  return findColumn(dated, ...named) ?? dated[0] ?? findColumn(names, ...named);
}

function looksLike(sheet: Sheet, others: Sheet[]): Kind {
  const has = (role: keyof typeof NAMES, table = sheet) =>
    findColumn(table.names, ...NAMES[role]) !== undefined;
  if (has('from') && has('to') && dateInName(sheet) === undefined) return 'dimension';
  if (has('operation')) return 'cdc';
  const strangers = others.filter((other) => !isKin(sheet, other));
  const hasDimension = strangers.some((other) => dateInName(other) ?? has('operation', other));
  const isMeasured = has('amount') ? strangers.length > 0 : hasDimension && dateInName(sheet) === undefined;
  return isMeasured && guessDate(sheet, sheet.names) ? 'facts' : 'full';
}

/** Whether a table has most of another's columns. */
function isKin(sheet: Sheet, other: Sheet): boolean {
  const own = sheet.names.map(looseName);
  return other.names.filter((name) => own.includes(looseName(name))).length > other.names.length / 2;
}

export const holdsMembers = (kind: Kind): boolean =>
  kind === 'full' || kind === 'incremental' || kind === 'cdc';

/** Asks what each table is. One dimension is loaded at a time, so the tables of any other are first left out. */
export function sourcesOf(interview: Interview): Source[] {
  const alike = groups(interview.sheets, ({ layout }) => layout).map(
    ([, sheets]) => sheets as Source['sheets'],
  );
  const firsts = alike.map(([sheet]) => sheet);
  const guesses = firsts.map((sheet) => looksLike(sheet, firsts));
  const main = firsts[guesses.includes('full') ? guesses.indexOf('full') : guesses.indexOf('cdc')];
  const mainDates = new Set(alike.find(([sheet]) => sheet === main)?.map(dateInName));
  // On a day of its own, a table with other columns may be an extract gone wrong, which must not be dropped.
  const isAnotherDay = (sheet: Sheet) =>
    dateInName(sheet) && dateInName(main!) && !mainDates.has(dateInName(sheet));
  return alike.map((sheets, index) => {
    const isStranger =
      holdsMembers(guesses[index]!) &&
      sheets[0] !== main &&
      !isKin(sheets[0], main!) &&
      !sheets.every(isAnotherDay);
    const label: Localized = say('This is', 'Isto é');
    const kind = interview.require({
      id: 'kind',
      label,
      options: KINDS,
      guess: isStranger ? 'ignore' : guesses[index],
      sheet: sheets[0],
    });
    for (const sheet of sheets) interview.describe(sheet, KINDS[kind]);
    return { kind, sheets };
  });
}

/** Asks for a key, and for a further part of it each time that one is given. */
export function askKey(
  interview: Interview,
  sheet: Sheet,
  names: readonly string[],
  mostParts: number,
): string[] {
  const key = [
    interview.column(sheet, {
      id: 'key',
      label: say('Business key', 'Chave de negócio'),
      guess: guessKey(sheet, names),
    }),
  ];
  while (key.length < mostParts) {
    const label = say('Key, part {part}', 'Chave, parte {part}', { part: key.length + 1 });
    const next = interview.optionalColumn(sheet, { id: `key-${key.length + 1}`, label, guess: undefined });
    if (next === undefined || key.includes(next)) break;
    key.push(next);
  }
  return key;
}
