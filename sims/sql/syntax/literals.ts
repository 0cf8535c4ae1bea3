import type { Value } from '../../core/dataset.ts';
import { DAY_MS } from '../../core/time.ts';
import { readDate, readTimestamp } from '../calendar.ts';
import { caster } from '../cast.ts';
import { fail, Unsupported, type Position } from '../errors.ts';
import { decimal, MAX_PRECISION, type SqlType } from '../types.ts';
import { INTERVAL_UNITS } from '../values.ts';
import type { Expression } from './ast.ts';
import { tokenAt, type Cursor } from './cursor.ts';
import { exact, exactText, MAX_DIGITS } from '../decimal.ts';

export const literal = (type: SqlType, value: Value, { from, to }: Position): Expression => ({
  kind: 'literal',
  type,
  value,
  from,
  to,
});

const TYPE_NAMES: Record<string, SqlType> = {
  BOOLEAN: 'boolean',
  TINYINT: 'tinyint',
  BYTE: 'tinyint',
  SMALLINT: 'smallint',
  SHORT: 'smallint',
  INT: 'int',
  INTEGER: 'int',
  BIGINT: 'bigint',
  LONG: 'bigint',
  FLOAT: 'float',
  REAL: 'float',
  DOUBLE: 'double',
  STRING: 'string',
  DATE: 'date',
  TIMESTAMP: 'timestamp',
  TIMESTAMP_LTZ: 'timestamp',
};

function checkedDecimal(precision: number, scale: number, position: Position): SqlType {
  if (precision > MAX_PRECISION) {
    fail(
      'DECIMAL_PRECISION_EXCEEDS_MAX_PRECISION',
      `Decimal precision ${precision} exceeds max precision 38.`,
      position,
    );
  }
  if (scale > precision)
    fail(null, `Decimal scale (${scale}) cannot be greater than precision (${precision}).`, position);
  return decimal(precision, scale);
}

export function dataType(cursor: Cursor): { type: SqlType; bounded?: string } {
  cursor.refuse(
    'ARRAY',
    'MAP',
    'STRUCT',
    'BINARY',
    'VARIANT',
    'INTERVAL',
    'TIMESTAMP_NTZ',
    'TIME',
    'VOID',
    'TIMESTAMP WITHOUT',
    'GEOMETRY',
    'GEOGRAPHY',
  );
  const { from } = cursor.token;
  const name = cursor.identifier().toUpperCase();
  const sizes = cursor.sees('(')
    ? cursor.bracketedList(() => (/^\d+$/.test(cursor.token.key) ? cursor.number() : cursor.fail()))
    : [];
  const position = cursor.since(from);
  if (/^(DEC|DECIMAL|NUMERIC)$/.test(name))
    return { type: checkedDecimal(sizes[0] ?? 10, sizes[1] ?? 0, position) };
  if (/^(VARCHAR|CHAR|CHARACTER)$/.test(name)) {
    if (!sizes.length)
      fail('DATATYPE_MISSING_SIZE', `DataType "${name}" requires a length parameter.`, position);
    return { type: 'string', bounded: `${name === 'VARCHAR' ? 'varchar' : 'char'}(${sizes[0]})` };
  }
  const type = sizes.length ? undefined : TYPE_NAMES[name];
  return { type: type ?? fail('UNSUPPORTED_DATATYPE', `Unsupported data type "${name}".`, position) };
}

const SUFFIXES: Record<string, SqlType> = {
  Y: 'tinyint',
  S: 'smallint',
  L: 'bigint',
  F: 'float',
  D: 'double',
};

