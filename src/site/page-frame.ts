import { html, nothing } from 'lit';
import { controlStyles } from '../classroom/control-styles.ts';
import { problemNote } from '../classroom/controls.ts';
import type { Page, Site } from './site.ts';
import './pages.css';

document.adoptedStyleSheets = [...document.adoptedStyleSheets, controlStyles.styleSheet!];

const TEXT = {
  en: { refused: 'This could not be opened', teach: 'See the classes', open: 'Open a file', print: 'Print' },
  pt: {
    refused: 'Não foi possível abrir',
    teach: 'Ver as aulas',
    open: 'Abrir um arquivo',
    print: 'Imprimir',
  },
};

/** A page that says what was wrong with the link, in place of one that could not be made from it. */
export async function orRefusal(site: Site, make: () => Page | Promise<Page>): Promise<Page> {
  try {
    return await make();
  } catch (error) {
    return {
      title: () => TEXT[site.lang].refused,
      draw: () =>
        html`<main class="page stack">
          <h1>${TEXT[site.lang].refused}</h1>
          ${problemNote(error, site.lang)}
          <p class="row actions">
            <a class="button" href="#/teach">${TEXT[site.lang].teach}</a>
            <a class="button" href="#/open">${TEXT[site.lang].open}</a>
          </p>
        </main>`,
    };
  }
}

export const printButton = (site: Site, enabled = true) =>
  html`<button class="primary" ?disabled=${!enabled} @click=${() => print()}>
    ${TEXT[site.lang].print}
  </button>`;

/** A part of a page: what it is on the left, and the thing itself on the right. */
export const chapter = (title: unknown, aside: unknown, body: unknown) =>
  html`<section class="chapter">
    <div class="stack">
      <h2>${title}</h2>
      ${aside ?? nothing}
    </div>
    <div class="stack">${body}</div>
  </section>`;
