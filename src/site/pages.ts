import { html } from 'lit';
import type { Page, PageMaker, Site } from './site.ts';
import { TEXT } from './text.ts';

const PAGES: Record<string, () => Promise<{ page: PageMaker }>> = {
  path: () => import('./learning/path-page.ts'),
  glossary: () => import('./learning/glossary-page.ts'),
  teach: () => import('./classes/teach-page.ts'),
  class: () => import('./classes/class-page.ts'),
  build: () => import('./classes/build-page.ts'),
  present: () => import('./classes/present-page.ts'),
  handout: () => import('./classes/handout-page.ts'),
  disagreements: () => import('./disagreements-page.ts'),
  open: () => import('./open-page.ts'),
};

/** Stands in for a page while it loads, so that the first page carries none of these. */
export function pageOnDemand(site: Site, name: string, query: string): Page | undefined {
  if (!Object.hasOwn(PAGES, name)) return undefined;
  let page: Page | undefined;
  let [failed, left] = [false, false];
  void Promise.all([PAGES[name]!(), import('./page-frame.ts')])
    .then(async ([{ page: make }, { orRefusal }]) => {
      page = await orRefusal(site, () => make(site, new URLSearchParams(query)));
      if (left) page.leave?.();
    })
    .catch(() => (failed = true))
    .then(site.redraw);
  return {
    get bare() {
      return page?.bare;
    },
    get theme() {
      return page?.theme;
    },
    title: () => page?.title() ?? TEXT[site.lang].loading,
    draw: () =>
      page?.draw() ??
      html`<main class="waiting">
        <p role="status">${TEXT[site.lang][failed ? 'notLoaded' : 'loading']}</p>
      </main>`,
    leave() {
      left = true;
      page?.leave?.();
    },
  };
}
