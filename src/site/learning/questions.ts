import { html, nothing } from 'lit';
import { attemptsNow, type Attempt } from '../../classroom/progress.ts';
import type { Lang } from '../../figure/language.ts';
import { wordsIn } from '../../player/lesson/wording.ts';
import type { Stop } from '../site.ts';

export const STANDINGS = {
  en: {
    done: 'answered right, goal met',
    right: 'answered right',
    solved: 'goal met, question to review',
    wrong: 'to review',
  },
  pt: {
    done: 'acertou e cumpriu o objetivo',
    right: 'acertou',
    solved: 'cumpriu o objetivo, falta revisar a pergunta',
    wrong: 'para revisar',
  },
};
export type Standing = keyof (typeof STANDINGS)['en'];

const WITH_GOAL = { right: 'done', wrong: 'solved' } as const;

export const standingOf = (attempt: Attempt | undefined): Standing | undefined =>
  attempt?.answer && (attempt.goalMet ? WITH_GOAL[attempt.answer] : attempt.answer);

export const hashOf = ({ simulator, lesson }: Stop): string => `#/${simulator.sim}?lesson=${lesson.id}`;

export const standingMark = (standing: Standing, lang: Lang) =>
  html`<span
    class="standing ${standing}"
    role="img"
    aria-label=${STANDINGS[lang][standing]}
    title=${STANDINGS[lang][standing]}
  ></span>`;

/** Built-in lessons as links, each with how the reader did. */
export function questionList(stops: Stop[], lang: Lang, named = false) {
  const attemptAt = attemptsNow();
  const question = (stop: Stop) => {
    const standing = standingOf(attemptAt(stop.simulator.sim, stop.lesson.id));
    return html`<li>
      <a href=${hashOf(stop)}>
        <span>${wordsIn(lang, stop.lesson.title)}</span>
        ${named ? html`<span class="small">${stop.simulator.title[lang]}</span>` : nothing}
        ${standing ? standingMark(standing, lang) : nothing}
      </a>
    </li>`;
  };
  return html`<ol class="questions">
    ${stops.map(question)}
  </ol>`;
}
