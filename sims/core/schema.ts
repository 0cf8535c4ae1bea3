import { sum } from 'd3-array';
import * as v from 'valibot';
import { InputError, shown, typeError, type Cause, type Expected } from './input-error.ts';
import { isInstant, signedSpanMs, spanMs } from './time.ts';

/** The fields that every scenario starts with. */
export const envelope = <Name extends string>(sim: Name) => ({
  $schema: v.optional(v.string()),
  format: v.literal(1),
  sim: v.literal(sim),
});

// A schema's message is the key of what was expected; `causeOf` turns it into data.
const timeSchema = (expected: 'span' | 'instant', holds: (value: number | string) => boolean) =>
  v.custom<number | string>(
    (value) =>
      (typeof value === 'number' || (typeof value === 'string' && value.length <= 60)) && holds(value),
    expected,
  );

export const span = timeSchema('span', (value) => !Number.isNaN(spanMs(value)));
export const signedSpan = timeSchema('span', (value) => !Number.isNaN(signedSpanMs(value)));
export const instant = timeSchema('instant', isInstant);
export const text = (maxLength = 80) => v.pipe(v.string(), v.maxLength(maxLength));
export const number = (min: number, max: number) => v.pipe(v.number(), v.minValue(min), v.maxValue(max));
export const integer = (min: number, max: number) => v.pipe(number(min, max), v.integer());

export const seed = integer(0, 2 ** 32 - 1);
export const label = (maxLength: number) => v.pipe(text(maxLength), v.minLength(1));
export const flag = v.optional(v.boolean());
export const flagOr = (byDefault: boolean) => v.optional(v.boolean(), byDefault);
export const option = <const Options extends readonly string[]>(...options: Options) =>
  v.optional(v.picklist(options));

/** Like `option`, but the first is filled in as the default. */
export const choice = <const Options extends readonly [string, ...string[]]>(...options: Options) =>
  v.optional(v.picklist(options), options[0] as Options[0]);

/** Checks the length before the items, so that an oversized list is refused at once. */
export const list = <Item extends v.GenericSchema>(item: Item, maxLength: number, minLength = 0) =>
  v.pipe(
    v.custom<unknown[]>(Array.isArray, 'list'),
    v.maxLength(maxLength),
    v.minLength(minLength),
    v.array(item),
  );

/** Like `v.is` on each item, but it visits only the fields that are there, and copies nothing. */
function allSound(entries: v.ObjectEntries, items: unknown[]): boolean {
  const fields = new Map(
    Object.entries(entries).map(([key, schema]) => [key, { schema, needed: +!v.is(schema, undefined) }]),
  );
  const needed = sum(fields.values(), (field) => field.needed);
  for (const item of items) {
    let found = 0;
    for (const key in item as object) {
      const field = fields.get(key);
      if (!field || !v.is(field.schema, (item as Record<string, unknown>)[key])) return false;
      found += field.needed;
    }
    // What has no fields may be no object at all, which is for valibot to say.
    if (!found || found < needed) return false;
  }
  return true;
}

/** For lists that may be huge: sound items pass as they are, not as copies, so `item` must not transform them. */
export const bulkList = <Item extends v.GenericSchema & { entries: v.ObjectEntries }>(
  item: Item,
  maxLength: number,
) => {
  const checked = list(item, maxLength);
  const sound = v.unknown() as unknown as typeof checked;
  return v.lazy((value) =>
    Array.isArray(value) && value.length <= maxLength && allSound(item.entries, value) ? sound : checked,
  );
};

/** An object that refuses unknown fields, so that a misspelt one never passes in silence. */
export const object = <Entries extends v.ObjectEntries>(entries: Entries) =>
  v.strictObject(entries, Object.keys(entries).join(' '));

/** One of several objects, told apart by the field `key`. A fault is reported against the one that it names. */
export function variant<
  const Key extends string,
  const Branches extends (v.GenericSchema & { entries: Record<Key, v.GenericSchema> })[],
