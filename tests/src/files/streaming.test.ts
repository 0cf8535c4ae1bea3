import { expect, test } from 'vitest';
import { finish } from '../../../sims/core/task.ts';
import { simulate } from '../../../sims/streaming/index.ts';
import { importer } from '../../../src/files/streaming/importer.ts';
import { english, importOf, outcomeOf, SHIPPED, workbook } from './helpers.ts';

const lostByDelay = ({ report }) =>
  Object.fromEntries(
    finish(report.slowTables())('en')[0].rows.map(({ cells: [delay, lost] }) => [delay, Number(lost)]),
  );

// The last event belongs to the window that ends at 09:01, and comes when the stream has been at 09:01:30 for a batch.
const TIMES = ['09:00:10', '09:01:30', '09:01:31', '09:00:50'].map((clock) => `2026-03-02 ${clock}`);
const logOf = (times) => `sensor,event_time\n${times.map((time) => `a,${time}`).join('\n')}`;

test('the report says what each delay would have dropped', async () => {
  const arrivals = ['09:00:11', '09:01:31', '09:01:40', '09:01:50'];
  const lines = TIMES.map((time, row) =>
    JSON.stringify({ body: { eventTime: time }, EventEnqueuedUtcTime: `2026-03-02T${arrivals[row]}Z` }),
  );
  const imported = await importOf(importer, { 'log.jsonl': lines.join('\n') });
  expect(lostByDelay(imported)).toEqual({ '0 s': 1, '1 s': 1, '5 s': 1, '10 s': 1, '30 s': 1, '1 min': 0 });
  expect(english(imported.report.found)).toContain('took up to 1 min to arrive');
});

test('the sample loses the events of trucks that were offline', async () => {
  expect(lostByDelay(await importOf(importer, [`${SHIPPED}/streaming/trucks`]))).toMatchObject({
    '10 s': 5,
    '1 min': 0,
  });
});

test('with no arrival column, the order of the rows stands in and the report says so', async () => {
  const { report } = await importOf(importer, { 'log.csv': logOf(TIMES) });
  expect(english(report.found)).toContain('Out of order: 1, by up to 41 s.');
  expect(english(report.unknown)).toContain('the order of the rows stands in');
});

test('a log that lists the newest first is turned round', async () => {
  const times = Array.from({ length: 20 }, (_, minute) => `2026-03-02 09:${59 - minute}`);
  const { scenario, datasets } = await importOf(importer, { 'log.csv': logOf(times) });
  expect(simulate(scenario, datasets).measure('sinkRows', Infinity)).toBe(18);
});

test('several files are one log', async () => {
  const whole = await importOf(importer, { 'log.csv': logOf(TIMES) });
  const parts = await importOf(importer, {
    'part-10.csv': logOf(TIMES.slice(2)),
    'part-9.csv': logOf(TIMES.slice(0, 2)),
  });
  expect([...parts.datasets.get('events').columns.get('time')]).toEqual([
    ...whole.datasets.get('events').columns.get('time'),
  ]);
});

test('an event with no time is skipped in sight', async () => {
  const { previews } = await outcomeOf(importer, { 'log.csv': logOf([...TIMES, '', TIMES[0]]) });
  expect(previews[0]).toMatchObject({
    rowCount: 5,
    skipped: [{ row: 6, reason: { en: '"event_time" is empty' } }],
  });
});

test('a time that is no time is refused', () =>
  expect(importOf(importer, { 'log.csv': logOf([...TIMES, 'soon']) })).rejects.toThrow(
    'log.csv, row 6: "event_time" is "soon"',
  ));

test('a workbook’s other worksheets are left out', async () => {
  const book = workbook({
    Sensors: [
      ['sensor', 'room'],
      ['a', 'Lab'],
    ],
    Log: [['sensor', 'event_time'], ...TIMES.map((time) => ['a', time])],
  });
  expect(english((await importOf(importer, { 'log.xlsx': book })).report.found)).toContain('Events: 4');
});
