import fc from 'fast-check';
import { expect, test } from 'vitest';
import { NONE } from '../../../sims/core/lists.ts';
import { DueQueue, PairIndex } from '../../../sims/streaming/state/collections.ts';
import { runOf } from './scenarios.ts';

const pairs = fc.array(fc.tuple(fc.integer({ min: -20, max: 20 }), fc.nat(9)), { size: 'large' });

test('a pair index numbers pairs as a map does, in any order, and again after it is cleared', () => {
  const index = new PairIndex();
  fc.assert(
    fc.property(pairs, (pairs) => {
      index.clear();
      const ids = new Map();
      for (const [position, key] of pairs) {
        const name = `${position} ${key}`;
        expect(index.find(position * 2 ** 31, key)).toBe(ids.get(name) ?? NONE);
        if (!ids.has(name)) ids.set(name, ids.size);
        expect(index.add(position * 2 ** 31, key)).toBe(ids.get(name));
      }
    }),
  );
});

test('a due queue gives the earliest time, then the lowest id', () => {
  fc.assert(
    fc.property(pairs, (pairs) => {
      const [queue, waiting] = [new DueQueue(), []];
      const take = () => {
        waiting.sort((a, b) => a[0] - b[0] || a[1] - b[1]);
        expect([queue.nextMs, queue.pop()]).toEqual(waiting.shift());
      };
      for (const [dueMs, id] of pairs) {
        queue.push(dueMs, id);
        waiting.push([dueMs, id]);
        if (id < 3) take();
      }
      while (waiting.length > 0) take();
      expect(queue.nextMs).toBe(Infinity);
    }),
  );
});

test('density, from running tallies, agrees with a count of every event', () => {
  const run = runOf({
    sources: [{ count: 150_000, perSecond: 2000, disorder: 30 }],
    query: { window: { type: 'tumbling', size: 5 }, delay: 2 },
    spark: { trigger: { type: 'processingTime', every: 10 } },
  });
  for (const step of [140_000, 0, 65_540, Infinity, 70_000])
    expect(run.frame(step).fates).toEqual(run.at(step).countFates(0, 150_000));
});
