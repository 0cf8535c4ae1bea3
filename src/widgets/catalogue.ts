import type { Lesson } from '../player/lesson/schema.ts';
import type { About } from '../player/widget.ts';

// A folder here with these three files is a simulator. Only entry points import this list.
const abouts = import.meta.glob<About>('./*/about.ts', { eager: true, import: 'about' });
const elements = import.meta.glob('./*/element.ts');
const lessons = import.meta.glob<Lesson[]>('./*/lessons/index.ts', { import: 'lessons' });

export const SIMULATORS = Object.values(abouts)
  .sort((a, b) => a.order - b.order)
  .map((about) => ({
    ...about,
    /** Defines its tag. */
    load: elements[`./${about.sim}/element.ts`]!,
    lessons: lessons[`./${about.sim}/lessons/index.ts`]!,
  }));

export type Listed = (typeof SIMULATORS)[number];
