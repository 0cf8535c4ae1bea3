import type { Lesson } from '../../../player/lesson/schema.ts';
import { burst } from './burst.ts';
import { debt } from './debt.ts';
import { gauge } from './gauge.ts';
import { idle } from './idle.ts';
import { night } from './night.ts';
import { pause } from './pause.ts';
import { reportPage } from './report-page.ts';
import { smoothing } from './smoothing.ts';
import { surgeThreshold } from './surge-threshold.ts';
import { wait } from './wait.ts';
import { wayOut } from './way-out.ts';
import { whoFirst } from './who-first.ts';

export const lessons: Lesson[] = [
  smoothing,
  debt,
  gauge,
  burst,
  night,
  idle,
  reportPage,
  whoFirst,
  surgeThreshold,
  wait,
  pause,
  wayOut,
];
