import { BLOCK_ROWS } from '../../core/dataset.ts';
import { NONE } from '../../core/lists.ts';
import type { Task } from '../../core/task.ts';
import { shouldPause } from '../store/column.ts';
import { NULL_KEY } from '../store/keys.ts';
import { RowsByKey, type RejectionReason, type StagedLoad } from '../store/staging.ts';
import type { Dimension } from './dimension.ts';
import { Versioner } from './versions.ts';

type Fault = [reason: RejectionReason, row: number | null];

/** One extract or CDC batch on its way into the dimension. It is checked whole before anything is written. */
export class MemberLoad {
  readonly #byKey: RowsByKey;
  readonly #versioner: Versioner;
  readonly #insertStep: number;
  readonly #firstNewKey: number;
  /** Whether it is an extract later than every event so far. */
  readonly #followsAll: boolean;
  readonly #repeated: Uint8Array;
  readonly #latest = new Int32Array(BLOCK_ROWS);
  readonly #dimension: Dimension;
  readonly #staged: StagedLoad;

  /** `repeated` marks rows known to say what their key's latest event says. */
  constructor(dimension: Dimension, staged: StagedLoad, repeated: Uint8Array) {
    this.#repeated = repeated;
    this.#dimension = dimension;
    this.#staged = staged;
    this.#byKey = new RowsByKey(staged);
    this.#versioner = new Versioner(dimension, staged);
    this.#followsAll = !staged.batch.times && staged.extractMs > dimension.events.newestMs;
    this.#firstNewKey = dimension.staging.loads[staged.index - 1]?.keyCount ?? 0;
    this.#insertStep = staged.stepOf('insert');
  }

  *run(): Task<void> {
    const staged = this.#staged;
    const byKey = this.#byKey;
    const fault = this.#wholeLoadFault() ?? (yield* this.#conflict());
    if (fault) return staged.reject(...fault);

    const { keyIds } = staged;
    for (let start = 0; start < keyIds.length; start += BLOCK_ROWS) {
      this.#applyBlock(start, Math.min(BLOCK_ROWS, keyIds.length - start));
      if (shouldPause(start + BLOCK_ROWS - 1)) yield start / keyIds.length;
    }
    if (staged.load.kind !== 'full' || this.#dimension.staging.settings.deletes === 'ignore') return;
    for (let key = NULL_KEY + 1; key < staged.keyCount; key++) {
      if (byKey.first[key] === NONE) this.#deleteAbsent(key);
      if (shouldPause(key)) yield 1;
    }
  }

  #wholeLoadFault(): Fault | undefined {
    const staged = this.#staged;
    const isExtract = ({ load }: StagedLoad) => load.kind === 'full' || load.kind === 'incremental';
    const previous = this.#dimension.staging.loads.findLast(
      (other) => other !== staged && isExtract(other) && !other.rejection,
    );
    if (isExtract(staged) && previous && staged.extractMs < previous.extractMs) return ['stale-load', null];
    if (this.#byKey.first[NULL_KEY] !== NONE) return ['null-key', this.#byKey.first[NULL_KEY]!];
    const undated = staged.batch.times?.findIndex(Number.isNaN) ?? NONE;
    return undated === NONE ? undefined : ['null-sequence', undated];
  }

  /** Sorts each key's rows, latest first, and looks for two that say different things of one instant. */
  *#conflict(): Task<Fault | undefined> {
    const staged = this.#staged;
    const byKey = this.#byKey;
    const { events } = this.#dimension;
    const { times } = staged.batch;
    if (!times && !byKey.hasRepeats) return undefined;
    const checked = new Uint8Array(staged.keyCount);
    for (let first = 0; first < staged.keyIds.length; first++) {
      if (shouldPause(first)) yield 0;
      const key = staged.keyIds[first]!;
      const hasSeveral = byKey.next[first] !== NONE;
      if (!(times || hasSeveral) || checked[key]) continue;
      checked[key] = 1;
      if (times && hasSeveral) byKey.reorder(key, (a, b) => times[b]! - times[a]!);
      let place = NONE;
      for (let row = byKey.first[key]!; row !== NONE; row = byKey.next[row]!) {
        const next = byKey.next[row]!;
        const timeMs = staged.eventMs(row);
        if (
          next !== NONE &&
          staged.eventMs(next) === timeMs &&
          !this.#says(next, staged.ref(row), this.#isDelete(row))
        ) {
          return [times ? 'sequence-conflict' : 'duplicate-key', next];
        }
        if (!times) continue;
        place = events.seek(key, place, timeMs);
        const known = events.at(key, place, timeMs);
        if (known !== NONE && !this.#repeats(row, known)) return ['sequence-conflict', row];
      }
    }
    return undefined;
  }

