// Each target damages a sound input by a seed. It must end in an answer or in a refusal meant for people.
import fc from 'fast-check';
import { zipSync } from 'fflate';
import { delta, DeltaEngine, uuidToZ85 } from '../../sims/delta/index.ts';
import { decodeVector, encodeVector } from '../../src/files/delta/vectors.ts';
import { FileError } from '../../src/files/importer.ts';
import { histories } from '../sims/delta/histories.ts';
import { queries, VIEWS } from '../sims/sql/queries.ts';
import { actionsIn, engineAfter, folderOf, jsonLines, only, open } from '../src/files/delta/helpers.ts';

const below = (random, count) => Math.floor(random() * count);
const pick = (random, items) => items[below(random, items.length)];

const scenarios = fc.sample(histories, { seed: 1, numRuns: 12, unbiased: true });
const folders = scenarios.map((scenario) => folderOf(engineAfter(scenario)));
const statements = [
  ...fc.sample(queries, { seed: 1, numRuns: 200, unbiased: true }),
  ...scenarios.flatMap(({ setup, steps }) => [...setup, ...steps]).filter((step) => typeof step === 'string'),
  "COPY INTO t FROM (SELECT * FROM 'Files') FILEFORMAT = CSV PATTERN = '*.{csv}' FORMAT_OPTIONS ('header' = 'true', 'sep' = ',') COPY_OPTIONS ('mergeSchema' = 'true')",
  "SELECT * FROM table_changes('t', 1, 2) JOIN t VERSION AS OF 1 USING (id)",
  'CREATE OR REPLACE TABLE t',
  'ALTER TABLE t ADD CONSTRAINT positive CHECK (id >= 0)',
  'VACUUM t RETAIN 0 HOURS DRY RUN',
];
const tokensOf = (sql) => sql.match(/'[^']*'|[\w.]+|\S/g);
const ODD_TOKENS = [
  'NULL',
  '0',
  '-2147483648',
  '9223372036854775807',
  '1e308',
  '1e9',
  "''",
  "'['",
  "'-'",
  '`__proto__`',
  '*',
  '(',
  ')',
  "'",
  '/*',
  '\n',
  '\0',
];

/** Everything that a page would ask of the last step. */
function look(engine) {
  const run = engine.run();
  JSON.stringify([run.frame(Infinity), run.table(Infinity, undefined, 0), run.strata(Infinity)]);
  for (const name of delta.measures)
    if (Number.isNaN(run.measure(name, Infinity))) throw new Error(`${name} is NaN`);
}

function sql(random) {
  const engine = new DeltaEngine({
    ansi: random() < 0.5,
    setup: [...VIEWS, ...pick(random, scenarios).setup, { file: 'Files/a.csv', text: 'id,x\n1,2' }],
  });
  for (let count = 0; count < 10; count++) {
    const tokens = tokensOf(pick(random, statements));
    for (let edits = below(random, 3); edits > 0; edits--) {
      const other = tokensOf(pick(random, statements)).slice(below(random, 20)).slice(0, below(random, 4));
      const at = below(random, tokens.length);
      const repeated = random() < 0.03 ? new Array(2000).fill(tokens.slice(at, at + 2)).flat() : undefined;
      tokens.splice(
        at,
        below(random, 2),
        ...(repeated ?? (random() < 0.5 ? other : [pick(random, ODD_TOKENS)])),
      );
    }
    const text = tokens.join(' ').replace(/([<>|:]) (?=[=>|:])|(=) (?=>)/g, '$1$2');
    try {
      engine.apply(text);
    } catch (cause) {
      throw new Error(text.slice(0, 1000), { cause });
    }
  }
  look(engine);
}

const ODD_VALUES = [
  null,
  undefined,
  -1,
  0,
  0.5,
  1e15,
  1e308,
  '',
  'x',
  '__proto__',
  '%',
  '../x',
  '{}',
  '[null]',
  'null',
  true,
  [],
  {},
  [null],
  { a: {} },
];

