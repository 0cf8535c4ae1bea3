// Both ways: delta-rs reads every version of an exported table, and the playground reads a table that delta-rs wrote.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { finish } from '../../sims/core/task.ts';
import { DeltaEngine } from '../../sims/delta/index.ts';
import { filesAt } from '../../src/cli/disk.ts';
import { tablesZip } from '../../src/files/delta/export.ts';
import { importer } from '../../src/files/delta/importer.ts';
import { finishReading } from '../../src/files/importer.ts';
import { histories, versionsOf } from '../sims/delta/histories.ts';
import { rowTexts } from './cells.ts';

function exported({ steps, ...options }, path) {
  const engine = new DeltaEngine(options);
  for (const step of steps) engine.apply(step);
  const run = engine.run();
  writeFileSync(path, finish(tablesZip(run, run.length - 1)));
  const versions = versionsOf(engine).filter(({ rows }) => rows);
  return {
    name: JSON.stringify(
      [options.setup[0], ...steps].map(
        (step) => step.replace?.(/\(id.*?paid( BOOLEAN)?\)( SELECT.*)?/, '…') ?? step,
      ),
    ),
    job: { do: 'read_zip', path, numbers: versions.map(({ version }) => version) },
    compare: ({ latest, rows }) => [
      { latest: versions.at(-1).version, rows: versions.map((each) => each.rows) },
      { latest, rows: rows.map(rowTexts) },
    ],
  };
}

const ids = fc.array(fc.nat(20), { minLength: 1, maxLength: 8 });
const move = fc.tuple(
  fc.constantFrom('append', 'append', 'overwrite', 'delete', 'compact', 'checkpoint'),
  ids,
);
const lives = fc.record({
  partitioned: fc.boolean(),
  moves: fc.tuple(ids, fc.array(move, { maxLength: 8 })).map(([first, rest]) => [['append', first], ...rest]),
});

const imported = (life, folder) => ({
  name: JSON.stringify(life),
  job: { do: 'write_table', folder, ...life },
  async compare({ rows }) {
    const { scenario, datasets } = (await finishReading(importer.read(filesAt([folder]), new Map())))
      .imported;
    const versions = versionsOf(new DeltaEngine(scenario, datasets), scenario.setup[0].open.table);
    return [versions.map((each) => each.rows), rows.map(rowTexts)];
  },
});

export const cases = ({ sample, folder }) => [
  ...sample(histories, 30).map((scenario, index) => exported(scenario, join(folder, `out${index}.zip`))),
  ...sample(lives, 10).map((life, index) => imported(life, join(folder, `in${index}`))),
];
