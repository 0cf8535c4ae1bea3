import { GAUGE_WINDOWS } from './gauges.ts';
import { TIMEPOINTS_A_DAY } from './sku.ts';
import { Sum } from './sum.ts';

const RING_SIZE = TIMEPOINTS_A_DAY + 1;

/** The usage booked into the next `length` timepoints, and the rate in the one just beyond them. */
class Window {
  readonly booked = new Sum();
  readonly rateBeyond = new Sum();
  constructor(readonly length: number) {}

  book(slice: number, timepoints: number): void {
    this.booked.add(slice * Math.min(timepoints, this.length));
    if (timepoints > this.length) this.rateBeyond.add(slice);
  }

  clear(): void {
    this.booked.clear();
    this.rateBeyond.clear();
  }
}

/**
 * One kind of smoothed usage. Booking and advancing each take constant time: the ledger keeps the
 * present rate and the timepoints at which parts of it run out, never a slice for each timepoint.
 */
export class Ledger {
  readonly tenMinutes = new Window(GAUGE_WINDOWS.pct10m);
  readonly hour = new Window(GAUGE_WINDOWS.pct60m);
  /** Nothing is smoothed beyond a day, so this is all that is booked. */
  readonly day = new Sum();
  /** CU-seconds in the present timepoint. */
  readonly rate = new Sum();
  readonly #runsOut = new Array<Sum | undefined>(RING_SIZE).fill(undefined);
  #now = 0;
  #emptyAt = 0;

  get isEmpty(): boolean {
    return this.#now === this.#emptyAt;
  }

  book(cuSeconds: number, timepoints: number): void {
    if (cuSeconds === 0) return;
    const slice = cuSeconds / timepoints;
    const end = this.#now + timepoints;
    this.rate.add(slice);
    this.day.add(slice * timepoints);
    (this.#runsOut[end % RING_SIZE] ??= new Sum()).add(slice);
    this.#emptyAt = Math.max(this.#emptyAt, end);
    this.tenMinutes.book(slice, timepoints);
    this.hour.book(slice, timepoints);
  }

  advance(): void {
    if (this.isEmpty) return;
    this.#now++;
    this.day.add(-this.rate.value);
    this.#slide(this.tenMinutes);
    this.#slide(this.hour);
    const ending = this.#runsOut[this.#now % RING_SIZE];
    if (!ending) return;
    this.rate.subtract(ending);
    ending.clear();
    // Starting afresh when nothing is left makes an idle capacity read exactly zero.
    if (this.isEmpty) this.#zero();
  }

  clear(): void {
    this.#emptyAt = this.#now;
    this.#runsOut.fill(undefined);
    this.#zero();
  }

  #slide({ booked, rateBeyond, length }: Window): void {
    // While no booking ends inside the window, it gains at its far end what it loses at its near one.
    if (rateBeyond.value !== this.rate.value) {
      booked.add(-this.rate.value);
      booked.add(rateBeyond.value);
    }
    const endingBeyond = this.#runsOut[(this.#now + length) % RING_SIZE];
    if (endingBeyond) rateBeyond.subtract(endingBeyond);
  }

  #zero(): void {
    this.rate.clear();
    this.day.clear();
    this.tenMinutes.clear();
    this.hour.clear();
  }
}
