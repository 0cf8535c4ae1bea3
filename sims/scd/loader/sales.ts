import { NONE } from '../../core/lists.ts';
import type { Task } from '../../core/task.ts';
import type { LoadOf } from '../scenario.ts';
import { shouldPause } from '../store/column.ts';
import { FactTable } from '../store/facts.ts';
import { Keys, NULL_KEY } from '../store/keys.ts';
import { loadOfRef, rowOfRef } from '../store/refs.ts';
import type { StagedLoad } from '../store/staging.ts';
import { OPEN } from '../store/table.ts';
import type { Dimension } from './dimension.ts';

/** The correct loader's facts: each loads once and points at one row of the dimension, or at Unknown. */
export class Sales {
  readonly facts = new FactTable();
  readonly #ids = new Keys();
  readonly #dimension: Dimension;

  constructor(dimension: Dimension) {
    this.#dimension = dimension;
  }

  *load(staged: StagedLoad, { lookup, missing }: LoadOf<'facts'>): Task<void> {
    const dimension = this.#dimension;
    const { rowCount, cells, units } = staged.batch;
    const step = staged.stepOf('lookup');
    const asOf = dimension.lookup();
    const ids = new Int32Array(rowCount);
    yield* this.#ids.addAll([cells[0]!], ids, staged.index);
    for (let row = 0; row < rowCount; row++) {
      if (shouldPause(row)) yield row / rowCount;
      if (ids[row]! <= this.facts.refs.length) {
        staged.judge(row, 'already-loaded');
        continue;
      }
      const key = staged.keyIds[row]!;
      const inferred = missing === 'infer' && key !== NULL_KEY && dimension.infer(key, staged);
      const version = lookup === 'as-of' ? asOf(key, staged.eventMs(row)) : this.#currentRow(key);
      staged.judge(row, inferred ? 'inferred' : version === NONE ? 'joined-unknown' : 'joined');
      this.facts.add(staged.ref(row), key, version, step);
      dimension.carry(version, 1, units![row]!);
    }
    yield* dimension.settle(step);
  }

  /** Points every fact at the version that covers its date. */
  *rekey({ firstStep: step, touchedKeys }: StagedLoad): Task<void> {
    const { facts } = this;
    const dimension = this.#dimension;
    const asOf = dimension.lookup();
    const movedKeys = new Set<number>();
    for (let fact = 0; fact < facts.refs.length; fact++) {
      if (shouldPause(fact)) yield fact / facts.refs.length;
      const source = dimension.staging.loads[loadOfRef(facts.refs.get(fact))]!;
      const row = rowOfRef(facts.refs.get(fact));
      const from = this.versionOf(fact, step);
      const to = asOf(source.keyIds[row]!, source.eventMs(row));
      if (from === to) continue;
      facts.move(fact, to, step);
      dimension.carry(from, -1, -source.batch.units![row]!);
      dimension.carry(to, 1, source.batch.units![row]!);
      movedKeys.add(source.keyIds[row]!);
    }
    yield* dimension.settle(step);
    for (const key of movedKeys) touchedKeys.push(key);
  }

  versionOf(fact: number, step: number): number {
    return this.#dimension.follow(this.facts.boundRow(fact, step), step);
  }

  /** The fact with this id, or `NONE`. */
  find(id: string, step: number): number {
    const fact = (this.#ids.find(id) ?? NULL_KEY) - 1;
    return fact < this.facts.countAt(step) ? fact : NONE;
  }

  #currentRow(key: number): number {
    const last = this.#dimension.lastRow.get(key);
    return last !== NONE && this.#dimension.table.now(last).to === OPEN ? last : NONE;
  }
}
