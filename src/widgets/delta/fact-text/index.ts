import type { DeltaFact } from '../../../../sims/delta/index.ts';
import type { FactTexts, Words } from '../words.ts';
import { races } from './races.ts';
import { reads } from './reads.ts';
import { session } from './session.ts';
import { upkeep } from './upkeep.ts';
import { writes } from './writes.ts';

const TEXTS: FactTexts = { ...session, ...writes, ...upkeep, ...reads, ...races };

/** What a fact says, in a sentence or two. */
export const factText = (fact: DeltaFact, words: Words): string => TEXTS[fact.kind](fact as never, words);
