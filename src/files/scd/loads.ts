import { max, sum } from 'd3-array';
import type { Column } from '../../../sims/core/dataset.ts';
import { firstWhere } from '../../../sims/core/lists.ts';
import type { Task } from '../../../sims/core/task.ts';
import { dateText, say } from '../say.ts';
import { each, emptyRows, joinedCells, mapCells, pick } from '../table/cells.ts';
import type { Interview } from '../table/interview.ts';
import { cellsOf, findColumn, looseName, type Sheet } from '../table/sheet.ts';
import { cellError, idsOf, numbersOf, requiredTimesOf, withNulls } from '../table/values.ts';
import { askExtractDay } from './days.ts';
import { guessDate, guessKey, guessReference, distinctCount, NAMES, type Source } from './roles.ts';
import type { IdReader } from './zeros.ts';

/** The rows of one load, as columns in the order that the model takes them. */
export interface Batch {
  kind: 'full' | 'incremental' | 'cdc' | 'facts';
  name: string;
  /** The files that its rows came from, in order. */
  files: { name: string; firstRow: number }[];
  atMs: number;
  columns: Column[];
  rowNumbers: Int32Array;
}

const batchOf = (
  kind: Batch['kind'],
  { name, rowNumbers }: Sheet,
  atMs: number,
  columns: Batch['columns'],
): Batch => ({ kind, name, files: [{ name, firstRow: 0 }], atMs, columns, rowNumbers });

const ROWS_BETWEEN_PAUSES = 2 ** 15;

/** Parts a batch by what `groupOf` gives for each row, in order of appearance. A row with no group is left out. */
function* split<Group>(
  whole: Batch,
  groupOf: (row: number) => Group | undefined,
  labelOf: (group: Group) => string,
): Task<[Group, Batch][]> {
  const { length } = whole.rowNumbers;
  const groups = new Map<Group, number[]>();
  for (let row = 0; row < length; row++) {
    const group = groupOf(row);
    if (group !== undefined && !groups.get(group)?.push(row)) groups.set(group, [row]);
    if (row % ROWS_BETWEEN_PAUSES === 0) yield 0;
  }
  return yield* each([...groups], function* ([group, rows]): Task<[Group, Batch]> {
    const part = { ...whole, name: `${whole.name} ${labelOf(group)}`, columns: [...whole.columns] };
    if (rows.length === length) return [group, part];
    for (const [column, cells] of whole.columns.entries()) {
      part.columns[column] = pick(cells, rows);
      yield column / whole.columns.length;
    }
    return [group, { ...part, rowNumbers: new Int32Array(rows).map((row) => whole.rowNumbers[row]!) }];
  });
}

/** One extract that was written as several files. */
export function* joined(parts: Batch[]): Task<Batch> {
  const first = parts[0]!;
  if (parts.length === 1) return first;
  const rowNumbers = new Int32Array(sum(parts, (part) => part.rowNumbers.length));
  let rowCount = 0;
  const files = parts.map((part) => {
    const firstRow = rowCount;
    rowNumbers.set(part.rowNumbers, firstRow);
    rowCount += part.rowNumbers.length;
    return { name: part.files[0]!.name, firstRow };
  });
  const columns: Column[] = [];
  for (const column of first.columns.keys()) {
    columns.push(joinedCells(parts.map((part) => part.columns[column]!)));
    yield column / first.columns.length;
  }
  return { ...first, files, columns, rowNumbers };
}

/** The columns of a source that describe the load and not the member. */
export function askEnvelope(interview: Interview, { kind, sheets: [sheet] }: Source) {
  const role = (id: string, en: string, pt: string, names: string[]) => ({
    id,
    label: say(en, pt),
    guess: findColumn(sheet.names, ...names),
  });
  if (kind !== 'cdc')
    return {
      snapshot: interview.optionalColumn(
        sheet,
        role('extract-date', 'Column that dates it', 'Coluna com a data', NAMES.snapshot),
      ),
    };
  return {
    changed: interview.column(
      sheet,
      role('changed-at', 'Time of the change', 'Hora da mudança', NAMES.changed),
    ),
    operation: interview.column(sheet, role('operation', 'Operation', 'Operação', NAMES.operation)),
    batch: interview.optionalColumn(sheet, role('batch', 'Batch', 'Lote', NAMES.batch)),
  };
}

export type Envelope = Partial<Record<'snapshot' | 'changed' | 'operation' | 'batch', string>>;

export function* extractsOf(
  interview: Interview,
  kind: Batch['kind'],
  sheet: Sheet,
  { snapshot }: Envelope,
  member: Batch['columns'],
  madeUpDay?: number,
): Task<Batch[]> {
  if (!snapshot) return [batchOf(kind, sheet, askExtractDay(interview, sheet, madeUpDay), member)];
  const times = yield* requiredTimesOf(interview, sheet, snapshot);
  const whole = batchOf(kind, sheet, 0, member);
  return (yield* split(whole, (row) => times[row], dateText)).map(([atMs, part]) => ({ ...part, atMs }));
}

/** As databases, Debezium and Delta's change feed spell them. The row as it was before an update is no change. */
const OPERATIONS: [string, RegExp][] = [
  ['before', /^updatepreimage$/],
  ['insert', /^(i|c|r|insert(ed)?|created?|insercao|inserir|inclusao)$/],
  ['update', /^(u|updated?|upsert|updatepostimage|atualizacao|atualizar|alteracao)$/],
  ['delete', /^(d|deleted?|exclusao|excluir)$/],
];
const SQL_SERVER_OPERATIONS = new Map([
  ['1', 'delete'],
  ['2', 'insert'],
  ['3', 'before'],
  ['4', 'update'],
]);

