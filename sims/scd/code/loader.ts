import { isPerVersion, storedNames, type ColumnSettings, type LoadOf } from '../scenario.ts';
import type { Statement } from './dialect.ts';
import { list, type Assignments, type Writer } from './writer.ts';

const differs = (column: string) => `d.${column} IS DISTINCT FROM s.${column}`;
const namesOf = ({ dialect }: Writer, column: ColumnSettings) =>
  storedNames(column).map((name) => dialect.name(name)) as [string, string];

export const covering = (version: string, date: string) =>
  `${version}.valid_from <= ${date} AND (${version}.valid_to IS NULL OR ${date} < ${version}.valid_to)`;

/** Checks that run before any write, so that a bad load changes nothing even without a transaction. */
function guards(sql: Writer, at: string, closing: string, full: boolean): string[] {
  const { dialect, table, staging, key } = sql;
  const closes = `(${closing})${full ? ` OR (s.${key[0]} IS NULL AND d.is_deleted = ${dialect.no})` : ''}`;
  return [
    dialect.refuse(
      `SELECT 1 AS fault FROM ${staging} WHERE ${key.map((part) => `${part} IS NULL`).join(' OR ')}`,
      'null-key',
    ),
    dialect.refuse(
      `SELECT 1 AS fault FROM ${sql.source} AS s GROUP BY ${list(key)} HAVING COUNT(*) > 1`,
      'duplicate-key',
    ),
    dialect.refuse(
      `SELECT 1 AS fault FROM ${table} WHERE valid_from > ${at} OR valid_to > ${at}`,
      'stale-load',
    ),
    dialect.refuse(
      `SELECT 1 AS fault FROM ${table} AS d LEFT JOIN ${staging} AS s ON ${sql.sameKey('d', 's')}\n  WHERE d.is_current = ${dialect.yes} AND d.valid_from = ${at} AND (${closes})`,
      'same-instant',
    ),
  ];
}

function insertNew(sql: Writer, at: string): string {
  const { settings, dialect, table, key } = sql;
  // Types 0 and 3 are the same on every row of a key, so a new version copies them from its elders, `p`.
  const inherited = settings.columns
    .filter(({ type }) => type === 0 || type === 3)
    .flatMap((column) => namesOf(sql, column));
  const ifFirst = (first: string, otherwise: string) =>
    `CASE WHEN p.${key[0]} IS NULL THEN ${first} ELSE ${otherwise} END`;
  const values = settings.columns.flatMap((column): Assignments => {
    const [name, companion] = namesOf(sql, column);
    if (column.type === 0) return [[name, ifFirst(`s.${name}`, `p.${name}`)]];
    if (column.type === 3)
      return [
        [name, ifFirst(`s.${name}`, `p.${name}`)],
        [companion, `p.${companion}`],
      ];
    return namesOf(sql, column).map((stored) => [stored, `s.${name}`]);
  });
  const fromDawn = settings.firstFrom === 'dawn';
  const elders = `\nLEFT JOIN (SELECT DISTINCT ${list([...key, ...inherited])} FROM ${table}) AS p ON ${sql.sameKey('p', 's')}`;
  return sql.insertVersions(
    [...values, ...sql.opening(fromDawn ? ifFirst(sql.dawn, at) : at)],
    `${sql.source} AS s\nLEFT JOIN ${table} AS d ON ${sql.sameKey('d', 's')} AND d.is_current = ${dialect.yes}${fromDawn || inherited.length > 0 ? elders : ''}`,
    'd.surrogate_key IS NULL',
  );
}

function overwrites(sql: Writer): string[] {
  const { settings, dialect } = sql;
  const fill: Assignments = [];
  const everywhere: Assignments = [];
  const inCurrent: Assignments = [];
  const previous: Assignments = [];
  for (const column of settings.columns) {
    const [name, companion] = namesOf(sql, column);
    fill.push([name, `s.${name}`]);
    if (column.type === 1 || column.type === 3)
      (isPerVersion(column, settings) ? inCurrent : everywhere).push([name, `s.${name}`]);
    if (column.type === 3)
      previous.push([companion, `CASE WHEN ${differs(name)} THEN d.${name} ELSE d.${companion} END`]);
    if (column.type === 6) everywhere.push([companion, `s.${name}`]);
  }
  const merge = (when: string, assignments: Assignments) =>
    sql.merge(sql.table, sql.source, sql.sameKey('d', 's'), sql.update(`MATCHED AND ${when}`, assignments));
  const anyDiffers = (assignments: Assignments) =>
    `(${assignments.map(([column, value]) => `d.${column} IS DISTINCT FROM ${value}`).join(' OR ')})`;
  return [
    merge(`d.is_inferred = ${dialect.yes}`, [...fill, ['is_inferred', dialect.no]]),
    ...(everywhere.length > 0 ? [merge(anyDiffers(everywhere), [...previous, ...everywhere])] : []),
    ...(inCurrent.length > 0
      ? [merge(`d.is_current = ${dialect.yes} AND ${anyDiffers(inCurrent)}`, inCurrent)]
      : []),
  ];
}

