// What a scenario's schema cannot say. Each throws an `InputError`.
import { InputError, missingError, optionError, pairError, rangeError } from './input-error.ts';
import { signedSpanMs, spanText, type Span } from './time.ts';

/** Gives the span in milliseconds. */
export function checkSpan(path: string, value: Span, leastMs: number, mostMs: number): number {
  const ms = signedSpanMs(value);
  if (ms < leastMs) throw rangeError(path, value, 'too-small', spanText(leastMs));
  if (ms > mostMs) throw rangeError(path, value, 'too-large', spanText(mostMs));
  return ms;
}

export function checkCount(path: string, count: number, limit: number): void {
  if (count > limit) throw new InputError(path, { kind: 'too-many', limit, of: 'items' });
}

export function checkAmong(path: string, name: string, allowed: readonly string[]): void {
  if (!allowed.includes(name)) throw optionError(path, name, allowed);
}

/** Gives the one of `fields` that is set. */
export function checkOneOf<Field extends string>(
  path: string,
  given: Partial<Record<Field, unknown>>,
  ...fields: Field[]
): Field {
  const [first, second] = fields.filter((field) => given[field] !== undefined);
  if (!first) throw missingError(`${path}.${fields[0]}`);
  if (second) throw pairError(`${path}.${second}`, 'excludes', first);
  return first;
}
