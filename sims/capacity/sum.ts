/**
 * A running sum that keeps what each addition rounds away (Knuth's two-sum). A plain sum drifts over a month
 * of timepoints, enough to throttle a capacity that is at exactly 100%.
 */
export class Sum {
  value = 0;
  // Not `#` fields: beside a public one they are compiled to start undefined, and then every sum is boxed.
  private high = 0;
  private low = 0;

  add(amount: number): void {
    const total = this.high + amount;
    const added = total - this.high;
    this.low += this.high - (total - added) + (amount - added);
    this.high = total;
    this.value = total + this.low;
  }

  subtract(other: Sum): void {
    this.add(-other.high);
    this.add(-other.low);
  }

  clear(): void {
    this.value = this.high = this.low = 0;
  }
}
