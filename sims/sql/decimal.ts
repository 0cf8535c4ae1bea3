/** An exact number, as Spark holds one: `units` divided by ten to the power of `scale`. */
export type Exact = readonly [units: bigint, scale: number];
export type Rounding = 'half-up' | 'half-even' | 'floor' | 'ceiling';

/** In the text of a number. Arithmetic on a million would take seconds. */
export const MAX_DIGITS = 1000;

const POWERS: bigint[] = [];
const tenTo = (power: number) => (POWERS[power] ??= 10n ** BigInt(power));

/** Reads a finite number, or its text: "-1.50", ".5" or "1e-7". */
export function exact(value: string | number | bigint): Exact {
  const [, whole, fraction = '', exponent = 0] = /([^.e]*)\.?(\d*)e?(.*)/i.exec(String(value))!;
  return [BigInt(whole + fraction), fraction.length - Number(exponent)];
}

/** The number's units at another scale. */
export function unitsAt([units, scale]: Exact, places: number, rounding: Rounding = 'half-up'): bigint {
  if (places >= scale) return units * tenTo(places - scale);
  const unit = tenTo(scale - places);
  const [cut, rest, sign] = [units / unit, units % unit, units < 0 ? -1n : 1n];
  const pastHalf = 2n * rest * sign - unit;
  const awayFromZero = rounding.startsWith('half')
    ? pastHalf > 0 || (!pastHalf && (rounding === 'half-up' || cut % 2n))
    : rest && units < 0 === (rounding === 'floor');
  return awayFromZero ? cut + sign : cut;
}

/** The units of two numbers at the finer of their scales. */
export function aligned(a: Exact, b: Exact): [a: bigint, b: bigint, scale: number] {
  const scale = Math.max(a[1], b[1]);
  return [unitsAt(a, scale), unitsAt(b, scale), scale];
}

export function plus(a: Exact, b: Exact): Exact {
  const [left, right, scale] = aligned(a, b);
  return [left + right, scale];
}

/** Cut off past the finest scale that a type can have, which keeps the later rounding exact. */
export const quotient = (a: Exact, b: Exact): Exact => [unitsAt(a, b[1] + 40) / b[0], 40];

/** Without an exponent, and rounded half up to `places`. */
export function exactText(value: Exact, places = Math.max(0, value[1])): string {
  const units = unitsAt(value, places);
  const digits = String(units < 0 ? -units : units).padStart(places + 1, '0');
  return (units < 0 ? '-' : '') + (places ? `${digits.slice(0, -places)}.${digits.slice(-places)}` : digits);
}

/** A value of DECIMAL(precision, scale), or null if it has too many digits. */
export function fitDecimal(value: Exact, precision: number, scale: number): string | null {
  const units = unitsAt(value, scale);
  return (units < 0 ? -units : units) < tenTo(precision) ? exactText([units, scale]) : null;
}
