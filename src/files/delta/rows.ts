// A real data file's values, as the model holds them. What it has no type for becomes text.
import { parquetSchema, type SchemaElement } from 'hyparquet';
import type { Value } from '../../../sims/core/dataset.ts';
import {
  columnsOf,
  partitionValue,
  type AddFile,
  type Metadata,
  type Row,
  type SqlType,
} from '../../../sims/delta/index.ts';
import {
  caster,
  digitsOf,
  isDecimal,
  isFloating,
  isInteger,
  isTime,
  narrowed,
  sameName,
} from '../../../sims/sql/index.ts';
import { FileError, type Reading } from '../importer.ts';
import { say } from '../say.ts';
import type { Field, FieldType } from './actions.ts';
import type { ParquetFile } from './parquet.ts';

/** Undefined for a value of another type. */
type Convert = (value: unknown) => Value | undefined;

const hex = (bytes: Uint8Array) =>
  Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0'))
    .join('')
    .toUpperCase();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

export const fieldsIn = ({ schemaString }: Metadata) =>
  (JSON.parse(schemaString) as { fields: Field[] }).fields;

/** JSON under the columns' own names, with long integers digit for digit. */
function jsonText(value: unknown, type: FieldType): string {
  if (value === null || value === undefined) return 'null';
  if (typeof value === 'bigint') return String(value);
  if (typeof type === 'string') return JSON.stringify(value instanceof Uint8Array ? hex(value) : value);
  if (type.type === 'array')
    return `[${Array.from(value as unknown[], (item) => jsonText(item, type.elementType)).join()}]`;
  // The decoder makes a map's keys into text, which loses those that are themselves nested.
  if (type.type === 'map' && typeof type.keyType !== 'string') return '"…"';
  const record = value as Record<string, unknown>;
  const entries =
    type.type === 'map'
      ? Object.entries(record).map(([key, item]) => [key, jsonText(item, type.valueType)])
      : type.fields.map(({ name, type: own, metadata }) => [
          name,
          jsonText(record[metadata?.['delta.columnMapping.physicalName'] ?? name], own),
        ]);
  return `{${entries.map(([key, text]) => `${JSON.stringify(key)}:${text}`).join()}}`;
}

function decimalReader(element: SchemaElement, type: SqlType): Convert {
  const logical = element.logical_type?.type === 'DECIMAL' ? element.logical_type : undefined;
  const scale = logical?.scale ?? element.scale ?? 0;
  // Without its annotation the reader gives the unscaled number, and not a double that has lost digits.
  element.converted_type = element.logical_type = undefined;
  const rescale = scale === digitsOf(type)[1] ? undefined : caster('string', type, 'try');
  return (value) => {
    const unscaled =
      value instanceof Uint8Array ? BigInt.asIntN(8 * value.length, BigInt(`0x0${hex(value)}`)) : value;
    if ((typeof unscaled !== 'bigint' && !Number.isInteger(unscaled)) || !(scale >= 0 && scale <= 38))
      return undefined;
    const whole = unscaled as bigint;
    const digits = String(whole < 0 ? -whole : whole).padStart(scale + 1, '0');
    const text = `${whole < 0 ? '-' : ''}${scale ? `${digits.slice(0, -scale)}.${digits.slice(-scale)}` : digits}`;
    return rescale ? (rescale(text) ?? undefined) : text;
  };
}

/** Under type widening a file may hold a narrower type than its column has. */
function converter(element: SchemaElement, type: SqlType, declared: FieldType): Convert {
  if (isDecimal(type)) return decimalReader(element, type);
  if (isInteger(type))
    return (value) =>
      typeof value === 'bigint' ? narrowed(value) : Number.isInteger(value) ? (value as number) : undefined;
  if (isFloating(type)) return (value) => (typeof value === 'number' ? value : undefined);
  if (isTime(type)) return (value) => (value instanceof Date && !Number.isNaN(+value) ? +value : undefined);
  if (type === 'boolean') return (value) => (typeof value === 'boolean' ? value : undefined);
  if (typeof declared !== 'string')
    return (value) => (typeof value === 'object' ? jsonText(value, declared) : undefined);
  const fromBytes = declared === 'binary' ? hex : (bytes: Uint8Array) => decoder.decode(bytes);
  return (value) =>
    typeof value === 'string' ? value : value instanceof Uint8Array ? fromBytes(value) : undefined;
}

/** Partition values come from the log, and a column that the file lacks is NULL. */
export async function* rowsOf(
  parquet: ParquetFile,
  add: AddFile,
  metadata: Metadata,
  isChange: boolean,
): Reading<Row[]> {
  const elements = parquetSchema(parquet.metadata).children.map(({ element }) => element);
  const byId =
    metadata.configuration['delta.columnMapping.mode'] === 'id' &&
    elements.some(({ field_id: id }) => id !== undefined);
  const fields = fieldsIn(metadata);
  const changeType = {
    name: '_change_type',
    physicalName: '_change_type',
    type: 'string',
    nullable: true,
    mappingId: undefined,
  } as const;
  const columns = [...columnsOf(metadata), ...(isChange ? [changeType] : [])];
  const rows = Array.from({ length: parquet.rowCount }, () => new Array<Value>(columns.length).fill(null));
  for (const [index, column] of columns.entries()) {
    const { name, physicalName, type, mappingId } = column;
    if (metadata.partitionColumns.some((other) => sameName(name, other))) {
      const value = partitionValue(add, column);
      for (const row of rows) row[index] = value;
      continue;
    }
    const element = elements.find((each) =>
      byId && mappingId !== undefined ? each.field_id === mappingId : sameName(each.name, physicalName),
    );
    if (!element) continue;
    const convert = converter(element, type, fields[index]?.type ?? 'string');
    const values = (await parquet.columns([element.name])).get(element.name)!;
    values.forEach((value, position) => {
      const cell = value === null || value === undefined ? null : convert(value);
      if (cell !== undefined) return void (rows[position]![index] = cell);
      const cause = say(
        'the column {name} does not hold the {type} that the log says it does.',
        'a coluna {name} não contém o {type} que o log diz que ela contém.',
        { name, type: type.toUpperCase() },
      );
      throw new FileError(parquet.path, cause, position + 1);
    });
    yield index / columns.length;
  }
  return rows;
}
