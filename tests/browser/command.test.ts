import { spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect } from 'vitest';
import { test, textOf } from './harness.ts';

const folder = mkdtempSync(join(tmpdir(), 'fabric-command-'));
const scenario = {
  format: 1,
  sim: 'capacity',
  sku: 'F2',
  duration: '5m',
  jobs: [{ name: 'Report', type: 'interactive', at: 0, cuSeconds: 3600 }],
};
const files = {
  'good.json': JSON.stringify(scenario),
  'wrong.json': JSON.stringify({ ...scenario, sku: 'F3' }),
  'cut.json': '{"format":',
  'other.json': '{"sim":"lake"}',
};
for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);

cpSync('public/samples', folder, { recursive: true });
const CHART = 'capacity/incident/utilization-chart.csv';
const saved = (name) => readFileSync(join(folder, name), 'utf8');

const command = (line) =>
  spawnSync(process.execPath, [resolve('dist/lib/cli.js'), ...line.split(' ')], {
    cwd: folder,
    encoding: 'utf8',
  });

test('run tells the story in either language, or gives JSON', () => {
  expect(command('run good.json').stdout).toMatch(
    /00:00:00 {2}Report reports 3,600 CU-s[^]*Stage: Interactive delay/,
  );
  expect(command('run good.json --lang pt').stdout).toContain('Estágio: Atraso interativo');
  expect(JSON.parse(command('run good.json --json --step 0').stdout).measures).toMatchObject({
    pct10m: 300,
    carryforward: 0,
  });
});

test.each([
  ['run wrong.json', 'wrong.json: sku is "F3"; use "F2", "F4"'],
  ['run cut.json', 'cut.json'],
  ['run other.json', 'other.json: sim is "lake"; use capacity'],
  ['run absent.json', 'absent.json'],
  ['run good.json --step 10', '--step is "10"; use a whole number from 0 to 9'],
  ['export good.json --out x.pdf', 'ends in .html, .svg or .jsonl'],
  ['run good.json --set sku=F3', 'sku is "F3"'],
  [`run ${CHART}`, 'it can be read in two ways. Order of dates: --date-order day-first or month-first'],
  ['run scd/feed --key sku', '--key is "sku"; use batch, changed_on'],
  ['run scd/feed --kye name', '--kye is not an option for these files'],
  ['run scd/extracts/orders.csv', 'add --sim'],
  ['export scd/feed --out rows.html', 'your own rows, which never enter a page'],
  ['play', '"play" is not a command'],
  ['--port 70000', '--port is "70000"'],
])('%s fails with one sentence', (line, message) => {
  const { status, stderr } = command(line);
  expect([status, stderr.trim().split('\n').length]).toEqual([1, 1]);
  expect(stderr).toContain(message);
});

test('export makes a picture, and a page that runs from disk', async ({ open }) => {
  command('export good.json --out figure.svg');
  expect(saved('figure.svg')).toMatch(/^<svg[^>]*><title>.*Interactive delay/);
  command('export good.json --out page.html --step 2');
  const page = await open();
  await page.goto(pathToFileURL(join(folder, 'page.html')).href);
  await textOf(page, '.position').toBe('00:01:00');
});

test('run finds the simulator of a user’s files, and takes answers and a “what if” as options', () => {
  const { sim, measures, report } = JSON.parse(
    command(`run ${CHART} --date-order month-first --json`).stdout,
  );
  expect([sim, Math.round(measures.pauseBilled), report.files[0].rowCount]).toEqual([
    'capacity',
    280_061,
    66,
  ]);
  expect(command(`run ${CHART} --date-order month-first --set sku=F64`).stdout).toMatch(
    /An F8, from[^]*What if sku=F64[^]*Time throttled: 0\s/,
  );
  expect(command('run streaming/trucks').stdout).toMatch(/^ {2}10 s +5 /m);
});

test('a dimension, a report and a run that opens again are saved, and nothing is overwritten', () => {
  const line = 'run scd/feed --type:name=1 --out products.csv';
  expect(command(line).stdout).toContain('Rows in the dimension: 6');
  expect(saved('products.csv')).toContain('P1,Café 1 kg,Bebidas,54.90,2026-03-03,,true');
  expect(command(line).stderr).toContain('products.csv exists already');
  command('export scd/faulty --lang pt --out report.txt');
  expect(saved('report.txt')).toContain('Sobreposição: 2.');
  command('export scd/feed --out feed.jsonl');
  command('export feed.jsonl --out feed.svg');
  expect(saved('feed.svg')).toContain('P1');
});
