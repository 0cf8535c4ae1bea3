import { expect, test } from 'vitest';
import { differences } from '../../../src/classroom/differences.ts';

test('a changed, added or dropped field is one line, and an item goes by its name', () => {
  const before = { sku: 'F2', dedupe: false, jobs: [{ name: 'ETL', at: '09:00' }, { at: '10:00' }] };
  const after = { sku: 'F4', surge: { reject: 50 }, jobs: [{ name: 'ETL', at: '09:30' }, { at: '11:00' }] };
  expect(differences(before, after)).toEqual([
    'sku: F2 → F4',
    'dedupe: false → default',
    'jobs[ETL].at: 09:00 → 09:30',
    'jobs[2].at: 10:00 → 11:00',
    'surge: { reject: 50 }',
  ]);
  expect(differences(before, structuredClone(before))).toEqual([]);
});

test('a list that grows or shrinks shows only the items that came or went, repeats included', () => {
  expect(differences({}, { steps: ['VACUUM t'] })).toEqual(['steps + VACUUM t']);
  expect(differences({ rows: [['Ana'], ['Bia'], ['Ana']] }, { rows: [['Ana'], ['Bia']] })).toEqual([
    'rows − [Ana]',
  ]);
});
