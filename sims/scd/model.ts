import type { Datasets } from '../core/dataset.ts';
import { lastUpTo } from '../core/lists.ts';
import { part, type Task } from '../core/task.ts';
import { readBatch } from './batch.ts';
import { MarkLoader } from './high-water-mark.ts';
import { Dimension } from './loader/dimension.ts';
import { loadPlaceholders, MemberLoad } from './loader/members.ts';
import { Repeats } from './loader/repeats.ts';
import { Sales } from './loader/sales.ts';
import { Rival } from './rival.ts';
import { loadTimeMs, type Load, type Settings } from './scenario.ts';
import { Revenue } from './store/revenue.ts';
import { StagedLoad, Staging } from './store/staging.ts';
import type { Table } from './store/table.ts';

/** Keeps progress from going back when a task is made of passes that each count from 0. */
function* rising<Result>(task: Task<Result>): Task<Result> {
  for (let progress = 0; ;) {
    const next = task.next();
    if (next.done) return next.value;
    yield (progress = Math.max(progress, next.value));
  }
}

/** The loaders and all that they have written. Step 0 is the empty start; each load adds its phases. */
export class Model {
  readonly staging: Staging;
  readonly revenue = new Revenue();
  readonly dimension: Dimension;
  readonly sales: Sales;
  readonly rival?: Rival;
  readonly marks?: MarkLoader;
  readonly #datasets: Datasets;

  constructor(
    readonly settings: Settings,
    datasets: Datasets,
  ) {
    this.#datasets = datasets;
    this.staging = new Staging(settings);
    this.dimension = new Dimension(this.staging, this.revenue);
    this.sales = new Sales(this.dimension);
    if (settings.rival) this.rival = new Rival(this.staging, this.revenue, settings.rival);
    if (settings.highWaterMark) this.marks = new MarkLoader(this.staging, settings.highWaterMark);
  }

  /** The dimension, or the target of the high-water-mark loads. */
  get table(): Table {
    return (this.marks ?? this.dimension).table;
  }

  /** The load that a step belongs to. */
  loadAt(step: number): StagedLoad | undefined {
    const { loads } = this.staging;
    return loads[lastUpTo(loads, 'firstStep', step)];
  }

  /** The index of the last load that was done by a step, or -1. */
  doneBy(step: number): number {
    return lastUpTo(this.staging.loads, 'lastStep', step);
  }

  *load(load: Load): Task<StagedLoad> {
    const { loads } = this.staging;
    const previous = loads.at(-1);
    const timeMs = loadTimeMs(load, previous?.timeMs);
    const parts = this.rival ? 4 : 3;
    const batch = yield* part(
      rising(readBatch(this.settings, load, loads.length, timeMs, this.#datasets)),
      0,
      parts,
    );
    const staged = new StagedLoad(loads.length, load, batch, (previous?.lastStep ?? 0) + 1, timeMs);
    const isOfMembers = !this.marks && staged.phases.includes('compare');
    const repeats = isOfMembers ? new Repeats(this.dimension, staged) : undefined;
    yield* part(this.staging.add(staged, repeats?.confirm), 1, parts);
    yield* part(rising(this.#write(staged, repeats)), 2, parts);
    if (this.rival) yield* part(rising(this.rival.load(staged)), 3, parts);
    // A delete moves no revenue, so the report is settled once the values are.
    this.revenue.commit(staged.phases.includes('overwrite') ? staged.stepOf('overwrite') : staged.lastStep);
    return staged;
  }

  #write(staged: StagedLoad, repeats?: Repeats): Task<void> {
    const { load } = staged;
    if (this.marks) return this.marks.load(staged);
    if (load.kind === 'facts') return this.sales.load(staged, load);
    if (load.kind === 'rekey') return this.sales.rekey(staged);
    if (load.kind === 'placeholders') return loadPlaceholders(this.dimension, staged);
    return new MemberLoad(this.dimension, staged, repeats!.found).run();
  }
}
