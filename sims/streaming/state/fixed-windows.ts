import { NONE } from '../../core/lists.ts';
import type { Window } from '../settings.ts';
import { PairIndex, wholeNumbers } from './collections.ts';
import { noTotals, type Totals } from './ledger.ts';
import { Store, type Share } from './store.ts';

/** Window `n` starts at `originMs + n * hopMs`. It holds its start or, if `endInclusive`, its end. */
export interface Grid {
  sizeMs: number;
  hopMs: number;
  originMs: number;
  endInclusive: boolean;
}

/** An aggregate without a window is one window that holds all time. */
const ALL_TIME: Grid = { sizeMs: 2e15, hopMs: 2e15, originMs: -1e15, endInclusive: false };
const EACH_INSTANT: Grid = { sizeMs: 1, hopMs: 1, originMs: 0, endInclusive: true };

/** An engine lines up either the starts or the ends of its windows, by default with `zeroMs`. */
export function gridOf(window: Window | null, aligned: 'starts' | 'ends', zeroMs = 0): Grid {
  if (!window) return ALL_TIME;
  if (!('hopMs' in window)) return EACH_INSTANT;
  const { sizeMs, hopMs, offsetMs } = window;
  const endInclusive = aligned === 'ends';
  return { sizeMs, hopMs, endInclusive, originMs: (offsetMs ?? zeroMs) - (endInclusive ? sizeMs : 0) };
}

/** The number of the step of `size`, counted from `origin`, that holds `value`. */
export const stepsFrom = (origin: number, size: number, value: number): number =>
  Math.floor((value - origin) / size);

export const roundUp = (value: number, multiple: number): number => Math.ceil(value / multiple) * multiple;

/**
 * Tumbling, hopping and snapshot windows, for all three engines. Events with the same key and the same
 * windows share a pane, and only the pane is updated: an event costs the same in one window or a thousand.
 */
export class FixedWindows extends Store {
  readonly #panes = new PairIndex();
  readonly #paneHead = wholeNumbers();
  readonly #paneOpenedStep = wholeNumbers();
  readonly #groups: PairIndex;
  /** If the size is a multiple of the hop, one window is entered just as another is left. */
  readonly #even: boolean;
  /** By key, a stretch of windows that the visitor has had, and in which step. */
  readonly #visited: { from: number; to: number; step: number }[] = [];
  readonly #grid: Grid;

  constructor(grid: Grid, expectedChanges = 0) {
    super(expectedChanges);
    this.#grid = grid;
    this.#even = grid.sizeMs % grid.hopMs === 0;
    // A tumbling window is its own pane.
    this.#groups = grid.sizeMs === grid.hopMs ? this.#panes : new PairIndex();
  }

  first(timeMs: number): number {
    return this.last(timeMs - this.#grid.sizeMs) + 1;
  }

  last(timeMs: number): number {
    const { originMs, hopMs, endInclusive } = this.#grid;
    return stepsFrom(originMs, hopMs, endInclusive ? timeMs - 1 : timeMs);
  }

  /** Rises whenever a window is entered or left, so it tells panes apart. */
  paneOf(timeMs: number): number {
    return this.last(timeMs) + (this.#even ? 0 : this.first(timeMs));
  }

  /**
   * Counts a value in the event's windows from number `from` on. The visitor gets each of their groups when it
   * opens or, if `eachStep`, when it first changes in this step, and perhaps again. A window that has closed stays as it was.
   */
  add(timeMs: number, key: number, value: number, step: number, from: number, visitor: Visitor): void {
    const pane = this.#panes.add(this.paneOf(timeMs), key);
    if (pane === this.#paneHead.length) {
      this.#paneHead.push(NONE);
      this.#paneOpenedStep.push(step);
    }
    const head = this.#paneHead.at(pane);
    const visits = head === NONE || (visitor.eachStep && !this.ledger.changedAt(head, step));
    this.#paneHead.set(pane, this.ledger.add(head, step, 1, value, value, value));
    if (visits) this.#visit(from, this.last(timeMs), key, step, visitor);
  }

  /** Neighbouring panes share most of their windows, and those that were visited for one are skipped for the next. */
  #visit(from: number, to: number, key: number, step: number, visitor: Visitor): void {
    const done = from < to && (this.#visited[key] ??= { from, to: from - 1, step });
    if (done && (from > done.to + 1 || to < done.from - 1 || (visitor.eachStep && done.step !== step))) {
      done.from = from;
      done.to = from - 1;
      done.step = step;
    }
    for (let window = from; window <= to; window++) {
      if (done && window >= done.from && window <= done.to) {
        window = done.to;
        continue;
      }
      const group = this.#groups.add(window, key);
      const opened = group === this.key.length;
      if (opened) this.open(this.#startOf(window), this.#startOf(window) + this.#grid.sizeMs, key, step);
      visitor.visit(group, opened);
    }
    if (!done) return;
    done.from = Math.min(done.from, from);
    done.to = Math.max(done.to, to);
  }

  override totalsAt(group: number, step: number): Totals {
    const totals = noTotals();
    const firstMs = this.startMs.at(group) + Number(this.#grid.endInclusive);
    const lastPane = this.paneOf(firstMs + this.#grid.sizeMs - 1);
    const lastStep = Math.min(step, this.closedStep.at(group));
    for (let position = this.paneOf(firstMs); position <= lastPane; position++) {
      const pane = this.#panes.find(position, this.key.at(group));
      if (pane === NONE || this.#paneOpenedStep.at(pane) > lastStep) continue;
      this.ledger.read(this.#paneHead.at(pane), lastStep, totals);
    }
    return totals;
  }

  override shares(_event: number, step: number, timestampMs: number, key: number): Share[] {
    const shares = [];
    for (let window = this.first(timestampMs); window <= this.last(timestampMs); window++) {
      const group = this.#groups.find(window, key);
      const startMs = this.#startOf(window);
      const exists = group !== NONE && this.openedStep.at(group) <= step;
      shares.push({ group: exists ? group : NONE, startMs, endMs: startMs + this.#grid.sizeMs });
    }
    return shares;
  }

  #startOf(window: number): number {
    return this.#grid.originMs + window * this.#grid.hopMs;
  }
}

export interface Visitor {
  eachStep: boolean;
  visit(group: number, opened: boolean): void;
}
