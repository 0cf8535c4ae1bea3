import { tableSql, type Cells, type TableView } from '../../../../sims/delta/index.ts';
import { isNumeric, nameSql } from '../../../../sims/sql/index.ts';
import { copyInto, CREATE_SALES, insertSales, SALES } from '../examples.ts';
import type { Words } from '../words.ts';
import { literal, newRows, sampleCsv } from './rows.ts';

/** What each action is called, and what it types into the console. */
export type Actions = Record<string, string>;

/** Statements that suit the table on show. The `main` ones get a button each. */
export function actionsFor(table: TableView | undefined, { say }: Words): { main: Actions; more: Actions } {
  if (!table?.at.columns.length)
    return { main: { 'CREATE TABLE': `${CREATE_SALES};\n${insertSales(SALES.slice(0, 4))}` }, more: {} };
  const { at, latestVersion, partitionBy } = table;
  const { columns, rows } = at;
  const t = tableSql(table.name);
  const names = columns.map(({ name }) => nameSql(name));
  const [key, last] = [names[0]!, names.at(-1)!];
  const [fresh, second] = newRows(table, 2) as [Cells, Cells];
  const literals = (cells: Cells) => cells.map((cell, index) => literal(cell, columns[index]!.type));
  const tuple = (cells: Cells) => `(${literals(cells).join(', ')})`;
  const old = (index: number) => rows.at(index)?.cells ?? fresh;
  const where = (index: number) =>
    `WHERE ${key} ${old(index)[0] === null ? 'IS' : '='} ${literals(old(index))[0]}`;
  const update = (index: number) =>
    `UPDATE ${t} SET ${last} = ${isNumeric(columns.at(-1)!.type) ? `${last} + 10` : literals(old(-1 - index)).at(-1)} ${where(index)}`;
  const insert = `INSERT INTO ${t} VALUES ${tuple(fresh)}, ${tuple(second)}`;
  const upserts = [second.with(0, old(0)[0]!), ...(fresh[0] === old(0)[0] ? [] : [fresh])];
  // Inferred types are right only for the plainest columns.
  const casts = columns.every(({ type }) => /^(int|string)$/.test(type))
    ? ''
    : columns
        .map(({ type }, index) => `CAST(${names[index]} AS ${type.toUpperCase()}) AS ${names[index]}`)
        .join(', ');
  const counted = literals(fresh).with(
    0,
    isNumeric(columns[0]!.type) ? `${literals(fresh)[0]} + {i}` : literals(fresh)[0]!,
  );
  const earlier = at.version < latestVersion ? at.version : Math.max(0, latestVersion - 1);
  const ordered = nameSql(
    (columns.slice(1).find(({ name }) => !partitionBy.includes(name)) ?? columns[0]!).name,
  );
  const enable = (property: string) => `ALTER TABLE ${t} SET TBLPROPERTIES ('delta.${property}' = 'true')`;
  const race = (first: string, other: string) => `%race\n${first};\n${other};`;
  const [wait, writers] = [
    (days: number) => say(`+${days} days`, `+${days} dias`),
    say('Two writers', 'Duas escritas'),
  ];
  return {
    main: {
      INSERT: insert,
      UPDATE: update(0),
      DELETE: `DELETE FROM ${t} ${where(0)}`,
      MERGE: `MERGE INTO ${t} t\nUSING (SELECT * FROM VALUES ${upserts.map(tuple).join(', ')} AS v(${names.join(', ')})) s\nON t.${key} = s.${key} WHEN MATCHED THEN UPDATE SET * WHEN NOT MATCHED THEN INSERT *`,
      SELECT: `SELECT * FROM ${t} ${at.version < latestVersion ? `VERSION AS OF ${earlier}` : where(-1)}`,
      OPTIMIZE: `OPTIMIZE ${t}`,
      VACUUM: `VACUUM ${t}`,
      RESTORE: `RESTORE TABLE ${t} TO VERSION AS OF ${earlier}`,
      [wait(8)]: '%wait 8 days',
    },
    more: {
      'DESCRIBE HISTORY': `DESCRIBE HISTORY ${t}`,
      'DESCRIBE DETAIL': `DESCRIBE DETAIL ${t}`,
      'VERSION AS OF': `SELECT * FROM ${t} VERSION AS OF ${earlier}`,
      [say('60 small inserts', '60 inserts pequenos')]:
        `%repeat 60\nINSERT INTO ${t} VALUES (${counted.join(', ')})`,
      [`${writers}: UPDATE, UPDATE`]: race(update(0), update(-1)),
      [`${writers}: INSERT, INSERT`]: race(insert, insert),
      [`${writers}: INSERT, UPDATE`]: race(insert, update(0)),
      [`${writers}: OPTIMIZE, UPDATE`]: race(`OPTIMIZE ${t}`, update(0)),
      'ZORDER BY': `OPTIMIZE ${t} ZORDER BY (${ordered})`,
      'CLUSTER BY': `ALTER TABLE ${t} CLUSTER BY (${ordered});\nOPTIMIZE ${t}`,
      'VORDER (Fabric)': `OPTIMIZE ${t} VORDER`,
      'Deletion vectors': enable('enableDeletionVectors'),
      'REORG … PURGE': `REORG TABLE ${t} APPLY (PURGE)`,
      'Auto compaction': enable('autoOptimize.autoCompact'),
      'Change data feed': `${enable('enableChangeDataFeed')};\n${update(0)};\nSELECT * FROM table_changes(${literal(table.name, 'string')}, ${latestVersion + 1})`,
      'COPY INTO (Databricks)': `%file Files/landing/v${latestVersion}.csv\n${sampleCsv(table)}\n\n${copyInto(t, casts)}`,
      'ADD COLUMNS': `ALTER TABLE ${t} ADD COLUMNS (note STRING)`,
      [say('Retention: 30 days', 'Retenção: 30 dias')]:
        `ALTER TABLE ${t} SET TBLPROPERTIES ('delta.deletedFileRetentionDuration' = 'interval 30 days')`,
      'VACUUM DRY RUN': `VACUUM ${t} DRY RUN`,
      'VACUUM RETAIN 0': `SET spark.databricks.delta.retentionDurationCheck.enabled = false;\nVACUUM ${t} RETAIN 0 HOURS`,
      [wait(31)]: '%wait 31 days',
    },
  };
}
