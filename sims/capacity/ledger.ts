import { GAUGE_WINDOWS } from './gauges.ts';
import { TIMEPOINTS_A_DAY } from './sku.ts';
import { Sum } from './sum.ts';

const RING_SIZE = TIMEPOINTS_A_DAY + 1;

/** The usage booked into the next `length` timepoints, and the rate in the one just beyond them. */
class Window {
  readonly booked = new Sum();
  readonly rateBeyond = new Sum();
  constructor(readonly length: number) {}
}

/**
 * One kind of smoothed usage. Booking and advancing each take constant time: the ledger keeps the
 * present rate and the timepoints at which parts of it run out, never a slice for each timepoint.
 */
export class Ledger {
  readonly tenMinutes = new Window(GAUGE_WINDOWS.pct10m);
  readonly hour = new Window(GAUGE_WINDOWS.pct60m);
  readonly day = new Window(GAUGE_WINDOWS.pct24h);
  readonly #windows = [this.tenMinutes, this.hour, this.day];
  readonly #rate = new Sum();
  readonly #runsOut: (Sum | undefined)[] = [];
  #now = 0;
  #emptyAt = 0;

  get usageCuSeconds(): number {
    return this.#rate.value;
  }

  book(cuSeconds: number, timepoints: number): void {
    if (cuSeconds === 0) return;
    const slice = cuSeconds / timepoints;
    const end = this.#now + timepoints;
    this.#rate.add(slice);
    (this.#runsOut[end % RING_SIZE] ??= new Sum()).add(slice);
    this.#emptyAt = Math.max(this.#emptyAt, end);
    for (const window of this.#windows) {
      window.booked.add(slice * Math.min(timepoints, window.length));
      if (timepoints > window.length) window.rateBeyond.add(slice);
    }
  }

  advance(): void {
    if (this.#emptyAt === 0) return;
    // Starting afresh when nothing is left makes an idle capacity read exactly zero.
    if (++this.#now === this.#emptyAt) return this.clear();
    const used = this.#rate.value;
    for (const { booked, rateBeyond, length } of this.#windows) {
      booked.add(-used);
      booked.add(rateBeyond.value);
      const endingBeyond = this.#runsOut[(this.#now + length) % RING_SIZE];
      if (endingBeyond) rateBeyond.subtract(endingBeyond);
    }
    const ending = this.#runsOut[this.#now % RING_SIZE];
    if (ending) this.#rate.subtract(ending);
    ending?.clear();
  }

  clear(): void {
    this.#now = this.#emptyAt = this.#runsOut.length = 0;
    this.#rate.clear();
    for (const { booked, rateBeyond } of this.#windows) {
      booked.clear();
      rateBeyond.clear();
    }
  }
}
