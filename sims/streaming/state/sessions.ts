import { NONE } from '../../core/lists.ts';
import { Column, wholeNumbers } from './collections.ts';
import { noTotals, type Totals } from './ledger.ts';
import { Store, wasMerged, type Bounds, type Share } from './store.ts';

/** Groups that grow as events join them, and may merge. */
export class Sessions extends Store {
  readonly #head = wholeNumbers();
  /** A session's bounds at each of its ledger entries. */
  readonly #past = { startMs: new Column(), endMs: new Column() };
  readonly #successor = wholeNumbers();
  /** By event. Step 0 stands for not yet, as events may join out of their order of arrival. */
  readonly #joined = { group: wholeNumbers(), step: wholeNumbers() };

  constructor(expectedEvents: number) {
    super(expectedEvents);
    for (const column of [...Object.values(this.#past), ...Object.values(this.#joined)])
      column.reserve(expectedEvents);
  }

  override open(startMs: number, endMs: number, key: number, step: number): number {
    this.#head.push(NONE);
    this.#successor.push(NONE);
    return super.open(startMs, endMs, key, step);
  }

  join(event: number, group: number, step: number, value: number, startMs: number, endMs: number): void {
    this.#joined.group.put(event, group);
    this.#joined.step.put(event, step);
    this.#grow(group, this.ledger.add(this.#head.at(group), step, 1, value, value, value), startMs, endMs);
  }

  merge(group: number, into: number, step: number): void {
    const { count, sum, min, max } = this.totalsAt(group, step);
    const entry = this.ledger.add(this.#head.at(into), step, count, sum, min, max);
    this.#grow(into, entry, this.startMs.at(group), this.endMs.at(group));
    this.#successor.set(group, into);
    this.close(group, step);
  }

  override totalsAt(group: number, step: number): Totals {
    return this.ledger.read(this.#head.at(group), step, noTotals());
  }

  override mergedInto(group: number, step: number): number {
    return this.isOpen(group, step) ? NONE : this.#successor.at(group);
  }

  override boundsAt(group: number, step: number): Bounds {
    const change = this.ledger.numberOf(this.ledger.headAt(this.#head.at(group), step));
    return { startMs: this.#past.startMs.at(change), endMs: this.#past.endMs.at(change) };
  }

  override shares(event: number, step: number): Share[] {
    const joinedStep = event < this.#joined.step.length ? this.#joined.step.at(event) : 0;
    if (joinedStep === 0 || joinedStep > step) return [];
    let group = this.#joined.group.at(event);
    while (wasMerged(this, group, step)) group = this.#successor.at(group);
    return [{ group, ...this.boundsAt(group, step) }];
  }

  #grow(group: number, entry: number, startMs: number, endMs: number): void {
    this.#head.set(group, entry);
    this.startMs.set(group, Math.min(this.startMs.at(group), startMs));
    this.endMs.set(group, Math.max(this.endMs.at(group), endMs));
    this.#past.startMs.put(this.ledger.numberOf(entry), this.startMs.at(group));
    this.#past.endMs.put(this.ledger.numberOf(entry), this.endMs.at(group));
  }
}
