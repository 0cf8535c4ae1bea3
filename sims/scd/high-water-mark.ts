import { cellAt } from '../core/dataset.ts';
import { NONE, recordOf } from '../core/lists.ts';
import type { Task } from '../core/task.ts';
import { instantMs } from '../core/time.ts';
import { lookbackOf, type LoadOf, type MarkSettings } from './scenario.ts';
import { shouldPause } from './store/column.ts';
import { NULL_KEY } from './store/keys.ts';
import { loadOfRef, rowOfRef } from './store/refs.ts';
import { RowsByKey, type StagedLoad, type Staging } from './store/staging.ts';
import { DAWN, DELETED, OPEN, REMOVED, Table } from './store/table.ts';

/** Epoch milliseconds, a plain number or text, by the mark's type. */
export type Mark = number | string;

export const DRIFTS = ['wrongly-deleted', 'missing', 'stale', 'undeleted', 'duplicated'] as const;

/** How the target's rows for a key differ from the source. */
export type Drift = (typeof DRIFTS)[number];

export interface MarkLoad {
  /** The greatest mark in the target before the load; null if there was none, and then every dated row is read. */
  mark: Mark | null;
  /** The mark less the look-back. */
  threshold: Mark | null;
  rowsRead: number;
  /** By key, once the load was done. */
  drift: Map<number, Drift>;
  driftCounts: Record<Drift, number>;
}

const passes = (a: Mark | null, operator: '>' | '>=', b: Mark | null) =>
  a !== null && b !== null && (operator === '>' ? a > b : a >= b);

/** A type 1 MERGE fed by a filter on the greatest `modified` so far. This "watermark" is not the streaming one. */
export class MarkLoader {
  readonly table = new Table();
  readonly loads: MarkLoad[] = [];
  readonly #rowsOfKey: (number[] | undefined)[] = [];
  readonly #staging: Staging;
  readonly #settings: MarkSettings;

  constructor(staging: Staging, settings: MarkSettings) {
    this.#staging = staging;
    this.#settings = settings;
  }

  markOf(ref: number): Mark | null {
    const { times, cells } = this.#staging.loads[loadOfRef(ref)]!.batch;
    const value = cellAt(times ?? cells[0]!, rowOfRef(ref));
    return value === null || Number.isNaN(value) ? null : times ? Number(value) : String(value);
  }

