import { html, nothing } from 'lit';
import type { Entry } from '../../classroom/class.ts';
import { isUnfinished } from '../../classroom/own-work.ts';
import type { Lang } from '../../figure/language.ts';
import type { Lesson } from '../../player/lesson/schema.ts';
import { hashOf } from '../learning/questions.ts';
import type { Site } from '../site.ts';
import { TEXT } from './text.ts';

/** Opens one of a class's lessons by itself. An own lesson is handed over, as it may be too large for an address. */
export function lessonLink(site: Site, entry: Entry, content: unknown) {
  const { simulator, lesson, builtIn } = entry;
  const openOwn = (event: Event) => {
    event.preventDefault();
    site.openState(simulator.sim, { lesson });
  };
  return html`<a href=${builtIn ? hashOf(entry) : `#/${simulator.sim}`} @click=${builtIn ? nothing : openOwn}
    >${content}</a
  >`;
}

/** So that a blank screen is found at the desk, and not in front of the room. */
export const unfinishedNote = (lesson: Lesson | undefined, lang: Lang) =>
  lesson && isUnfinished(lesson) ? html`<p class="small unfinished">${TEXT[lang].unfinished}</p>` : nothing;
