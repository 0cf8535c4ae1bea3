import {
  cellAt,
  storedColumnNamed,
  datasetNamed,
  isNullAt,
  type Column,
  type Datasets,
  type Value,
} from '../core/dataset.ts';
import {
  amount,
  InputError,
  missingError,
  optionError,
  rangeError,
  ruleError,
  typeError,
} from '../core/input-error.ts';
import { remembered } from '../core/lists.ts';
import type { Task } from '../core/task.ts';
import { instantMs } from '../core/time.ts';
import { generateColumns } from './generate.ts';
import { isDelete, LIMITS, rowLayout, type Load, type Settings } from './scenario.ts';
import { shouldPause } from './store/column.ts';
import { UNITS_PER_AMOUNT } from './store/revenue.ts';

/** A load's rows as columns, whatever their source. */
export interface Batch {
  rowCount: number;
  /** As given, in the order of `rowLayout`. */
  cells: Column[];
  key: Column[];
  values: Column[];
  /** Change times, fact dates or numeric marks; NaN for NULL. */
  times?: Float64Array;
  /** CDC only: 1 for a delete. */
  deletes?: Float64Array;
  /** Facts only. */
  units?: Float64Array;
}

const MAX_TIME_MS = 8.64e15;
const MAX_AMOUNT = 1e11;

/** Reads a date as text, or a number as epoch milliseconds. NaN for NULL, and undefined for what is neither. */
export function timeReader(): (value: Value) => number | undefined {
  const known = remembered<string, number>(instantMs);
  return (value) => {
    if (value === null) return NaN;
    if (typeof value === 'boolean') return undefined;
    const timeMs = typeof value === 'string' ? known(value) : Number(value);
    return Math.abs(timeMs) <= MAX_TIME_MS ? timeMs : undefined;
  };
}

function readNumber(value: Value): number | undefined {
  if (value === null) return NaN;
  return typeof value !== 'boolean' && /\d/.test(String(value)) && Number.isFinite(Number(value))
    ? Number(value)
    : undefined;
}

/** Turns a column into numbers, or throws what `refuse` makes of the first cell that `read` cannot take. */
export function* readColumn(
  cells: Column,
  read: (value: Value) => number | undefined,
  refuse: (row: number, value: unknown) => InputError,
): Task<Float64Array> {
  const numbers = new Float64Array(cells.length);
  for (let row = 0; row < cells.length; row++) {
    const number = read(cellAt(cells, row));
    if (number === undefined) throw refuse(row, cellAt(cells, row));
    numbers[row] = number;
    if (shouldPause(row)) yield row / cells.length;
  }
  return numbers;
}

export const rowCountOf = (load: Load, datasets: Datasets): number =>
  load.kind === 'rekey'
    ? 0
    : (load.rows?.length ?? load.generate?.rows ?? datasets.get(load.dataset!)?.rowCount ?? 0);

/** Refuses loads that are too large, from their sizes alone. */
export function checkSize(settings: Settings, loads: readonly Load[], datasets: Datasets): void {
  let rows = 0;
  let cells = 0;
  loads.forEach((load, index) => {
    const rowCount = rowCountOf(load, datasets);
    const within = (got: number, limit: number, rule: string, what: string) => {
      if (got <= limit) return;
      const english = `makes ${amount(got)} ${what}; the limit is ${amount(limit)}`;
      throw ruleError(`loads[${index}]`, rule, { got, limit }, english);
    };
    if ('generate' in load && load.generate) cells += rowCount * rowLayout(settings, load.kind).length;
    within(rowCount, LIMITS.loadRows, 'load-rows', 'rows in one load');
    within((rows += rowCount), LIMITS.totalRows, 'total-rows', 'rows in all');
    within(cells, LIMITS.generatedCells, 'generated-cells', 'generated cells');
  });
}

/** Gathers and checks a load's rows. It throws before anything has changed. */
export function* readBatch(
  settings: Settings,
  load: Load,
  index: number,
  timeMs: number,
  datasets: Datasets,
): Task<Batch> {
  if (load.kind === 'rekey') return { rowCount: 0, cells: [], key: [], values: [] };
  const path = `loads[${index}]`;
  const layout = rowLayout(settings, load.kind);
  const names = load.columns ?? layout;
  const { rows, dataset: datasetName } = load;
  let cells: Column[];
  if (rows) cells = layout.map((_, column) => rows.map((row) => row[column] ?? null));
  else if (load.generate) cells = yield* generateColumns(settings, load.kind, load.generate, timeMs, index);
  else {
    const dataset = datasetNamed(`${path}.dataset`, datasetName!, datasets);
    cells = names.map((name, column) => storedColumnNamed(`${path}.columns[${column}]`, name, dataset));
  }

  const place = (row: number, column: number) =>
    datasetName ? `${datasetName}[${row}].${names[column]}` : `${path}.rows[${row}][${column}]`;
  const typed = (
    column: number,
    expected: 'instant' | 'number',
    read: (value: Value) => number | undefined,
  ) => readColumn(cells[column]!, read, (row, value) => typeError(place(row, column), value, expected));

  const keyStart = load.kind === 'cdc' || load.kind === 'facts' ? 2 : settings.highWaterMark ? 1 : 0;
  const keyEnd = keyStart + settings.key.length;
  const batch: Batch = {
    rowCount: rowCountOf(load, datasets),
    cells,
    key: cells.slice(keyStart, keyEnd),
    values: load.kind === 'facts' ? [] : cells.slice(keyEnd),
  };
  if (load.kind === 'cdc') {
    batch.times = yield* typed(0, 'instant', timeReader());
    batch.deletes = yield* readColumn(
      cells[1]!,
      remembered((value) =>
        /^\s*(upsert|insert|update|i|u)\s*$/i.test(String(value)) ? 0 : isDelete(value) ? 1 : undefined,
      ),
      (row, value) => optionError(place(row, 1), value, ['insert', 'update', 'upsert', 'delete']),
    );
  } else if (load.kind === 'facts') {
    for (let row = 0; row < batch.rowCount; row++)
      if (isNullAt(cells[0]!, row)) throw missingError(place(row, 0));
    batch.times = yield* typed(1, 'instant', timeReader());
    const amounts = yield* typed(keyEnd, 'number', (value) =>
      typeof value === 'number' ? value : readNumber(value),
    );
    const huge = amounts.findIndex((amount) => Math.abs(amount) > MAX_AMOUNT);
    if (huge >= 0) throw rangeError(place(huge, keyEnd), amounts[huge], 'too-large', MAX_AMOUNT);
    batch.units = amounts.map((amount) => Math.round(amount * UNITS_PER_AMOUNT) || 0);
  } else if (settings.highWaterMark?.type === 'time') batch.times = yield* typed(0, 'instant', timeReader());
  else if (settings.highWaterMark?.type === 'number') batch.times = yield* typed(0, 'number', readNumber);
  return batch;
}
