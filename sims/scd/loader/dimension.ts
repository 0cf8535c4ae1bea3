import { firstWhere, NONE, remembered } from '../../core/lists.ts';
import type { Task } from '../../core/task.ts';
import { isPerVersion } from '../scenario.ts';
import { Links, Numbers, shouldPause } from '../store/column.ts';
import { UNKNOWN_GROUP, type Revenue } from '../store/revenue.ts';
import type { StagedLoad, Staging } from '../store/staging.ts';
import { covers, DAWN, DELETED, INFERRED, OPEN, REMOVED, Table, type RowState } from '../store/table.ts';
import { EventLog } from './events.ts';

/** A version as the events say it should be. `row` is the table row that holds it, once known. */
export interface Draft extends RowState {
  row: number;
}

export const placeholder = (): Draft => ({ from: DAWN, to: OPEN, ref: NONE, flags: INFERRED, row: NONE });

/** The correct loader's dimension: its events, its rows, and what the facts on each row add up to. */
export class Dimension {
  readonly table = new Table();
  readonly events = new EventLog();
  /** Keys that began as a placeholder, and so start at the dawn of time for good. */
  readonly inferredKeys = new Set<number>();
  /** The refs of each key's earliest and latest upsert. */
  readonly firstRef = new Links();
  readonly lastRef = new Links();
  /** Each key's rows as they are now, latest first. */
  readonly lastRow = new Links();
  readonly rowBefore = new Links();
  /** By step: the change in the number of facts on the Unknown member. */
  readonly unknownFacts = new Numbers();
  readonly #successors = new Map<number, number>();
  readonly #factsOnRow = new Numbers();
  readonly #unitsOnRow = new Numbers();
  readonly #factsOnKey = new Numbers();
  /** By row, one place up to make room for Unknown. */
  readonly #carried = { rows: [] as number[], facts: new Numbers(), units: new Numbers() };
  readonly #perVersionColumns: number[];
  readonly #revenue: Revenue;

  constructor(
    readonly staging: Staging,
    revenue: Revenue,
  ) {
    this.#revenue = revenue;
    this.#perVersionColumns = staging.columnsWhere((column) => isPerVersion(column, staging.settings));
  }

  /** Adds a placeholder if the key has no row at all. */
  infer(key: number, staged: StagedLoad): boolean {
    if (this.lastRow.get(key) !== NONE) return false;
    this.inferredKeys.add(key);
    this.lastRow.set(key, this.table.insert(key, placeholder(), staged.stepOf('infer')));
    staged.touchedKeys.push(key);
    return true;
  }

  /** Where a fact bound to `row` points at a step: a row that a late change did away with hands its facts on. */
  follow(row: number, step: number): number {
    while (row !== NONE && this.table.writeAt(row, step) === NONE) row = this.#successors.get(row) ?? NONE;
    return row;
  }

  /** An as-of lookup that holds until the next change. It bisects, so a long history costs little. */
  lookup(): (key: number, timeMs: number) => number {
    const historyOf = remembered((last: number) => {
      const history: Record<'rows' | 'froms' | 'tos', number[]> = { rows: [], froms: [], tos: [] };
      for (let row = last; row !== NONE; row = this.rowBefore.get(row)) {
        const { from, to } = this.table.now(row);
        history.rows.push(row);
        history.froms.push(from);
        history.tos.push(to);
      }
      return history;
    });
    return (key, timeMs) => {
      const last = this.lastRow.get(key);
      if (last === NONE) return NONE;
      if (this.rowBefore.get(last) === NONE) return covers(this.table.now(last), timeMs) ? last : NONE;
      const { rows, froms, tos } = historyOf(last);
      const place = firstWhere(rows.length, (each) => froms[each]! <= timeMs);
      return timeMs < tos[place]! ? rows[place]! : NONE;
    };
  }

  /** Puts facts on a row, or with negative numbers takes them off, once `settle` is called. */
  carry(row: number, facts: number, units: number): void {
    const carried = this.#carried;
    if (carried.facts.get(row + 1) === 0) carried.rows.push(row);
    carried.facts.add(row + 1, facts);
    carried.units.add(row + 1, units);
  }

