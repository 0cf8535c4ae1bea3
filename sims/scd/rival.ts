import { cellAt, type Value } from '../core/dataset.ts';
import { firstWhere, NONE, remembered } from '../core/lists.ts';
import type { Task } from '../core/task.ts';
import { checkKey, emptyReport, finding, type CheckReport, type Finding } from './findings.ts';
import { LIMITS, type LoadOf, type RivalSettings } from './scenario.ts';
import { shouldPause } from './store/column.ts';
import { FactTable } from './store/facts.ts';
import { NULL_KEY } from './store/keys.ts';
import { UNKNOWN_GROUP, type Revenue } from './store/revenue.ts';
import { RowsByKey, type Phase, type StagedLoad, type Staging } from './store/staging.ts';
import { covers, DELETED, INFERRED, OPEN, surrogateKeyOf, Table } from './store/table.ts';

export type Trap =
  | 'null-blind'
  | 'duplicate-inserted'
  | 'null-key-inserted'
  | 'empty-interval'
  | 'deleted-for-absence'
  | 'placeholder-versioned'
  | 'placeholder-never-filled'
  | 'placeholder-deleted'
  | 'deleted-flag-null'
  | 'fact-doubled'
  | 'fact-reloaded'
  | 'fact-on-wrong-version'
  | 'fact-before-history'
  /** Not the recipe's fault: its joins made more fact rows than the model keeps. */
  | 'too-many-fact-rows';

/** A trap that one load fell into: where, how often, and the first key that it hit. */
export interface Sprung {
  trap: Trap;
  phase: Phase;
  key: string | null;
  count: number;
}

export interface RivalLoad {
  traps: Map<Trap, Sprung>;
  /** The checker's report once the load was done. */
  report: CheckReport;
}

const KEPT_FINDINGS = 20;

/** The checker's findings on some rows of one key in a simulated table. */
export function checkRows(table: Table, label: string | null, rows: number[], step: number): Finding[] {
  const spans = rows.map((row) => {
    const { from, to, flags } = table.at(row, step)!;
    return { row: surrogateKeyOf(row), from, to, deleted: Boolean(flags & DELETED), current: to === OPEN };
  });
  return checkKey(label, spans);
}

/** The textbook recipe, faults included: expire what differs, insert what has no current row, soft-delete what is absent. */
export class Rival {
  readonly table = new Table();
  readonly facts = new FactTable();
  readonly loads: RivalLoad[] = [];
  readonly #currentRows: (number[] | undefined)[] = [];
  readonly #faultyKeys = new Map<number, Finding[]>();
  readonly #changedKeys = new Set<number>();
  readonly #timesLoaded = new Map<string, number>();
  readonly #factFindings: Finding[] = [];
  readonly #counts = emptyReport().counts;
  #traps = new Map<Trap, Sprung>();
  readonly #staging: Staging;
  readonly #revenue: Revenue;

  constructor(
    staging: Staging,
    revenue: Revenue,
    readonly settings: RivalSettings,
  ) {
    this.#staging = staging;
    this.#revenue = revenue;
  }

  value(ref: number, column: number): Value {
    return ref === NONE ? this.settings.placeholder : this.#staging.value(ref, column);
  }