  isRead(staged: StagedLoad, row: number): boolean {
    const { threshold } = this.loads[staged.index]!;
    const mark = this.markOf(staged.ref(row));
    return threshold === null ? mark !== null : passes(mark, this.#settings.filter, threshold);
  }

  *load(staged: StagedLoad): Task<void> {
    let mark: Mark | null = null;
    for (let row = 0; row < this.table.keyOf.length; row++) {
      const state = this.table.at(row, staged.firstStep);
      const held = state ? this.markOf(state.ref) : null;
      if (mark === null || passes(held, '>', mark)) mark = held;
    }
    const threshold = typeof mark === 'number' ? mark - lookbackOf(this.#settings) : mark;
    const driftCounts = recordOf(DRIFTS, () => 0);
    const result: MarkLoad = {
      mark,
      threshold,
      rowsRead: staged.batch.rowCount,
      drift: new Map(),
      driftCounts,
    };
    this.loads.push(result);
    if (staged.load.kind === 'replace') return yield* this.#replace(staged, staged.load);
    const byKey = new RowsByKey(staged);
    yield* this.#merge(staged, byKey, result);
    for (let key = NULL_KEY + 1; key < staged.keyCount; key++) {
      if (shouldPause(key)) yield 1;
      const drift = this.#driftOf(key, this.#newest(staged, byKey.of(key)), staged);
      if (!drift) continue;
      result.drift.set(key, drift);
      driftCounts[drift]++;
    }
  }

  *#merge(staged: StagedLoad, byKey: RowsByKey, result: MarkLoad): Task<void> {
    const { dedupe, softDelete, updateAll } = this.#settings;
    const isRead = (row: number) => this.isRead(staged, row);
    const batchOf = (key: number) => {
      const read = byKey.of(key).filter(isRead);
      return dedupe && read.length > 1 ? [this.#newest(staged, read)] : read;
    };

    result.rowsRead = 0;
    let clash: number | undefined;
    for (let key = NULL_KEY; key < staged.keyCount; key++) {
      if (shouldPause(key)) yield 0;
      const batch = batchOf(key);
      result.rowsRead += batch.length;
      if (this.#matches(key).length > 0) clash ??= batch[1];
    }
    // UPDATE SET * needs every target column in the source, and the deleted flag is only in the target.
    if (updateAll && softDelete !== 'none') return staged.reject('unresolved-column', null);
    if (clash !== undefined) return staged.reject('multiple-source-rows', clash);

    for (let key = NULL_KEY; key < staged.keyCount; key++) {
      if (shouldPause(key)) yield key / staged.keyCount;
      const batch = batchOf(key);
      const matches = this.#matches(key);
      const sourceRows = byKey.of(key);
      const writes = this.#writeCount(staged);
      const unmatched =
        key === NULL_KEY ? [...(this.#rowsOfKey[key] ?? [])] : batch.length === 0 ? matches : [];
      for (const row of sourceRows) {
        if (!isRead(row))
          staged.judge(row, this.markOf(staged.ref(row)) === null ? 'null-mark' : 'below-mark');
        else if (dedupe && row !== batch[0]) staged.judge(row, 'deduplicated');
        else if (matches.length > 0) this.#update(staged, row, matches);
        else this.#insert(staged, row, 'merge');
      }
      if (softDelete === 'not-in-batch') this.#flag(unmatched, true, staged);
      if (softDelete === 'not-in-source')
        this.#flag(this.#rowsOfKey[key] ?? [], key === NULL_KEY || sourceRows.length === 0, staged);
      if (this.#writeCount(staged) > writes) staged.touchedKeys.push(key);
    }
  }

  /** `replaceWhere`: the slice is rewritten whole, so a rerun gives the same rows. */
  *#replace(staged: StagedLoad, { from, to }: LoadOf<'replace'>): Task<void> {
    const [fromMs, toMs] = [instantMs(from), instantMs(to)];
    const inSlice = (ref: number) =>
      passes(this.markOf(ref), '>=', fromMs) && passes(toMs, '>', this.markOf(ref));
    const stray = staged.keyIds.findIndex((_, row) => !inSlice(staged.ref(row)));
    if (stray !== NONE) return staged.reject('outside-predicate', stray);
    const byKey = new RowsByKey(staged);
    for (let key = NULL_KEY; key < staged.keyCount; key++) {
      if (shouldPause(key)) yield key / staged.keyCount;
      const writes = this.#writeCount(staged);
      this.#rowsOfKey[key] = this.#rowsOfKey[key]?.filter((row) => {
        const replaced = inSlice(this.table.now(row).ref);
        if (replaced) this.table.update(row, { flags: REMOVED }, staged.lastStep);
        return !replaced;
      });
      for (const row of byKey.of(key)) this.#insert(staged, row, 'replace');
      if (this.#writeCount(staged) > writes) staged.touchedKeys.push(key);
    }
  }

  #writeCount({ lastStep }: StagedLoad): number {
    const { written } = this.table.counts;
    return written.get(lastStep - 1) + written.get(lastStep);
  }

  #matches(key: number): number[] {
    return key === NULL_KEY ? [] : (this.#rowsOfKey[key] ?? []);
  }

  #newest(staged: StagedLoad, rows: number[]): number {
    const isOlder = (a: number, b: number) => {
      const [markA, markB] = [this.markOf(staged.ref(a)), this.markOf(staged.ref(b))];
      return markA === null ? markB !== null : passes(markB, '>', markA);
    };
    return rows.reduce((best, row) => (best !== NONE && isOlder(row, best) ? best : row), NONE);
  }

  #insert(staged: StagedLoad, row: number, phase: 'merge' | 'replace'): void {
    const key = staged.keyIds[row]!;
    const state = { from: DAWN, to: OPEN, ref: staged.ref(row), flags: 0 };
    const inserted = this.table.insert(key, state, staged.stepOf(phase));
    // A push onto an empty list would reserve room for seventeen rows.
    if (!this.#rowsOfKey[key]?.push(inserted)) this.#rowsOfKey[key] = [inserted];
    staged.judge(row, phase === 'merge' ? 'merged' : 'rewritten');
  }

  #update(staged: StagedLoad, row: number, matches: number[]): void {
    const ref = staged.ref(row);
    const older = matches.filter((match) =>
      passes(this.markOf(ref), this.#settings.update, this.markOf(this.table.now(match).ref)),
    );
    staged.judge(
      row,
      older.length > 0 ? 'updated' : 'not-newer',
      this.table.now(older[0] ?? matches[0]!).ref,
    );
    for (const match of older) this.table.update(match, { ref, flags: 0 }, staged.stepOf('merge'));
  }

  #flag(rows: number[], deleted: boolean, staged: StagedLoad): void {
    const flags = deleted ? DELETED : 0;
    for (const row of rows)
      if (this.table.now(row).flags !== flags) this.table.update(row, { flags }, staged.stepOf('delete'));
  }

  #driftOf(key: number, sourceRow: number, staged: StagedLoad): Drift | undefined {
    const states = this.#matches(key).map((row) => this.table.now(row));
    const live = states.filter(({ flags }) => !(flags & DELETED));
    if (sourceRow === NONE) return live.length > 0 ? 'undeleted' : undefined;
    if (!live[0]) return states.length > 0 ? 'wrongly-deleted' : 'missing';
    if (live.length > 1) return 'duplicated';
    return this.#staging.differ(live[0].ref, staged.ref(sourceRow)) ? 'stale' : undefined;
  }
}