/** Replaces one value somewhere in a tree, also inside the JSON that a string holds. */
function damagedValue(random, value) {
  if (typeof value === 'string' && /^\{.*\}$/.test(value) && random() < 0.9)
    return JSON.stringify(damagedValue(random, JSON.parse(value)));
  const keys = typeof value === 'object' && value !== null ? Object.keys(value) : [];
  if (!keys.length || random() < 0.05) return pick(random, ODD_VALUES);
  const key = pick(random, keys);
  return Object.assign(Array.isArray(value) ? [...value] : { ...value }, {
    [key]: damagedValue(random, value[key]),
  });
}

function damagedBytes(random, sound) {
  if (random() < 0.1) return sound.slice(0, below(random, sound.length));
  const bytes = Uint8Array.from(sound);
  for (let edits = 1 + below(random, 3); edits > 0; edits--) {
    const at = below(random, bytes.length);
    bytes.fill(pick(random, [0, 255, 127, below(random, 256)]), at, at + pick(random, [1, 1, 1, 4]));
  }
  return bytes;
}

async function use(folder) {
  let opened;
  try {
    opened = await open(folder);
  } catch (error) {
    if (error instanceof FileError) return;
    throw error;
  }
  opened.report.tables('pt');
  for (const text of [
    'SELECT * FROM t WHERE id > 1',
    "SELECT * FROM table_changes('t', 1)",
    'DESCRIBE HISTORY t; DESCRIBE DETAIL t; DESCRIBE EXTENDED t',
    'INSERT INTO t (id) VALUES (1); DELETE FROM t WHERE id = 2; OPTIMIZE t',
    'RESTORE TABLE t TO VERSION AS OF 1; VACUUM t',
  ])
    opened.sql(text);
  look(opened.engine);
}

function log(random) {
  const folder = only(pick(random, folders), random() < 0.5 ? /./ : /_delta_log/);
  const commits = [...only(folder, /\.json$/)];
  const [path, bytes] = pick(random, commits);
  const roll = random();
  if (roll < 0.05) folder.delete(path);
  else if (roll < 0.15) folder.set(path, pick(random, commits)[1]);
  else if (roll < 0.3) folder.set(path, damagedBytes(random, bytes));
  else folder.set(path, jsonLines([damagedValue(random, actionsIn(bytes))].flat()));
  return use(folder);
}

/** Without its first commit, a log is read from a checkpoint. */
function parquet(random) {
  const folder = only(pick(random, folders), random() < 0.5 ? /./ : /^(?!.*0{20}\.json)/);
  const [path, bytes] = pick(random, [...only(folder, /\.(parquet|bin)$/)]);
  return use(folder.set(path, damagedBytes(random, bytes)));
}

const zips = folders.slice(0, 3).map((folder) => zipSync(Object.fromEntries(folder)));
const zip = (random) => use(new Map([['t.zip', damagedBytes(random, pick(random, zips))]]));

/** Inline, so that no checksum stands between the damage and the decoder. */
function vector(random) {
  const positions = new Set(Array.from({ length: pick(random, [1, 20, 6000]) }, () => below(random, 70_000)));
  const sound = encodeVector(positions).slice(4, -4);
  const bytes = Buffer.concat([damagedBytes(random, sound.slice(0, 60)), sound.slice(60), Buffer.alloc(3)]);
  const inline = {
    pathOrInlineDv: uuidToZ85(bytes.toString('hex')),
    sizeInBytes: sound.length,
    cardinality: positions.size,
  };
  let decoded;
  try {
    decoded = decodeVector(inline, undefined, 70_000);
  } catch {
    return;
  }
  if (decoded.size !== positions.size || Math.max(...decoded) >= 70_000)
    throw new Error('A vector left its bounds.');
}

export const TARGETS = { sql, log, parquet, zip, vector };
