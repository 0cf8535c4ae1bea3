import { parseWith } from '../../sims/core/schema.ts';
import { lessonSchema } from '../player/lesson/schema.ts';
import { parseClass } from './class.ts';
import { Shelf } from './shelf.ts';

export const ownLessons = new Shelf('lessons', (data) => parseWith(lessonSchema, data, 'lesson'));
export const ownClasses = new Shelf('classes', parseClass);
