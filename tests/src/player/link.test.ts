import { deflateSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError } from '../../../sims/core/input-error.ts';
import { decodeState, encodeState } from '../../../src/player/link.ts';

const state = {
  scenario: { sim: 'capacity', name: 'é & “+” 😀' },
  rival: { sku: 'F4' },
  step: 4,
  beat: 0,
  ui: { panel: 'a&b=c' },
  present: true,
};

test('a state comes back from its link, and from its JSON', async () => {
  expect(await decodeState(await encodeState(state))).toEqual(state);
  expect(await decodeState(JSON.stringify(state))).toEqual(state);
});

test('a link that is cut short anywhere in its scenario is refused', async () => {
  const query = await encodeState({ scenario: state.scenario });
  for (let length = 2; length < query.length; length++) {
    await expect(decodeState(query.slice(0, length))).rejects.toThrow(/cut short/);
  }
});

test('a link that unpacks too far, or is too long, is refused', async () => {
  const bomb = deflateSync(Buffer.alloc(200_000_000, ' ')).toString('base64url');
  await expect(decodeState(`s=${bomb}`)).rejects.toThrow(/more than 4,000,000 characters/);
  await expect(decodeState('x'.repeat(1_000_001))).rejects.toThrow(/more than 1,000,000 characters/);
});

test('any text either opens or is refused with a sentence', async () => {
  const piece = fc.oneof(
    fc.constantFrom('s=', 'l=', 'step=', 'ui.__proto__=', '&', '{', '%', 'eJw'),
    fc.string(),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(piece), async (pieces) => {
      const outcome = await decodeState(pieces.join('')).catch((error) => error);
      expect(outcome instanceof Error).toBe(outcome instanceof InputError);
    }),
    { numRuns: 300 },
  );
});
