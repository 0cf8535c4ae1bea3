import { html, nothing } from 'lit';
import { langOf } from '../figure/language.ts';
import type { Page, Site } from './site.ts';
import { TEXT } from './text.ts';
import './masthead.css';

/** Where the links do not fit in one row, they fold into a menu. */
let menuOpen = false;

export const closeMenu = (): void => void (menuOpen = false);

export function masthead(site: Site, name: string, page: Page) {
  const t = TEXT[site.lang];
  const other = t.otherLanguage;
  const otherTheme = site.theme === 'dark' ? 'light' : 'dark';
  const link = (to: string, text: string) =>
    html`<a href="#/${to}" aria-current=${to === name ? 'page' : nothing}>${text}</a>`;
  const setMenu = (open: boolean) => {
    menuOpen = open;
    site.redraw();
  };
  return html`<header
    class="masthead ${menuOpen ? 'open' : ''}"
    @keydown=${({ key }: KeyboardEvent) => key === 'Escape' && setMenu(false)}
  >
    <a class="name" href="#/">Fabric Playground</a>
    <button class="quiet menu" aria-expanded=${menuOpen} @click=${() => setMenu(!menuOpen)}>${t.menu}</button>
    <nav class="simulators" aria-label=${t.simulators}>
      ${site.simulators.map(({ sim, title }) => link(sim, title[site.lang]))}
    </nav>
    <div class="tools">${page.tools?.()}</div>
    <nav class="more" aria-label=${t.more}>
      ${Object.entries(t.pages).map(([to, text]) => link(to, text))}
    </nav>
    <div class="row preferences">
      <button
        class="quiet"
        lang=${other.lang}
        aria-label="${other.short}: ${other.name}"
        @click=${() => site.setLang(langOf(other.lang))}
      >
        ${other.short}
      </button>
      <button
        class="quiet"
        aria-label=${t.themes[otherTheme]}
        title=${t.themes[otherTheme]}
        @click=${() => site.setTheme(otherTheme)}
      >
        <svg width="16" height="16" aria-hidden="true" stroke="currentColor">
          <circle cx="8" cy="8" r="7" fill="none" />
          <path d="M8 1a7 7 0 0 1 0 14z" fill="currentColor" />
        </svg>
      </button>
    </div>
  </header>`;
}
