import { seededRandom } from '../../core/random.ts';
import {
  cast,
  constant,
  derived,
  isConstant,
  mismatch,
  NO_ROW,
  unify,
  type Bound,
  type Settings,
} from '../bound.ts';
import { Unsupported } from '../errors.ts';
import {
  decimal,
  digitsOf,
  isDecimal,
  isFloating,
  isInteger,
  isInterval,
  isNumeric,
  type SqlType,
} from '../types.ts';
import { narrowed } from '../values.ts';
import { arity, expecting, nullSafe, strict, unlessNull, type Builder, type Library } from './signature.ts';
import { exact, unitsAt, type Exact, type Rounding } from '../decimal.ts';
import { arithmetic, decimalResult, fitInteger, type Whole } from './arithmetic.ts';

export const numeric = (arg: Bound, settings: Settings, name: string) =>
  isNumeric(arg.type) ? arg : expecting('double', arg, settings, name);

/** Runs `change` exactly, whatever the kind of number. A decimal that overflows is an error in any mode. */
function changed(
  name: string,
  args: Bound[],
  type: SqlType,
  settings: Settings,
  change: (value: Exact) => Exact,
): Bound {
  const fit = isDecimal(type)
    ? decimalResult(type, { ...settings, ansi: true })
    : isInteger(type)
      ? (value: Exact) => fitInteger(unitsAt(value, 0), type, settings)
      : ([units, scale]: Exact) => (type === 'float' ? Math.fround : Number)(Number(`${units}e${-scale}`));
  const compute = (value: string | Whole) =>
    typeof value !== 'number' || Number.isFinite(value) ? fit(change(exact(value))) : value;
  return derived(name, args, type, unlessNull([args[0]!], compute));
}

/** `change` also runs on a bigint. */
const signed =
  (change: (value: number) => number): Builder =>
  (args, settings, name) => {
    arity(name, args, 1);
    const arg = isInterval(args[0]!.type) ? args[0]! : numeric(args[0]!, settings, name);
    if (isFloating(arg.type)) return nullSafe(name, [arg], arg.type, change);
    return changed(name, [arg], arg.type, settings, ([units, scale]) => [
      change(units as never) as never,
      scale,
    ]);
  };

const rounding =
  (mode: Rounding): Builder =>
  (args, settings, name) => {
    arity(name, args, 1, 2);
    const arg = numeric(args[0]!, settings, name);
    if (args[1] && !isConstant(args[1])) mismatch(name, args);
    const wanted = args[1] ? expecting('int', args[1], settings, name).evaluate(NO_ROW) : 0;
    const places = Math.max(-400, Math.min(400, Number(wanted)));
    let { type } = arg;
    if (isDecimal(type)) {
      const [precision, scale] = digitsOf(type);
      const kept = Math.max(0, Math.min(scale, places));
      type = decimal(Math.max(precision - scale + 1 + kept, 1 - places), kept);
    }
    if (wanted === null) return constant(type, null);
    return changed(name, args.with(0, arg), type, settings, (value) => [
      unitsAt(value, places, mode),
      places,
    ]);
  };

const toWhole =
  (mode: 'floor' | 'ceiling'): Builder =>
  (args, settings, name) => {
    if (args.length === 2) throw new Unsupported(`${name}(value, scale)`);
    arity(name, args, 1);
    const arg = numeric(args[0]!, settings, name);
    if (isFloating(arg.type)) {
      // Java stops a double at the edge of BIGINT, even in ANSI mode.
      const whole = nullSafe(name, [arg], 'double', mode === 'floor' ? Math.floor : Math.ceil);
      return cast(whole, 'bigint', 'legacy');
    }
    const [precision, scale] = digitsOf(arg.type);
    const type = isInteger(arg.type) ? 'bigint' : scale ? decimal(precision - scale + 1, 0) : arg.type;
    return changed(name, [arg], type, settings, (value) => [unitsAt(value, 0, mode), 0]);
  };

const bitwise =
  (combine: (a: bigint, b: bigint) => bigint): Builder =>
  (given, settings, name) => {
    const args = unify(name, given, settings);
    if (!isInteger(args[0]!.type)) mismatch(name, given);
    return nullSafe(name, args, args[0]!.type, (a: Whole, b: Whole = 0) =>
      narrowed(combine(BigInt(a), BigInt(b))),
    );
  };

const logarithm = (log: (value: number) => number) =>
  strict('double', 'double', (value: number) => (value > 0 ? log(value) : null));

export const NUMBERS: Library = {
  '+': arithmetic('+'),
  '-': arithmetic('-'),
  '*': arithmetic('*'),
  '/': arithmetic('/'),
  div: arithmetic('div'),
  '% mod': arithmetic('%'),
  pmod: arithmetic('pmod'),
  try_divide: arithmetic('/', true),
  try_mod: arithmetic('%', true),
  '&': bitwise((a, b) => a & b),
  '|': bitwise((a, b) => a | b),
  '^': bitwise((a, b) => a ^ b),
  '~': bitwise((a) => ~a),
  negative: signed((value) => -value),
  positive: signed((value) => value),
  abs: signed((value) => (value < 0 ? -value : value)),
  round: rounding('half-up'),
  bround: rounding('half-even'),
  floor: toWhole('floor'),
  'ceil ceiling': toWhole('ceiling'),
  'pow power': strict('double double', 'double', Math.pow),
  sqrt: strict('double', 'double', Math.sqrt),
  exp: strict('double', 'double', Math.exp),
  'sign signum': strict('double', 'double', Math.sign),
  pi: strict('', 'double', () => Math.PI),
  ln: logarithm(Math.log),
  log10: logarithm(Math.log10),
  log2: logarithm(Math.log2),
  log: strict('double double?', 'double', (base: number, value?: number) => {
    if (base <= 0 || (value ?? 1) <= 0) return null;
    return value === undefined ? Math.log(base) : Math.log(value) / Math.log(base);
  }),
  'rand random': (args, settings, name) => {
    arity(name, args, 0, 1);
    if (args[0] && !(isConstant(args[0]) && isInteger(args[0].type))) mismatch(name, args);
    const random = args[0] ? seededRandom(Number(args[0].evaluate(NO_ROW))) : settings.random;
    return derived(name, args, 'double', random, true);
  },
};
