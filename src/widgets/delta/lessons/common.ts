import type { DeltaStep } from '../../../../sims/delta/index.ts';
import type { Change, Condition, Lesson } from '../../../player/lesson/schema.ts';
import { is, say } from '../../../player/lesson/write.ts';

type Pair = [en: string, pt: string];

/** A label that is a number or SQL is the same in both languages. */
export const option = (
  label: string | Pair,
  claims: Condition | Condition[],
  reply: Pair,
  change?: Change,
): Lesson['predict']['options'][0] => ({
  label: typeof label === 'string' ? say(label, label) : say(...label),
  claims: [claims].flat(),
  reply: say(...reply),
  change,
});

/** Shows the statement that the question is about, before it runs. */
export const ASKING = { next: 'on' };

export const FAILS = is('status', '=', 'error');

export const wait = (days: number): DeltaStep => ({ wait: `${days} days` });

export const setProperty = (name: string, value: string): string =>
  `ALTER TABLE sales SET TBLPROPERTIES ('delta.${name}' = '${value}')`;
