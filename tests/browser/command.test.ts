import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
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
  ['run other.json', 'other.json: sim is "lake"; use "capacity"'],
  ['run absent.json', 'absent.json'],
  ['run good.json --step 10', '--step is "10"; use a whole number from 0 to 9'],
  ['export good.json --out x.pdf', 'ends in .html or .svg'],
  ['play', '"play" is not a command'],
  ['--port 70000', '--port is "70000"'],
])('%s fails with one sentence', (line, message) => {
  const { status, stderr } = command(line);
  expect([status, stderr.trim().split('\n').length]).toEqual([1, 1]);
  expect(stderr).toContain(message);
});

test('export makes a picture, and a page that runs from disk', async ({ open }) => {
  command('export good.json --out figure.svg');
  expect(readFileSync(join(folder, 'figure.svg'), 'utf8')).toMatch(/^<svg[^>]*><title>.*Interactive delay/);
  command('export good.json --out page.html --step 2');
  const page = await open();
  await page.goto(pathToFileURL(join(folder, 'page.html')).href);
  await textOf(page, '.position').toBe('00:01:00');
});