export function numberLiteral(text: string, position: Position): Expression {
  if (/^-?\d{1,9}$/.test(text)) return literal('int', Number(text) + 0, position);
  const [, units, places] = /^(?:0|([1-9]\d{0,17}))\.(\d{1,18})$/.exec(text) ?? [];
  if (places)
    return literal(
      checkedDecimal((units?.length ?? 0) + places.length, places.length, position),
      text,
      position,
    );
  const [, digits = '', suffix = ''] = /^(.*?)(BD|[YSLFD])?$/.exec(text)!;
  const read = (type: SqlType) => caster('string', type, 'try')(digits);
  const outOfRange = () =>
    fail('INVALID_NUMERIC_LITERAL_RANGE', `Numeric literal ${text} is outside the valid range.`, position);
  const type = SUFFIXES[suffix] ?? (!suffix && digits.includes('E') ? 'double' : undefined);
  if (type) return literal(type, read(type) ?? outOfRange(), position);
  for (const integer of ['int', 'bigint'] as const) {
    if (!suffix && read(integer) !== null) return literal(integer, read(integer), position);
  }
  if (read('double') === null || digits.length > MAX_DIGITS) outOfRange();

  const [whole = '', fraction = ''] = exactText(exact(digits)).replace(/^-?0*/, '').split('.');
  const decimalType = checkedDecimal(whole.length + fraction.length || 1, fraction.length, position);
  return literal(decimalType, read(decimalType), position);
}

/** `DATE'2024-01-31'` or `TIMESTAMP'…'`. */
export function timeLiteral(cursor: Cursor): Expression {
  const { key, from } = cursor.next();
  const text = cursor.string();
  if (/^(epoch|now|today|yesterday|tomorrow)$/i.test(text))
    throw new Unsupported(`${key} '${text}'`, cursor.since(from));
  const ms = key === 'DATE' ? readDate(text) : readTimestamp(text);
  if (Number.isNaN(ms))
    fail(
      'INVALID_TYPED_LITERAL',
      `The value of the typed literal "${key}" is invalid: '${text}'.`,
      cursor.since(from),
    );
  return literal(key === 'DATE' ? 'date' : 'timestamp', ms, cursor.since(from));
}

const UNIT = /^(YEAR|MONTH|WEEK|DAY|HOUR|MINUTE|SECOND|MILLISECOND)S?$/;
const UNIT_NAMES = Object.keys(INTERVAL_UNITS);

function seesAmount(cursor: Cursor): boolean {
  const signed = cursor.sees('-', '+');
  const { kind, to } = signed ? cursor.peek() : cursor.token;
  return /number|string/.test(kind) && (!signed || UNIT.test(tokenAt(cursor.sql, to).key));
}

/** `INTERVAL 1 DAY 2 HOURS`, `INTERVAL '7' DAY` or `INTERVAL '7 days'`. */
export function intervalLiteral(cursor: Cursor): Expression {
  const { from } = cursor.next();
  const pieces: string[] = [];
  if (cursor.token.kind === 'string' && !UNIT.test(cursor.peek().key))
    pieces.push(
      ...cursor
        .string()
        .trim()
        .toUpperCase()
        .replace(/^INTERVAL\s+/, '')
        .split(/\s+/),
    );
  else {
    do pieces.push((cursor.take('-', '+') ?? '') + cursor.next().text, cursor.next().key);
    while (seesAmount(cursor));
  }
  if (cursor.sees('TO')) throw new Unsupported('INTERVAL … TO', cursor.since(from));
  if (/MICROSECOND/.test(pieces.join())) throw new Unsupported('INTERVAL … MICROSECOND', cursor.since(from));
  const used: number[] = [];
  let total = 0;
  for (let index = 0; index < pieces.length; index += 2) {
    const unit = UNIT.exec(pieces[index + 1] ?? '')?.[1]?.toLowerCase();
    const amount = Number(pieces[index]);
    if (!unit || !Number.isFinite(amount))
      fail(
        'INVALID_TYPED_LITERAL',
        'The value of the typed literal "INTERVAL" is invalid.',
        cursor.since(from),
      );
    total += amount * ({ ...INTERVAL_UNITS, week: 7 * DAY_MS }[unit] ?? 1);
    used.push(UNIT_NAMES.indexOf(unit === 'week' ? 'day' : unit === 'millisecond' ? 'second' : unit));
  }
  const [first, last] = [Math.min(...used), Math.max(...used)];
  if (first < 2 && last >= 2) throw new Unsupported('INTERVAL … MONTH … DAY', cursor.since(from));
  const type = `interval ${UNIT_NAMES[first]}${last > first ? ` to ${UNIT_NAMES[last]}` : ''}` as const;
  return literal(type, Math.round(total), cursor.since(from));
}
