import type { Rule } from '../../../sims/core/rules.ts';
import type { Condition } from '../../player/lesson/schema.ts';
import type { Wording } from '../../player/lesson/wording.ts';

/** Something that is widely said, beside what we found. */
export interface Disagreement {
  /** Who says it: study guides, learners at large, a vendor's documents, or whoever knows another engine or version. */
  saidBy: 'guides' | 'belief' | 'vendor' | 'habit';
  said: Wording;
  found: Wording;
  /** The evidence for `found`. */
  rule: Rule;
  /** A built-in lesson's id, or a scenario with the claims that its last step bears out. The tests check them. */
  shownBy: string | { scenario: object; claims: Condition[] };
}
