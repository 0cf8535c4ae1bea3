import { expect, test } from 'vitest';
import { finish } from '../../../sims/core/task.ts';
import { scd } from '../../../sims/scd/index.ts';
import { streaming } from '../../../sims/streaming/index.ts';
import { importer as capacityImporter } from '../../../src/files/capacity/importer.ts';
import { finishReading } from '../../../src/files/importer.ts';
import { readSaved } from '../../../src/files/saved.ts';
import { importer as scdImporter } from '../../../src/files/scd/importer.ts';
import { stagingOf } from '../../../src/files/scene.ts';
import { importer as streamingImporter } from '../../../src/files/streaming/importer.ts';
import { encodeState } from '../../../src/player/link.ts';
import { exported, filesOf, importOf, SHIPPED } from './helpers.ts';

const open = (files) => finishReading(readSaved(filesOf(files)));
const measuresOf = (simulator, imported, names) => {
  const { run } = finish(stagingOf(simulator, imported));
  return names.map((name) => run.measure(name, Infinity));
};

test.each([
  [scd, scdImporter, 'scd/extracts', ['rows', 'revenue', 'unknownRevenue']],
  [streaming, streamingImporter, 'streaming/trucks', ['sinkRows', 'eventsDropped']],
])(
  'a saved run reopens as it was, with no e-mail address: %#',
  async (simulator, importer, folder, names) => {
    const imported = await importOf(importer, [`${SHIPPED}/${folder}`]);
    const text = exported(importer, `${simulator.name}-run.jsonl`, imported);
    expect(text).not.toContain('@');
    const { data, datasets } = await open({ 'run.jsonl': text });
    expect(measuresOf(simulator, { scenario: data, datasets }, names)).toEqual(
      measuresOf(simulator, imported, names),
    );
    await expect(open({ 'run.jsonl': text.slice(0, -20) })).rejects.toThrow(
      /run.jsonl, row \d+: this saved run is cut short/,
    );
  },
);

test('the cells of an import are in no scenario, so no link can hold them', async () => {
  const { scenario } = await importOf(scdImporter, [`${SHIPPED}/scd/extracts`]);
  expect(JSON.stringify(scenario)).not.toMatch(/@|0101|Recife/);
});

test('a scenario is told from a table in JSON', async () => {
  expect(await open({ 'a.json': '{\n"sim": "scd"\n}' })).toEqual({ data: { sim: 'scd' } });
  expect(await open({ 'a.json': '{"t":1}\n{"t":2}' })).toBeUndefined();
  expect(await open({ 'a.json': '[{"t":1}]' })).toBeUndefined();
  await expect(open({ 'a.json': '{"sim":' })).rejects.toThrow('a.json is not valid JSON');
});

test('a replay too large for a link reopens from its saved run', async () => {
  const line = (id) =>
    `Report number ${id},${new Date(Date.UTC(2026, 2, 2) + 1000 * id).toISOString()},3,${id % 90}.5,Interactive`;
  const csv = [
    'Item name,Start,Duration (s),Total CU (s),Operation type',
    ...Array.from({ length: 50_000 }, (_, id) => line(id)),
  ];
  const imported = await importOf(capacityImporter, { 'long.csv': csv.join('\n') }, { sku: 'F64' });
  await expect(encodeState({ scenario: imported.scenario })).rejects.toThrow('link has more than');
  const { data } = await open({ 'run.jsonl': exported(capacityImporter, 'capacity-run.jsonl', imported) });
  expect(JSON.stringify(data)).toBe(JSON.stringify(imported.scenario));
});
