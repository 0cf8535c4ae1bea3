import { html, nothing } from 'lit';
import type { ClassPlan } from '../../classroom/class.ts';
import { titleOf, troubleNote } from '../../classroom/controls.ts';
import { ownClasses } from '../../classroom/own-work.ts';
import { READY_MADE } from '../../classroom/ready-made.ts';
import { wordsIn } from '../../player/lesson/wording.ts';
import { emblem } from '../emblems.ts';
import { chapter } from '../page-frame.ts';
import type { PageMaker } from '../site.ts';
import { TEXT } from './text.ts';
import './classes.css';

const simsOf = ({ lessons }: ClassPlan) => [
  ...new Set(
    lessons.map(({ lesson }) =>
      typeof lesson === 'string' ? lesson.split('/')[0]! : String(lesson.scenario.sim),
    ),
  ),
];

export const page: PageMaker = (site) => {
  let deleted: [key: string, plan: ClassPlan] | undefined;
  const put = (key: string, plan: ClassPlan | undefined) => {
    deleted = plan ? undefined : [key, ownClasses.get(key)!];
    ownClasses.put(key, plan);
    site.redraw();
  };

  function row(plan: ClassPlan, hash: string, tool: unknown = nothing) {
    const { lang } = site;
    const sims = simsOf(plan).filter((sim) => site.simulators.some((each) => each.sim === sim));
    return html`<li>
      <a href=${hash}>
        <b>${titleOf(plan, lang)}</b>
        <span>${wordsIn(lang, plan.intro ?? '')}</span>
        <span class="small">${TEXT[lang].size(plan.lessons.length)}</span>
      </a>
      <span class="emblems">${sims.map(emblem)}</span>${tool}
    </li>`;
  }

  function yours() {
    const t = TEXT[site.lang];
    const rows = ownClasses
      .entries()
      .map(([key, plan]) =>
        row(
          plan,
          `#/build?mine=${key}`,
          html`<button
            class="quiet"
            aria-label="${t.delete}: ${titleOf(plan, site.lang)}"
            @click=${() => put(key, undefined)}
          >
            ${t.delete}
          </button>`,
        ),
      );
    if (rows.length === 0 && !deleted) return nothing;
    const undo =
      deleted &&
      html`${t.deleted(titleOf(deleted[1], site.lang))}
        <button @click=${() => put(...deleted!)}>${t.undo}</button>`;
    return chapter(
      t.yours,
      html`<p>${t.yoursHint}</p>`,
      html`<ul class="listing">
          ${rows}
        </ul>
        <p role="status">${undo}</p>`,
    );
  }

  return {
    title: () => TEXT[site.lang].teach,
    draw() {
      const t = TEXT[site.lang];
      const ready = Object.entries(READY_MADE).map(([key, plan]) => row(plan, `#/class?ready=${key}`));
      const tipLinks = ['#/disagreements', `#/${site.simulators[0]!.sim}?ui.panel=lesson`];
      const tips = t.tips.map(([title, text], index) => {
        const words = html`<b>${title}</b><span>${text}</span>`;
        return html`<li>
          ${tipLinks[index] ? html`<a href=${tipLinks[index]}>${words}</a>` : html`<p>${words}</p>`}
        </li>`;
      });
      return html`<main class="page">
        <h1>${t.teach}</h1>
        <p class="lead">${t.teachLead}</p>
        <p class="row actions">
          <a class="button primary" href="#/build">${t.newClass}</a>
          <a class="button" href="#/open">${t.openClass}</a>
        </p>
        ${troubleNote(ownClasses, site.lang)} ${yours()}
        ${chapter(
          t.readyMade,
          html`<p>${t.readyMadeHint}</p>`,
          html`<ul class="listing">
            ${ready}
          </ul>`,
        )}
        ${chapter(
          t.before,
          nothing,
          html`<ul class="listing">
            ${tips}
          </ul>`,
        )}
      </main>`;
    },
  };
};
