import { cellAt, sameCells, type Value } from '../../core/dataset.ts';
import { NONE } from '../../core/lists.ts';
import type { Task } from '../../core/task.ts';
import { instantMs } from '../../core/time.ts';
import type { Batch } from '../batch.ts';
import { OUTCOME_NAMES, type Outcome } from '../rules.ts';
import { opensVersion, type Load, type LoadKind, type Settings } from '../scenario.ts';
import { Links } from './column.ts';
import { keyLabel, Keys, type Confirmation } from './keys.ts';
import { loadOfRef, refOf, rowOfRef } from './refs.ts';

const MEMBER_PHASES = ['stage', 'compare', 'expire', 'insert', 'overwrite', 'delete'] as const;

/** A load takes one step for each phase, whatever its rows, so that an edit never moves the steps. */
export const PHASES = {
  full: MEMBER_PHASES,
  incremental: MEMBER_PHASES,
  cdc: MEMBER_PHASES,
  facts: ['stage', 'infer', 'lookup'],
  placeholders: ['stage', 'infer'],
  rekey: ['rekey'],
  source: ['stage', 'mark', 'filter', 'merge', 'delete'],
  replace: ['stage', 'replace'],
} as const satisfies Record<LoadKind, readonly string[]>;

export type Phase = (typeof PHASES)[LoadKind][number];

export type RejectionReason =
  | 'stale-load'
  | 'null-key'
  | 'null-sequence'
  | 'duplicate-key'
  | 'sequence-conflict'
  | 'multiple-source-rows'
  | 'unresolved-column'
  | 'outside-predicate';

/** `row` is the staged row at fault, where there is one. */
export interface Rejection {
  reason: RejectionReason;
  key: string | null;
  row: number | null;
}

const OUTCOME_CODES = new Map(OUTCOME_NAMES.map((outcome, code) => [outcome, code]));

/** One load: its rows, its steps and what became of each row. */
export class StagedLoad {
  readonly keyIds: Int32Array;
  /** For each row, the ref that it was compared with. */
  readonly comparedWith = new Links();
  /** Rows, and the first of them, by place in `OUTCOME_NAMES`. */
  readonly outcomeCounts = new Int32Array(OUTCOME_NAMES.length);
  readonly outcomeExamples = new Int32Array(OUTCOME_NAMES.length);
  /** Keys whose rows may have changed. */
  readonly touchedKeys = new Links();
  /** Keys deleted for being absent. */
  readonly absentKeys = new Set<number>();
  readonly phases: readonly Phase[];
  /** The date on the extract, which for a stale one is before `timeMs`. */
  readonly extractMs: number;
  /** How many keys were known once it was staged. */
  keyCount = 0;
  /** How many rows overwrote a value in place, or filled in a placeholder. */
  overwritingRows = 0;
  /** The earliest and the latest date that it mentions. */
  readonly extentMs: [number, number];
  rejection: Rejection | null = null;
  readonly #outcomes: Uint8Array;
  /** Outcomes come in long runs, so the last one's code is kept at hand. */
  #lastOutcome = OUTCOME_NAMES[0]!;
  #lastCode = 0;

  constructor(
    readonly index: number,
    readonly load: Load,
    readonly batch: Batch,
    readonly firstStep: number,
    readonly timeMs: number,
  ) {
    this.keyIds = new Int32Array(batch.rowCount);
    this.#outcomes = new Uint8Array(batch.rowCount);
    this.phases = PHASES[load.kind];
    this.extractMs = load.at === undefined ? timeMs : instantMs(load.at);
    // A CDC batch or a fact load with no `at` has no date of its own to put on an axis.
    const dates = batch.times ?? [];
    this.extentMs =
      load.at === undefined && dates.length > 0 ? [Infinity, -Infinity] : [this.extractMs, timeMs];
    for (const dateMs of dates) {
      if (dateMs < this.extentMs[0]) this.extentMs[0] = dateMs;
      if (dateMs > this.extentMs[1]) this.extentMs[1] = dateMs;
    }
  }

  get lastStep(): number {
    return this.firstStep + this.phases.length - 1;
  }

  stepOf(phase: Phase): number {
    return this.firstStep + this.phases.indexOf(phase);
  }

  ref(row: number): number {
    return refOf(this.index, row);
  }

  eventMs(row: number): number {
    return this.batch.times ? this.batch.times[row]! : this.extractMs;
  }

