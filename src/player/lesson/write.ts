import type { Condition } from './schema.ts';
import type { Wording } from './wording.ts';

// Shorthand for the built-in lessons, which are otherwise plain data.

/** A name, a number or code is the same in both languages. */
export const say = (en: string, pt = en): Wording => ({ en, pt });

export const is = (
  measure: string,
  op: Condition['op'],
  value: Condition['value'],
  more: Pick<Condition, 'of' | 'step' | 'label'> = {},
): Condition => ({ measure, op, value, ...more });
