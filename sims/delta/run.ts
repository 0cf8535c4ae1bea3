import { clampStep, type MeasureValue, type Moment, type Run } from '../core/run.ts';
import type { Column } from '../sql/index.ts';
import type { StepRecord } from './engine.ts';
import type { DeltaFact, EngineVersion } from './facts.ts';
import { logFileName } from './log/actions.ts';
import { STEP_MEASURES, TABLE_MEASURES, type DeltaMeasure } from './measures.ts';
import { fileRetentionMs } from './properties.ts';
import type { Session } from './session.ts';
import type { Table } from './table.ts';
import type { Cells, LogFileView, Strata, TableView } from './view-types.ts';
import { cellsOf, logFileView, TableAt } from './views.ts';

export interface DeltaFrame extends Pick<
  StepRecord,
  'timeMs' | 'input' | 'status' | 'sql' | 'position' | 'error' | 'race' | 'filesRead' | 'filesWritten'
> {
  step: number;
  engine: EngineVersion;
  result?: { columns: Column[]; rows: Cells[]; rowCount: number };
  tables: { name: string; version: number }[];
  /** The table that the step was about, or else the last that one was, at its latest version. */
  table?: TableView;
}

const MAX_LISTED_TABLES = 100;
const NOTABLE = new Set<DeltaFact['kind']>(['committed', 'error', 'write-skipped', 'race-check']);

/** A view of an engine's history. It stays as it is while the engine goes on. */
export class DeltaRun implements Run<DeltaFrame, DeltaFact, DeltaMeasure> {
  readonly length: number;
  readonly #records: readonly StepRecord[];
  readonly #session: Session;
  #moments?: Moment<DeltaFact>[];
  #recent?: TableAt;

  constructor(records: readonly StepRecord[], session: Session) {
    this.length = records.length;
    this.#records = records;
    this.#session = session;
  }

  get moments(): readonly Moment<DeltaFact>[] {
    return (this.#moments ??= this.#records
      .slice(0, this.length)
      .flatMap(({ facts }, step) =>
        facts.some(({ kind }) => NOTABLE.has(kind)) ? [{ step, fact: facts[0]! }] : [],
      ));
  }

  #record(step: number): StepRecord {
    return this.#records[clampStep(this, step)]!;
  }

  timeAt(step: number): number {
    return this.#record(step).timeMs;
  }

  facts(step: number): DeltaFact[] {
    return [...this.#record(step).facts];
  }

  #tables(step: number): Table[] {
    return this.#session.allTables.filter((table) => table.nameAt(step) !== null);
  }

  tableNames(step: number): string[] {
    return this.#tables(step).map((table) => table.nameAt(step)!);
  }

  /** The model's own reader of a table: the one named, or else the one that the step was about. */
  at(asked: number, name?: string): TableAt | undefined {
    const step = clampStep(this, asked);
    const tables = this.#tables(step);
    const { focus, timeMs } = this.#record(step);
    const table =
      name === undefined
        ? (tables.find((other) => other === focus) ?? tables.at(-1))
        : tables.find((other) => other.nameAt(step)!.toLowerCase() === name.toLowerCase());
    if (!table) return undefined;
    if (this.#recent?.table !== table || this.#recent.step !== step)
      this.#recent = new TableAt(table, step, timeMs, this.#session);
    return this.#recent;
  }

  frame(asked: number): DeltaFrame {
    const step = clampStep(this, asked);
    const { timeMs, sql, filesRead, filesWritten, result, resultRowCount = 0 } = this.#record(step);
    return {
      ...this.statement(step),
      step,
      timeMs,
      sql: sql?.slice(0, 20_000),
      filesRead,
      filesWritten,
      engine: this.#session.engine,
      result: result && {
        columns: result.columns,
        rows: result.rows.map((row) => cellsOf(row, result.columns)),
        rowCount: resultRowCount,
      },
      tables: this.#tables(step)
        .slice(0, MAX_LISTED_TABLES)
        .map((table) => ({ name: table.nameAt(step)!, version: table.versionAt(step) })),
      table: this.table(step),
    };
  }

  /** Any table at a step, looking at any of its versions: for a version line to drag. */
  table(step: number, name?: string, version?: number): TableView | undefined {
    return this.at(step, name)?.view(version);
  }

  strata(step: number, name?: string): Strata | undefined {
    return this.at(step, name)?.strata;
  }

  /** What a step ran and how it ended: the part of its frame that costs nothing to work out. */
  statement(step: number): Pick<StepRecord, 'input' | 'status' | 'sql' | 'position' | 'error' | 'race'> {
    const { input, status, sql, position, error, race } = this.#record(step);
    return { input, status, sql, position, error, race };
  }

  /** A checkpoint's actions. They are worked out only now, when it is opened. */
  checkpoint(step: number, name: string, version: number): LogFileView | undefined {
    const at = this.at(step, name);
    if (!at || version > at.latest || at.table.checkpointFor(version) !== version) return undefined;
    const snapshot = at.table.snapshot(version);
    const keepFromMs = at.table.commits[version]!.timeMs - fileRetentionMs(snapshot.metadata!);
    return logFileView(logFileName(version, 'checkpoint.parquet'), snapshot.checkpoint(keepFromMs));
  }

  /** All of a table's rows at a step, with what is needed to build it again. Not bounded. */
  contents(step: number, name?: string) {
    const at = this.at(step, name);
    return at && { options: this.#session.options, metadata: at.snapshot.metadata!, rows: at.rows };
  }

  measure(name: DeltaMeasure, step: number, of?: string): MeasureValue {
    if (name in STEP_MEASURES)
      return STEP_MEASURES[name as 'filesRead'](
        this.#records.slice(0, clampStep(this, step) + 1),
        of?.toLowerCase(),
      );
    const at = this.at(step, of);
    return at ? TABLE_MEASURES[name as 'rows'](at) : 0;
  }
}
