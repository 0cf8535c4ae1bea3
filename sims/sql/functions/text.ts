import { coerce, derived, mismatch, type Meter, type Settings } from '../bound.ts';
import { fail, Unsupported } from '../errors.ts';
import { md5, sha256 } from './digests.ts';
import { arity, strict, type Builder, type Library } from './signature.ts';

/** Spark counts code points. */
const letters = (text: string) => [...text];

function substring(text: string, position: number, length = Infinity): string {
  const all = letters(text);
  const start = position > 0 ? position - 1 : position < 0 ? all.length + position : 0;
  return all.slice(Math.max(0, start), Math.max(0, start + length)).join('');
}

function locate(part: string, text: string, start = 1): number {
  if (!part) return Number(start > 0);
  const index = start < 1 ? -1 : text.indexOf(part, substring(text, 1, start - 1).length);
  return index < 0 ? 0 : letters(text.slice(0, index)).length + 1;
}

function trim(text: string, characters: string, side: 'both' | 'start' | 'end'): string {
  const all = letters(text);
  const kept = (letter: string) => !characters.includes(letter);
  if (!all.some(kept)) return '';
  return all
    .slice(
      side === 'end' ? 0 : all.findIndex(kept),
      side === 'start' ? undefined : all.findLastIndex(kept) + 1,
    )
    .join('');
}

/** With two arguments, the characters to remove come first. */
const trimming = (side: 'both' | 'start' | 'end') =>
  strict('string string?', 'string', (first: string, second?: string) =>
    second === undefined ? trim(first, ' ', side) : trim(second, first, side),
  );

const padding = (before: boolean) =>
  strict('string int string?', 'string', function (text: string, length: number, pad: string = ' ') {
    this.meter.text(Math.max(0, length));
    const missing = Math.max(0, length - letters(text).length);
    const fill = pad && substring(pad.repeat(Math.ceil(missing / letters(pad).length)), 1, missing);
    return substring(before ? fill + text : text + fill, 1, length);
  });

const ANY_RUN = 0;
const ANY_ONE = 1;

/** Goes back only to the last `%`, so that no pattern takes exponential time. */
function like(text: string, pattern: string, escape: string, meter: Meter): boolean {
  const pieces: (string | number)[] = [];
  for (let rest = letters(pattern), index = 0; index < rest.length; index++) {
    const letter = rest[index]!;
    if (letter !== escape) pieces.push(letter === '%' ? ANY_RUN : letter === '_' ? ANY_ONE : letter);
    else if (['%', '_', escape].includes(rest[++index] ?? '')) pieces.push(rest[index]!);
    else
      fail(
        'INVALID_FORMAT',
        `The format is invalid: '${pattern}'. The escape character must precede a wildcard.`,
      );
  }
  const all = letters(text);
  let [at, piece, runPiece, runAt] = [0, 0, -1, 0];
  while (at < all.length) {
    if (pieces[piece] === ANY_RUN) [runPiece, runAt] = [piece++, at];
    else if (pieces[piece] === ANY_ONE || pieces[piece] === all[at]) [at, piece] = [at + 1, piece + 1];
    else if (runPiece < 0) return false;
    else {
      meter.spend((at - runAt) / 20);
      [at, piece] = [++runAt, runPiece + 1];
    }
  }
  return pieces.slice(piece).every((rest) => rest === ANY_RUN);
}

/** A running pattern cannot be interrupted, so its worst case is paid for first. */
function regex(pattern: string, text: string, { meter }: Settings, flags = ''): RegExp {
  const shape = pattern.replace(/\\[^]|\[(?:\\.|[^\]\\])*\]/g, 'x').replace(/\(\?/g, '(');
  if (
    /[*+?|}].*\)[*+{]/.test(shape) ||
    /[*+?}]\+|\\[pPQAzZhR]|&&|\(\?>/.test(pattern.replace(/\\[^pPQAzZhR]/g, 'x'))
  )
    throw new Unsupported(`'${pattern}'`);
  const count = (symbols: RegExp) => shape.match(symbols)?.length ?? 0;
  // Repeats of unlike classes rarely try one another's text; wildcards always do.
  const depth = Math.min(
    count(/[*+]|,\d*}/g),
    Math.max(count(/\.[*+{]/g), Math.ceil(count(/[*+]|,\d*}/g) / 2)),
  );
  let tries = 2 ** Math.max(0, count(/[?|]/g) - 8);
  for (let repeat = 1; repeat <= depth + 1; repeat++) tries *= (text.length + repeat) / repeat;
  meter.spend(tries / 200);
  try {
    return new RegExp(pattern.replace(/^\(\?i\)/, ''), pattern.startsWith('(?i)') ? `${flags}i` : flags);
  } catch {
    return fail('INVALID_PARAMETER_VALUE', `The value of parameter \`regexp\` is invalid: '${pattern}'.`);
  }
}

