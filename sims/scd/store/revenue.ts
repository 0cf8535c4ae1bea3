import type { Value } from '../../core/dataset.ts';
import { remembered } from '../../core/lists.ts';
import { Links, Numbers } from './column.ts';

/** Amounts are summed in ten-thousandths, like SQL's `money`, so that moving them between groups leaves no dust. */
export const UNITS_PER_AMOUNT = 10_000;

export const UNKNOWN_GROUP = 0;
export const SERIES = ['asWas', 'asIs', 'rival'] as const;
export type Series = (typeof SERIES)[number];

/** Revenue by group, kept as each load's net movements, so that a seek never reads the facts. */
export class Revenue {
  readonly groups: Value[] = [null];
  readonly groupOf = remembered((value: Value) => this.groups.push(value) - 1);
  readonly #pending = new Map<number, number>();
  readonly #steps = new Links();
  readonly #slots = new Links();
  readonly #units = new Numbers();

  book(series: Series, group: number, units: number): void {
    const slot = group * SERIES.length + SERIES.indexOf(series);
    this.#pending.set(slot, (this.#pending.get(slot) ?? 0) + units);
  }

  commit(step: number): void {
    for (const [slot, units] of this.#pending) {
      if (units === 0) continue;
      this.#units.set(this.#steps.push(step), units);
      this.#slots.push(slot);
    }
    this.#pending.clear();
  }

  /** A reader of each group's units at a step. */
  at(step: number): (series: Series, group: number) => number {
    const totals = new Float64Array(this.groups.length * SERIES.length);
    const end = this.#steps.countUpTo(step);
    for (let entry = 0; entry < end; entry++) totals[this.#slots.get(entry)]! += this.#units.get(entry);
    return (series, group) => totals[group * SERIES.length + SERIES.indexOf(series)]!;
  }
}
