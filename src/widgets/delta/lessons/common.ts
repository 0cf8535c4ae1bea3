import type { DeltaStep } from '../../../../sims/delta/index.ts';
import { is } from '../../../player/lesson/write.ts';

/** Shows the statement that the question is about, before it runs. */
export const ASKING = { next: 'on' };

export const FAILS = is('status', '=', 'error');

export const wait = (days: number): DeltaStep => ({ wait: `${days} days` });

export const setProperty = (name: string, value: string): string =>
  `ALTER TABLE sales SET TBLPROPERTIES ('delta.${name}' = '${value}')`;
