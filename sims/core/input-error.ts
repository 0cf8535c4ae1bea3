/** Why an input was refused. It is data, so that a page can word it in the reader's language. */
export type Cause =
  | { kind: 'missing' }
  | { kind: 'type'; got: string; expected: Expected }
  /** `types` are the kinds of value that would do as well as those `allowed`. */
  | { kind: 'option'; got: string; allowed: readonly string[]; types?: Expected[] }
  | { kind: 'unknown-field'; allowed: readonly string[] }
  | { kind: 'too-small' | 'too-large'; got: string; limit: number | string }
  | { kind: 'too-many'; limit: number; of: 'items' | 'characters' }
  | { kind: 'too-few'; limit: number }
  | { kind: 'duplicate'; got: string }
  | { kind: 'needs' | 'excludes'; other: string }
  | { kind: 'newer-format'; got: string }
  | { kind: 'not-json'; detail: string }
  /** One simulator's own rule. Its widget translates it by `rule`; `english` follows the path in the message. */
  | { kind: 'rule'; rule: string; values: Record<string, string | number>; english: string };

const EXPECTED = {
  number: 'a number',
  integer: 'a whole number',
  text: 'text in quotes',
  boolean: 'true or false',
  list: 'a list in [ ]',
  object: 'an object in { }',
  span: 'a length of time such as "90s", "15m" or "1h 30m"',
  instant: 'a time such as "09:30" or "day 2 09:30"',
};

export type Expected = keyof typeof EXPECTED;

const either = (options: readonly string[]) =>
  new Intl.ListFormat('en', { type: 'disjunction' }).format(options);
export const amount = (limit: number | string) => limit.toLocaleString('en');

function inEnglish(cause: Cause): string {
  switch (cause.kind) {
    case 'missing':
      return 'is missing; add it';
    case 'type':
      return `is ${cause.got}; use ${EXPECTED[cause.expected]}`;
    case 'option':
      return `is ${cause.got}; use ${either([...(cause.types ?? []).map((type) => EXPECTED[type]), ...cause.allowed])}`;
    case 'unknown-field':
      return `is not a known field; use ${either(cause.allowed)}`;
    case 'too-small':
      return `is ${cause.got}; use at least ${amount(cause.limit)}`;
    case 'too-large':
      return `is ${cause.got}; use at most ${amount(cause.limit)}`;
    case 'too-many':
      return `has more than ${amount(cause.limit)} ${cause.of}, which is the limit; shorten it`;
    case 'too-few':
      return `is too short; give it at least ${amount(cause.limit)}`;
    case 'duplicate':
      return `repeats ${cause.got}; give each its own name`;
    case 'needs':
      return `needs ${cause.other}; add that, or remove this`;
    case 'excludes':
      return `cannot be used with ${cause.other}; remove one of them`;
    case 'newer-format':
      return `is ${cause.got}, which a newer Fabric Playground wrote; update to open it`;
    case 'not-json':
      return `is not valid JSON (${cause.detail}); check its commas, quotes and brackets`;
    case 'rule':
      return cause.english;
  }
}

/** Bad input. The message names the place, the value and the cure: `jobs[2].type is "batch"; use …`. */
export class InputError extends Error {
  override readonly name = 'InputError';

  constructor(
    readonly path: string,
    override readonly cause: Cause,
  ) {
    super(`${path} ${inEnglish(cause)}.`);
  }
}

/** A value as it appears in a message: short, whatever its size. */
export function shown(value: unknown): string {
  if (typeof value === 'object' && value !== null) return Array.isArray(value) ? '[…]' : '{…}';
  if (typeof value !== 'string') return String(value);
  return JSON.stringify(value.length > 40 ? `${value.slice(0, 40)}…` : value);
}

export const typeError = (path: string, value: unknown, expected: Expected) =>
  new InputError(path, { kind: 'type', got: shown(value), expected });

export const optionError = (path: string, value: unknown, allowed: Iterable<string>) =>
  new InputError(path, { kind: 'option', got: shown(value), allowed: [...allowed].slice(0, 60).map(shown) });

export const rangeError = (
  path: string,
  value: unknown,
  kind: 'too-small' | 'too-large',
  limit: number | string,
) =>
  new InputError(path, { kind, got: shown(value), limit: typeof limit === 'string' ? shown(limit) : limit });

export const pairError = (path: string, kind: 'needs' | 'excludes', other: string) =>
  new InputError(path, { kind, other });

export const missingError = (path: string) => new InputError(path, { kind: 'missing' });

export const duplicateError = (path: string, value: unknown) =>
  new InputError(path, { kind: 'duplicate', got: shown(value) });

/** A refusal by one simulator's own rule. */
export const ruleError = (
  path: string,
  rule: string,
  values: Record<string, string | number>,
  english: string,
) => new InputError(path, { kind: 'rule', rule, values, english });

/** The same, for a rule about one value. The message starts "PATH is VALUE", and `rest` follows. */
export const valueError = (path: string, value: unknown, rule: string, rest: string) =>
  ruleError(path, rule, { got: shown(value) }, `is ${shown(value)}${rest}`);
