import { disagreements as capacity } from './capacity.ts';
import { disagreements as delta } from './delta.ts';
import type { Disagreement } from './disagreement.ts';
import { disagreements as scd } from './scd.ts';
import { disagreements as streaming } from './streaming.ts';

export const DISAGREEMENTS: Record<string, Disagreement[]> = { capacity, delta, scd, streaming };