const split = (text: string, delimiter: string) => (delimiter ? text.split(delimiter) : [text]);

export function uuid(random: () => number): string {
  // In halves, as a small integer turns into text many times faster.
  const half = (bits: number) => (0x10000 | bits).toString(16).slice(1);
  const hex = (bits = random() * 2 ** 32) => half(bits >>> 16) + half(bits & 0xffff);
  const [a, b, c, d] = [hex(), hex(), hex(), hex()];
  return `${a}-${b.slice(4)}-4${b.slice(1, 4)}-8${c.slice(1, 4)}-${c.slice(4)}${d}`;
}

function formatNumber(value: number | `${number}`, places: number): string | null {
  if (places > 20) throw new Unsupported('format_number(value, > 20)');
  if (places < 0) return null;
  // Java rounds the double itself, where Intl would round its shortest spelling.
  const exactly = typeof value === 'number' ? (value.toFixed(100) as `${number}`) : value;
  const digits = { minimumFractionDigits: places, maximumFractionDigits: places };
  return new Intl.NumberFormat('en-US', { ...digits, roundingMode: 'halfEven' }).format(exactly);
}

/** These hash BINARY, to which only a string is cast by itself. */
const hashing =
  (build: Builder): Builder =>
  (args, settings, name) =>
    /string|void/.test(args[0]?.type ?? 'void') ? build(args, settings, name) : mismatch(name, [args[0]!]);