const BEFORE_UPDATE = say('the row before an update', 'a linha antes de um update');

export function* feedOf(
  interview: Interview,
  sheet: Sheet,
  { changed, operation, batch }: Envelope,
  member: Batch['columns'],
): Task<Batch[]> {
  const times = yield* requiredTimesOf(interview, sheet, changed!);
  const known = new Map<string, string | undefined>(operation!.includes('$') ? SQL_SERVER_OPERATIONS : []);
  const operations = yield* mapCells(cellsOf(sheet, operation!), (cell, row) => {
    const word = String(cell);
    if (!known.has(word))
      known.set(word, OPERATIONS.find(([, spelling]) => spelling.test(looseName(word)))?.[0]);
    const meaning = known.get(word);
    if (meaning) return meaning;
    throw cellError(
      sheet,
      operation!,
      row,
      say('it must be insert, update or delete', 'precisa ser insert, update ou delete'),
    );
  });
  const whole = batchOf('cdc', sheet, 0, [times, operations, ...member]);
  const labels = batch
    ? yield* mapCells(yield* idsOf(sheet, batch), (label) => String(label ?? ''))
    : undefined;
  const labelOf = (row: number) =>
    operations[row] === 'before' ? void interview.skip(sheet, row, BEFORE_UPDATE) : (labels?.[row] ?? '');
  const batches = (yield* split(whole, labelOf, String)).sort(([a], [b]) =>
    /^\d+$/.test(a + b) ? Number(a) - Number(b) : 0,
  );
  let atMs = -Infinity;
  return batches.map(([, part]) => ({
    ...part,
    atMs: (atMs = Math.max(atMs, max(part.columns[0] as Float64Array)!)),
  }));
}

interface FactColumns {
  pointers: string[];
  date: string;
  id?: string;
  amount?: string;
  loaded?: string;
}

export function* askFactColumns(
  interview: Interview,
  sheet: Sheet,
  dimension: Sheet,
  key: string[],
): Task<FactColumns> {
  const pointers = yield* each(key, function* (part, index) {
    return interview.column(sheet, {
      id: index === 0 ? 'fact-key' : `fact-key-${index + 1}`,
      label: say('Points at {part}', 'Aponta para {part}', { part }),
      guess: yield* guessReference(sheet, dimension, part),
    });
  });
  const [loaded, amount] = [
    findColumn(sheet.names, ...NAMES.loaded),
    findColumn(sheet.names, ...NAMES.amount),
  ];
  const date = guessDate(
    sheet,
    sheet.names.filter((name) => name !== loaded),
  );
  const id = guessKey(
    sheet,
    sheet.names.filter((name) => ![...pointers, loaded, amount, date].includes(name)),
  );
  // An id that repeats would load only its first row, so it is guessed only where it is plainly unique.
  const isUnique = id !== undefined && (yield* distinctCount(sheet, id)) > 0.8 * sheet.rowNumbers.length;
  return {
    pointers,
    id: interview.optionalColumn(sheet, {
      id: 'fact-id',
      label: say('Fact id', 'Id do fato'),
      guess: isUnique ? id : undefined,
    }),
    date: interview.column(sheet, { id: 'fact-date', label: say('Date', 'Data'), guess: date }),
    amount: interview.optionalColumn(sheet, { id: 'amount', label: say('Amount', 'Valor'), guess: amount }),
    loaded: interview.optionalColumn(sheet, {
      id: 'loaded-on',
      label: say('Loaded on', 'Carregado em'),
      guess: loaded,
    }),
  };
}

/** The facts that follow each load of the dimension, by its index: those loaded by then, or else all after `lastIndex`. */
export function* factsOf(
  interview: Interview,
  sheet: Sheet,
  names: FactColumns,
  keyReaders: IdReader[],
  extractTimes: number[],
  lastIndex: number,
): Task<[number, Batch][]> {
  const ids = names.id
    ? yield* idsOf(sheet, names.id)
    : Array.from(sheet.rowNumbers, (row) => `${sheet.name} ${row}`);
  const [nameless] = emptyRows(ids);
  if (nameless !== undefined)
    throw cellError(sheet, names.id!, nameless, say('each fact needs an id', 'cada fato precisa de um id'));
  const dates = yield* requiredTimesOf(interview, sheet, names.date);
  const amounts = names.amount
    ? withNulls(yield* numbersOf(interview, sheet, names.amount))
    : new Array<null>(ids.length).fill(null);
  const pointers = yield* each(names.pointers, (name, part) => keyReaders[part]!(sheet, name));
  const whole = batchOf('facts', sheet, NaN, [ids, dates, ...pointers, amounts]);
  if (!names.loaded || extractTimes.length === 0) return [[lastIndex, whole]];
  const loaded = yield* requiredTimesOf(interview, sheet, names.loaded);
  const follows = (row: number) =>
    Math.max(0, firstWhere(extractTimes.length, (index) => extractTimes[index]! > loaded[row]!) - 1);
  return yield* split(whole, follows, (index) => dateText(extractTimes[index]!));
}