  /** Books each row once, however many facts were carried to it. */
  *settle(step: number): Task<void> {
    const carried = this.#carried;
    for (const [turn, row] of carried.rows.splice(0).entries()) {
      if (shouldPause(turn)) yield 1;
      const units = carried.units.get(row + 1);
      this.#attach(row, carried.facts.get(row + 1), units, step);
      if (row !== NONE) this.#book(row, units);
      carried.facts.set(row + 1, 0);
      carried.units.set(row + 1, 0);
    }
  }

  /** Takes a key's revenue out of the report (-1) before its rows change, and puts it back (1) afterwards. */
  bookKey(key: number, sign: 1 | -1): void {
    if (this.#factsOnKey.get(key) === 0) return;
    for (let row = this.lastRow.get(key); row !== NONE; row = this.rowBefore.get(row)) {
      const units = this.#unitsOnRow.get(row);
      if (units !== 0) this.#book(row, sign * units);
    }
  }

  /** Turns `oldRows`, the end of a key's history above the row `below`, into `drafts`. Both run earliest first. */
  reconcile(key: number, below: number, oldRows: number[], drafts: Draft[], staged: StagedLoad): void {
    // A surrogate key stays with the version that covers its former start.
    let place = 0;
    for (const row of oldRows) {
      const { from } = this.table.now(row);
      while (place < drafts.length && drafts[place]!.to <= from) place++;
      const draft = drafts[place];
      if (!draft || !covers(draft, from)) this.#retire(row, NONE, staged.stepOf('expire'));
      else if (draft.row === NONE) draft.row = row;
      else this.#retire(row, draft.row, staged.stepOf('expire'));
    }

    const last = drafts.at(-1);
    const deletedMs = last && last.flags & DELETED ? (last.to === OPEN ? last.from : last.to) : NaN;
    for (const draft of drafts) {
      let { row } = draft;
      if (row === NONE)
        row = this.table.insert(key, draft, staged.stepOf(draft.from === deletedMs ? 'delete' : 'insert'));
      else this.#rewrite(draft, draft.to === deletedMs, staged);
      this.rowBefore.set(row, below);
      below = row;
    }
    this.lastRow.set(key, below);
  }

  #rewrite(draft: Draft, endsInDelete: boolean, staged: StagedLoad): void {
    const { from, to, ref, flags } = this.table.now(draft.row);
    if (from !== draft.from || to !== draft.to) {
      this.table.update(draft.row, draft, staged.stepOf(endsInDelete ? 'delete' : 'expire'));
    } else if (flags !== draft.flags || this.staging.differ(ref, draft.ref, this.#perVersionColumns)) {
      this.table.update(draft.row, draft, staged.stepOf('overwrite'));
    }
  }

  #retire(row: number, successor: number, step: number): void {
    const facts = this.#factsOnRow.get(row);
    const units = this.#unitsOnRow.get(row);
    this.#attach(row, -facts, -units, step);
    this.#attach(successor, facts, units, step);
    this.#successors.set(row, successor);
    this.table.update(row, { flags: REMOVED }, step);
  }

  #attach(row: number, facts: number, units: number, step: number): void {
    if (facts === 0 && units === 0) return;
    if (row === NONE) {
      this.unknownFacts.add(step, facts);
      this.#revenue.book('asWas', UNKNOWN_GROUP, units);
      this.#revenue.book('asIs', UNKNOWN_GROUP, units);
    } else {
      this.#factsOnRow.add(row, facts);
      this.#unitsOnRow.add(row, units);
      this.#factsOnKey.add(this.table.keyOf.get(row), facts);
    }
  }

  #book(row: number, units: number): void {
    const { staging } = this;
    const revenue = this.#revenue;
    const column = staging.reportColumn;
    const key = this.table.keyOf.get(row);
    const asIs = (staging.settings.columns[column]!.type === 0 ? this.firstRef : this.lastRef).get(key);
    const asWas = this.#perVersionColumns.includes(column) ? this.table.now(row).ref : asIs;
    revenue.book('asWas', revenue.groupOf(staging.value(asWas, column)), units);
    revenue.book('asIs', revenue.groupOf(staging.value(asIs, column)), units);
  }
}
