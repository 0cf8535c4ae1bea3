import { expect, test } from 'vitest';
import { withSetting } from '../../../src/cli/settings.ts';

const scenario = Object.freeze({ sku: 'F2', jobs: Object.freeze([{ at: '09:00' }]) });

test.each([
  ['sku=F16', { ...scenario, sku: 'F16' }],
  ['sku=null', { jobs: scenario.jobs }],
  ['jobs[0].at=22:00', { sku: 'F2', jobs: [{ at: '22:00' }] }],
  ['jobs[0]=null', { sku: 'F2', jobs: [] }],
  ['jobs[1]={"at":60}', { sku: 'F2', jobs: [{ at: '09:00' }, { at: 60 }] }],
  ['steps[0]=DELETE FROM t WHERE id = 1', { ...scenario, steps: ['DELETE FROM t WHERE id = 1'] }],
  ['surge.reject=50', { ...scenario, surge: { reject: 50 } }],
])('--set %s', (setting, expected) => {
  expect(withSetting(scenario, setting)).toStrictEqual(expected);
});

test.each([
  ['sku', 'write it like sku=F16'],
  ['jobs[2].at=1', 'use [0] to [1]'],
  ['jobs.at=1', 'has no at there'],
  ['sku[0]=1', 'has no [0] there'],
])('--set %s is refused', (setting, message) => {
  expect(() => withSetting(scenario, setting)).toThrow(message);
});
