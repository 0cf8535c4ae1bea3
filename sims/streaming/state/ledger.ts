import { NONE } from '../../core/lists.ts';
import { reals, Table, wholes } from './table.ts';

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

/** A chain gets a short cut each time that its count passes a multiple of 2 to this power. */
const SKIP_BITS = 8;

/**
 * Running totals that remember their past. Each change is an entry that points to the one before,
 * so the totals at any step are looked up, not replayed. A chain is known by its newest entry, its head.
 */
export class Ledger extends Table {
  step = wholes();
  previous = wholes();
  skip = wholes();
  count = wholes();
  sum = reals();
  min = reals();
  max = reals();

  /** Adds to a chain (`NONE` starts one) and returns its new head. Changes in one step share an entry. */
  add(head: number, step: number, count: number, sum: number, min: number, max: number): number {
    let entry = head;
    if (!this.changedAt(head, step)) {
      entry = this.rows.add();
      this.step[entry] = step;
      this.previous[entry] = head;
      this.skip[entry] = head < 0 ? head : this.skip[head]!;
    }
    if (head >= 0) {
      const before = this.count[head]!;
      count += before;
      sum += this.sum[head]!;
      min = Math.min(min, this.min[head]!);
      max = Math.max(max, this.max[head]!);
      if ((count ^ before) >> SKIP_BITS) this.skip[entry] = this.previous[entry]!;
    }
    this.count[entry] = count;
    this.sum[entry] = sum;
    this.min[entry] = min;
    this.max[entry] = max;
    return entry;
  }

  changedAt(head: number, step: number): boolean {
    return head >= 0 && this.step[head] === step;
  }

  /** The entry that was a chain's head at `step`. */
  headAt(head: number, step: number): number {
    let entry = head;
    while (entry !== NONE && this.step[entry]! > step) {
      const far = this.skip[entry]!;
      entry = far !== NONE && this.step[far]! > step ? far : this.previous[entry]!;
    }
    return entry;
  }

  /** Adds what a chain held at `step` to `totals`. */
  read(head: number, step: number, totals: Totals): Totals {
    const entry = this.headAt(head, step);
    if (entry !== NONE)
      include(totals, this.count[entry]!, this.sum[entry]!, this.min[entry]!, this.max[entry]!);
    return totals;
  }
}
