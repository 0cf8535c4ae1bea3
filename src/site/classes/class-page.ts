import { html, nothing } from 'lit';
import { withoutNotes, type Entry } from '../../classroom/class.ts';
import { linkBox, saveJson, titleOf } from '../../classroom/controls.ts';
import { ownClasses } from '../../classroom/own-work.ts';
import { checkField } from '../../figure/fields.ts';
import { wordsIn } from '../../player/lesson/wording.ts';
import { chapter } from '../page-frame.ts';
import type { PageMaker } from '../site.ts';
import { openClass, packedQuery } from './class-address.ts';
import { fillScreen } from './fullscreen.ts';
import { lessonLink, unfinishedNote } from './lesson-link.ts';
import { TEXT } from './text.ts';
import './classes.css';

/** A class at a glance, and all that can be done with it. */
export const page: PageMaker = async (site, address) => {
  const { plan, entries, query } = await openClass(site, address);
  const isReadyMade = address.has('ready');
  const hasNotes = !isReadyMade && entries.some(({ notes }) => notes);
  const [publicQuery, fullQuery] = isReadyMade
    ? [query]
    : await Promise.all([withoutNotes(plan), plan].map(packedQuery));
  let sharesNotes = false;
  const shareNotes = (on: boolean) => {
    sharesNotes = on;
    site.redraw();
  };
  const edit = () => location.assign(`#/build?mine=${ownClasses.adopt(plan)}`);

  function lessonRow(entry: Entry, index: number) {
    const { lang } = site;
    const { simulator, lesson } = entry;
    return html`<li>
      ${lessonLink(site, entry, html`<span>${titleOf(lesson, lang)}</span><span class="small">${simulator.title[lang]}</span>`)}
      <a class="small from-here" href=${`#/present?${query}&at=${index + 1}`} @click=${fillScreen}
        >${TEXT[lang].presentFromHere}</a
      >
      ${unfinishedNote(lesson, lang)}
    </li>`;
  }

  function sharing() {
    const t = TEXT[site.lang];
    const shared = sharesNotes ? fullQuery : publicQuery;
    return html`${hasNotes ? checkField(t.withNotes, sharesNotes, shareNotes) : nothing}
    ${shared ? linkBox(t.link, `#/class?${shared}`, site.lang, site.redraw) : html`<p class="problem">${t.tooLarge}</p>`}`;
  }

  return {
    title: () => titleOf(plan, site.lang),
    draw() {
      const { lang } = site;
      const t = TEXT[lang];
      const title = titleOf(plan, lang);
      return html`<main class="page">
        <h1>${title}</h1>
        <p class="lead">${wordsIn(lang, plan.intro ?? '')}</p>
        <p class="row actions">
          <a class="button primary" href="#/present?${query}" @click=${fillScreen}>${t.present}</a>
          <a class="button" href="#/handout?${query}">${t.handout}</a>
          <a class="button" href=${`#/handout?${query}&key=1`}>${t.key}</a>
          <button @click=${edit}>${isReadyMade ? t.editCopy : t.edit}</button>
          <button @click=${() => saveJson(title, 'class', plan)}>${t.save}</button>
        </p>
        ${chapter(
          t.lessons,
          html`<p>${t.size(entries.length)}. ${t.lessonsHint}</p>`,
          html`<ol class="questions agenda">
            ${entries.map(lessonRow)}
          </ol>`,
        )}
        ${chapter(t.share, html`<p>${t.shareHint}</p>`, sharing())}
      </main>`;
    },
  };
};
