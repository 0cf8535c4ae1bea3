import { strToU8, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { finish } from '../../../sims/core/task.ts';
import { importer as capacity } from '../../../src/files/capacity/importer.ts';
import { reportData, reportFile } from '../../../src/files/report-text.ts';
import { importer as scd } from '../../../src/files/scd/importer.ts';
import { english, importOf, outcomeOf, SAMPLES, SHIPPED } from './helpers.ts';

const extracts = {
  'customers_2026-03-01.csv': 'id,city\n1,Natal\n',
  'customers_2026-03-02.csv': 'id,city\n1,Belém\n',
};
const foundIn = async (files) => english((await importOf(scd, files)).report.found);

test('a zip of tables reads as the tables do', async () => {
  const entries = Object.entries(extracts).map(([name, text]) => [`march/${name}`, strToU8(text)]);
  const zip = zipSync(Object.fromEntries(entries));
  expect(await foundIn({ 'extracts.zip': zip })).toBe(await foundIn(extracts));
  await expect(foundIn({ 'extracts.zip': zip.slice(0, -30) })).rejects.toThrow('extracts.zip: is cut short');
});

test('another dimension’s extracts are left out, but not a day with other columns', async () => {
  const products = 'sku,price,colour\nP1,5,red\n';
  expect(await foundIn({ ...extracts, 'products_2026-03-02.csv': products })).toBe(await foundIn(extracts));
  await expect(foundIn({ ...extracts, 'customers_2026-03-03.csv': products })).rejects.toThrow('no column');
});

test('an order of dates that tears an incident in two is refused', async () => {
  const files = [
    `${SHIPPED}/capacity/incident/utilization-chart.csv`,
    `${SAMPLES}/capacity/timepoint-interactive-excel-pt-br.csv`,
  ];
  await expect(importOf(capacity, files, { 'date-order': 'month-first' })).rejects.toThrow(
    /nothing happens between 2026-02-03 .* and 2026-03-02/,
  );
  const answers = { 'date-order': 'day-first', 'date-order:utilization-chart.csv': 'month-first' };
  expect(english((await importOf(capacity, files, answers)).report.found)).toContain('280,060.69');
});

test('a saved report names the faults, and no e-mail address', async () => {
  const rows = ['2026-01-01,2026-03-01', '2026-02-01,'].map((period) => `ana@corp.example,Natal,${period}`);
  const outcome = await outcomeOf(scd, { 'dim.csv': ['email,city,valid_from,valid_to', ...rows].join('\n') });
  const text = reportFile(finish(reportData(outcome, 'en')), 'en');
  expect(text).toMatch(/Overlap +\[e-mail\] +2, 3/);
  expect(text).not.toContain('@');
});

test('a Delta table is sent to its own simulator', async () => {
  await expect(foundIn({ 'sales/_delta_log/00000000000000000000.json': '{"add":{}}' })).rejects.toThrow(
    'sales: it is a Delta table',
  );
});
