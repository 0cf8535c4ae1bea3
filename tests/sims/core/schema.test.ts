import fc from 'fast-check';
import * as v from 'valibot';
import { expect, test } from 'vitest';
import { bulkList, integer, list, object, parseWith, text } from '../../../sims/core/schema.ts';
import { errorText } from '../../../src/player/error-text.ts';

const schema = object({
  title: v.optional(v.union([text(), object({ en: text() })])),
  keys: v.optional(v.union([integer(1, 9), v.literal('unique')])),
});

function refusal(data, lang, against = schema) {
  try {
    parseWith(against, data);
  } catch (error) {
    return errorText(error, lang);
  }
}

test.each([
  [{ title: 3 }, 'en', 'title is 3; use text in quotes or an object in { }.'],
  [{ title: 3 }, 'pt', 'title é 3; use um texto entre aspas ou um objeto entre { }.'],
  [{ keys: 'all' }, 'en', 'keys is "all"; use a number or "unique".'],
  [{ keys: 10 }, 'en', 'keys is 10; use at most 9.'],
])('a value that fits no branch of a union is told them all in plain words', (data, lang, message) =>
  expect(refusal(data, lang)).toBe(message),
);

test('a bulk list accepts and refuses exactly what a plain list does', () => {
  const item = object({ id: integer(1, 9), name: text(3), note: v.optional(text(3)) });
  const value = fc.constantFrom(1, 10, 'a', 'long', null, undefined);
  const sound = fc.record(
    { id: fc.constant(1), name: fc.constant('a'), note: fc.constant('b') },
    { requiredKeys: [] },
  );
  const any = fc.dictionary(fc.constantFrom('id', 'name', 'note', 'toString'), value);
  fc.assert(
    fc.property(fc.array(fc.oneof(sound, any, value, fc.constant([])), { maxLength: 3 }), (items) => {
      const [bulk, plain] = [bulkList, list].map((of) =>
        refusal({ items }, 'en', object({ items: of(item, 2) })),
      );
      expect(bulk).toBe(plain);
    }),
    { seed: 1, numRuns: 1000 },
  );
});