function deletes(sql: Writer, at: string): string[] {
  const { settings, table } = sql;
  const { yes, no } = sql.dialect;
  const close = (flag: Assignments) =>
    sql.merge(
      table,
      sql.source,
      sql.sameKey('d', 's'),
      sql.update(
        `NOT MATCHED BY SOURCE\n  AND d.is_current = ${yes}\n  AND d.is_deleted = ${no}\n  AND d.is_inferred = ${no}\n  AND d.surrogate_key > 0`,
        [['valid_to', at], ['is_current', no], ...flag],
      ),
    );
  if (settings.deletes === 'close') return [close([['is_deleted', yes]])];
  const copies = settings.columns
    .flatMap((column) => namesOf(sql, column))
    .map((name): [string, string] => [name, `s.${name}`]);
  return [
    close([]),
    sql.insertVersions(
      [...copies, ...sql.opening(at, 'is_deleted')],
      `${table} AS s\nLEFT JOIN ${table} AS d ON ${sql.sameKey('d', 's')} AND d.is_current = ${yes}`,
      `s.valid_to = ${at} AND d.surrogate_key IS NULL`,
    ),
  ];
}

export const inPhase = (phase: Statement['phase'], statements: string[]): Statement[] =>
  statements.map((sql) => ({ phase, sql }));

export function extractSql(sql: Writer, at: string, isFull: boolean): Statement[] {
  const { yes, no } = sql.dialect;
  const deletesAbsent = isFull && sql.settings.deletes !== 'ignore';
  const reasons =
    [
      ...sql.tracked.map(differs),
      ...(sql.settings.deletes === 'tombstone' ? [`d.is_deleted = ${yes}`] : []),
    ].join(' OR ') || '1 = 0';
  const expire = sql.merge(
    sql.table,
    sql.source,
    `${sql.sameKey('d', 's')} AND d.is_current = ${yes}`,
    sql.update(`MATCHED AND d.is_inferred = ${no}\n  AND (${reasons})`, [
      ['valid_to', at],
      ['is_current', no],
    ]),
  );
  return [
    ...inPhase('compare', guards(sql, at, `s.${sql.key[0]} IS NOT NULL AND (${reasons})`, deletesAbsent)),
    { phase: 'expire', sql: expire },
    { phase: 'insert', sql: insertNew(sql, at) },
    ...inPhase('overwrite', overwrites(sql)),
    ...inPhase('delete', deletesAbsent ? deletes(sql, at) : []),
  ];
}

export function inferSql(sql: Writer, staging: string, onlyNewFacts = ''): Statement {
  const { key, table } = sql;
  return {
    phase: 'infer',
    sql: sql.insertVersions(
      sql.opening(sql.dawn, 'is_inferred'),
      `(SELECT DISTINCT ${list(key, 'f')} FROM ${staging} AS f${onlyNewFacts}) AS s\nLEFT JOIN ${table} AS d ON ${sql.sameKey('d', 's')}`,
      ['d.surrogate_key IS NULL', ...key.map((part) => `s.${part} IS NOT NULL`)].join(' AND '),
    ),
  };
}

export const lookupSql = (sql: Writer, source: string, join: string, rest = ''): Statement => ({
  phase: 'lookup',
  sql: [
    `INSERT INTO ${sql.facts}`,
    `SELECT f.fact_id, f.fact_date, ${list(sql.key, 'f')}, f.amount, COALESCE(d.surrogate_key, -1)`,
    `FROM ${source} AS f`,
    `LEFT JOIN ${sql.table} AS d ON ${sql.sameKey('d', 'f')} AND ${join}${rest};`,
  ].join('\n'),
});

export function factsSql(sql: Writer, { lookup, missing }: LoadOf<'facts'>): Statement[] {
  const source = `(SELECT DISTINCT * FROM ${sql.factStaging})`;
  const onlyNew = `\nLEFT JOIN ${sql.facts} AS loaded ON loaded.fact_id = f.fact_id\nWHERE loaded.fact_id IS NULL`;
  const join = lookup === 'as-of' ? covering('d', 'f.fact_date') : `d.is_current = ${sql.dialect.yes}`;
  return [
    {
      phase: 'stage',
      sql: sql.dialect.refuse(
        `SELECT 1 AS fault FROM ${source} AS f GROUP BY fact_id HAVING COUNT(*) > 1`,
        'duplicate-fact',
      ),
    },
    ...(missing === 'infer' ? [inferSql(sql, sql.factStaging, onlyNew)] : []),
    lookupSql(sql, source, join, onlyNew),
  ];
}

export function rekeySql(sql: Writer): Statement {
  const right = [
    `(\n  SELECT f.fact_id, COALESCE(v.surrogate_key, -1) AS surrogate_key FROM ${sql.facts} AS f`,
    `  LEFT JOIN ${sql.table} AS v ON ${sql.sameKey('v', 'f')} AND ${covering('v', 'f.fact_date')}\n)`,
  ].join('\n');
  return {
    phase: 'rekey',
    sql: sql.merge(
      sql.facts,
      right,
      'd.fact_id = s.fact_id',
      sql.update('MATCHED AND d.surrogate_key <> s.surrogate_key', [['surrogate_key', 's.surrogate_key']]),
    ),
  };
}
