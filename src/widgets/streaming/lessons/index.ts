import type { Lesson } from '../../../player/lesson/schema.ts';
import { backfill } from './backfill.ts';
import { crash } from './crash.ts';
import { dedup } from './dedup.ts';
import { late } from './late.ts';
import { oldEvents } from './old-events.ts';
import { once } from './once.ts';
import { outOfOrder } from './out-of-order.ts';
import { quiet } from './quiet.ts';
import { session } from './session.ts';
import { sliding } from './sliding.ts';
import { tide } from './tide.ts';
import { twoWatermarks } from './two-watermarks.ts';
import { whichEngine } from './which-engine.ts';
import { wrongClock } from './wrong-clock.ts';

export const lessons: Lesson[] = [
  tide,
  late,
  twoWatermarks,
  quiet,
  backfill,
  wrongClock,
  dedup,
  once,
  crash,
  outOfOrder,
  oldEvents,
  sliding,
  session,
  whichEngine,
];
