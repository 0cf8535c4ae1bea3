// A typed write as a person would type it, in PySpark and in SQL.
import { namesSql, nameSql, parseColumns, valueSql, type Column } from '../sql/index.ts';
import { typedRows } from './commands/typed-write.ts';
import type { TypedWrite } from './scenario.ts';
import { cellText } from './skipping.ts';

const quote = (text: string) => JSON.stringify(text);

function pythonFrame({ columns: schema = '', rows = [], query }: TypedWrite): string {
  if (query !== undefined) return `spark.sql(${quote(query)})`;

  const columns = parseColumns(schema);
  // PySpark wants objects for these types, so they go in as text and are cast.
  const viaText = ({ type }: Column) => /^(decimal|date|timestamp)/.test(type);
  const tuples = typedRows(columns, rows).map((row) => {
    const cells = columns.map((column, index) => {
      const text = cellText(row[index], column.type);
      if (text === null) return 'None';
      if (column.type === 'boolean') return row[index] ? 'True' : 'False';
      return column.type === 'string' || viaText(column)
        ? quote(text)
        : /^-?\d/.test(text)
          ? text
          : `float(${quote(text)})`;
    });
    return `(${cells.join(', ')}${cells.length === 1 ? ',' : ''})`;
  });
  const declared = columns.map(
    (column) => `${nameSql(column.name)} ${viaText(column) ? 'STRING' : column.type.toUpperCase()}`,
  );
  const frame = `spark.createDataFrame([${tuples.join(', ')}], ${quote(declared.join(', '))})`;
  const casts = columns
    .filter(viaText)
    .map(({ name, type }) => `\ndf = df.withColumn(${quote(name)}, df[${quote(name)}].cast(${quote(type)}))`);
  return frame + casts.join('');
}

/** Throws the engine's error if the columns or a cell cannot be read, as `writeAsSql` does. */
export function writeAsPySpark(write: TypedWrite): string {
  const {
    table,
    mode = 'error',
    mergeSchema,
    overwriteSchema,
    replaceWhere,
    partitionBy = [],
    txn,
    tasks,
  } = write;
  const options = Object.entries({
    mergeSchema,
    overwriteSchema,
    replaceWhere,
    txnAppId: txn?.appId,
    txnVersion: txn?.version,
  });
  const calls = [
    `mode(${quote(mode)})`,
    ...options
      .filter(([, value]) => value !== undefined && value !== false)
      .map(([name, value]) => `option("${name}", ${quote(String(value))})`),
    ...(partitionBy.length ? [`partitionBy(${partitionBy.map(quote).join(', ')})`] : []),
    `saveAsTable(${quote(table)})`,
  ];
  return `df = ${pythonFrame(write)}\n(df${tasks ? `.repartition(${tasks})` : ''}.write.format("delta")\n  .${calls.join('\n  .')})`;
}

function sqlQuery({ columns: schema = '', rows = [], query }: TypedWrite): string {
  if (query !== undefined) return query;
  const columns = parseColumns(schema);
  const list = columns.map(({ name, type }) => {
    const cell = rows.length ? nameSql(name) : 'NULL';
    const implied =
      /^(int|string|boolean|date|timestamp)$/.test(type) &&
      rows.some((row) => row[columns.findIndex((other) => other.name === name)] !== null);
    return implied ? cell : `CAST(${cell} AS ${type.toUpperCase()}) AS ${nameSql(name)}`;
  });

  if (!rows.length) return `SELECT ${list.join(', ')} WHERE false`;
  const tuples = typedRows(columns, rows).map(
    (row) => `(${columns.map(({ type }, index) => valueSql(row[index]!, type)).join(', ')})`,
  );
  return `SELECT ${list.join(', ')} FROM VALUES ${tuples.join(', ')} AS v${namesSql(columns.map(({ name }) => name))}`;
}

/** The statements with the same effect. SQL has no one verb for "create or append", so say whether the table exists. */
export function writeAsSql(write: TypedWrite, tableExists: boolean): string {
  const { table, mode = 'error', mergeSchema, overwriteSchema, replaceWhere, partitionBy = [], txn } = write;
  const query = sqlQuery(write);
  const replaces = mode === 'overwrite' && overwriteSchema && replaceWhere === undefined;
  if (!tableExists || mode === 'error' || mode === 'ignore' || replaces) {
    const verb =
      mode === 'ignore'
        ? 'CREATE TABLE IF NOT EXISTS'
        : replaces
          ? 'CREATE OR REPLACE TABLE'
          : 'CREATE TABLE';
    const layout = partitionBy.length ? ` PARTITIONED BY ${namesSql(partitionBy)}` : '';
    return `${verb} ${table} USING DELTA${layout} AS\n${query};`;
  }
  let target = `INSERT ${mode === 'append' ? 'INTO' : 'OVERWRITE'} ${table} BY NAME`;
  if (mode === 'overwrite' && replaceWhere !== undefined)
    target = `INSERT INTO ${table} REPLACE WHERE ${replaceWhere}`;
  const settings = Object.entries({
    ...(mergeSchema && { 'schema.autoMerge.enabled': true }),
    ...(txn && { 'write.txnAppId': txn.appId.replace(/[;\r\n]/g, ' '), 'write.txnVersion': txn.version }),
  });
  return [
    ...settings.map(([key, value]) => `SET spark.databricks.delta.${key} = ${value};`),
    `${target}\n${query};`,
    ...settings.map(([key]) => `RESET spark.databricks.delta.${key};`),
  ].join('\n');
}
