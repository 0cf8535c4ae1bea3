import { LIMITS } from '../scenario.ts';
import { ruleError } from '../settings.ts';
import { Column, NONE } from './collections.ts';
import { Ledger, noTotals, type Totals } from './ledger.ts';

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
    `needs more than ${limit.toLocaleString('en')} ${what}, which is the limit; use a longer hop, or fewer keys or events`,
  );

/**
 * The state store and all its past. A group is one row of it: a window, a session or a remembered key.
 * It opens once and closes at most once, so any step can be read back.
 */
export class Store {
  readonly startMs = new Column();
  readonly endMs = new Column();
  readonly key = new Column();
  /** Ascending, as groups are numbered in the order they open. */
  readonly openedStep = new Column();
  readonly closedStep = new Column();
  /** Groups in the order they closed, with their steps. */
  readonly closed = { group: new Column(), step: new Column() };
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
    this.closedStep.push(Infinity);
    return this.key.push(key);
  }

  close(group: number, step: number): void {
    this.closedStep.set(group, step);
    this.closed.group.push(group);
    this.closed.step.push(step);
  }

  isOpen(group: number, step = Number.MAX_VALUE): boolean {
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

/** Groups whose totals are one chain each. */
export class Tallies extends Store {
  protected readonly head = new Column();

  override open(startMs: number, endMs: number, key: number, step: number): number {
    this.head.push(NONE);
    return super.open(startMs, endMs, key, step);
  }

  /** Opens a group whose totals are already known. */
  record(
    startMs: number,
    endMs: number,
    key: number,
    step: number,
    { count, sum, min, max }: Totals,
  ): number {
    const group = this.open(startMs, endMs, key, step);
    this.head.set(group, this.ledger.add(NONE, step, count, sum, min, max));
    return group;
  }

  override totalsAt(group: number, step: number): Totals {
    return this.ledger.read(this.head.at(group), step, noTotals());
  }
}
