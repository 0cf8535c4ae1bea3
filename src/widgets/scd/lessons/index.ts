import type { Lesson } from '../../../player/lesson/schema.ts';
import { absent } from './absent.ts';
import { comeback } from './comeback.ts';
import { duplicate } from './duplicate.ts';
import { earlySale } from './early-sale.ts';
import { firstLoad } from './first-load.ts';
import { lateChange } from './late-change.ts';
import { lateCommit } from './late-commit.ts';
import { lateSale } from './late-sale.ts';
import { move } from './move.ts';
import { nullBlind } from './null-blind.ts';
import { quietDay } from './quiet-day.ts';
import { types } from './types.ts';

export const lessons: Lesson[] = [
  move,
  nullBlind,
  duplicate,
  absent,
  lateSale,
  firstLoad,
  earlySale,
  lateChange,
  comeback,
  quietDay,
  lateCommit,
  types,
];
