import { NONE } from '../../core/lists.ts';
import { Column, wholeNumbers } from './collections.ts';

export interface Totals {
  count: number;
  sum: number;
  min: number;
  max: number;
}

export const noTotals = (): Totals => ({ count: 0, sum: 0, min: Infinity, max: -Infinity });

export function include(totals: Totals, count: number, sum: number, min: number, max: number): void {
  totals.count += count;
  totals.sum += sum;
  totals.min = Math.min(totals.min, min);
  totals.max = Math.max(totals.max, max);
}

/** An entry has four links and four totals, each at these offsets in its own column. */
const [STEP, PREVIOUS, SKIP, DEPTH] = [0, 1, 2, 3];
const [COUNT, SUM, MIN, MAX, WIDTH] = [0, 1, 2, 3, 4];
const SKIP_EVERY = 256;

/**
 * Running totals that remember their past. Each change is an entry that points to the one before,
 * so the totals at any step are looked up, not replayed. A chain is known by its newest entry, its head.
 */
export class Ledger {
  readonly #links = wholeNumbers();
  readonly #cells = new Column();

  /** Adds to a chain (`NONE` starts one) and returns its new head. Changes in one step share an entry. */
  add(head: number, step: number, count: number, sum: number, min: number, max: number): number {
    const cells = this.#cells;
    const entry = this.changedAt(head, step) ? head : this.#link(head, step);
    const fresh = head === NONE;
    cells.set(entry + COUNT, fresh ? count : cells.at(head + COUNT) + count);
    cells.set(entry + SUM, fresh ? sum : cells.at(head + SUM) + sum);
    cells.set(entry + MIN, fresh ? min : Math.min(cells.at(head + MIN), min));
    cells.set(entry + MAX, fresh ? max : Math.max(cells.at(head + MAX), max));
    return entry;
  }

  changedAt(head: number, step: number): boolean {
    return head !== NONE && this.#links.at(head + STEP) === step;
  }

  reserve(entries: number): void {
    this.#links.reserve(entries * WIDTH);
    this.#cells.reserve(entries * WIDTH);
  }

  /** Counts entries from 0, for those who keep more about each. */
  numberOf(entry: number): number {
    return entry / WIDTH;
  }

  /** The entry that was a chain's head at `step`. */
  headAt(head: number, step: number): number {
    const links = this.#links;
    let entry = head;
    while (entry !== NONE && links.at(entry + STEP) > step) {
      const far = links.at(entry + SKIP);
      entry = far !== NONE && links.at(far + STEP) > step ? far : links.at(entry + PREVIOUS);
    }
    return entry;
  }

  /** Adds what a chain held at `step` to `totals`. */
  read(head: number, step: number, totals: Totals): Totals {
    const cells = this.#cells;
    const entry = this.headAt(head, step);
    if (entry === NONE) return totals;
    include(
      totals,
      cells.at(entry + COUNT),
      cells.at(entry + SUM),
      cells.at(entry + MIN),
      cells.at(entry + MAX),
    );
    return totals;
  }

  #link(head: number, step: number): number {
    const links = this.#links;
    const entry = links.extend(WIDTH);
    const depth = head === NONE ? 0 : links.at(head + DEPTH) + 1;
    links.set(entry + STEP, step);
    links.set(entry + PREVIOUS, head);
    links.set(entry + DEPTH, depth);
    links.set(entry + SKIP, depth % SKIP_EVERY === 0 ? head : links.at(head + SKIP));
    return this.#cells.extend(WIDTH);
  }
}
