import { recordOf } from '../core/lists.ts';
import { debtChange, GAUGE_WINDOWS, gaugePct, GAUGES, isOver, TOLERANCE_PCT, type Gauge } from './gauges.ts';
import type { History } from './history.ts';
import type { JobSpec } from './operation.ts';
import { TIMEPOINTS_A_DAY, TIMEPOINTS_A_MINUTE } from './sku.ts';

export type Band = 'background' | 'interactive' | 'nonBillable';
export const bandOf = (spec: JobSpec): Band => (spec.billable === false ? 'nonBillable' : spec.type);

/** Entry i becomes the sum of the entries from i on. */
function sumFromEnd(values: Float64Array): Float64Array {
  for (let index = values.length - 2; index >= 0; index--) values[index]! += values[index + 1]!;
  return values;
}

/**
 * The future as one timepoint knows it, if nothing more is reported and nobody pays. It never looks
 * ahead at later operations. Offsets count timepoints from that one.
 */
export class Outlook {
  readonly #rates: Record<Band, Float64Array>;
  readonly #remaining: Record<'background' | 'interactive', Float64Array>;
  readonly #debts = new Float64Array(TIMEPOINTS_A_DAY + 1);
  readonly #budget: number;

  constructor(history: History, step: number) {
    const column = () => new Float64Array(TIMEPOINTS_A_DAY);
    const rates = (this.#rates = { background: column(), interactive: column(), nonBillable: column() });
    for (const booking of history.bookingsCovering(step)) {
      const lastOffset = booking.step + booking.timepoints - 1 - step;
      rates[bandOf(history.operations.specs[booking.operation]!)][lastOffset]! +=
        booking.cuSeconds / booking.timepoints;
    }
    Object.values(rates).forEach(sumFromEnd);
    this.#remaining = {
      background: sumFromEnd(rates.background.slice()),
      interactive: sumFromEnd(rates.interactive.slice()),
    };

    this.#budget = history.settings[step]!.budgetCuSeconds;
    let debt = (this.#debts[0] = history.carryforward[step]!) - history.overagePaid[step]!;
    for (let offset = 0; offset < TIMEPOINTS_A_DAY; offset++) {
      debt += debtChange(debt, rates.background[offset]! + rates.interactive[offset]!, this.#budget);
      this.#debts[offset + 1] = debt;
    }
  }

  usage(band: Band, offset: number): number {
    return offset < TIMEPOINTS_A_DAY ? this.#rates[band][offset]! : 0;
  }

  /** Nothing is booked beyond a day, so from there each timepoint burns one whole budget. */
  debt(offset: number): number {
    if (offset <= TIMEPOINTS_A_DAY) return this.#debts[offset]!;
    return Math.max(0, this.#debts[TIMEPOINTS_A_DAY]! - (offset - TIMEPOINTS_A_DAY) * this.#budget);
  }

  booked(band: 'background' | 'interactive', gauge: Gauge, offset = 0): number {
    const from = (start: number) => (start < TIMEPOINTS_A_DAY ? this.#remaining[band][start]! : 0);
    return from(offset) - from(offset + GAUGE_WINDOWS[gauge]);
  }

  /** Minutes until each gauge is back at 100%. With no new work a gauge never crosses back up. */
  recoveryMinutes(): Record<Gauge, number> {
    return recordOf(GAUGES, (gauge) => {
      const window = GAUGE_WINDOWS[gauge];
      const owed = (offset: number) =>
        this.debt(offset) +
        this.booked('background', gauge, offset) +
        this.booked('interactive', gauge, offset);
      return this.#minutesUntil((offset) => !isOver(gaugePct(owed(offset), window, this.#budget)), window);
    });
  }

  debtFreeMinutes(): number {
    return this.#minutesUntil((offset) => this.debt(offset) === 0 && this.debt(offset + 1) === 0, 0);
  }

  #minutesUntil(holds: (offset: number) => boolean, budgetsLeft: number): number {
    let offset = 0;
    while (offset < TIMEPOINTS_A_DAY && !holds(offset)) offset++;
    if (offset === TIMEPOINTS_A_DAY) {
      offset += Math.max(0, Math.ceil(this.debt(offset) / this.#budget - budgetsLeft - TOLERANCE_PCT));
    }
    return offset / TIMEPOINTS_A_MINUTE;
  }
}
