import type { Value } from '../../core/dataset.ts';
import { remembered } from '../../core/lists.ts';
import {
  caster,
  comparator,
  isNumeric,
  isoText,
  isTime,
  valueText,
  type Present,
  type Row,
  type SqlType,
} from '../../sql/index.ts';
import type { AddFile } from './actions.ts';
import type { TableColumn } from './schema.ts';

const PREFIX_LENGTH = 32;

/** Numbers are written digit for digit, which JSON.stringify cannot do for a decimal or a BIGINT. */
function boundJson(value: Present, type: SqlType, isMax: boolean): string | undefined {
  if (isNumeric(type)) return Number.isFinite(Number(value)) ? String(value) : undefined;
  if (isTime(type)) return `"${type === 'date' ? valueText(value, type) : isoText(value as number)}"`;
  if (typeof value !== 'string') return undefined;
  if (value.length <= PREFIX_LENGTH) return JSON.stringify(value);
  const prefix = value.slice(0, PREFIX_LENGTH).replace(/\p{Cs}$/u, '');
  // A shortened maximum must still be at least as great as the real one.
  return JSON.stringify(isMax ? `${prefix}\u{10FFFF}` : prefix);
}

/** The `stats` of a new file, for the columns at `indexes`. */
export function statsJson(
  rows: readonly Row[],
  columns: readonly TableColumn[],
  indexes: readonly number[],
): string {
  const [mins, maxes, nulls]: [string[], string[], string[]] = [[], [], []];
  for (const index of indexes) {
    const { type, physicalName } = columns[index]!;
    const compare = comparator(type);
    let [min, max]: Value[] = [null, null] as [Value, Value];
    let nullCount = 0;
    for (const row of rows) {
      const value = row[index]!;
      if (value === null) nullCount++;
      else if (min === null) min = max = value;
      else if (compare(value, max!) > 0) max = value;
      else if (compare(value, min) < 0) min = value;
    }
    const name = JSON.stringify(physicalName);
    const [low, high] = min === null ? [] : [boundJson(min, type, false), boundJson(max!, type, true)];
    if (low) mins.push(`${name}:${low}`);
    if (high) maxes.push(`${name}:${high}`);
    nulls.push(`${name}:${nullCount}`);
  }
  return `{"numRecords":${rows.length},"minValues":{${mins.join()}},"maxValues":{${maxes.join()}},"nullCount":{${nulls.join()}}}`;
}

type ByColumn = Record<string, unknown> | undefined;
interface Stats {
  numRecords?: number;
  minValues?: ByColumn;
  maxValues?: ByColumn;
  nullCount?: ByColumn;
}

const statsOf = remembered((file: AddFile): Stats => {
  // Long numbers are read as text, so that none loses a digit.
  const json = file.stats?.replace(
    /"(?:[^"\\]|\\.)*"|(-?\d[\d.]{15,}(?:e[+-]?\d+)?)/gi,
    (whole, digits?: string) => (digits ? `"${digits}"` : whole),
  );
  try {
    return (JSON.parse(json ?? '{}') as Stats | null) ?? {};
  } catch {
    // Statistics are optional, so a reader does without those that it cannot read.
    return {};
  }
}, new WeakMap());

/** Rows in the file, deleted ones included. Old logs do not say. */
export function recordCount(file: AddFile): number | undefined {
  // Nearly every writer puts it first, which saves parsing the rest.
  const count = Number(
    /^{"numRecords": ?(\d+)[,}]/.exec(file.stats ?? '')?.[1] ?? statsOf(file).numRecords ?? NaN,
  );
  return Number.isSafeInteger(count) && count >= 0 ? count : undefined;
}

function typed(values: ByColumn, { physicalName, type }: TableColumn): Present | undefined {
  const value = values?.[physicalName];
  if (typeof value === 'number' && (type === 'int' || type === 'bigint' || type === 'double')) return value;
  return typeof value === 'string' || typeof value === 'number'
    ? (caster('string', type, 'try')(String(value)) ?? undefined)
    : undefined;
}

export function columnStats(
  file: AddFile,
  column: TableColumn,
): { min?: Present; max?: Present; nullCount?: number } {
  const { minValues, maxValues, nullCount } = statsOf(file);
  const nulls = nullCount?.[column.physicalName];
  return {
    min: typed(minValues, column),
    max: typed(maxValues, column),
    nullCount: typeof nulls === 'number' ? nulls : undefined,
  };
}

/** An empty string stands for NULL. */
export const partitionValue = (file: AddFile, column: TableColumn): Value =>
  file.partitionValues[column.physicalName] ? (typed(file.partitionValues, column) ?? null) : null;
