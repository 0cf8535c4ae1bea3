/**
 * A running sum that keeps what each addition rounds away (Neumaier). A plain sum drifts over a month
 * of timepoints, enough to throttle a capacity that is at exactly 100%.
 */
export class Sum {
  #high = 0;
  #low = 0;

  get value(): number {
    return this.#high + this.#low;
  }

  add(amount: number): void {
    const total = this.#high + amount;
    this.#low +=
      Math.abs(this.#high) >= Math.abs(amount) ? this.#high - total + amount : amount - total + this.#high;
    this.#high = total;
  }

  subtract(other: Sum): void {
    this.add(-other.#high);
    this.add(-other.#low);
  }

  clear(): void {
    this.#high = this.#low = 0;
  }
}
