import { NONE } from '../../core/lists.ts';
import type { Outcome } from '../rules.ts';
import { loadOfRef, rowOfRef } from '../store/refs.ts';
import type { StagedLoad } from '../store/staging.ts';
import { DAWN, DELETED, OPEN } from '../store/table.ts';
import { placeholder, type Dimension, type Draft } from './dimension.ts';

/** Derives a key's versions from its events during one load, and says what each new event did. */
export class Versioner {
  /** Rows that replaced an event at the same instant. They have been judged already. */
  readonly replacing = new Set<number>();
  readonly #overwritable: number[];
  readonly #overwrittenPerVersion: number[];
  readonly #overwrittenEverywhere: number[];
  readonly #dimension: Dimension;
  readonly #staged: StagedLoad;

  constructor(dimension: Dimension, staged: StagedLoad) {
    this.#dimension = dimension;
    this.#staged = staged;
    const { staging } = dimension;
    this.#overwritable = staging.columnsWhere(({ type }) => type === 1 || type === 3);
    this.#overwrittenPerVersion = staging.columnsWhere(
      ({ type }) => type === 1 && staging.settings.type1 === 'current-version',
    );
    this.#overwrittenEverywhere = staging.columnsWhere(
      ({ type }) => type === 3 || type === 6 || (type === 1 && staging.settings.type1 === 'all-versions'),
    );
  }

  /** Rebuilds a key's history from `sinceMs` on. What came before cannot have changed, so it is not read. */
  rebuild(key: number, sinceMs: number): void {
    const dimension = this.#dimension;
    const staged = this.#staged;
    const { events, table, staging } = dimension;
    const { deletes } = staging.settings;

    const recent: number[] = [];
    let prior = NONE;
    let wasLive: boolean | undefined;
    let lastKnownMs = DAWN;
    for (
      let event = events.latest.get(key);
      event !== NONE && prior === NONE;
      event = events.earlier.get(event)
    ) {
      const isDelete = events.isDelete(event);
      if (!events.stands(event, staged.index) || (isDelete && deletes === 'ignore')) continue;
      const timeMs = events.times.get(event);
      if (loadOfRef(events.ref(event)) < staged.index) lastKnownMs = Math.max(lastKnownMs, timeMs);
      if (timeMs >= sinceMs) recent.push(event);
      else {
        wasLive ??= !isDelete;
        if (!isDelete) prior = events.ref(event);
      }
    }
    let live = prior !== NONE && wasLive === true;

    const oldRows: number[] = [];
    const drafts: Draft[] = [];
    let below = dimension.lastRow.get(key);
    while (below !== NONE && drafts.length === 0) {
      const { from, to } = table.now(below);
      oldRows.push(below);
      below = dimension.rowBefore.get(below);
      if (prior === NONE || from >= sinceMs) continue;
      drafts.push({
        from,
        to: live || deletes === 'tombstone' ? OPEN : to,
        ref: prior,
        flags: live ? 0 : DELETED,
        row: NONE,
      });
    }

    dimension.bookKey(key, -1);
    const wasPlaceholder = oldRows.length > 0 && dimension.lastRef.get(key) === NONE;
    if (prior === NONE) dimension.firstRef.set(key, NONE);
    for (const event of recent.reverse()) {
      const timeMs = events.times.get(event);
      const ref = events.ref(event);
      const isNew = loadOfRef(ref) === staged.index;
      const open = drafts.at(-1);
      let outcome: Outcome;
      if (events.isDelete(event)) {
        outcome = live ? 'deleted' : 'nothing-to-delete';
        if (live) {
          open!.to = timeMs;
          if (deletes === 'close') open!.flags = DELETED;
          else drafts.push({ from: timeMs, to: OPEN, ref: prior, flags: DELETED, row: NONE });
        }
      } else if (!open) {
        outcome = wasPlaceholder ? 'filled-in' : 'inserted';
        drafts.push(this.firstVersion(key, timeMs, ref));
      } else if (live && !staging.differ(prior, ref, staging.trackedColumns)) {
        outcome = isNew ? this.#withinVersion(prior, ref, timeMs < lastKnownMs) : 'unchanged';
        open.ref = ref;
      } else {
        outcome = !live ? 'resurrected' : timeMs < lastKnownMs ? 'split' : 'versioned';
        if (open.to === OPEN) open.to = timeMs;
        drafts.push({ from: timeMs, to: OPEN, ref, flags: 0, row: NONE });
      }
      live = !events.isDelete(event);
      const hasStagedRow = isNew && (live || staged.load.kind === 'cdc');
      if (hasStagedRow && !this.replacing.has(rowOfRef(ref)))
        staged.judge(rowOfRef(ref), outcome, live ? prior : NONE);
      if (hasStagedRow && live && this.#overwrites(outcome, prior, ref)) staged.overwritingRows++;
      if (live) prior = ref;
    }
    if (drafts.length === 0 && dimension.inferredKeys.has(key)) drafts.push(placeholder());

    dimension.lastRef.set(key, prior);
    dimension.reconcile(key, below, oldRows.reverse(), drafts, staged);
    dimension.bookKey(key, 1);
    staged.touchedKeys.push(key);
  }

  firstVersion(key: number, timeMs: number, ref: number): Draft {
    const { staging, inferredKeys, firstRef } = this.#dimension;
    const fromDawn = staging.settings.firstFrom === 'dawn' || inferredKeys.has(key);
    firstRef.set(key, ref);
    return { from: fromDawn ? DAWN : timeMs, to: OPEN, ref, flags: 0, row: NONE };
  }

  /** A row that opens a version may also overwrite older ones. */
  #overwrites(outcome: Outcome, prior: number, ref: number): boolean {
    if (outcome !== 'versioned' && outcome !== 'resurrected')
      return outcome === 'overwritten' || outcome === 'filled-in';
    return this.#dimension.staging.differ(prior, ref, this.#overwrittenEverywhere);
  }

  /** The outcome of an upsert that opens no version. "Latest" goes by event time, so a late value overwrites little. */
  #withinVersion(prior: number, ref: number, late: boolean): Outcome {
    const { staging } = this.#dimension;
    if (staging.differ(prior, ref, late ? this.#overwrittenPerVersion : this.#overwritable))
      return 'overwritten';
    if (!staging.differ(prior, ref)) return 'unchanged';
    return late ? 'outdated' : 'original-kept';
  }
}
