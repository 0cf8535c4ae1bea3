import { nothing, render } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import { baseStyles } from '../figure/base-styles.ts';
import { fieldStyles } from '../figure/fields.ts';
import { langOf, LOCALES } from '../figure/language.ts';
import { tokens } from '../figure/palette.ts';
import { SIMULATORS } from '../widgets/catalogue.ts';
import { route } from './address.ts';
import { homePage } from './home.ts';
import { startHosting } from './hosting.ts';
import { closeMenu, masthead } from './masthead.ts';
import { pageOnDemand } from './pages.ts';
import { simulatorPage } from './simulator-page.ts';
import { Site, type Page } from './site.ts';

const site = new Site(SIMULATORS, draw);
let current: { name: string; page: Page } | undefined;

function draw(): void {
  if (!current) return;
  const { name, page } = current;
  document.title = `${page.title()} · Fabric Playground`;
  document.documentElement.lang = LOCALES[site.lang];
  document.documentElement.dataset.theme = page.theme ?? site.theme;
  render([page.bare ? nothing : masthead(site, name, page), keyed(page, page.draw())], document.body);
}

function navigate(): void {
  const { page: name, query } = route();
  // A link names its sender's language. It holds for this visit, and is not kept as the reader's own.
  const lang = new URLSearchParams(query).get('lang');
  if (lang) site.lang = langOf(lang);
  closeMenu();
  if (current?.name === name && current.page.follow) {
    current.page.follow(query);
    return draw();
  }
  current?.page.leave?.();
  const simulator = SIMULATORS.find(({ sim }) => name === sim || name === `embed/${sim}`);
  const page = simulator
    ? simulatorPage(site, simulator, name)
    : (pageOnDemand(site, name, query) ?? homePage(site, name));
  current = { name, page };
  draw();
  scrollTo(0, 0);
}

// In a layer, so that site.css wins wherever the two meet.
const shared = new CSSStyleSheet();
shared.replaceSync(`@layer shared {
  :root { ${tokens('light')} } @media screen { :root[data-theme='dark'] { ${tokens('dark')} } }
  ${baseStyles.cssText} ${fieldStyles.cssText}
}`);
document.adoptedStyleSheets = [shared];
startHosting();
addEventListener('hashchange', navigate);
addEventListener('storage', draw);
navigate();