  /** Most rows of an extract repeat the last word on their key, and need only be remembered. */
  #applyBlock(start: number, count: number): void {
    const staged = this.#staged;
    const byKey = this.#byKey;
    const latest = this.#latest;
    const { events } = this.#dimension;
    const { keyIds } = staged;
    for (let at = 0; at < count; at++) latest[at] = events.latest.get(keyIds[start + at]!);
    for (let row = start; row < start + count; row++) {
      const key = keyIds[row]!;
      if (byKey.hasRepeats && byKey.first[key] !== row) continue;
      const timeMs = staged.eventMs(row);
      if (byKey.next[row] !== NONE || this.#isDelete(row)) this.#applyKey(key, row);
      else if (this.#repeated[row] && (this.#followsAll || events.times.get(latest[row - start]!) < timeMs)) {
        events.insert(key, NONE, timeMs, staged.ref(row), false, NONE);
        staged.judge(row, 'unchanged');
      } else if (key >= this.#firstNewKey) row += this.#startKeys(key, row, start + count) - 1;
      else this.#applyKey(key, row);
    }
  }

  #applyKey(key: number, first: number): void {
    const staged = this.#staged;
    const byKey = this.#byKey;
    const { events, staging } = this.#dimension;
    let place = NONE;
    let previousMs = NaN;
    let sinceMs = Infinity;
    for (let row = first; row !== NONE; row = byKey.next[row]!) {
      const timeMs = staged.eventMs(row);
      if (timeMs === previousMs) {
        staged.judge(row, 'duplicate');
        continue;
      }
      previousMs = timeMs;
      place = events.seek(key, place, timeMs);
      const known = events.at(key, place, timeMs);
      if (known !== NONE && this.#repeats(row, known)) {
        staged.judge(row, 'replayed');
        continue;
      }
      const isDelete = this.#isDelete(row);
      const before = events.after(key, place);
      events.insert(key, place, timeMs, staged.ref(row), isDelete, known);
      if (isDelete && staging.settings.deletes === 'ignore') staged.judge(row, 'delete-ignored');
      // A lone row that repeats the event before it needs no rebuilding, however late it is.
      else if (
        !isDelete &&
        row === first &&
        byKey.next[row] === NONE &&
        before !== NONE &&
        this.#repeats(row, before)
      )
        staged.judge(row, 'unchanged');
      else sinceMs = timeMs;
      if (known !== NONE) {
        staged.judge(row, 'replaced', events.isDelete(known) ? NONE : events.ref(known));
        this.#versioner.replacing.add(row);
      }
    }
    if (sinceMs !== Infinity) this.#versioner.rebuild(key, sinceMs);
  }

  /**
   * A first load is nearly all single upserts of new keys, which have no history to rebuild. This takes those that
   * follow one another from `row`, short of `end`, and gives how many they are.
   */
  #startKeys(key: number, row: number, end: number): number {
    const staged = this.#staged;
    const dimension = this.#dimension;
    const { keyIds, touchedKeys } = staged;
    const { next } = this.#byKey;
    let count = 1;
    if (!staged.batch.times)
      while (row + count < end && keyIds[row + count] === key + count && next[row + count] === NONE) count++;
    const ref = staged.ref(row);
    dimension.events.start(key, count, staged.eventMs(row), ref);
    dimension.firstRef.setRun(key, count, ref, 1);
    dimension.lastRef.setRun(key, count, ref, 1);
    const version = this.#versioner.firstVersion(key, staged.eventMs(row), ref);
    const first = dimension.table.insert(key, version, this.#insertStep, count);
    dimension.lastRow.setRun(key, count, first, 1);
    dimension.rowBefore.setRun(first, count, NONE, 0);
    touchedKeys.setRun(touchedKeys.length, count, key, 1);
    for (let at = 0; at < count; at++) staged.judge(row + at, 'inserted');
    return count;
  }

  /** A placeholder has no events, so its absence deletes nothing. */
  #deleteAbsent(key: number): void {
    const staged = this.#staged;
    const { events } = this.#dimension;
    const place = events.seek(key, NONE, staged.extractMs);
    const before = events.after(key, place);
    if (before === NONE || events.isDelete(before)) return;
    events.insert(key, place, staged.extractMs, staged.ref(0), true, events.at(key, place, staged.extractMs));
    staged.absentKeys.add(key);
    this.#versioner.rebuild(key, staged.extractMs);
  }

  #isDelete(row: number): boolean {
    return this.#staged.batch.deletes?.[row] === 1;
  }

  #says(row: number, ref: number, isDelete: boolean): boolean {
    return (
      this.#isDelete(row) === isDelete &&
      (isDelete || !this.#dimension.staging.differ(this.#staged.ref(row), ref))
    );
  }

  #repeats(row: number, event: number): boolean {
    const { events } = this.#dimension;
    return this.#says(row, events.ref(event), events.isDelete(event));
  }
}

/** Inferred members added by hand. The loader leaves their values NULL until a real record arrives. */
export function* loadPlaceholders(dimension: Dimension, staged: StagedLoad): Task<void> {
  const { keyIds } = staged;
  if (keyIds.includes(NULL_KEY)) return staged.reject('null-key', keyIds.indexOf(NULL_KEY));
  for (let row = 0; row < keyIds.length; row++) {
    staged.judge(row, dimension.infer(keyIds[row]!, staged) ? 'inferred' : 'already-known');
    if (shouldPause(row)) yield row / keyIds.length;
  }
}