export const TEXT: Library = {
  'upper ucase': strict('string', 'string', (text: string) => text.toUpperCase()),
  'lower lcase': strict('string', 'string', (text: string) => text.toLowerCase()),
  initcap: strict('string', 'string', (text: string) =>
    text.toLowerCase().replace(/(?<=^| )./gu, (first) => first.toUpperCase()),
  ),
  'length len char_length character_length': strict('string', 'int', (text: string) => letters(text).length),
  trim: trimming('both'),
  ltrim: trimming('start'),
  rtrim: trimming('end'),
  btrim: strict('string string?', 'string', (text: string, characters: string = ' ') =>
    trim(text, characters, 'both'),
  ),
  lpad: padding(true),
  rpad: padding(false),
  'substring substr': strict('string int int?', 'string', substring),
  left: strict('string int', 'string', (text: string, length: number) => substring(text, 1, length)),
  right: strict('string int', 'string', (text: string, length: number) =>
    length > 0 ? substring(text, -length) : '',
  ),
  'locate position': strict('string string int?', 'int', locate),
  instr: strict('string string', 'int', (text: string, part: string) => locate(part, text)),
  contains: strict('string string', 'boolean', (text: string, part: string) => text.includes(part)),
  startswith: strict('string string', 'boolean', (text: string, part: string) => text.startsWith(part)),
  endswith: strict('string string', 'boolean', (text: string, part: string) => text.endsWith(part)),
  reverse: strict('string', 'string', (text: string) => letters(text).reverse().join('')),
  ascii: strict('string', 'int', (text: string) => text.codePointAt(0) ?? 0),
  'chr char': strict('bigint', 'string', (code: number) =>
    code < 0 ? '' : String.fromCharCode(Number(code) % 256),
  ),
  repeat: strict('string int', 'string', function (text: string, times: number) {
    this.meter.text(text.length * Math.max(0, times));
    return text.repeat(Math.max(0, times));
  }),
  replace: strict(
    'string string string?',
    'string',
    function (text: string, old: string, replacement: string = '') {
      const parts = split(text, old);
      this.meter.text((parts.length - 1) * replacement.length);
      return parts.join(replacement);
    },
  ),
  translate: strict('string string string', 'string', (text: string, from: string, to: string) => {
    const targets = letters(to);
    const swaps = new Map(
      letters(from)
        .map((letter, index) => [letter, targets[index] ?? ''] as const)
        .reverse(),
    );
    return letters(text)
      .map((letter) => swaps.get(letter) ?? letter)
      .join('');
  }),
  split_part: strict('string string int', 'string', (text: string, delimiter: string, part: number) => {
    if (part === 0) fail('INVALID_INDEX_OF_ZERO', 'The index 0 is invalid. The first element has index 1.');
    return split(text, delimiter).at(part > 0 ? part - 1 : part) ?? '';
  }),
  substring_index: strict(
    'string string int',
    'string',
    (text: string, delimiter: string, count: number) =>
      delimiter &&
      (count < 0 ? text.split(delimiter).slice(count) : text.split(delimiter).slice(0, count)).join(
        delimiter,
      ),
  ),
  format_number: (args, settings, name) => {
    if (args[1]?.type === 'string') throw new Unsupported('format_number(value, pattern)');
    // A decimal or a BIGINT goes in as text, which keeps all its digits.
    return strict(
      `${/^(decimal|bigint)/.test(args[0]?.type ?? '') ? 'string' : 'double'} int`,
      'string',
      formatNumber,
    )(args, settings, name);
  },
  'concat concat_ws': (given, settings, name) => {
    arity(name, given, name === 'concat' ? 0 : 1, Infinity);
    const args = given.map((arg) => coerce(arg, 'string', settings));
    return derived(name, args, 'string', (row) => {
      const values = args.map((arg) => arg.evaluate(row)) as (string | null)[];
      const separator = name === 'concat' ? '' : values.shift();
      if (typeof separator !== 'string' || (name === 'concat' && values.includes(null))) return null;
      const parts = values.filter((value) => value !== null);
      settings.meter.text(parts.reduce((length, part) => length + part.length + separator.length, 0));
      return parts.join(separator);
    });
  },
  like: strict(
    'string string string?',
    'boolean',
    function (text: string, pattern: string, escape: string = '\\') {
      return like(text, pattern, escape, this.meter);
    },
  ),
  ilike: strict(
    'string string string?',
    'boolean',
    function (text: string, pattern: string, escape: string = '\\') {
      return like(text.toLowerCase(), pattern.toLowerCase(), escape, this.meter);
    },
  ),
  'rlike regexp regexp_like': strict('string string', 'boolean', function (text: string, pattern: string) {
    return regex(pattern, text, this).test(text);
  }),
  regexp_replace: strict(
    'string string string int?',
    'string',
    function (text: string, pattern: string, replacement: string, position: number = 1) {
      if (replacement.includes('${')) throw new Unsupported(`'${replacement}'`);
      const head = text.slice(0, Math.max(0, position - 1));
      return (
        head +
        text
          .slice(head.length)
          .replace(regex(pattern, text, this, 'g'), (...groups: (string | undefined)[]) => {
            const filled = replacement.replace(/\\([^])|\$(\d)/g, (_, escaped?: string, group?: string) => {
              // The match's offset follows its groups.
              if (Number(group) >= groups.findIndex((part) => typeof part === 'number'))
                fail(
                  'INVALID_REGEXP_REPLACE',
                  `Could not perform regexp_replace: there is no group ${group}.`,
                );
              return escaped ?? groups[Number(group)] ?? '';
            });
            this.meter.text(filled.length);
            return filled;
          })
      );
    },
  ),
  regexp_extract: strict(
    'string string int?',
    'string',
    function (text: string, pattern: string, group: number = 1) {
      const match = regex(pattern, text, this).exec(text);
      if (match && !(group in match))
        fail(
          'INVALID_PARAMETER_VALUE',
          `Expects group index between 0 and ${match.length - 1}, but got ${group}.`,
        );
      return match?.[group] ?? '';
    },
  ),
  md5: hashing(strict('string', 'string', md5)),
  sha2: hashing(
    strict('string int', 'string', (text: string, bits: number) => {
      if ([224, 384, 512].includes(bits)) throw new Unsupported(`sha2(text, ${bits})`);
      return bits === 256 || bits === 0 ? sha256(text) : null;
    }),
  ),
  uuid: (args, settings, name) => {
    arity(name, args, 0);
    return derived(name, args, 'string', () => uuid(settings.random), true);
  },
};
