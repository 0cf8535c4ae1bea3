import fc from 'fast-check';
import { expect, test } from 'vitest';
import { hashOf } from '../../../sims/core/dataset.ts';
import { finish } from '../../../sims/core/task.ts';
import { Links } from '../../../sims/scd/store/column.ts';
import { Keys } from '../../../sims/scd/store/keys.ts';
import { runOf } from './helpers.ts';

test('a column of links holds what an array would, whether as a formula or in memory', () => {
  const write = fc.record({
    index: fc.option(fc.nat(40), { freq: 2 }),
    count: fc.integer({ min: 1, max: 6 }),
    value: fc.option(fc.nat(3), { freq: 2 }),
    stride: fc.nat(1),
  });
  fc.assert(
    fc.property(fc.array(write), (writes) => {
      const [links, cells] = [new Links(), []];
      for (const { count, stride, ...given } of writes) {
        // With no index or value, it carries on from the end.
        const [index, value] = [given.index ?? cells.length, given.value ?? (cells.at(-1) ?? -1) + stride];
        links.setRun(index, count, value, stride);
        for (let at = 0; at < count; at++) cells[index + at] = value + at * stride;
        const places = Array.from({ length: cells.length + 3 }, (_, place) => place - 1);
        expect(places.map((place) => links.get(place))).toEqual(places.map((place) => cells[place] ?? -1));
      }
    }),
  );
});

test('keys with one hash stay apart', () => {
  const [one, other] = ['C107644', 'C1012200'];
  expect(hashOf(one, -1)).toBe(hashOf(other, -1));
  const loads = [[one], [other], [other, one]].map((keys, day) => ({
    kind: 'full',
    at: `2026-03-0${day + 1}`,
    rows: keys.map((key) => [key, 'Natal']),
  }));
  const run = runOf({ key: ['id'], columns: [{ name: 'city' }], loads });
  expect(finish(run.dimension(Infinity)).columns.get('id')).toEqual([null, one, one, other]);
});

test('a key is found by its label, whatever its parts hold', () => {
  const part = fc.oneof(fc.nat(2), fc.string({ unit: fc.constantFrom(...'1|\\\n'), maxLength: 3 }));
  fc.assert(
    fc.property(fc.array(fc.tuple(part, part), { minLength: 1 }), (rows) => {
      const [keys, ids] = [new Keys(), new Int32Array(rows.length)];
      const columns = [0, 1].map((place) => rows.map((row) => row[place]));
      finish(keys.addAll(columns, ids, 0));
      expect(new Set(ids).size).toBe(new Set(rows.map((row) => row.join())).size);
      for (const id of ids) expect(keys.find(keys.label(id))).toBe(id);
      expect(keys.find('no|such|key')).toBeUndefined();
    }),
  );
});
