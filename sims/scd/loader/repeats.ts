import { BLOCK_ROWS } from '../../core/dataset.ts';
import { NONE } from '../../core/lists.ts';
import type { Confirmation } from '../store/keys.ts';
import { keepEqual } from '../store/refs.ts';
import type { StagedLoad } from '../store/staging.ts';
import type { Dimension } from './dimension.ts';

/**
 * Finds the rows that only repeat the last word on their key, as most rows of an extract do. It works while the keys
 * are numbered, so that each earlier row is fetched from memory once, for its key and its values alike.
 */
export class Repeats {
  /** By row: 1 for a repeat. It may miss some. */
  readonly found: Uint8Array;
  readonly confirm: Confirmation;

  constructor({ events, staging: { loads } }: Dimension, { batch, keyIds }: StagedLoad) {
    const found = (this.found = new Uint8Array(batch.rowCount));
    const equal = new Int32Array(BLOCK_ROWS);
    this.confirm = (start, count, refs) => {
      for (let at = 0; at < count; at++) refs[at] = events.lastWord(keyIds[start + at]!);
      keepEqual(batch.key, start, count, refs, (load) => loads[load]!.batch.key);
      equal.set(refs);
      keepEqual(batch.values, start, count, equal, (load) => loads[load]!.batch.values);
      for (let at = 0; at < count; at++) found[start + at] = equal[at] === NONE ? 0 : 1;
    };
  }
}
