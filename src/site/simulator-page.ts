import { html, nothing } from 'lit';
import { choiceField } from '../figure/fields.ts';
import type { Lang } from '../figure/language.ts';
import type { PlayerElement } from '../player/element.ts';
import { wordsIn } from '../player/lesson/wording.ts';
import type { Extension } from '../player/session.ts';
import type { Listed } from '../widgets/catalogue.ts';
import { AddressKeeper, route } from './address.ts';
import { emblem } from './emblems.ts';
import type { Page, Site } from './site.ts';
import { TEXT } from './text.ts';

const EXTENSIONS = import.meta.glob<Extension>('../{files,player}/extension.ts', { import: 'extension' });
const authoring = async () => (await import('../authoring/extension.ts')).extension;

/** Stands in for the figure while the simulator loads and makes its first run. */
const poster = ({ sim, title, summary }: Listed, lang: Lang) =>
  html`<div class="poster">
    ${emblem(sim)}
    <h2>${title[lang]}</h2>
    <p>${summary[lang]}</p>
  </div>`;

/** One widget, filling the window, with its state in the address. As "embed/SIM" it is a guest in another page's frame. */
export function simulatorPage(site: Site, simulator: Listed, name: string): Page {
  const framed = name !== simulator.sim;
  let player: PlayerElement | undefined;
  let keeper: AddressKeeper | undefined;
  let problem: 'notLoaded' | 'tooLargeForAddress' | undefined;
  const lesson = () => player?.session.lesson?.script.lesson;
  let drawnLesson = lesson();
  // Called at every step, when the page around the widget seldom has anything new to show.
  const show = (next: typeof problem) => {
    if (next === problem && lesson() === drawnLesson) return;
    [problem, drawnLesson] = [next, lesson()];
    site.redraw();
  };

  const extensions = [...Object.values(EXTENSIONS), ...(framed ? [] : [authoring])];
  const { handedOver } = site;
  site.handedOver = undefined;

  Promise.all([site.createPlayer(simulator), framed ? undefined : import('./learning/tracking.ts')]).then(
    ([created, tracking]) => {
      player = Object.assign(created, { controls: framed ? undefined : 'full' });
      // Together, so that their tabs keep one order.
      Promise.all(extensions.map((load) => load())).then(
        (all) => all.forEach((each) => created.extend(each)),
        () => show('notLoaded'),
      );
      if (tracking) created.extend(tracking.followProgress(site, created));
      keeper = new AddressKeeper(player, name, (fits) => show(fits ? undefined : 'tooLargeForAddress'));
      keeper.follow(handedOver ?? route().query);
      player.addEventListener(
        'fabric-state',
        () => {
          site.redraw();
          if (!framed && document.activeElement === document.body) created.focus();
        },
        { once: true },
      );
      site.redraw();
    },
    () => show('notLoaded'),
  );

  return {
    bare: framed,
    title: () => wordsIn(site.lang, lesson()?.title ?? simulator.title),
    follow: (query) => keeper?.follow(query),
    tools() {
      const t = TEXT[site.lang];
      const titles = site
        .lessonsOf(simulator)
        .map(({ id, title }, index) => [id, `${index + 1}. ${wordsIn(site.lang, title)}`] as const);
      const shown = lesson();
      // Someone's own lesson is listed while it is open, so that the sandbox can be chosen from it.
      const own = shown &&
        !titles.some(([id]) => id === shown.id) && { [shown.id]: wordsIn(site.lang, shown.title) };
      const open = (id: string) => (location.hash = `#/${simulator.sim}${id && `?lesson=${id}`}`);
      const choice = choiceField<string>(
        t.lessons,
        shown?.id ?? '',
        { '': t.sandbox(titles.length), ...own, ...Object.fromEntries(titles) },
        open,
      );
      return html`<b aria-hidden="true">${simulator.title[site.lang]}</b>${choice}`;
    },
    draw: () =>
      html`${problem ? html`<p class="problem" role="alert">${TEXT[site.lang][problem]}</p>` : nothing}
        <main class="simulator">
          <h1 class="unseen">${simulator.title[site.lang]}</h1>
          ${site.dressed(player)}${player?.session.bench || problem ? nothing : poster(simulator, site.lang)}
        </main>`,
  };
}
