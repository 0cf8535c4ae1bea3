import { NONE } from '../../core/lists.ts';
import { Links, Numbers } from './column.ts';

export const DAWN = -Infinity;
export const OPEN = Infinity;

export const DELETED = 1;
export const INFERRED = 2;
export const REMOVED = 4;

/** A row at one moment. `ref` is the staged row that holds its values, or `NONE` for a bare placeholder. */
export interface RowState {
  from: number;
  to: number;
  ref: number;
  flags: number;
}

export const covers = ({ from, to }: RowState, timeMs: number): boolean => from <= timeMs && timeMs < to;

/** Rows are numbered from 0 and never reused, so a row's number gives its surrogate key. */
export const surrogateKeyOf = (row: number): number => (row === NONE ? -1 : row + 1);

/** A table that forgets nothing: each write is stamped with its step, so any step can be read without a copy. */
export class Table {
  readonly keyOf = new Links();
  /** By step: how each count changed, and how many rows were written. */
  readonly counts = {
    rows: new Numbers(),
    current: new Numbers(),
    live: new Numbers(),
    deleted: new Numbers(),
    inferred: new Numbers(),
    written: new Numbers(),
  };
  readonly #newestOfKey = new Links();
  readonly #olderOfKey = new Links();
  readonly #newestWrite = new Links();
  readonly #olderWrite = new Links();
  readonly #steps = new Links();
  readonly #refs = new Links();
  /** Complements, so that having no flags takes no memory. */
  readonly #flags = new Links();
  readonly #froms = new Numbers();
  readonly #tos = new Numbers();

  /** With a `count`, so many new keys in a row each get such a state, whose `ref` rises with the key. */
  insert(key: number, state: RowState, step: number, count = 1): number {
    const row = this.keyOf.length;
    this.keyOf.setRun(row, count, key, 1);
    this.#olderOfKey.setRun(row, count, this.#newestOfKey.get(key), 0);
    this.#newestOfKey.setRun(key, count, row, 1);
    this.#append(row, state, step, count);
    return row;
  }

  update(row: number, change: Partial<RowState>, step: number): void {
    const before = this.now(row);
    const { from = before.from, to = before.to, ref = before.ref, flags = before.flags } = change;
    this.#count(before, step, -1);
    this.#append(row, { from, to, ref, flags }, step, 1);
  }

  holds(key: number): boolean {
    return this.#newestOfKey.get(key) !== NONE;
  }

  now(row: number): RowState {
    return this.#state(this.#newestWrite.get(row));
  }

  /** The write in force at a step, or `NONE` if the row was not there. */
  writeAt(row: number, step: number): number {
    let write = this.#newestWrite.get(row);
    while (write !== NONE && this.#steps.get(write) > step) write = this.#olderWrite.get(write);
    return write === NONE || ~this.#flags.get(write) & REMOVED ? NONE : write;
  }

  at(row: number, step: number): RowState | undefined {
    const write = this.writeAt(row, step);
    return write === NONE ? undefined : this.#state(write);
  }

  /** What happened to a row between two steps, if anything. */
  changeSince(row: number, earlierStep: number, step: number): 'inserted' | 'updated' | null {
    const before = this.writeAt(row, earlierStep);
    return before === NONE ? 'inserted' : before === this.writeAt(row, step) ? null : 'updated';
  }

  /** A key's rows at a step, earliest first. With `limit`, only so many of the latest. */
  rowsOf(key: number, step = Infinity, limit = Infinity): { rows: number[]; total: number } {
    const byStart = (a: [number, number], b: [number, number]) => (a[0] === b[0] ? a[1] - b[1] : a[0] - b[0]);
    let found: [from: number, row: number][] = [];
    let total = 0;
    let tooEarly: number | undefined;
    for (let row = this.#newestOfKey.get(key); row !== NONE; row = this.#olderOfKey.get(row)) {
      const write = this.writeAt(row, step);
      if (write === NONE) continue;
      total++;
      const from = this.#froms.get(write);
      if (tooEarly !== undefined && from <= tooEarly) continue;
      if (found.push([from, row]) < 2 * limit) continue;
      found = found.sort(byStart).slice(-limit);
      tooEarly = found[0]![0];
    }
    return {
      rows: found
        .sort(byStart)
        .slice(-limit)
        .map(([, row]) => row),
      total,
    };
  }

  /** The newest row of a key that satisfies `test` at a step, or `NONE`. */
  find(key: number, step: number, test: (state: RowState) => boolean): number {
    let row = this.#newestOfKey.get(key);
    for (; row !== NONE; row = this.#olderOfKey.get(row)) {
      const state = this.at(row, step);
      if (state && test(state)) break;
    }
    return row;
  }

  #state(write: number): RowState {
    return {
      from: this.#froms.get(write),
      to: this.#tos.get(write),
      ref: this.#refs.get(write),
      flags: ~this.#flags.get(write),
    };
  }

  #append(row: number, state: RowState, step: number, count: number): void {
    const write = this.#steps.length;
    this.#steps.setRun(write, count, step, 0);
    this.#olderWrite.setRun(write, count, this.#newestWrite.get(row), 0);
    this.#newestWrite.setRun(row, count, write, 1);
    this.#refs.setRun(write, count, state.ref, 1);
    this.#flags.setRun(write, count, ~state.flags, 0);
    this.#froms.append(write, count, state.from);
    this.#tos.append(write, count, state.to);
    this.#count(state, step, count);
    this.counts.written.add(step, count);
  }

  #count({ to, flags }: RowState, step: number, rows: number): void {
    if (flags & REMOVED) return;
    this.counts.rows.add(step, rows);
    if (to === OPEN) this.counts.current.add(step, rows);
    if (flags & DELETED) this.counts.deleted.add(step, rows);
    else if (to === OPEN) this.counts.live.add(step, rows);
    if (flags & INFERRED) this.counts.inferred.add(step, rows);
  }
}
