import { instantMs, SECOND_MS } from '../../core/time.ts';
import { lookbackOf, type LoadOf, type MarkSettings } from '../scenario.ts';
import { timeLiteral, type Statement } from './dialect.ts';
import { inPhase } from './loader.ts';
import { list, type Assignments, type Writer } from './writer.ts';

export function markSql(sql: Writer, settings: MarkSettings, expandsStar: boolean): Statement[] {
  const { table, staging, key, dialect } = sql;
  const { yes, no } = dialect;
  const modified = dialect.name(settings.column);
  const columns = [modified, ...key, ...sql.values];
  const lookback = lookbackOf(settings);
  const mark = `SELECT MAX(${modified}) AS mark FROM ${table}`;
  const threshold =
    lookback === 0
      ? 'm.mark'
      : settings.type === 'time'
        ? dialect.earlier('m.mark', Math.ceil(lookback / SECOND_MS))
        : `m.mark - ${lookback}`;
  const rank = settings.dedupe
    ? `, ROW_NUMBER() OVER (PARTITION BY ${list(key, 'r')} ORDER BY r.${modified} DESC) AS newest_first`
    : '';
  const filtered = [
    `SELECT ${list(columns, 'r')}${rank}`,
    `FROM ${staging} AS r CROSS JOIN (${mark}) AS m`,
    `WHERE r.${modified} ${settings.filter} ${threshold} OR (m.mark IS NULL AND r.${modified} IS NOT NULL)`,
  ].join('\n  ');
  const batch = settings.dedupe
    ? `SELECT ${list(columns)} FROM (\n  ${filtered}\n) AS ranked WHERE newest_first = 1`
    : filtered;

  const softDeletes = settings.softDelete !== 'none';
  const copies: Assignments = [modified, ...sql.values].map((column) => [column, `s.${column}`]);
  const newer = `MATCHED AND s.${modified} ${settings.update} d.${modified}`;
  const flagAbsent = sql.update(`NOT MATCHED BY SOURCE AND d.is_deleted = ${no}`, [['is_deleted', yes]]);
  const merge = sql.merge(
    table,
    `(${batch})`,
    sql.sameKey('d', 's'),
    settings.updateAll && softDeletes && expandsStar
      ? `WHEN ${newer} THEN UPDATE SET *`
      : sql.update(newer, [...copies, ['is_deleted', no]]),
    `WHEN NOT MATCHED THEN INSERT (${list(columns)}, is_deleted)\n  VALUES (${list(columns, 's')}, ${no})`,
    ...(settings.softDelete === 'not-in-batch' ? [flagAbsent] : []),
  );
  const compareKeys = sql.merge(
    table,
    `(SELECT DISTINCT ${list(key)} FROM ${staging})`,
    sql.sameKey('d', 's'),
    sql.update(`MATCHED AND d.is_deleted = ${yes}`, [['is_deleted', no]]),
    flagAbsent,
  );
  return [
    { phase: 'mark', sql: `${mark};` },
    { phase: 'filter', sql: `${batch};` },
    { phase: 'merge', sql: merge },
    ...inPhase('delete', settings.softDelete === 'not-in-source' ? [compareKeys] : []),
  ];
}

export function replaceSql(
  sql: Writer,
  { column }: MarkSettings,
  { from, to }: LoadOf<'replace'>,
  hasReplaceWhere: boolean,
): Statement[] {
  const { table, staging, dialect } = sql;
  const modified = dialect.name(column);
  const slice = `${modified} >= ${timeLiteral(dialect, instantMs(from))} AND ${modified} < ${timeLiteral(dialect, instantMs(to))}`;
  const rows = `SELECT *, ${dialect.no} AS is_deleted FROM ${staging};`;
  if (hasReplaceWhere) return inPhase('replace', [`INSERT INTO ${table} REPLACE WHERE ${slice}\n${rows}`]);
  return inPhase('replace', [
    dialect.refuse(
      `SELECT 1 AS fault FROM ${staging} WHERE ${modified} IS NULL OR NOT (${slice})`,
      'outside-predicate',
    ),
    `DELETE FROM ${table} WHERE ${slice};`,
    `INSERT INTO ${table}\n${rows}`,
  ]);
}
