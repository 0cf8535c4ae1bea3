import { parseWith } from '../../sims/core/schema.ts';
import { lessonSchema, type Lesson } from '../player/lesson/schema.ts';
import type { Wording } from '../player/lesson/wording.ts';
import { parseClass } from './class.ts';
import { Shelf } from './shelf.ts';

export const ownLessons = new Shelf('lessons', (data) => parseWith(lessonSchema, data, 'lesson'));
export const ownClasses = new Shelf('classes', parseClass);

export const isBlank = (words: Wording | undefined): boolean =>
  (typeof words === 'object' ? Object.values(words) : [words ?? '']).some((text) => text.trim() === '');

export const isUnfinished = ({ title, predict }: Lesson): boolean =>
  [title, predict.text, ...predict.options.map(({ label }) => label)].some(isBlank);
