import { dsvFormat } from 'd3-dsv';
import {
  column,
  fail,
  indexOfName,
  planQuery,
  Scope,
  Unsupported,
  type Properties,
  type Relation,
  type StatementOf,
} from '../../sql/index.ts';
import { commit } from '../commit.ts';
import { rowMaker } from '../constraints.ts';
import { filesToCopy, positionIn, reader, schemaOf, type CsvFile } from '../csv-files.ts';
import type { FactOf } from '../facts.ts';
import { columnsOf } from '../log/schema.ts';
import { isTrue } from '../properties.ts';
import type { Execution, ResultSet, Session } from '../session.ts';
import type { Table } from '../table.ts';
import { resultSet } from './describe.ts';
import { writeByName } from './typed-write.ts';

type Copy = StatementOf<'copy-into'>;

const plainPath = (path: string) => path.replace(/^\/+|\/$/g, '');

export function landFile({ files }: Session, written: string, text: string): FactOf<'file-landed'> {
  const path = plainPath(written);
  const replaced = files.has(path);
  files.set(path, text);
  return { kind: 'file-landed', path, replaced };
}

/** Keys are in lower case. An option that is not simulated would change the rows, so it is refused. */
function optionsOf(given: Properties, known: RegExp): Record<string, string | undefined> {
  const stray = given.find(([key]) => !known.test(key));
  if (stray) throw new Unsupported(`'${stray[0]}'`);
  return Object.fromEntries(given.map(([key, value]) => [key.toLowerCase(), value]));
}

/** Hadoop's glob: `*`, `?`, `[a-c]` and `{ab,cd}`. */
function globPattern(glob: string): RegExp {
  // Each star multiplies the ways to match.
  if (glob.split(/\*+/).length > 5) throw new Unsupported(glob);
  const source = glob
    .replace(/[.+$()|\\]/g, '\\$&')
    .replace(/\*+|\?/g, (wild) => (wild === '?' ? '[^/]' : '[^/]*'))
    .replace(/{([^{}]*)}/g, (_, choices: string) => `(${choices.replaceAll(',', '|')})`);
  try {
    return new RegExp(`^${source}$`);
  } catch {
    return fail(null, `Illegal file pattern: ${glob}`);
  }
}

/** The file at a path, or those directly in the folder there. */
function listing(execution: Execution, { path, files, pattern = '*' }: Copy): string[] {
  const stored = [...execution.session.files.keys()].sort();
  const folder = plainPath(path);
  const need = (wanted: string, found: string[]) => {
    if (found.length) return found;
    execution.note({ kind: 'missing-path', path: wanted });
    return fail('PATH_NOT_FOUND', `Path does not exist: ${wanted}.`);
  };
  if (files) {
    const wanted = new Set(files.map((name) => `${folder}/${name}`));
    return [...wanted].flatMap((one) => need(one, stored.includes(one) ? [one] : []));
  }
  const [itself, inside] = [globPattern(folder), globPattern(pattern)];
  const depth = folder.split('/').length;
  const parts = stored.map((one) => one.split('/'));
  const below = parts.filter((names) => itself.test(names.slice(0, depth).join('/')));
  need(folder, below.flat());
  return below
    .filter((names) => names.length === depth || inside.test(names.slice(depth).join('/')))
    .map((names) => names.join('/'));
}

function csvFile(text: string, options: Record<string, string | undefined>): CsvFile {
  const separator = options.sep ?? options.delimiter ?? ',';
  if (!/^[^-]$/.test(separator)) throw new Unsupported(`'sep' = '${separator}'`);
  const lines = dsvFormat(separator)
    .parseRows(text)
    .filter((cells) => cells.length > 1 || cells[0]?.trim());
  const named = isTrue(options.header);
  const header = (lines[0] ?? []).map((name, index) => (named && name) || `_c${index}`);
  const rows = lines
    .slice(Number(named))
    .map((cells) => cells.map((cell) => (cell === '' || cell === options.nullvalue ? null : cell)));
  return { header, rows };
}

/** BY POSITION and a column list cast, as INSERT does. */
function byPosition(execution: Execution, table: Table, data: Relation, statement: Copy): Relation {
  const all = columnsOf(table.metadata);
  const fields = statement.columns!.length
    ? statement.columns!.map((name) => {
        const found = all[indexOfName(all, name)];
        if (!found) throw new Scope(all, execution.sql).unresolved([name], statement.table);
        return found;
      })
    : all.filter(({ generated }) => !generated);
  if (fields.length !== data.fields.length)
    fail(
      null,
      `Cannot copy into ${table.name}: it takes ${fields.length} columns, but the data has ${data.fields.length}.`,
    );
  const values = data.fields.map(({ type }, index) => column(index, type));
  return { fields, rows: () => data.rows([]).map(rowMaker(fields, values, 'insert', execution.sql)) };
}

function dataOf(
  execution: Execution,
  files: CsvFile[],
  infer: boolean,
  { items, table: name }: Copy,
): Relation {
  const fields = schemaOf(files, infer);
  const readers = fields.map(({ type }) => reader(type));
  const rows = files.flatMap((file) => {
    const positions = fields.map((field) => positionIn(file, field.name));
    execution.sql.meter.spend(file.rows.length * fields.length);
    return file.rows.map((cells) => readers.map((read, index) => read(cells[positions[index]!] ?? null)));
  });
  const data = { fields, rows: () => rows };
  if (!items) return data;
  const open: Execution['open'] = (other, asOf) => (other === name ? data : execution.open(other, asOf));
  return planQuery(
    { kind: 'select', items, source: { kind: 'table', name } },
    { ...execution.sql, catalog: { open, tableFunction: () => undefined } },
  );
}

/** Databricks' COPY INTO. The table remembers each path that it has loaded, so a rerun adds nothing. */
export function copyInto(execution: Execution, statement: Copy): ResultSet {
  const table = execution.table(statement.table);
  const format = optionsOf(
    statement.formatOptions,
    /^(header|inferSchema|mergeSchema|sep|delimiter|nullValue)$/i,
  );
  const options = optionsOf(statement.copyOptions, /^(force|mergeSchema)$/i);
  if (statement.columns && isTrue(format.header))
    fail(null, 'BY POSITION and a column list are only for CSV files without a header.');
  const listed = listing(execution, statement);
  const paths = filesToCopy(table.copiedPaths, listed, isTrue(options.force));
  const files = paths.map((path) => csvFile(execution.session.files.get(path)!, format));
  let rows = 0;
  if (files.some((file) => file.rows.length)) {
    const data = dataOf(execution, files, isTrue(format.inferschema), statement);
    const transaction = writeByName(
      execution,
      statement.table,
      statement.columns ? byPosition(execution, table, data, statement) : data,
      { mode: 'append', mergeSchema: isTrue(options.mergeschema) || undefined },
    );
    rows = transaction?.metrics.numOutputRows ?? 0;
    if (transaction) commit(Object.assign(transaction, { operation: 'COPY INTO', parameters: {} }));
  }
  execution.note({
    kind: 'copied',
    table: table.name,
    filesLoaded: paths.length,
    filesSkipped: listed.length - paths.length,
    filesReloaded: paths.filter((path) => table.copiedPaths.has(path)).length,
    rows,
  });
  for (const path of paths) table.copiedPaths.add(path);
  return resultSet('num_affected_rows BIGINT, num_inserted_rows BIGINT', [[rows, rows]]);
}
