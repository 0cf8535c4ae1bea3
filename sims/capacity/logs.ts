import { range } from 'd3-array';
import { firstWhere, grown } from '../core/lists.ts';
import { OUTCOMES, type JobSpec, type Operation } from './operation.ts';

/** Rows of numbers. A million kept objects would cost more to collect than to simulate. */
export class Rows {
  length = 0;
  cells: Float64Array;
  readonly #width: number;

  constructor(width: number, expectedRows: number) {
    this.cells = new Float64Array(width * Math.max(256, expectedRows));
    this.#width = width;
  }

  /** Where row `index` starts in `cells`, which grows to hold it. */
  place(index: number): number {
    this.length = Math.max(this.length, index + 1);
    if (this.length * this.#width > this.cells.length)
      this.cells = grown(this.cells, new Float64Array(4 * this.cells.length));
    return index * this.#width;
  }

  cell(index: number, column: number): number {
    return this.cells[index * this.#width + column]!;
  }

  /** The first row whose first number is at least `key`, where those ascend. */
  indexOf(key: number): number {
    return firstWhere(this.length, (index) => this.cell(index, 0) >= key);
  }
}

export const unlessNaN = (value: number) => (Number.isNaN(value) ? undefined : value);

export class OperationLog {
  readonly specs: JobSpec[] = [];
  readonly #rows: Rows;

  constructor(expected: number) {
    this.#rows = new Rows(7, expected);
  }

  get length(): number {
    return this.#rows.length;
  }

  /** Adds an operation, or records what has since become of one. */
  write(operation: Operation): void {
    const at = this.#rows.place(operation.index);
    const { cells } = this.#rows;
    this.specs[operation.index] = operation.spec;
    cells[at] = operation.atMs;
    cells[at + 1] = operation.durationMs;
    cells[at + 2] = operation.cuSeconds === 'pending' ? NaN : operation.cuSeconds;
    cells[at + 3] = operation.reportEveryMs ?? NaN;
    cells[at + 4] = operation.job;
    cells[at + 5] = OUTCOMES.indexOf(operation.outcome);
    cells[at + 6] = operation.cancelledMs ?? NaN;
  }

  read(index: number): Operation {
    const rows = this.#rows;
    return {
      index,
      spec: this.specs[index]!,
      atMs: rows.cell(index, 0),
      durationMs: rows.cell(index, 1),
      cuSeconds: unlessNaN(rows.cell(index, 2)) ?? 'pending',
      reportEveryMs: unlessNaN(rows.cell(index, 3)),
      job: rows.cell(index, 4) | 0,
      outcome: OUTCOMES[rows.cell(index, 5)]!,
      cancelledMs: unlessNaN(rows.cell(index, 6)),
    };
  }

  countBefore(timeMs: number): number {
    return this.#rows.indexOf(timeMs);
  }

  between(fromMs: number, toMs: number): Operation[] {
    return range(this.countBefore(fromMs), this.countBefore(toMs)).map((index) => this.read(index));
  }

  /** Like `between`, without holding them all at once. */
  each(fromMs: number, toMs: number, visit: (operation: Operation) => void): void {
    for (let index = this.countBefore(fromMs), end = this.countBefore(toMs); index < end; index++)
      visit(this.read(index));
  }
}

/** One report of usage, cut into equal slices from `step` on. */
export interface Booking {
  step: number;
  timepoints: number;
  cuSeconds: number;
  /** Its operation's index in the log. */
  operation: number;
}

export class BookingLog {
  readonly #rows: Rows;

  constructor(expected: number) {
    this.#rows = new Rows(4, expected);
  }

  get length(): number {
    return this.#rows.length;
  }

  add(step: number, timepoints: number, cuSeconds: number, operation: number): void {
    const at = this.#rows.place(this.#rows.length);
    const { cells } = this.#rows;
    cells[at] = step;
    cells[at + 1] = timepoints;
    cells[at + 2] = cuSeconds;
    cells[at + 3] = operation;
  }

  /** With `lastingToStep`, only those that have not run out before it. */
  between(fromStep: number, toStep: number, lastingToStep = 0): Booking[] {
    const rows = this.#rows;
    const bookings: Booking[] = [];
    for (let index = rows.indexOf(fromStep), end = rows.indexOf(toStep); index < end; index++) {
      const step = rows.cell(index, 0) | 0;
      const timepoints = rows.cell(index, 1) | 0;
      if (step + timepoints > lastingToStep)
        bookings.push({
          step,
          timepoints,
          cuSeconds: rows.cell(index, 2),
          operation: rows.cell(index, 3) | 0,
        });
    }
    return bookings;
  }
}
