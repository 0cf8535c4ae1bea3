import { html, nothing } from 'lit';
import type { PlayerElement } from '../player/element.ts';
import type { Listed } from '../widgets/catalogue.ts';
import { emblem } from './emblems.ts';
import type { Page, Site } from './site.ts';
import { TEXT } from './text.ts';
import './home.css';

/** A live figure, and a contents page of questions. It also stands in for a page that does not exist. */
export function homePage(site: Site, missingPage: string): Page {
  let shown: Listed;
  let player: PlayerElement | undefined;
  let contents: ((site: Site) => unknown) | undefined;
  let failed = false;
  const load = (loading: Promise<unknown>) => void loading.catch(() => (failed = true)).then(site.redraw);
  const show = async (simulator: Listed) => {
    shown = simulator;
    const created = await site.createPlayer(simulator);
    if (shown === simulator) player = Object.assign(created, { controls: 'transport' });
  };
  load(show(site.simulators[0]!));
  load(import('./contents.ts').then((module) => (contents = module.contents)));

  const tab = (simulator: Listed) =>
    html`<button aria-pressed=${simulator === shown} @click=${() => load(show(simulator))}>
      ${emblem(simulator.sim)}${simulator.title[site.lang]}
    </button>`;
  return {
    title: () => TEXT[site.lang].headline,
    draw() {
      const t = TEXT[site.lang];
      const [first] = site.lessonsOf(shown);
      const problem = failed ? t.notLoaded : missingPage && t.notFound(missingPage.slice(0, 40));
      return html`<main class="page home">
        ${problem ? html`<p class="problem" role="alert">${problem}</p>` : nothing}
        <div class="hero">
          <h1>${t.headline}</h1>
          <div>
            <p class="lead">${t.lead}</p>
            <a class="button primary" href="#/${shown.sim}${first ? `?lesson=${first.id}` : ''}"
              >${t.start(shown.title[site.lang])}</a
            >
          </div>
        </div>
        <div class="showcase" role="group" aria-label=${t.simulators}>${site.simulators.map(tab)}</div>
        <div class="live">${site.dressed(player)}</div>
        ${contents?.(site)}
      </main>`;
    },
  };
}
