import fc from 'fast-check';
import { expect, test } from 'vitest';
import { uuidToZ85 } from '../../../../sims/delta/index.ts';
import { decodeVector, encodeVector } from '../../../../src/files/delta/vectors.ts';

const range = (from, count) => Array.from({ length: count }, (_, index) => from + index);

test('a vector reads back as it was written, as a list or as a bitmap', () => {
  fc.assert(
    fc.property(
      fc.array(fc.nat(300_000)),
      fc.nat(100_000),
      fc.constantFrom(0, 4096, 4097, 9000),
      (sparse, from, count) => {
        const positions = new Set([...sparse, ...range(from, count)]);
        const bytes = encodeVector(positions);
        const vector = { offset: 0, sizeInBytes: bytes.length - 8, cardinality: positions.size };
        expect([...decodeVector(vector, bytes, 400_000)]).toEqual([...positions].sort((a, b) => a - b));
      },
    ),
    { numRuns: 20 },
  );
});

// The magic number, one bucket with key 0, a cookie for one container with runs, and the runs 3–5 and 10.
const RUNS =
  'd1d33964' +
  '0100000000000000' +
  '00000000' +
  '3b300000' +
  '01' +
  '00000300' +
  '0200' +
  '03000200' +
  '0a000000';
const inline = {
  storageType: 'i',
  pathOrInlineDv: uuidToZ85(`${RUNS}00`),
  sizeInBytes: RUNS.length / 2,
  cardinality: 4,
};

test('an inline vector may hold runs', () =>
  expect([...decodeVector(inline, undefined, 11)]).toEqual([3, 4, 5, 10]));

test('a vector must fit its file and its stated cardinality', () => {
  expect(() => decodeVector(inline, undefined, 10)).toThrow('row 10');
  expect(() => decodeVector({ ...inline, cardinality: 5 }, undefined, 11)).toThrow('cardinality');
});
