import type { Condition } from './schema.ts';
import type { Wording } from './wording.ts';

// Shorthand for the built-in lessons, which are otherwise plain data.

export const say = (en: string, pt: string): Wording => ({ en, pt });

export const is = (
  measure: string,
  op: Condition['op'],
  value: Condition['value'],
  more: Pick<Condition, 'of' | 'step' | 'label'> = {},
): Condition => ({ measure, op, value, ...more });
