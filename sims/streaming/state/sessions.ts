import { NONE } from '../../core/lists.ts';
import { Ledger, noTotals, type Totals } from './ledger.ts';
import { Store, wasMerged, type Bounds, type Contents, type Share } from './store.ts';
import { reals, Table, wholes } from './table.ts';

/** With each entry, the session's bounds. */
class SessionLedger extends Ledger {
  startMs = reals();
  endMs = reals();
}

/** By event. Step 0 stands for not yet, as events may join out of their order of arrival. */
class Joins extends Table {
  group = wholes();
  step = wholes();
}

/** Groups that grow as events join them, and may merge. */
export class Sessions extends Table implements Contents {
  head = wholes();
  successor = wholes();
  readonly store: Store;
  readonly #ledger: SessionLedger;
  readonly #joined: Joins;

  constructor(expectedEvents: number) {
    super(expectedEvents);
    this.store = new Store(this, expectedEvents);
    this.#ledger = new SessionLedger(expectedEvents);
    this.#joined = new Joins(expectedEvents);
  }

  open(startMs: number, endMs: number, key: number, step: number): number {
    this.store.open(startMs, endMs, key, step);
    const group = this.rows.add();
    this.head[group] = this.successor[group] = NONE;
    return group;
  }

  join(event: number, group: number, step: number, value: number, startMs: number, endMs: number): void {
    const joined = this.#joined;
    while (joined.length <= event) joined.rows.add();
    joined.group[event] = group;
    joined.step[event] = step;
    this.#grow(group, this.#ledger.add(this.head[group]!, step, 1, value, value, value), startMs, endMs);
  }

  merge(group: number, into: number, step: number): void {
    const { count, sum, min, max } = this.totalsAt(group, step);
    const entry = this.#ledger.add(this.head[into]!, step, count, sum, min, max);
    this.#grow(into, entry, this.store.startMs[group]!, this.store.endMs[group]!);
    this.successor[group] = into;
    this.store.close(group, step);
  }

  totalsAt(group: number, step: number): Totals {
    return this.#ledger.read(this.head[group]!, step, noTotals());
  }

  mergedInto(group: number, step: number): number {
    return this.store.isOpen(group, step) ? NONE : this.successor[group]!;
  }

  boundsAt(group: number, step: number): Bounds {
    const change = this.#ledger.headAt(this.head[group]!, step);
    return { startMs: this.#ledger.startMs[change]!, endMs: this.#ledger.endMs[change]! };
  }

  shares(event: number, step: number): Share[] {
    const joinedStep = event < this.#joined.length ? this.#joined.step[event]! : 0;
    if (joinedStep === 0 || joinedStep > step) return [];
    let group = this.#joined.group[event]!;
    while (wasMerged(this.store, group, step)) group = this.successor[group]!;
    return [{ group, ...this.boundsAt(group, step) }];
  }

  #grow(group: number, entry: number, startMs: number, endMs: number): void {
    const ledger = this.#ledger;
    this.head[group] = entry;
    ledger.startMs[entry] = this.store.startMs[group] = Math.min(this.store.startMs[group]!, startMs);
    ledger.endMs[entry] = this.store.endMs[group] = Math.max(this.store.endMs[group]!, endMs);
  }
}
