import type { Lesson } from '../../../player/lesson/schema.ts';
import { timelineFirst } from './common.ts';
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
  timelineFirst(greenRun),
  newColumn,
  timelineFirst(smallFiles),
  timelineFirst(tooLate),
];