  *load(staged: StagedLoad): Task<void> {
    const { load } = staged;
    this.#traps = new Map();
    if (load.kind === 'facts') yield* this.#loadFacts(staged, load);
    else if (load.kind !== 'rekey') yield* this.#loadMembers(staged);
    this.loads.push({ traps: this.#traps, report: yield* this.#check() });
  }

  *#loadMembers(staged: StagedLoad): Task<void> {
    const { kind } = staged.load;
    const byKey = new RowsByKey(staged);
    const deletesAbsent =
      kind === 'full' || (kind === 'incremental' && this.settings.softDelete === 'always');
    for (let key = NULL_KEY; key < staged.keyCount; key++) {
      if (shouldPause(key)) yield key / staged.keyCount;
      const rows = byKey.of(key);
      const upserts = rows.filter((row) => !staged.batch.deletes?.[row]).map((row) => staged.ref(row));
      if (upserts.length > 0) {
        if (kind !== 'placeholders' && key !== NULL_KEY) this.#expire(key, upserts, staged);
        this.#insert(key, upserts, staged, kind === 'placeholders' ? 'infer' : 'insert');
      }
      const absent = key === NULL_KEY || rows.length === 0;
      if (absent ? deletesAbsent : upserts.length < rows.length) this.#softDelete(key, staged);
    }
  }

  /** Statement 1. `<>` is never true when either side is NULL. */
  #expire(key: number, refs: number[], staged: StagedLoad): void {
    const current = this.#currentRows[key];
    if (!current) return;
    const { trackedColumns } = this.#staging;
    const held = current.length === 1 && refs.length === 1 ? this.table.now(current[0]!).ref : NONE;
    if (held !== NONE && !this.#staging.differ(held, refs[0]!, trackedColumns)) return;
    const stagedValues = trackedColumns.map((column) => [
      ...new Set(refs.map((ref) => this.value(ref, column))),
    ]);
    this.#currentRows[key] = current.filter((row) => {
      const { ref, flags } = this.table.now(row);
      const differs = (nullBlind: boolean) =>
        trackedColumns.some((column, place) => {
          const held = this.value(ref, column);
          return stagedValues[place]!.some(
            (value) => value !== held && !(nullBlind && (value === null || held === null)),
          );
        });
      if (differs(true)) {
        this.#close(row, staged, 'expire');
        return false;
      }
      if (differs(false))
        this.#spring(flags & INFERRED ? 'placeholder-never-filled' : 'null-blind', 'expire', key);
      return true;
    });
  }

  /** Statement 2. Every staged row looks for a current row before any is inserted, so duplicates all get in. */
  #insert(key: number, refs: number[], staged: StagedLoad, phase: 'insert' | 'infer'): void {
    const current = this.#currentRows[key] ?? [];
    if (key !== NULL_KEY && current.length > 0) return;
    const flags = phase === 'infer' ? INFERRED : 0;
    // A key's first row, if it comes alone, cannot be at fault.
    if (key === NULL_KEY || refs.length > 1 || this.table.holds(key)) this.#changedKeys.add(key);
    const rows = refs.map((ref) =>
      this.table.insert(key, { from: staged.timeMs, to: OPEN, ref, flags }, staged.stepOf(phase)),
    );
    this.#currentRows[key] = current.length > 0 ? current.concat(rows) : rows;
    if (key === NULL_KEY) this.#spring('null-key-inserted', phase, key);
    else if (refs.length > 1) this.#spring('duplicate-inserted', phase, key);
    if (this.settings.omitDeletedFlag) this.#spring('deleted-flag-null', phase, key);
  }

  /** Statement 3. */
  #softDelete(key: number, staged: StagedLoad): void {
    for (const row of this.#currentRows[key] ?? []) {
      this.#close(row, staged, 'delete');
      if (staged.load.kind === 'incremental') this.#spring('deleted-for-absence', 'delete', key);
    }
    this.#currentRows[key] = undefined;
  }

  #close(row: number, staged: StagedLoad, phase: 'expire' | 'delete'): void {
    const key = this.table.keyOf.get(row);
    const { from, flags } = this.table.now(row);
    this.table.update(
      row,
      { to: staged.timeMs, flags: phase === 'delete' ? flags | DELETED : flags },
      staged.stepOf(phase),
    );
    this.#changedKeys.add(key);
    if (from === staged.timeMs) this.#spring('empty-interval', phase, key);
    if (flags & INFERRED)
      this.#spring(phase === 'delete' ? 'placeholder-deleted' : 'placeholder-versioned', phase, key);
  }

  /** A left join: one fact for each matching row, and nothing to stop a rerun. */
  *#loadFacts(staged: StagedLoad, load: LoadOf<'facts'>): Task<void> {
    const { rowCount, cells, units } = staged.batch;
    const { table } = this;
    const revenue = this.#revenue;
    const join = this.#join(load.rivalLookup ?? this.settings.lookup);
    let turn = 0;
    for (let row = 0; row < rowCount; row++) {
      const key = staged.keyIds[row]!;
      const dateMs = staged.eventMs(row);
      const id = String(cellAt(cells[0]!, row));
      if (load.missing === 'infer' && key !== NULL_KEY) this.#insert(key, [NONE], staged, 'infer');
      const { matches, startMs } = key === NULL_KEY ? { matches: [], startMs: NaN } : join(key, dateMs);
      if (this.facts.refs.length + matches.length > LIMITS.rivalFactRows)
        return this.#spring('too-many-fact-rows', 'lookup', key);
      if (matches.length > 1) this.#spring('fact-doubled', 'lookup', key);
      if (matches.length === 0 && dateMs < startMs) this.#spring('fact-before-history', 'lookup', key);
      if (this.#timesLoaded.has(id)) this.#spring('fact-reloaded', 'lookup', key);
      for (const match of matches.length > 0 ? matches : [NONE]) {
        const state = match === NONE ? undefined : table.now(match);
        if (state && matches.length === 1 && dateMs >= startMs && !covers(state, dateMs))
          this.#spring('fact-on-wrong-version', 'lookup', key);
        this.facts.add(staged.ref(row), key, match, staged.stepOf('lookup'));
        revenue.book(
          'rival',
          state ? revenue.groupOf(this.value(state.ref, this.#staging.reportColumn)) : UNKNOWN_GROUP,
          units![row]!,
        );
        this.#timesLoaded.set(id, (this.#timesLoaded.get(id) ?? 0) + 1);
        if (this.#timesLoaded.get(id) === 2 && this.#counts['doubled-fact']++ < KEPT_FINDINGS) {
          this.#factFindings.push(finding('doubled-fact', id, matches.map(surrogateKeyOf)));
        }
        if (shouldPause(turn++)) yield row / rowCount;
      }
    }
  }

  /** The rows that a fact joins, and when its key's history starts. */
  #join(lookup: RivalSettings['lookup']) {
    // Versions may overlap, so `reach` holds the furthest end up to each row: the search back stops there.
    const historyOf = remembered((key: number) => {
      let reach = -Infinity;
      return this.table.rowsOf(key).rows.map((row) => {
        const { from, to } = this.table.now(row);
        return { row, from, to, reach: (reach = Math.max(reach, to)) };
      });
    });
    return (key: number, dateMs: number): { matches: number[]; startMs: number } => {
      const history = historyOf(key);
      const startMs = history[0]?.from ?? NaN;
      if (lookup === 'current') return { matches: this.#currentRows[key] ?? [], startMs };
      const reaches = (endMs: number) => dateMs < endMs || (lookup === 'between' && dateMs === endMs);
      const matches = [];
      let place = firstWhere(history.length, (index) => history[index]!.from > dateMs) - 1;
      for (; place >= 0 && reaches(history[place]!.reach); place--)
        if (reaches(history[place]!.to)) matches.push(history[place]!.row);
      return { matches: matches.reverse(), startMs };
    };
  }

  /** Checks again only the keys that this load changed. */
  *#check(): Task<CheckReport> {
    let turn = 0;
    for (const key of this.#changedKeys) {
      const found = checkRows(
        this.table,
        this.#staging.keys.label(key),
        this.table.rowsOf(key).rows,
        Infinity,
      );
      for (const { kind } of this.#faultyKeys.get(key) ?? []) this.#counts[kind]--;
      for (const { kind } of found) this.#counts[kind]++;
      if (found.length > 0) this.#faultyKeys.set(key, found);
      else this.#faultyKeys.delete(key);
      if (shouldPause(turn++)) yield 1;
    }
    this.#changedKeys.clear();
    const findings: Finding[] = [];
    for (const found of this.#faultyKeys.values()) {
      if (findings.push(...found.slice(0, KEPT_FINDINGS - findings.length)) === KEPT_FINDINGS) break;
    }
    return { counts: { ...this.#counts }, findings: [...findings, ...this.#factFindings] };
  }

  #spring(trap: Trap, phase: Phase, key: number): void {
    const sprung = this.#traps.get(trap);
    if (sprung) sprung.count++;
    else this.#traps.set(trap, { trap, phase, key: this.#staging.keys.label(key)!, count: 1 });
  }
}
