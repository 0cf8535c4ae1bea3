import { groups, max } from 'd3-array';
import type { Value } from '../../../sims/core/dataset.ts';
import { firstWhere } from '../../../sims/core/lists.ts';
import type { Task } from '../../../sims/core/task.ts';
import { dateText, say } from '../say.ts';
import type { Interview } from '../table/interview.ts';
import { cellsOf, findColumn, looseName, pick, type Sheet } from '../table/sheet.ts';
import { cellError, idsOf, numbersOf, requiredTimesOf } from '../table/values.ts';
import { askExtractDay } from './days.ts';
import { guessDate, guessKey, guessReference, NAMES, type Source } from './roles.ts';
import type { IdReader } from './zeros.ts';

/** The rows of one load, as columns in the order that the model takes them. */
export interface Batch {
  kind: 'full' | 'incremental' | 'cdc' | 'facts';
  name: string;
  /** The files that its rows came from, in order. */
  files: { name: string; firstRow: number }[];
  atMs: number;
  columns: ArrayLike<Value>[];
  rowNumbers: readonly number[];
}

const batchOf = (
  kind: Batch['kind'],
  { name, rowNumbers }: Sheet,
  atMs: number,
  columns: Batch['columns'],
): Batch => ({ kind, name, files: [{ name, firstRow: 0 }], atMs, columns, rowNumbers });

const partOf = (batch: Batch, label: string, rows: number[]): Batch => ({
  ...batch,
  name: `${batch.name} ${label}`,
  columns: batch.columns.map((cells) => pick(cells, rows)),
  rowNumbers: pick(batch.rowNumbers, rows),
});

/** One extract that was written as several files. */
export function joined(parts: Batch[]): Batch {
  const first = parts[0]!;
  if (parts.length === 1) return first;
  let rowCount = 0;
  const files = parts.map(({ files, rowNumbers }) => ({
    name: files[0]!.name,
    firstRow: (rowCount += rowNumbers.length) - rowNumbers.length,
  }));
  const columns = first.columns.map((_, column) =>
    parts.flatMap((part) => Array.from(part.columns[column]!)),
  );
  return { ...first, files, columns, rowNumbers: parts.flatMap(({ rowNumbers }) => rowNumbers) };
}

const rowsOf = ({ rowNumbers }: Batch | Sheet) => [...rowNumbers.keys()];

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
  return groups(rowsOf(whole), (row) => times[row]!).map(([atMs, rows]) => ({
    ...partOf(whole, dateText(atMs), rows),
    atMs,
  }));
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

export function* feedOf(
  interview: Interview,
  sheet: Sheet,
  { changed, operation, batch }: Envelope,
  member: Batch['columns'],
): Task<Batch[]> {
  const times = yield* requiredTimesOf(interview, sheet, changed!);
  const known = new Map<Value, string | undefined>(operation!.includes('$') ? SQL_SERVER_OPERATIONS : []);
  const operations = cellsOf(sheet, operation!).map((cell, row) => {
    if (!known.has(cell))
      known.set(cell, OPERATIONS.find(([, spelling]) => spelling.test(looseName(String(cell))))?.[0]);
    const meaning = known.get(cell);
    if (meaning === 'before')
      interview.skip(sheet, row, say('the row before an update', 'a linha antes de um update'));
    if (meaning) return meaning;
    throw cellError(
      sheet,
      operation!,
      row,
      say('it must be insert, update or delete', 'precisa ser insert, update ou delete'),
    );
  });
  const whole = batchOf('cdc', sheet, 0, [times, operations, ...member]);
  const labels = batch ? idsOf(sheet, batch) : [];
  const changes = rowsOf(whole).filter((row) => operations[row] !== 'before');
  const batches = groups(changes, (row) => String(labels[row] ?? '')).sort(([a], [b]) =>
    /^\d+$/.test(a + b) ? Number(a) - Number(b) : 0,
  );
  let atMs = -Infinity;
  return batches.map(([label, rows]) => ({
    ...partOf(whole, label, rows),
    atMs: (atMs = Math.max(
      atMs,
      max(rows, (row) => times[row])!,
    )),
  }));
}

export function askFactColumns(interview: Interview, sheet: Sheet, dimension: Sheet, key: string[]) {
  const pointers = key.map((part, index) =>
    interview.column(sheet, {
      id: index === 0 ? 'fact-key' : `fact-key-${index + 1}`,
      label: say('Points at {part}', 'Aponta para {part}', { part }),
      guess: guessReference(sheet, dimension, part),
    }),
  );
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
  const isUnique = id !== undefined && new Set(cellsOf(sheet, id)).size > 0.8 * sheet.rowNumbers.length;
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
  names: ReturnType<typeof askFactColumns>,
  keyReaders: IdReader[],
  extractTimes: number[],
  lastIndex: number,
): Task<[number, Batch][]> {
  const ids = names.id ? idsOf(sheet, names.id) : sheet.rowNumbers.map((row) => `${sheet.name} ${row}`);
  if (ids.includes(null))
    throw cellError(
      sheet,
      names.id!,
      ids.indexOf(null),
      say('each fact needs an id', 'cada fato precisa de um id'),
    );
  const dates = yield* requiredTimesOf(interview, sheet, names.date);
  const amounts = names.amount
    ? Array.from(yield* numbersOf(interview, sheet, names.amount), (amount) =>
        Number.isNaN(amount) ? null : amount,
      )
    : ids.map(() => null);
  const whole = batchOf('facts', sheet, NaN, [
    ids,
    dates,
    ...names.pointers.map((name, part) => keyReaders[part]!(sheet, name)),
    amounts,
  ]);
  if (!names.loaded || extractTimes.length === 0) return [[lastIndex, whole]];
  const loaded = yield* requiredTimesOf(interview, sheet, names.loaded);
  const follows = (row: number) =>
    Math.max(0, firstWhere(extractTimes.length, (index) => extractTimes[index]! > loaded[row]!) - 1);
  return groups(rowsOf(whole), follows).map(([index, rows]) => [
    index,
    partOf(whole, dateText(extractTimes[index]!), rows),
  ]);
}
