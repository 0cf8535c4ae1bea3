import type { Lesson } from '../../../player/lesson/schema.ts';
import { rerun } from './copy-into.ts';
import { deleteFreesNothing } from './delete.ts';
import { merge } from './merge.ts';
import { restore } from './restore.ts';
import { schema } from './schema.ts';
import { skipping } from './skipping.ts';
import { smallFiles } from './small-files.ts';
import { thirtyDays } from './thirty-days.ts';
import { update } from './update.ts';
import { vacuumClock } from './vacuum-clock.ts';
import { vacuumEndsTravel } from './vacuum.ts';
import { vectors } from './vectors.ts';
import { writers } from './writers.ts';

export const lessons: Lesson[] = [
  update,
  deleteFreesNothing,
  vacuumClock,
  vacuumEndsTravel,
  thirtyDays,
  restore,
  smallFiles,
  skipping,
  merge,
  schema,
  rerun,
  vectors,
  writers,
];