>(key: Key, branches: Branches) {
  const any = v.union(branches);
  const unnamed = object({
    [key]: v.union(branches.map(({ entries }) => entries[key])),
  }) as unknown as typeof any;
  // A JSON Schema is made by asking about no value.
  return v.lazy((value) =>
    value === undefined
      ? any
      : ((branches.find(({ entries }) =>
          v.is(entries[key], (value as Record<Key, unknown> | null)?.[key]),
        ) as unknown as typeof any | undefined) ?? unnamed),
  );
}

const TYPE_NAMES: Record<string, Expected> = {
  number: 'number',
  finite: 'number',
  integer: 'integer',
  string: 'text',
  boolean: 'boolean',
  array: 'list',
};

function causeOf(issue: v.BaseIssue<unknown>): Cause {
  const got = shown(issue.input);
  const limit = Number(issue.requirement);
  if (issue.expected === 'never') return { kind: 'unknown-field', allowed: issue.message.split(' ') };
  if (issue.input === undefined) return { kind: 'missing' };
  if (issue.expected === 'Object') return { kind: 'type', got, expected: 'object' };
  switch (issue.type) {
    case 'custom':
      return { kind: 'type', got, expected: issue.message as Expected };
    case 'union': {
      const causes = issue.issues!.map(causeOf);
      const types = causes.flatMap((cause) => (cause.kind === 'type' ? cause.expected : []));
      const allowed = causes.flatMap((cause) => (cause.kind === 'option' ? cause.allowed : []));
      return { kind: 'option', got, allowed, types };
    }
    case 'min_value':
      return { kind: 'too-small', got, limit };
    case 'max_value':
      return { kind: 'too-large', got, limit };
    case 'min_length':
      return { kind: 'too-few', limit };
    case 'max_length':
      return { kind: 'too-many', limit, of: typeof issue.input === 'string' ? 'characters' : 'items' };
  }
  const expected = TYPE_NAMES[issue.type];
  if (expected) return { kind: 'type', got, expected };
  return { kind: 'option', got, allowed: (issue.expected ?? '').replace(/^\(|\)$/g, '').split(' | ') };
}

/** A union fails as a whole; the branch that got furthest into the value says more. */
function mostSpecific(issue: v.BaseIssue<unknown>, keys: unknown[] = []): [unknown[], v.BaseIssue<unknown>] {
  const path = [...keys, ...(issue.path ?? []).map(({ key }) => key)];
  const deeper = issue.issues?.find((branch) => branch.path ?? branch.kind === 'validation');
  return deeper ? mostSpecific(deeper, path) : [path, issue];
}

/** Checks untrusted data and throws `InputError` for the first fault. `subject` names the whole in messages. */
export function parseWith<Schema extends v.GenericSchema>(
  schema: Schema,
  data: unknown,
  subject = 'scenario',
): v.InferOutput<Schema> {
  if (Array.isArray(data)) throw typeError(subject, data, 'object');
  const result = v.safeParse(schema, data, { abortEarly: true });
  if (result.success) return result.output;
  const [keys, issue] = mostSpecific(result.issues[0]);
  const path = keys
    .map((key) => (typeof key === 'number' ? `[${key}]` : `.${String(key).slice(0, 40)}`))
    .join('');
  if (path === '.format' && typeof issue.input === 'number' && issue.input > 1) {
    throw new InputError('format', { kind: 'newer-format', got: shown(issue.input) });
  }
  throw new InputError(path.slice(1) || subject, causeOf(issue));
}

export const MAX_JSON_CHARACTERS = 30_000_000;

export function parseJson(json: string, subject = 'scenario'): unknown {
  if (json.length > MAX_JSON_CHARACTERS) {
    throw new InputError(subject, { kind: 'too-many', limit: MAX_JSON_CHARACTERS, of: 'characters' });
  }
  try {
    return JSON.parse(json);
  } catch (error) {
    throw new InputError(subject, { kind: 'not-json', detail: (error as Error).message });
  }
}
