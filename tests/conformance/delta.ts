import { folderOf, DeltaEngine, storagePath, valueText } from '../../sims/delta/index.ts';

const byCodePoint = (a, b) => Buffer.compare(Buffer.from(a), Buffer.from(b));

function compareCells(a, b) {
  if (a === null || b === null) return Number(b === null) - Number(a === null);
  return typeof a === 'string' ? byCodePoint(a, b) : Number(a) - Number(b);
}

const sorted = (rows) =>
  rows.toSorted((a, b) => a.map((cell, index) => compareCells(cell, b[index])).find(Boolean) ?? 0);

const plainRows = ({ columns, rows }) =>
  rows.map((row) =>
    row.map((cell, index) =>
      cell !== null && /^(date|timestamp)$/.test(columns[index].type)
        ? valueText(cell, columns[index].type)
        : cell,
    ),
  );

const statusOf = ({ status, error }) => (status === 'error' ? (error.errorClass ?? 'error') : status);

function contents(engine) {
  const [{ result }] = engine.apply('SELECT * FROM t');
  return result ? sorted(plainRows(result)) : [];
}

/** Runs a script on the table `t`, and gives each outcome with the versions before and after it. */
function* script(engine, statements) {
  const versions = [];
  for (const text of statements) {
    const sql = text.replace(/\{v(\d+)\}/g, (_, index) => versions[index]);
    const [outcome] = engine.apply(sql);
    versions.push(engine.run().measure('version', Infinity, 't'));
    const rows = /^SELECT/.test(sql) && outcome.result ? sorted(plainRows(outcome.result)) : undefined;
    yield { outcome, rows, before: versions.at(-2) ?? -1, version: versions.at(-1) };
  }
}

const CATEGORIES = {
  constraint: /VIOLAT|REPLACE_WHERE_MISMATCH/,
  append_only: /APPEND_ONLY/,
  unknown_column: /UNRESOLVED_COLUMN/,
  bad_version: /VERSION_NOT_FOUND|CANNOT_RESTORE_TABLE_VERSION/,
  retention_too_short: /RETENTION_PERIOD_TOO_SHORT/,
};

function categoryOf(outcome) {
  if (outcome.facts.some(({ kind }) => kind === 'file-missing')) return 'file_missing';
  return (
    Object.keys(CATEGORIES).find((name) => CATEGORIES[name].test(statusOf(outcome))) ?? statusOf(outcome)
  );
}

function commitSummary({ actions: [{ commitInfo }, ...others] }) {
  const actions = {};
  for (const kind of others.flatMap(Object.keys)) actions[kind] = (actions[kind] ?? 0) + 1;
  const metrics = Object.entries(commitInfo.operationMetrics).filter(([name]) =>
    /Rows|DeletionVectors/.test(name),
  );
  return {
    operation: commitInfo.operation,
    actions,
    metrics: Object.fromEntries(metrics.map(([name, value]) => [name, Number(value)])),
  };
}

export const answers = {
  'delta.ops': ({ statements }) => {
    const engine = new DeltaEngine();
    return {
      steps: Array.from(script(engine, statements), ({ outcome, rows }) => ({
        status: categoryOf(outcome),
        rows: rows ?? contents(engine),
      })),
    };
  },
  'delta.query': ({ setup, sql, ansi, ordered }) => {
    const [outcome] = new DeltaEngine({ setup, ansi }).apply(sql);
    if (!outcome.result) return { error: statusOf(outcome) };
    const rows = plainRows(outcome.result);
    return { types: outcome.result.columns.map(({ type }) => type), rows: ordered ? rows : sorted(rows) };
  },
  'delta.conflicts': ({ setup, first, second, isolation }) => {
    const engine = new DeltaEngine({ setup, isolation });
    return { second: statusOf(engine.apply({ race: [first, second] }).at(-1)), rows: contents(engine) };
  },
  'delta.table': async ({ folder }) => {
    const [{ filesAt }, { importer }, { finishReading }] = await Promise.all([
      import('../../src/cli/disk.ts'),
      import('../../src/files/delta/importer.ts'),
      import('../../src/files/importer.ts'),
    ]);
    // Delta 3.2 reads a version of any age.
    const { imported } = await finishReading(importer.read(filesAt([folder]), new Map([['engine', '3.2']])));
    const engine = new DeltaEngine(imported.scenario, imported.datasets);
    const { name, earliestVersion, latestVersion } = engine.run().table(0);
    const versions = [];
    for (let version = earliestVersion; version <= latestVersion; version++) {
      const files = [...engine.run().at(0, name).table.snapshot(version).files.values()];
      const [{ result }] = engine.apply(`SELECT * FROM ${name} VERSION AS OF ${version}`);
      versions.push({
        version,
        files: files.map(({ path }) => storagePath(path)).sort(byCodePoint),
        rows: result?.rows.length ?? null,
      });
    }
    return { latestVersion, versions };
  },
  'delta.history': ({ statements }) => {
    const engine = new DeltaEngine();
    const steps = Array.from(script(engine, statements), ({ outcome, rows, before, version }) => ({
      status: statusOf(outcome),
      version,
      rows,
      commits: folderOf(engine.run(), Infinity, 't')
        .commits.slice(before + 1)
        .map(commitSummary),
    }));
    return { steps, finalRows: contents(engine) };
  },
};
