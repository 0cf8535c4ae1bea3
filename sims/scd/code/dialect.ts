import type { Value } from '../../core/dataset.ts';
import { isoTime } from '../../core/time.ts';
import type { Phase } from '../store/staging.ts';

export type DialectName = 'warehouse' | 'spark';

/** One statement, and the phase of the load that it performs. `setup` runs once; `begin` and `commit` wrap a load. */
export interface Statement {
  phase: Phase | 'setup' | 'begin' | 'commit';
  sql: string;
}

/** All that differs between Fabric Warehouse T-SQL and Spark SQL here. */
export interface Dialect {
  name(name: string): string;
  text(text: string): string;
  time(text: string): string;
  earlier(time: string, seconds: number): string;
  /** Stops the load if `query` returns a row. */
  refuse(query: string, reason: string): string;
  create(table: string, columns: string[], plainNames: boolean): string;
  /** Delta refuses a subquery in the condition of an UPDATE. */
  updatesBySubquery: boolean;
  yes: string;
  no: string;
  types: { text: string; time: string; flag: string };
}

export const DIALECTS: Record<DialectName, Dialect> = {
  warehouse: {
    name: (name) => `[${name.replaceAll(']', ']]')}]`,
    // Line breaks are spelt out: a backslash before one would swallow it, and "GO" after one would end the batch.
    text: (text) =>
      `'${text.replaceAll("'", "''").replace(/[\r\n]/g, (end) => `' + CHAR(${end.charCodeAt(0)}) + '`)}'`,
    time: (text) => `CAST('${text}' AS DATETIME2(3))`,
    earlier: (time, seconds) => `DATEADD(SECOND, -${seconds}, ${time})`,
    refuse: (query, reason) => `IF EXISTS (\n  ${query}\n) THROW 50000, '${reason}', 1;`,
    create: (table, columns) => `CREATE TABLE ${table} (\n  ${columns.join(',\n  ')}\n);`,
    updatesBySubquery: true,
    yes: '1',
    no: '0',
    types: { text: 'VARCHAR(8000)', time: 'DATETIME2(3)', flag: 'BIT' },
  },
  spark: {
    name: (name) => `\`${name.replaceAll('`', '``')}\``,
    // Spark substitutes ${…} before it parses, even inside quotes.
    text: (text) =>
      `'${text
        .replace(/['\\]|(?<=\$)\{/g, '\\$&')
        .replaceAll('\n', '\\n')
        .replaceAll('\r', '\\r')}'`,
    time: (text) => `TIMESTAMP '${text}'`,
    earlier: (time, seconds) => `${time} - INTERVAL ${seconds} SECONDS`,
    refuse: (query, reason) => `SELECT raise_error('${reason}') FROM (\n  ${query}\n) AS faults;`,
    create: (table, columns, plainNames) =>
      `CREATE TABLE ${table} (\n  ${columns.join(',\n  ')}\n) USING DELTA${plainNames ? '' : " TBLPROPERTIES ('delta.columnMapping.mode' = 'name')"};`,
    updatesBySubquery: false,
    yes: 'true',
    no: 'false',
    types: { text: 'STRING', time: 'TIMESTAMP', flag: 'BOOLEAN' },
  },
};

export const timeLiteral = (dialect: Dialect, timeMs: number): string =>
  Number.isNaN(timeMs)
    ? 'NULL'
    : dialect.time(
        isoTime(timeMs)
          .replace('T', ' ')
          .replace(/(\.000)?Z$/, ''),
      );

export const textLiteral = (dialect: Dialect, value: Value): string =>
  value === null ? 'NULL' : dialect.text(String(value));
