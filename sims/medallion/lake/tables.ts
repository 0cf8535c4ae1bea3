import type { Task } from '../../core/task.ts';
import { isoTime, SECOND_MS } from '../../core/time.ts';
import {
  DeltaEngine,
  type DeltaOptions,
  type DeltaStep,
  type Outcome,
  type ResultSet,
  type TypedWrite,
} from '../../delta/index.ts';
import { quoted, type Column, type Row } from '../../sql/index.ts';
import { ROW_BYTES, type Work } from '../cost.ts';
import { Failure } from '../facts.ts';
import { START_MS } from '../pipeline.ts';
import type { DeltaWrite } from '../record.ts';
import type { TableName } from '../scenario.ts';

export interface TableSize {
  rows: number;
  files: number;
  version: number;
}

export type TableSizes = Partial<Record<TableName, TableSize>>;

export const schemaText = (columns: readonly Column[]): string =>
  columns.map(({ name, type }) => `${quoted([name])} ${type.toUpperCase()}`).join(', ');

export const DELTA_OPTIONS: DeltaOptions = {
  start: isoTime(START_MS).slice(0, 10),
  pace: 0,
  rowBytes: ROW_BYTES,
  setup: ['CREATE SCHEMA bronze; CREATE SCHEMA silver; CREATE SCHEMA gold'],
};

/** The lakehouse's Delta tables: the Delta model, with a meter on it. What Delta refuses fails the activity. */
export class Tables {
  /** Of the tables that exist. */
  readonly sizes: TableSizes = {};
  readonly writes: DeltaWrite[] = [];
  nowMs = START_MS;
  readonly #engine = new DeltaEngine(DELTA_OPTIONS);
  #engineMs = START_MS;
  #work: Work = { files: 0, bytes: 0 };

  /** The work since it was last asked for. */
  takeWork(): Work {
    const work = this.#work;
    this.#work = { files: 0, bytes: 0 };
    return work;
  }

  count(files: number, bytes: number): void {
    this.#work.files += files;
    this.#work.bytes += bytes;
  }

  *select(sql: string): Task<ResultSet> {
    const outcome = this.#apply(sql);
    yield 0;
    return outcome.result!;
  }

  write(
    table: TableName,
    mode: 'append' | 'overwrite',
    columns: string,
    rows: readonly Row[],
    mergeSchema = false,
  ): void {
    const rowsBefore = mode === 'append' ? (this.sizes[table]?.rows ?? 0) : 0;
    // JSON has no BIGINT beyond 2^53, and Delta reads one from text.
    const cells = rows.map((row) => row.map((value) => (typeof value === 'bigint' ? String(value) : value)));
    const write: TypedWrite = { table, mode, columns, rows: cells };
    if (mergeSchema) write.mergeSchema = true;
    this.#change(table, { write }, rowsBefore + rows.length);
  }

  optimize(table: TableName): void {
    this.#change(table, `OPTIMIZE ${table}`, this.sizes[table]?.rows ?? 0);
  }

  #change(table: TableName, step: DeltaStep, rows: number): void {
    const { facts } = this.#apply(step);
    this.writes.push({ timeMs: this.nowMs, table, step });
    for (const fact of facts) {
      if (fact.kind !== 'committed') continue;
      const files = (this.sizes[table]?.files ?? 0) + fact.filesAdded - fact.filesRemoved;
      this.sizes[table] = { rows, files, version: fact.version };
      // A compaction reads the files that it removes.
      if (fact.operation === 'OPTIMIZE') this.count(fact.filesRemoved, fact.bytesRemoved);
      this.count(fact.filesAdded, fact.bytesAdded);
    }
  }

  #apply(step: DeltaStep): Outcome {
    if (this.nowMs > this.#engineMs) {
      this.#engine.apply({ wait: (this.nowMs - this.#engineMs) / SECOND_MS });
      this.#engineMs = this.nowMs;
    }
    const outcome = this.#engine.apply(step)[0]!;
    if (outcome.error)
      throw new Failure({
        kind: 'engine',
        errorClass: outcome.error.errorClass,
        message: outcome.error.message,
      });
    for (const fact of outcome.facts) if (fact.kind === 'scan') this.count(fact.read, fact.bytesRead);
    return outcome;
  }
}
