import { html, nothing } from 'lit';
import type { PlayerElement } from '../player/element.ts';
import type { Listed } from '../widgets/catalogue.ts';
import type { Page, Site } from './site.ts';
import { TEXT } from './text.ts';
import { wordsIn } from '../player/lesson/wording.ts';

function chapter(site: Site, simulator: Listed) {
  const { sim, title, summary } = simulator;
  const questions = site
    .lessonsOf(simulator)
    .map(
      ({ id, title: question }) =>
        html`<li><a href="#/${sim}?lesson=${id}">${wordsIn(site.lang, question)}</a></li>`,
    );
  return html`<section class="chapter">
    <div class="stack">
      <h2>${title[site.lang]}</h2>
      <p>${summary[site.lang]}</p>
      <a class="button" href="#/${sim}" aria-label="${TEXT[site.lang].openSandbox}: ${title[site.lang]}"
        >${TEXT[site.lang].openSandbox}</a
      >
    </div>
    <ol class="questions">
      ${questions}
    </ol>
  </section>`;
}

/** A live figure, and a contents page of questions. It also stands in for a page that does not exist. */
export function homePage(site: Site, missingPage: string): Page {
  let player: PlayerElement | undefined;
  void site.createPlayer(site.simulators[0]!).then((created) => {
    player = Object.assign(created, { controls: 'transport' });
    site.redraw();
  });
  return {
    title: () => TEXT[site.lang].headline,
    draw() {
      const t = TEXT[site.lang];
      return html`<main class="page">
        ${missingPage ? html`<p class="problem" role="alert">${t.notFound(missingPage.slice(0, 40))}</p>` : nothing}
        <h1>${t.headline}</h1>
        <p class="lead">${t.lead}</p>
        <div class="live">${site.dressed(player)}</div>
        ${site.simulators.map((simulator) => chapter(site, simulator))}
        <p class="colophon small">${t.colophon}</p>
      </main>`;
    },
  };
}
