import { cellAt, type Value } from '../../core/dataset.ts';
import { NONE, remembered } from '../../core/lists.ts';
import { boundOrNull } from '../findings.ts';
import type { Mark } from '../high-water-mark.ts';
import type { Model } from '../model.ts';
import { OUTCOMES, type Effect, type Outcome, type RuleName } from '../rules.ts';
import { isPerVersion, storedNames, type ColumnSettings } from '../scenario.ts';
import type { FactTable } from '../store/facts.ts';
import { UNITS_PER_AMOUNT } from '../store/revenue.ts';
import { loadOfRef, rowOfRef } from '../store/refs.ts';
import type { StagedLoad } from '../store/staging.ts';
import {
  covers,
  DELETED,
  INFERRED,
  OPEN,
  surrogateKeyOf,
  type RowState,
  type Table,
} from '../store/table.ts';

/** The correct loader, or the textbook recipe. */
export type Side = 'loader' | 'rival';

export interface Version {
  surrogateKey: number;
  key: string | null;
  /** Null is the dawn of time. */
  fromMs: number | null;
  /** Null is no end. */
  toMs: number | null;
  current: boolean;
  /** Null only where the rival's INSERT left the flag out. */
  deleted: boolean | null;
  inferred: boolean;
  /** In the order of `valueNames`. */
  values: Value[];
  /** High-water-mark targets only. */
  mark?: Mark | null;
}

export interface Sale {
  id: Value;
  key: string | null;
  dateMs: number | null;
  amount: number;
  /** The version that it joins; -1 is Unknown. */
  surrogateKey: number;
  /** Whether its date lies outside that version. */
  misplaced: boolean;
}

export interface ValueChange {
  column: string;
  type: ColumnSettings['type'];
  from: Value;
  to: Value;
}

export interface Verdict {
  outcome: Outcome;
  effect: Effect;
  rule: RuleName;
  /** How the row differs from what it was compared with. */
  changes: ValueChange[];
}

export const tableOf = (model: Model, side: Side): Table | undefined =>
  side === 'rival' ? model.rival?.table : model.table;
export const factsOf = (model: Model, side: Side): FactTable | undefined =>
  (side === 'rival' ? model.rival : model.sales)?.facts;

/** Only the correct loader has the companion columns of types 3 and 6. */
export const valueNames = ({ settings, marks }: Model, side: Side): string[] =>
  settings.columns.flatMap((column) => (side === 'rival' || marks ? column.name : storedNames(column)));

/** The refs of the values that all the rows of a key share after a load. */
function sharedRefs({ dimension, staging }: Model, key: number, load: number) {
  const shared = { first: NONE, last: NONE, previous: new Map<number, number>() };
  const withPrevious = staging.columnsWhere(({ type }) => type === 3);
  dimension.events.eachUpsert(key, load, (ref) => {
    if (shared.last === NONE) shared.last = ref;
    shared.first = ref;
    if (shared.previous.size === withPrevious.length) return;
    for (const column of withPrevious) {
      if (!shared.previous.has(column) && staging.differ(ref, shared.last, [column]))
        shared.previous.set(column, ref);
    }
  });
  return shared;
}

/** Reads the values of one key's rows in the loader's dimension. Older rows show a load's news from its overwrite phase on. */
function loaderValues(model: Model, key: number, step: number): (row: number, state: RowState) => Value[] {
  const { staging, settings, table } = model;
  const staged = model.loadAt(step)!;
  const settled = step >= staged.stepOf('overwrite');
  const sharedAfter = remembered((load: number) => sharedRefs(model, key, load));
  return (row, { ref }) => {
    const shared = () => {
      const isOld = !settled && table.writeAt(row, staged.firstStep) !== NONE;
      return isOld && sharedAfter(staged.index - 1).last !== NONE
        ? sharedAfter(staged.index - 1)
        : sharedAfter(staged.index);
    };
    return settings.columns.flatMap((column, index) => {
      if (ref === NONE) return storedNames(column).map(() => null);
      const refs = [
        isPerVersion(column, settings) ? ref : column.type === 0 ? shared().first : shared().last,
      ];
      if (column.type === 3) refs.push(shared().previous.get(index) ?? NONE);
      if (column.type === 6) refs.push(shared().last);
      return refs.map((source) => staging.value(source, index));
    });
  };
}

/** Some rows of one key, as they were at a step. */
export function versionsOf(model: Model, side: Side, key: number, rows: number[], step: number): Version[] {
  if (rows.length === 0) return [];
  const { staging, marks } = model;
  const rival = side === 'rival' ? model.rival : undefined;
  const valuesOf =
    rival || marks
      ? (_: number, { ref }: RowState) =>
          staging.allColumns.map((column) => (rival ?? staging).value(ref, column))
      : loaderValues(model, key, step);
  return rows.map((row) => {
    const state = tableOf(model, side)!.at(row, step)!;
    const version: Version = {
      surrogateKey: surrogateKeyOf(row),
      key: staging.keys.label(key)!,
      fromMs: boundOrNull(state.from),
      toMs: boundOrNull(state.to),
      current: state.to === OPEN,
      deleted: state.flags & DELETED ? true : rival?.settings.omitDeletedFlag ? null : false,
      inferred: Boolean(state.flags & INFERRED),
      values: valuesOf(row, state),
    };
    if (marks) version.mark = marks.markOf(state.ref);
    return version;
  });
}

export const historyOf = (model: Model, side: Side, key: number, step: number): Version[] =>
  versionsOf(model, side, key, tableOf(model, side)?.rowsOf(key, step).rows ?? [], step);

export function saleOf(model: Model, side: Side, fact: number, step: number): Sale {
  const facts = factsOf(model, side)!;
  const ref = facts.refs.get(fact);
  const source = model.staging.loads[loadOfRef(ref)]!;
  const row = rowOfRef(ref);
  const version = side === 'rival' ? facts.boundRow(fact, step) : model.sales.versionOf(fact, step);
  return {
    id: cellAt(source.batch.cells[0]!, row),
    key: model.staging.keys.label(source.keyIds[row]!)!,
    dateMs: boundOrNull(source.eventMs(row)),
    amount: source.batch.units![row]! / UNITS_PER_AMOUNT,
    surrogateKey: surrogateKeyOf(version),
    misplaced: version !== NONE && !covers(tableOf(model, side)!.at(version, step)!, source.eventMs(row)),
  };
}

export function verdictOf({ staging }: Model, staged: StagedLoad, row: number): Verdict {
  const outcome = staged.outcome(row);
  const [effect, rule] = OUTCOMES[outcome];
  const before = staged.comparedWith.get(row);
  const changes = staging.settings.columns.flatMap(({ name, type }, column) => {
    const [from, to] = [staging.value(before, column), staging.value(staged.ref(row), column)];
    return before === NONE || from === to ? [] : [{ column: name, type, from, to }];
  });
  return { outcome, effect, rule, changes };
}

/** The step from which a load's verdicts show. */
export const verdictStep = (staged: StagedLoad): number =>
  staged.stepOf(
    staged.phases.find((phase) => phase === 'compare' || phase === 'merge') ?? staged.phases.at(-1)!,
  );
