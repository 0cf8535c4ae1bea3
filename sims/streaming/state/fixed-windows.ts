import { NONE } from '../../core/lists.ts';
import type { Window } from '../settings.ts';
import { include, Ledger, noTotals, type Totals } from './ledger.ts';
import { PairIndex } from './pair-index.ts';
import { Store, type Contents, type Share } from './store.ts';
import { Table, wholes, reals } from './table.ts';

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

class Panes extends PairIndex {
  head = wholes();
  openedStep = wholes();
  /** Sparse events are mostly alone in their pane, so the first enters the ledger only when a second comes. */
  firstValue = reals();
}

/** By key, a stretch of windows that the visitor has had, and in which step. */
class Stretches extends Table {
  from = reals();
  to = reals();
  step = wholes();
}

/**
 * Tumbling, hopping and snapshot windows, for all three engines. Events with the same key and the same
 * windows share a pane, and only the pane is updated: an event costs the same in one window or a thousand.
 */
export class FixedWindows implements Contents {
  readonly store: Store;
  readonly #ledger: Ledger;
  readonly #panes: Panes;
  readonly #groups: PairIndex;
  /** If the size is a multiple of the hop, one window is entered just as another is left. */
  readonly #even: boolean;
  readonly #visited = new Stretches();
  readonly #grid: Grid;
  readonly #visitor: Visitor;

  constructor(grid: Grid, expectedEvents: number, visitor: Visitor) {
    const tumbles = grid.sizeMs === grid.hopMs;
    this.store = new Store(this, tumbles ? expectedEvents : 2 * expectedEvents);
    this.#grid = grid;
    this.#visitor = visitor;
    this.#even = grid.sizeMs % grid.hopMs === 0;
    this.#ledger = new Ledger(expectedEvents);
    this.#panes = new Panes(expectedEvents);
    // A tumbling window is its own pane.
    this.#groups = tumbles ? this.#panes : new PairIndex(2 * expectedEvents);
  }

  first(timeMs: number): number {
    return this.last(timeMs - this.#grid.sizeMs) + 1;
  }

  last(timeMs: number): number {
    const { originMs, hopMs, endInclusive } = this.#grid;
    return stepsFrom(originMs, hopMs, endInclusive ? timeMs - 1 : timeMs);
  }

  /** Rises whenever a window is entered or left, so it tells panes apart. */
  paneOf(first: number, last: number): number {
    return this.#even ? last : first + last;
  }

  /**
   * Counts an event's value in its windows, `first` to `last`, but for those before `from`. The visitor gets each
   * of their groups when it opens or, if `eachStep`, when it first changes in this step, and perhaps again.
   * A window that has closed stays as it was.
   */
  add(first: number, last: number, key: number, value: number, step: number, from = first): void {
    const panes = this.#panes;
    const known = panes.length;
    const pane = panes.add(this.paneOf(first, last), key);
    if (pane === known) {
      panes.head[pane] = NONE;
      panes.openedStep[pane] = step;
      panes.firstValue[pane] = value;
    } else {
      let head = panes.head[pane]!;
      if (head < 0) {
        const alone = panes.firstValue[pane]!;
        head = this.#ledger.add(head, panes.openedStep[pane]!, 1, alone, alone, alone);
      }
      panes.head[pane] = this.#ledger.add(head, step, 1, value, value, value);
      if (panes.head[pane] === head || !this.#visitor.eachStep) return;
    }
    if (panes === this.#groups) this.#visit(pane, last, key, step);
    else this.#visitStretch(from, last, key, step);
  }

  /** Neighbouring panes share most of their windows, and those that were visited for one are skipped for the next. */
  #visitStretch(from: number, to: number, key: number, step: number): void {
    const done = this.#visited;
    while (done.length <= key) done.rows.add();
    const stale = this.#visitor.eachStep ? done.step[key] !== step : done.step[key] === 0;
    const apart = stale || from > done.to[key]! + 1 || to < done.from[key]! - 1;
    const skipFrom = apart ? from : done.from[key]!;
    const skipTo = apart ? from - 1 : done.to[key]!;
    for (let window = from; window <= to; window++) {
      if (window >= skipFrom && window <= skipTo) window = skipTo;
      else this.#visit(this.#groups.add(window, key), window, key, step);
    }
    done.from[key] = Math.min(skipFrom, from);
    done.to[key] = Math.max(skipTo, to);
    done.step[key] = step;
  }

  #visit(group: number, window: number, key: number, step: number): void {
    const opened = group === this.store.length;
    const startMs = this.#startOf(window);
    if (opened) this.store.open(startMs, startMs + this.#grid.sizeMs, key, step);
    this.#visitor.visit(group, opened);
  }

  totalsAt(group: number, step: number): Totals {
    const totals = noTotals();
    const firstMs = this.store.startMs[group]! + Number(this.#grid.endInclusive);
    const paneAt = (timeMs: number) => this.paneOf(this.first(timeMs), this.last(timeMs));
    const lastPane = paneAt(firstMs + this.#grid.sizeMs - 1);
    const lastStep = Math.min(step, this.store.closedStep[group]!);
    for (let position = paneAt(firstMs); position <= lastPane; position++) {
      const pane = this.#panes.find(position, this.store.key[group]!);
      if (pane === NONE || this.#panes.openedStep[pane]! > lastStep) continue;
      const alone = this.#panes.firstValue[pane]!;
      if (this.#panes.head[pane] === NONE) include(totals, 1, alone, alone, alone);
      else this.#ledger.read(this.#panes.head[pane]!, lastStep, totals);
    }
    return totals;
  }

  shares(_event: number, step: number, timestampMs: number, key: number): Share[] {
    const shares = [];
    for (let window = this.first(timestampMs); window <= this.last(timestampMs); window++) {
      const group = this.#groups.find(window, key);
      const startMs = this.#startOf(window);
      const exists = group !== NONE && this.store.step[group]! <= step;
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
