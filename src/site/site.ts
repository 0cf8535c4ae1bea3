import { langOf, LOCALES, type Lang } from '../figure/language.ts';
import type { Theme } from '../figure/palette.ts';
import type { PlayerElement } from '../player/element.ts';
import type { Lesson } from '../player/lesson/schema.ts';
import { remember, remembered } from '../player/storage.ts';
import type { Listed } from '../widgets/catalogue.ts';

/** A screen of the site. It is made when its address is entered, and dropped when it is left. */
export interface Page {
  title(): string;
  /** Goes in the masthead. */
  tools?(): unknown;
  draw(): unknown;
  /** The query has changed, by a link or by Back. */
  follow?(query: string): void;
}

/** What every page shares: the reader's preferences and the simulators. */
export class Site {
  lang: Lang = langOf(remembered('lang') ?? navigator.language);
  theme: Theme =
    (remembered('theme') ?? (matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : '')) === 'dark'
      ? 'dark'
      : 'light';
  private readonly lessons = new Map<string, Lesson[]>();

  constructor(
    readonly simulators: Listed[],
    readonly redraw: () => void,
  ) {}

  setLang(lang: Lang): void {
    remember('lang', (this.lang = lang));
    this.redraw();
  }

  setTheme(theme: Theme): void {
    remember('theme', (this.theme = theme));
    this.redraw();
  }

  /** Empty until they have loaded. */
  lessonsOf({ sim, lessons }: Listed): Lesson[] {
    if (!this.lessons.has(sim)) {
      this.lessons.set(sim, []);
      void lessons().then((loaded) => {
        this.lessons.set(sim, loaded);
        this.redraw();
      });
    }
    return this.lessons.get(sim)!;
  }

  async createPlayer({ sim, load }: Listed): Promise<PlayerElement> {
    await load();
    return document.createElement(`fabric-${sim}`) as PlayerElement;
  }

  /** A player in the site's language and theme. */
  dressed(player: PlayerElement | undefined): PlayerElement | undefined {
    return (
      player &&
      Object.assign(player, {
        lang: LOCALES[this.lang],
        theme: player.session.presenting ? 'light' : this.theme,
      })
    );
  }
}
