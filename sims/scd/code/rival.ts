import type { Load, RivalSettings } from '../scenario.ts';
import { textLiteral, type Statement } from './dialect.ts';
import { covering, lookupSql } from './loader.ts';
import { list, type Assignments, type Writer } from './writer.ts';

/** The textbook's statements, with their faults left in. They are to be read beside the right ones, not copied. */
export function textbookSql(sql: Writer, rival: RivalSettings, load: Load, at: string): Statement[] {
  const { table, staging, key, dialect } = sql;
  const { yes, no } = dialect;
  const insert = (
    phase: 'insert' | 'infer',
    source: string,
    valueOf: (column: string) => string,
    where = '',
  ): Statement => {
    const opening = sql
      .opening(at, phase === 'infer' ? 'is_inferred' : undefined)
      .filter(([column]) => !(rival.omitDeletedFlag && column === 'is_deleted'));
    const values: Assignments = sql.values.map((column) => [column, valueOf(column)]);
    const from = `${source} AS s\nLEFT JOIN ${table} AS d ON ${sql.sameKey('d', 's')} AND d.is_current = ${yes}`;
    return {
      phase,
      sql: sql.insertVersions([...values, ...opening], from, `d.surrogate_key IS NULL${where}`),
    };
  };
  if (load.kind === 'rekey') return [];
  if (load.kind === 'placeholders') return [insert('infer', staging, (column) => `s.${column}`)];
  if (load.kind === 'facts') {
    const joins = {
      current: `d.is_current = ${yes}`,
      'as-of': covering('d', 'f.fact_date'),
      between: `f.fact_date BETWEEN d.valid_from AND COALESCE(d.valid_to, ${dialect.time('9999-12-31 00:00:00')})`,
    };
    const keys = `(SELECT DISTINCT ${list(key)} FROM ${sql.factStaging})`;
    const infer = insert(
      'infer',
      keys,
      () => textLiteral(dialect, rival.placeholder),
      key.map((part) => ` AND s.${part} IS NOT NULL`).join(''),
    );
    return [
      ...(load.missing === 'infer' ? [infer] : []),
      lookupSql(sql, sql.factStaging, joins[load.rivalLookup ?? rival.lookup]),
    ];
  }
  const close = (flag: string, test: string) => {
    const set = `SET valid_to = ${at}, is_current = ${no}${flag}`;
    const where = `WHERE is_current = ${yes} AND surrogate_key > 0 AND ${test}`;
    return dialect.updatesBySubquery
      ? `UPDATE ${table} ${set}\n${where};`
      : sql.merge(
          table,
          `(SELECT surrogate_key FROM ${table}\n${where})`,
          'd.surrogate_key = s.surrogate_key',
          `WHEN MATCHED THEN UPDATE ${set}`,
        );
  };
  const staged = `SELECT 1 FROM ${staging} AS s WHERE ${sql.sameKey('s', table)}`;
  const changed = sql.tracked.map((column) => `s.${column} <> ${table}.${column}`).join(' OR ') || '1 = 0';
  const statements: Statement[] = [
    { phase: 'expire', sql: close('', `EXISTS (\n  ${staged}\n  AND (${changed})\n)`) },
    insert('insert', staging, (column) => `s.${column}`),
  ];
  if (load.kind === 'full' || rival.softDelete === 'always')
    statements.push({ phase: 'delete', sql: close(`, is_deleted = ${yes}`, `NOT EXISTS (\n  ${staged}\n)`) });
  return statements;
}
