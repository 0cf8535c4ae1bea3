import type { Value } from '../core/dataset.ts';
import {
  caster,
  commonType,
  comparator,
  isConstant,
  isNumeric,
  isTime,
  NO_ROW,
  relocated,
  valueSql,
  valueText,
  type Bound,
  type Hint,
  type Present,
  type SqlType,
} from '../sql/index.ts';
import type { Verdict } from './facts.ts';
import type { AddFile, Metadata } from './log/actions.ts';
import { columnsOf, partitionIndexes, type TableColumn } from './log/schema.ts';
import { columnStats, partitionValue, recordCount } from './log/stats.ts';

type Skipped = Extract<Verdict, { kind: 'skipped' }>;

/** Proves from a file's statistics that no row can match, or says that it cannot. Building the reason is put off. */
type Proof = (file: AddFile) => (() => Skipped) | undefined;

const NEGATED: Record<string, string> = {
  '=': '<>',
  '<>': '=',
  '<': '>=',
  '<=': '>',
  '>': '<=',
  '>=': '<',
  isnull: 'isnotnull',
  isnotnull: 'isnull',
  and: 'or',
  or: 'and',
};
const MIRRORED: Record<string, string> = { '<': '>', '<=': '>=', '>': '<', '>=': '<=' };

/** Whether a file may hold a match, given how its minimum and maximum compare with the value. */
const MAY_MATCH: Record<string, (min: number, max: number) => boolean> = {
  '=': (min, max) => min <= 0 && max >= 0,
  '<>': (min, max) => min < 0 || max > 0,
  '<': (min) => min < 0,
  '<=': (min) => min <= 0,
  '>': (_, max) => max > 0,
  '>=': (_, max) => max >= 0,
};

export const cellText = (value: Value | undefined, type: SqlType) =>
  value === null || value === undefined ? null : valueText(value, type);

function proofOf(
  test: Bound,
  negated: boolean,
  columnAt: (position: number) => TableColumn | undefined,
): Proof | undefined {
  if (test.op === 'not') return proofOf(test.args[0]!, !negated, columnAt);
  let op = negated ? NEGATED[test.op] : test.op;
  if (op === 'and' || op === 'or') {
    const [left, right] = test.args.map((arg) => proofOf(arg, negated, columnAt));
    if (!left || !right) return op === 'and' ? (left ?? right) : undefined;
    return op === 'and' ? (file) => left(file) ?? right(file) : (file) => right(file) && left(file);
  }
  let [subject, ...others] = test.args;
  if (!op || !subject) return undefined;
  if (isConstant(subject) && (op in MAY_MATCH || op === '<=>'))
    [subject, others, op] = [others[0]!, [subject], MIRRORED[op] ?? op];
  // A cast that keeps the order, as from INT to BIGINT, does not hide the column.
  const { type } = subject;
  const inner = subject.op === 'cast' ? subject.args[0]! : subject;
  const keepsOrder =
    inner === subject ||
    (inner.type === 'date' && isTime(type)) ||
    (isNumeric(inner.type) && widens(inner.type, type));
  const column = inner.op === 'column' && keepsOrder ? columnAt(inner.reads[0]!) : undefined;
  if (!column || !others.every(isConstant)) return undefined;

  const values = others.map((other) => other.evaluate(NO_ROW));
  if (op === '<=>') op = values[0] === null ? 'isnull' : '=';
  const prefix =
    op === 'startswith'
      ? values[0]
      : op === 'like' && values.length === 1
        ? /^([^%_\\]+)%$/.exec(String(values[0]))?.[1]
        : undefined;
  const mayMatch = MAY_MATCH[op === 'in' ? '=' : op];
  if (!mayMatch && typeof prefix !== 'string' && !op.startsWith('isn')) return undefined;
  const [compare, convert] = [comparator(type), caster(column.type, type, 'try')];
  const operator = { isnull: 'IS NULL', isnotnull: 'IS NOT NULL' }[op] ?? op.toUpperCase();

  function excludes(min: Present | undefined, max: Present | undefined): boolean {
    const [low, high] = [min, max].map((bound) => (bound === undefined ? null : convert(bound))) as [
      Value,
      Value,
    ];
    const order = (bound: Value, value: Present, unknown: number) =>
      bound === null ? unknown : compare(bound, value);
    if (typeof prefix === 'string')
      return (
        order(low && (low as string).slice(0, prefix.length), prefix, -1) > 0 || order(high, prefix, 1) < 0
      );
    return !values.some((value) => value !== null && mayMatch!(order(low, value, -1), order(high, value, 1)));
  }

  return (file) => {
    const { min, max, nullCount } = columnStats(file, column);
    const allNull = nullCount !== undefined && nullCount === recordCount(file);
    if (!(op === 'isnull' ? nullCount === 0 : allNull || (op !== 'isnotnull' && excludes(min, max))))
      return undefined;
    return () => ({
      kind: 'skipped',
      column: column.name,
      operator,
      value:
        values
          .slice(0, 5)
          .map((value) => valueSql(value, type).slice(0, 80))
          .join(', ') || undefined,
    });
  };
}

const widens = (from: SqlType, to: SqlType) => commonType(from, to, true) === to;

export const partitionOf = (file: AddFile, metadata: Metadata) =>
  Object.fromEntries(
    partitionIndexes(metadata).map((index) => {
      const column = columnsOf(metadata)[index]!;
      return [column.name, cellText(partitionValue(file, column), column.type)];
    }),
  );

/** What a query's conditions can tell about a file before it is opened. */
export class FileFilter {
  readonly #partitionTests: ((row: Value[]) => Value)[] = [];
  readonly #proofs: Proof[] = [];
  readonly #columns: readonly TableColumn[];
  readonly #partitions: number[];
  readonly #tested: TableColumn[] = [];
  /** True when partition values alone decide every condition. */
  partitionsOnly = true;

  constructor(metadata: Metadata, hints: Hint[], usesStats = true) {
    this.#columns = columnsOf(metadata);
    this.#partitions = partitionIndexes(metadata);
    for (const { test, positions } of hints) {
      if (test.reads.every((position) => this.#partitions.includes(positions(position)!))) {
        this.#partitionTests.push(relocated(test, positions));
        continue;
      }
      this.partitionsOnly = false;
      const columnAt = (position: number) => {
        const column = this.#columns[positions(position)!]!;
        this.#tested.push(column);
        return column;
      };
      const proof = usesStats && proofOf(test, false, columnAt);
      if (proof) this.#proofs.push(proof);
    }
  }

  inPartition(file: AddFile): boolean {
    if (!this.#partitionTests.length) return true;
    const row: Value[] = [];
    for (const index of this.#partitions) row[index] = partitionValue(file, this.#columns[index]!);
    return this.#partitionTests.every((test) => test(row) === true);
  }

  /** Partition pruning comes first, and then skipping by statistics. */
  judge(file: AddFile): [outcome: Verdict['kind'], explain: () => Verdict] {
    if (!this.inPartition(file)) return ['pruned', () => ({ kind: 'pruned' })];
    for (const proof of this.#proofs) {
      const reason = proof(file);
      if (reason) return ['skipped', reason];
    }
    return ['read', () => ({ kind: 'read', because: this.#whyRead(file) })];
  }

  #whyRead(file: AddFile) {
    if (this.partitionsOnly) return this.#partitionTests.length ? 'partition-matches' : 'no-filter';
    if (!this.#proofs.length) return 'filter-not-usable';
    return this.#tested.every((column) => columnStats(file, column).nullCount === undefined)
      ? 'no-stats'
      : 'may-match';
  }
}
