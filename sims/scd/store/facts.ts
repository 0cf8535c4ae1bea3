import { NONE } from '../../core/lists.ts';
import { Links } from './column.ts';

/** A fact table: which staged row each fact is, and which dimension row it was bound to at each step. */
export class FactTable {
  readonly refs = new Links();
  readonly #loadedAt = new Links();
  readonly #firstRow = new Links();
  readonly #newestOfKey = new Links();
  readonly #olderOfKey = new Links();
  readonly #newestMove = new Links();
  readonly #olderMove = new Links();
  readonly #moveSteps = new Links();
  readonly #moveRows = new Links();

  add(ref: number, key: number, row: number, step: number): void {
    const fact = this.refs.push(ref);
    this.#loadedAt.push(step);
    this.#firstRow.push(row);
    this.#olderOfKey.push(this.#newestOfKey.get(key));
    this.#newestOfKey.set(key, fact);
  }

  move(fact: number, row: number, step: number): void {
    this.#olderMove.push(this.#newestMove.get(fact));
    this.#moveSteps.push(step);
    this.#newestMove.set(fact, this.#moveRows.push(row));
  }

  countAt(step: number): number {
    return this.#loadedAt.countUpTo(step);
  }

  movesAt(step: number): number {
    return this.#moveSteps.countUpTo(step);
  }

  boundRow(fact: number, step: number): number {
    let move = this.#newestMove.get(fact);
    while (move !== NONE && this.#moveSteps.get(move) > step) move = this.#olderMove.get(move);
    return move === NONE ? this.#firstRow.get(fact) : this.#moveRows.get(move);
  }

  /** The facts of a key that were loaded last, in load order. */
  latestOf(key: number, step: number, limit: number): number[] {
    const count = this.countAt(step);
    const found = [];
    for (
      let fact = this.#newestOfKey.get(key);
      fact !== NONE && found.length < limit;
      fact = this.#olderOfKey.get(fact)
    ) {
      if (fact < count) found.push(fact);
    }
    return found.reverse();
  }
}
