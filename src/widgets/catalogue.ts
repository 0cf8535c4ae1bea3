import type { Lesson } from '../player/lesson/schema.ts';
import type { About, Widget } from '../player/widget.ts';

// A folder here with these four files is a simulator. Only entry points import this list.
const abouts = import.meta.glob<About>('./*/about.ts', { eager: true, import: 'about' });
const elements = import.meta.glob('./*/element.ts');
const lessons = import.meta.glob<Lesson[]>('./*/lessons/index.ts', { import: 'lessons' });

const widgets = import.meta.glob<Widget>('./*/widget.ts', { import: 'widget' });

export const SIMULATORS = Object.values(abouts)
  .sort((a, b) => a.order - b.order)
  .map((about) => ({
    ...about,
    /** Defines its tag. */
    load: elements[`./${about.sim}/element.ts`]!,
    widget: widgets[`./${about.sim}/widget.ts`]!,
    lessons: lessons[`./${about.sim}/lessons/index.ts`]!,
  }));

export type Listed = (typeof SIMULATORS)[number];
