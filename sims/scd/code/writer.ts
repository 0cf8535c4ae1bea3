import { timeReader } from '../batch.ts';
import {
  opensVersion,
  rowLayout,
  storedNames,
  type Load,
  type LoadKind,
  type Settings,
} from '../scenario.ts';
import { textLiteral, timeLiteral, type Dialect, type Statement } from './dialect.ts';

/** SQL has no dawn of time; this is the earliest date that Spark writes to Parquet without a calendar setting. */
const DAWN_MS = Date.UTC(1900, 0, 2);
const MAX_VALUES_ROWS = 1000;

export type Assignments = [column: string, value: string][];

export const list = (items: readonly string[], alias = '') =>
  items.map((item) => (alias ? `${alias}.${item}` : item)).join(', ');

/** The quoted names of one scenario's tables and columns, and the statement shapes that its scripts share. */
export class Writer {
  readonly table: string;
  readonly staging: string;
  readonly facts: string;
  readonly factStaging: string;
  readonly key: string[];
  readonly values: string[];
  readonly tracked: string[];
  readonly dawn: string;

  constructor(
    readonly settings: Settings,
    readonly dialect: Dialect,
  ) {
    const { table, key, columns } = settings;
    this.table = dialect.name(table);
    this.staging = dialect.name(`${table}_staging`);
    this.facts = dialect.name(`${table}_sales`);
    this.factStaging = dialect.name(`${table}_sales_staging`);
    this.key = key.map((name) => dialect.name(name));
    this.values = columns.map(({ name }) => dialect.name(name));
    this.tracked = columns.filter(opensVersion).map(({ name }) => dialect.name(name));
    this.dawn = timeLiteral(dialect, DAWN_MS);
  }

  sameKey(a: string, b: string): string {
    return this.key.map((part) => `${a}.${part} = ${b}.${part}`).join(' AND ');
  }

  /** The staged rows, each once. */
  get source(): string {
    return `(SELECT DISTINCT ${list([...this.key, ...this.values])} FROM ${this.staging})`;
  }

  merge(table: string, source: string, on: string, ...clauses: string[]): string {
    return `MERGE INTO ${table} AS d\nUSING ${source} AS s\nON ${on}\n${clauses.join('\n')};`;
  }

  update(when: string, assignments: Assignments): string {
    return `WHEN ${when}\nTHEN UPDATE SET\n  ${assignments.map(([column, value]) => `${column} = ${value}`).join(',\n  ')}`;
  }

  /** Inserts versions, numbered on from the highest surrogate key so far. `from` calls its first table `s`. */
  insertVersions(assignments: Assignments, from: string, where: string): string {
    const all: Assignments = [
      ['surrogate_key', `top_key.n + ROW_NUMBER() OVER (ORDER BY ${list(this.key, 's')})`],
      ...this.key.map((part): [string, string] => [part, `s.${part}`]),
      ...assignments,
    ];
    return [
      `INSERT INTO ${this.table} (${list(all.map(([column]) => column))})`,
      `SELECT\n  ${all.map(([, value]) => value).join(',\n  ')}`,
      `FROM ${from}`,
      `CROSS JOIN (SELECT COALESCE(MAX(surrogate_key), 0) AS n FROM ${this.table} WHERE surrogate_key > 0) AS top_key`,
      `WHERE ${where};`,
    ].join('\n');
  }

  /** The housekeeping of a new current version. */
  opening(from: string, flag?: 'is_deleted' | 'is_inferred'): Assignments {
    const { yes, no } = this.dialect;
    return [
      ['valid_from', from],
      ['is_current', yes],
      ['is_deleted', flag === 'is_deleted' ? yes : no],
      ['is_inferred', flag === 'is_inferred' ? yes : no],
    ];
  }

  /** Fills the staging table, where the rows are in the scenario and few enough for one INSERT. */
  stage(load: Load): Statement[] {
    if (load.kind === 'rekey' || !load.rows || load.rows.length > MAX_VALUES_ROWS) return [];
    const table = load.kind === 'facts' ? this.factStaging : this.staging;
    const types = this.#stagingTypes(load.kind);
    const readTime = timeReader();
    const rows = load.rows.map((row) =>
      list(
        row.map((cell, column) => {
          if (types[column] === this.dialect.types.time)
            return timeLiteral(this.dialect, readTime(cell) ?? NaN);
          const isText = types[column] === this.dialect.types.text;
          return isText || cell === null ? textLiteral(this.dialect, cell) : String(Number(cell));
        }),
      ),
    );
    const insert = rows.length > 0 ? [`INSERT INTO ${table} VALUES\n  (${rows.join('),\n  (')});`] : [];
    return [`DELETE FROM ${table};`, ...insert].map((sql) => ({ phase: 'stage', sql }));
  }

  setup(): Statement[] {
    const { dialect, settings } = this;
    const { text, time, flag } = dialect.types;
    const stored = [...settings.key, ...settings.columns.flatMap(storedNames)];
    const plain = [...stored, settings.highWaterMark?.column ?? ''].every((name) => /^\w*$/.test(name));
    const create = (table: string, columns: string[]) => dialect.create(table, columns, plain);
    const staged = (kind: LoadKind) =>
      rowLayout(settings, kind).map(
        (name, column) => `${dialect.name(name)} ${this.#stagingTypes(kind)[column]}`,
      );
    const flags = ['is_current', 'is_deleted', 'is_inferred'];
    const statements = settings.highWaterMark
      ? [
          create(this.staging, staged('source')),
          create(this.table, [...staged('source'), `is_deleted ${flag}`]),
        ]
      : [
          create(this.staging, staged('full')),
          create(this.table, [
            'surrogate_key BIGINT NOT NULL',
            ...stored.map((name) => `${dialect.name(name)} ${text}`),
            `valid_from ${time}`,
            `valid_to ${time}`,
            ...flags.map((name) => `${name} ${flag}`),
          ]),
          `INSERT INTO ${this.table} (surrogate_key, valid_from, ${list(flags)})\nVALUES (-1, ${this.dawn}, ${dialect.yes}, ${dialect.no}, ${dialect.no});`,
          create(this.factStaging, staged('facts')),
          create(this.facts, [...staged('facts'), 'surrogate_key BIGINT NOT NULL']),
        ];
    return statements.map((sql) => ({ phase: 'setup', sql }));
  }

  /** A scenario declares no types, so keys and values are text. */
  #stagingTypes(kind: LoadKind): string[] {
    const { text, time } = this.dialect.types;
    const number = 'DECIMAL(19, 4)';
    if (kind === 'facts') return [text, time, ...this.key.map(() => text), number];
    const member = [...this.key, ...this.values].map(() => text);
    const mark = this.settings.highWaterMark;
    return mark ? [{ text, time, number }[mark.type], ...member] : member;
  }
}
