import { html, nothing, render } from 'lit';
import { baseStyles } from '../figure/base-styles.ts';
import { fieldStyles } from '../figure/fields.ts';
import { langOf, LOCALES } from '../figure/language.ts';
import { tokens } from '../figure/palette.ts';
import { SIMULATORS } from '../widgets/catalogue.ts';
import { route } from './address.ts';
import { homePage } from './home.ts';
import { startHosting } from './hosting.ts';
import { simulatorPage } from './simulator-page.ts';
import { Site, type Page } from './site.ts';
import { TEXT } from './text.ts';

const site = new Site(SIMULATORS, draw);
let current: { name: string; page: Page } | undefined;

function masthead(name: string, page: Page) {
  const t = TEXT[site.lang];
  const other = t.otherLanguage;
  const otherTheme = site.theme === 'dark' ? 'light' : 'dark';
  return html`<header class="masthead">
    <a class="name" href="#/">Fabric Playground</a>
    <nav aria-label=${t.simulators}>
      ${SIMULATORS.map(({ sim, title }) => html`<a href="#/${sim}" aria-current=${sim === name ? 'page' : nothing}>${title[site.lang]}</a>`)}
    </nav>
    <div class="row">
      ${page.tools?.()}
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

function draw(): void {
  if (!current) return;
  const { name, page } = current;
  document.title = `${page.title()} · Fabric Playground`;
  document.documentElement.lang = LOCALES[site.lang];
  document.documentElement.dataset.theme = site.theme;
  render([name.startsWith('embed/') ? nothing : masthead(name, page), page.draw()], document.body);
}

function navigate(): void {
  const { page: name, query } = route();
  // A link names its sender's language. It holds for this visit, and is not kept as the reader's own.
  const lang = new URLSearchParams(query).get('lang');
  if (lang) site.lang = langOf(lang);
  if (current?.name === name) return current.page.follow?.(query);
  const simulator = SIMULATORS.find(({ sim }) => name === sim || name === `embed/${sim}`);
  current = { name, page: simulator ? simulatorPage(site, simulator, name) : homePage(site, name) };
  draw();
  scrollTo(0, 0);
}

// In a layer, so that site.css wins wherever the two meet.
const shared = new CSSStyleSheet();
shared.replaceSync(`@layer shared {
  :root { ${tokens('light')} } :root[data-theme='dark'] { ${tokens('dark')} }
  ${baseStyles.cssText} ${fieldStyles.cssText}
}`);
document.adoptedStyleSheets = [shared];
startHosting();
addEventListener('hashchange', navigate);
navigate();
