import { finish } from '../../../../sims/core/task.ts';
import { DeltaEngine, folderOf as tableFolder } from '../../../../sims/delta/index.ts';
import { tableFiles } from '../../../../src/files/delta/export.ts';
import { importer } from '../../../../src/files/delta/importer.ts';
import { fileOf, finishReading } from '../../../../src/files/importer.ts';

export function engineAfter({ steps, ...options }) {
  const engine = new DeltaEngine(options);
  for (const step of steps) engine.apply(step);
  return engine;
}

/** The table `t` as real files, by path. */
export const folderOf = (engine) =>
  new Map(
    finish(tableFiles('t', tableFolder(engine.run(), Infinity, 't'))).map(({ path, bytes }) => [
      `t/${path}`,
      bytes,
    ]),
  );

export const sourcesOf = (folder) =>
  [...folder].map(([path, content]) =>
    fileOf(path, typeof content === 'string' ? Buffer.from(content) : content),
  );

export const only = (folder, pattern) => new Map([...folder].filter(([path]) => pattern.test(path)));

export const read = (folder, answers = {}) =>
  finishReading(
    importer.read(
      sourcesOf(folder),
      new Map(Object.entries({ engine: '3.2', 'as-of': 'last-commit', ...answers })),
    ),
  );

export async function open(folder, answers?) {
  const { scenario, datasets, report } = (await read(folder, answers)).imported;
  const engine = new DeltaEngine(scenario, datasets);
  const said = [...report.found, ...report.unknown].map(({ en }) => en).join('\n');
  return { engine, scenario, datasets, report, said, sql: (text) => engine.apply(text).at(-1) };
}

export const logPath = (version, ending = 'json') =>
  `t/_delta_log/${String(version).padStart(20, '0')}.${ending}`;
export const actionsIn = (bytes) =>
  Buffer.from(bytes)
    .toString()
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
export const jsonLines = (actions) => actions.map((action) => JSON.stringify(action)).join('\n');
