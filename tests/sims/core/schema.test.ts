import * as v from 'valibot';
import { expect, test } from 'vitest';
import { integer, object, parseWith, text } from '../../../sims/core/schema.ts';
import { errorText } from '../../../src/player/error-text.ts';

const schema = object({
  title: v.optional(v.union([text(), object({ en: text() })])),
  keys: v.optional(v.union([integer(1, 9), v.literal('unique')])),
});

function refusal(data, lang) {
  try {
    parseWith(schema, data);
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