  judge(row: number, outcome: Outcome, comparedWith = NONE): void {
    if (outcome !== this.#lastOutcome) this.#lastCode = OUTCOME_CODES.get((this.#lastOutcome = outcome))!;
    const code = this.#lastCode;
    this.#outcomes[row] = code;
    this.comparedWith.set(row, comparedWith);
    if (this.outcomeCounts[code]!++ === 0) this.outcomeExamples[code] = row;
  }

  outcome(row: number): Outcome {
    return OUTCOME_NAMES[this.#outcomes[row]!]!;
  }

  countOf(outcome: Outcome): number {
    return this.outcomeCounts[OUTCOME_CODES.get(outcome)!]!;
  }

  reject(reason: RejectionReason, row: number | null): void {
    this.rejection = { reason, row, key: row === null ? null : keyLabel(this.batch.key, row) };
    for (let other = 0; other < this.batch.rowCount; other++)
      this.judge(other, other === row ? 'refused' : 'not-applied');
  }
}

/** The rows of one load, chained by key. */
export class RowsByKey {
  readonly first: Int32Array;
  readonly next: Int32Array;
  readonly hasRepeats: boolean = false;

  constructor({ keyIds, keyCount }: StagedLoad) {
    this.first = new Int32Array(keyCount).fill(NONE);
    this.next = new Int32Array(keyIds.length);
    for (let row = keyIds.length - 1; row >= 0; row--) {
      this.next[row] = this.first[keyIds[row]!]!;
      if (this.next[row] !== NONE) this.hasRepeats = true;
      this.first[keyIds[row]!] = row;
    }
  }

  of(key: number): number[] {
    const first = this.first[key]!;
    if (first !== NONE && this.next[first] === NONE) return [first];
    const rows = [];
    for (let row = first; row !== NONE; row = this.next[row]!) rows.push(row);
    return rows;
  }

  reorder(key: number, compare: (a: number, b: number) => number): void {
    const rows = this.of(key).sort(compare);
    this.first[key] = rows[0]!;
    rows.forEach((row, place) => (this.next[row] = rows[place + 1] ?? NONE));
  }
}

/** Stands for the columns that a placeholder lacks. */
const NULLS: Value[] = [];

/** Every row ever staged. The tables hold only refs to these. */
export class Staging {
  readonly keys = new Keys();
  readonly loads: StagedLoad[] = [];
  readonly allColumns: number[];
  readonly trackedColumns: number[];
  readonly reportColumn: number;

  constructor(readonly settings: Settings) {
    this.allColumns = this.columnsWhere(() => true);
    this.trackedColumns = this.columnsWhere(opensVersion);
    this.reportColumn =
      this.columnsWhere(({ name }) => name === settings.reportBy)[0] ?? this.trackedColumns[0] ?? 0;
  }

  columnsWhere(test: (column: Settings['columns'][number]) => boolean): number[] {
    return this.settings.columns.flatMap((column, index) => (test(column) ? [index] : []));
  }

  *add(staged: StagedLoad, confirm?: Confirmation): Task<void> {
    this.loads.push(staged);
    yield* this.keys.addAll(staged.batch.key, staged.keyIds, staged.index, confirm);
    staged.keyCount = this.keys.count;
  }

  value(ref: number, column: number): Value {
    return cellAt(this.#valuesOf(ref)[column] ?? NULLS, rowOfRef(ref));
  }

  #valuesOf(ref: number): Batch['values'] {
    return ref === NONE ? [] : this.loads[loadOfRef(ref)]!.batch.values;
  }

  keyParts(key: number): Value[] {
    const ref = this.keys.origin.get(key);
    if (ref === NONE) return this.settings.key.map(() => null);
    return this.loads[loadOfRef(ref)]!.batch.key.map((column) => cellAt(column, rowOfRef(ref)));
  }

  /** The NULL-safe change test, column by column. */
  differ(a: number, b: number, columns: readonly number[] = this.allColumns): boolean {
    if (a === b) return false;
    const left = this.#valuesOf(a);
    const right = this.#valuesOf(b);
    for (let place = 0; place < columns.length; place++) {
      const column = columns[place]!;
      if (!sameCells(left[column] ?? NULLS, rowOfRef(a), right[column] ?? NULLS, rowOfRef(b))) return true;
    }
    return false;
  }
}
