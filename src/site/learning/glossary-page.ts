import { html, nothing } from 'lit';
import { typedIn } from '../../classroom/controls.ts';
import { emblem } from '../emblems.ts';
import { chapter } from '../page-frame.ts';
import type { PageMaker } from '../site.ts';
import { TEXT } from './text.ts';
import './learning.css';

/** Without case or accents. */
const folded = (text: string) => text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();

export const page: PageMaker = async (site) => {
  const glossaries = await Promise.all(
    site.simulators.map(async (simulator) => ({
      simulator,
      terms: (await simulator.widget()).glossary ?? [],
    })),
  );
  let sought = '';
  const seek = (event: Event) => {
    sought = folded(typedIn(event).trim());
    site.redraw();
  };
  return {
    title: () => TEXT[site.lang].glossary,
    draw() {
      const { lang } = site;
      const t = TEXT[lang];
      const chapters = glossaries.flatMap(({ simulator, terms }) => {
        const entries = terms
          // A term that simulators share is listed under the first of them.
          .filter((term) => glossaries.find((each) => each.terms.includes(term))!.simulator === simulator)
          .filter(({ name, meaning }) => folded(`${name.en} ${name.pt} ${meaning[lang]}`).includes(sought))
          .sort((a, b) => a.name[lang].localeCompare(b.name[lang], lang))
          .map(
            ({ name, meaning }) =>
              html`<div>
                <dt>${name[lang]}</dt>
                <dd>${meaning[lang]}</dd>
              </div>`,
          );
        if (entries.length === 0) return [];
        return chapter(simulator.title[lang], emblem(simulator.sim), html`<dl class="terms">${entries}</dl>`);
      });
      return html`<main class="page">
        <h1>${t.glossary}</h1>
        <p class="lead">${t.glossaryLead}</p>
        <label class="words find"
          ><span>${t.find}</span><input class="field" type="search" @input=${seek}
        /></label>
        ${chapters}
        <p role="status">${chapters.length === 0 ? t.noMatch : nothing}</p>
      </main>`;
    },
  };
};
