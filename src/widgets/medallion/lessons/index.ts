import type { Lesson } from '../../../player/lesson/schema.ts';
import { dirty } from './dirty.ts';
import { first } from './first.ts';
import { greenRun } from './green-run.ts';
import { inference } from './inference.ts';
import { moved } from './moved.ts';
import { newColumn } from './new-column.ts';
import { retry } from './retry.ts';
import { smallFiles } from './small-files.ts';
import { tooLate } from './too-late.ts';

export const lessons: Lesson[] = [
  first,
  inference,
  dirty,
  moved,
  retry,
  greenRun,
  newColumn,
  smallFiles,
  tooLate,
];
