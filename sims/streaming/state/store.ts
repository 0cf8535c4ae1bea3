import { amount, ruleError } from '../../core/input-error.ts';
import { NONE } from '../../core/lists.ts';
import { LIMITS } from '../scenario.ts';
import { Column, wholeNumbers } from './collections.ts';
import { Ledger, type Totals } from './ledger.ts';

/** A step that no run reaches. */
const NEVER = 2 ** 30 - 1;

export interface Bounds {
  startMs: number;
  endMs: number;
}

/** One of an event's windows. `group` is `NONE` if the window holds nothing for its key. */
export interface Share extends Bounds {
  group: number;
}

export const tooMuchWork = (limit: number, what: 'state rows' | 'window updates'): Error =>
  ruleError(
    'query',
    what === 'state rows' ? 'too-many-state-rows' : 'too-many-updates',
    { limit },
    `needs more than ${amount(limit)} ${what}, which is the limit; use a longer hop, or fewer keys or events`,
  );

/**
 * The state store and all its past. A group is one row of it: a window, a session or a remembered key.
 * It opens once and closes at most once, so any step can be read back.
 */
export class Store {
  readonly startMs = new Column();
  readonly endMs = new Column();
  readonly key = wholeNumbers();
  /** Ascending, as groups are numbered in the order they open. */
  readonly openedStep = wholeNumbers();
  readonly closedStep = wholeNumbers();
  /** Groups in the order they closed, with their steps. */
  readonly closed = { group: wholeNumbers(), step: wholeNumbers() };
  protected readonly ledger = new Ledger();

  constructor(expectedChanges = 0) {
    this.ledger.reserve(expectedChanges);
  }

  get size(): number {
    return this.key.length - this.closed.group.length;
  }

  open(startMs: number, endMs: number, key: number, step: number): number {
    if (this.key.length === LIMITS.stateRows) throw tooMuchWork(LIMITS.stateRows, 'state rows');
    this.startMs.push(startMs);
    this.endMs.push(endMs);
    this.openedStep.push(step);
    this.closedStep.push(NEVER);
    return this.key.push(key);
  }

  close(group: number, step: number): void {
    this.closedStep.set(group, step);
    this.closed.group.push(group);
    this.closed.step.push(step);
  }

  isOpen(group: number, step = NEVER - 1): boolean {
    return this.closedStep.at(group) > step;
  }

  sizeAt(step: number): number {
    return this.openedStep.countUpTo(step) - this.closed.step.countUpTo(step);
  }

  /** The newest `limit` groups that are open at a step, oldest first. */
  openAt(step: number, limit = Infinity): number[] {
    const wanted = Math.min(limit, this.sizeAt(step));
    const groups = [];
    for (let group = this.openedStep.countUpTo(step) - 1; groups.length < wanted; group--) {
      if (this.isOpen(group, step)) groups.push(group);
    }
    return groups.reverse();
  }

  /** The session that took this one in, if one had by then. */
  mergedInto?(group: number, step: number): number;
  totalsAt?(group: number, step: number): Totals;
  boundsAt?(group: number, step: number): Bounds;
  /** The windows of an event, given the timestamp and key by which it was grouped. */
  shares?(event: number, step: number, timestampMs: number, key: number): Share[];
}

export const boundsOf = (store: Store, group: number, step: number): Bounds =>
  store.boundsAt?.(group, step) ?? { startMs: store.startMs.at(group), endMs: store.endMs.at(group) };

export const wasMerged = (store: Store, group: number, step: number): boolean =>
  (store.mergedInto?.(group, step) ?? NONE) !== NONE;

/** Groups whose totals are known when they open, and never change. */
export class FinalRows extends Store {
  readonly #totals = new Column();

  record(
    startMs: number,
    endMs: number,
    key: number,
    step: number,
    { count, sum, min, max }: Totals,
  ): number {
    const totals = this.#totals;
    const first = totals.extend(4);
    totals.set(first, count);
    totals.set(first + 1, sum);
    totals.set(first + 2, min);
    totals.set(first + 3, max);
    return this.open(startMs, endMs, key, step);
  }

  override totalsAt(group: number): Totals {
    const at = (field: number) => this.#totals.at(4 * group + field);
    return { count: at(0), sum: at(1), min: at(2), max: at(3) };
  }
}
