import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';

const root = new URL('cases/', import.meta.url);

/** `actual`, with each number that agrees to six digits replaced by the expected one. */
function rounded(actual, expected) {
  if (typeof actual === 'number' && typeof expected === 'number') {
    const exact = Number.isInteger(actual) && Number.isInteger(expected);
    const tolerance = exact ? 0 : Math.min(0.5, 1e-6 * Math.max(1, Math.abs(expected)));
    return Math.abs(actual - expected) <= tolerance ? expected : actual;
  }
  if (Array.isArray(actual)) return actual.map((item, index) => rounded(item, expected?.[index]));
  if (typeof actual !== 'object' || actual === null) return actual;
  return Object.fromEntries(
    Object.entries(actual).map(([key, item]) => [key, rounded(item, expected?.[key])]),
  );
}

for (const sim of readdirSync(root).filter((name) => !name.includes('.'))) {
  const { answers } = await import(/* @vite-ignore */ `./${sim}.ts`);
  for (const file of readdirSync(new URL(sim, root)).filter((name) => name.endsWith('.jsonl'))) {
    const lines = readFileSync(new URL(`${sim}/${file}`, root), 'utf8')
      .trim()
      .split('\n');
    describe(`${sim}/${file}`, () => {
      for (const { name, kind, input, expected } of lines.map((line) => JSON.parse(line))) {
        test(name, async () => expect(rounded(await answers[kind](input), expected)).toEqual(expected));
      }
    });
  }
}
