import { css, html, nothing } from 'lit';
import { problemNote, titleOf } from '../../classroom/controls.ts';
import type { PlayerElement } from '../../player/element.ts';
import { holds } from '../../player/lesson/judge.ts';
import { wordsIn } from '../../player/lesson/wording.ts';
import { emblem } from '../emblems.ts';
import type { Page, PageMaker, Site } from '../site.ts';
import { noteAddress, openClass, type OpenClass } from './class-address.ts';
import { leaveScreen } from './fullscreen.ts';
import { TEXT } from './text.ts';
import './slides.css';

/** The player keeps a beat within its lesson. */
const LAST_BEAT = 99;
const MOST_TITLES_SHOWN = 12;

const pagerStyles = css`
  .onward {
    display: none;
  }
  .pager {
    display: flex;
    align-items: center;
    font-size: 13px;
    white-space: nowrap;
  }
  .pager button {
    min-height: 32px;
    padding: 0;
  }
  .presenting.wide .pager {
    grid-area: transport;
    justify-self: end;
  }
  .presenting.wide:has(.pager) .transport {
    margin-inline-end: 100px;
  }
`;

/** Gives a whole class with two keys: the title screen, every beat of every lesson, and the closing screen. */
class Presentation implements Page {
  readonly bare = true;
  readonly theme = 'light';
  /** 0 is the title screen, then come the lessons, then the closing screen. */
  private at = 0;
  private player: PlayerElement | undefined;
  /** Presses made while a lesson loads are dropped: kept, they would give its answer away. */
  private loading = false;
  private solutionShown = false;
  private error: unknown;
  private readonly stopped = new AbortController();

  constructor(
    private readonly site: Site,
    private readonly open: OpenClass,
    at: number,
    beat: number,
  ) {
    const { signal } = this.stopped;
    addEventListener('keydown', (event) => this.onKey(event), { capture: true, signal });
    // Only once it has bubbled: a dialog or a field has its own use for Escape.
    addEventListener('keydown', ({ key }) => key === 'Escape' && this.exit(), { signal });
    void this.go(Math.min(at, open.entries.length + 1), beat);
  }

  title(): string {
    return titleOf(this.open.plan, this.site.lang);
  }

  leave(): void {
    this.stopped.abort();
    leaveScreen();
  }

  draw() {
    if (!this.open.entries[this.at - 1]) return this.drawSlide();
    return html`<main class="showing" aria-busy=${this.loading}>
      <h1 class="unseen">${this.title()}</h1>
      ${problemNote(this.error, this.site.lang)}
      ${this.player && Object.assign(this.site.dressed(this.player)!, { theme: 'light' })}
    </main>`;
  }

  private onKey(event: KeyboardEvent): void {
    const { key } = event;
    const onSlide = !this.player;
    // Some clickers send arrows, which in a lesson belong to the player.
    const by = { PageDown: 1, PageUp: -1, ...(onSlide && { ArrowRight: 1, ArrowLeft: -1 }) }[key];

    if (!by || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    event.stopPropagation();
    if (!event.repeat) this.turn(by);
  }

  private exit(): void {
    if (!this.stopped.signal.aborted) location.assign(`#/class?${this.open.query}`);
  }

  private turn(by: number): void {
    if (this.loading) return;
    const session = this.player?.session;
    if (session?.dialog) return session.openDialog(undefined);
    const lesson = session?.lesson;
    if (session && lesson) {
      const { script, beat, phase } = lesson;
      const unsolved = () => script.lesson.turn!.goal.some((condition) => !holds(condition, session.run, -1));
      if (by > 0 && phase === 'turn' && !this.solutionShown && unsolved()) {
        this.solutionShown = true;
        return void session.edit(script.solution, { step: Infinity });
      }
      const again = by < 0 && phase === 'turn' && this.solutionShown;
      this.solutionShown = false;
      if (again || script.phases[beat + by]) return session.goToBeat(again ? beat : beat + by);
    }
    const to = this.at + by;
    if (to >= 0 && to <= this.open.entries.length + 1) void this.go(to, by > 0 ? 0 : LAST_BEAT);
  }

  private async go(at: number, beat: number): Promise<void> {
    const { site } = this;
    const entry = this.open.entries[at - 1];
    [this.at, this.loading, this.solutionShown, this.error] = [at, entry !== undefined, false, undefined];
    this.player = undefined;
    try {
      if (entry)
        this.watch(await site.createPlayer(entry.simulator), { lesson: entry.lesson, beat, present: true });
      else this.note();
    } catch (error) {
      [this.error, this.loading] = [error, false];
    }
    site.redraw();
    // Fetched ahead, so that the room never waits for the next simulator.
    this.open.entries[at]?.simulator.load().catch(() => undefined);
  }

  private watch(player: PlayerElement, state: object): void {
    this.player = Object.assign(player, { state: JSON.stringify(state) });
    player.extend({ underLesson: () => this.drawPager(), styles: pagerStyles });
    let notedBeat: number | undefined;
    player.addEventListener('fabric-state', () => {
      const { lesson, presenting } = player.session;
      if (player !== this.player) return;
      if (this.loading) {
        this.loading = false;
        this.site.redraw();
        player.focus();
      }
      if (lesson && !presenting) this.exit();
      else if (lesson?.beat !== notedBeat) this.note((notedBeat = lesson?.beat));
    });
  }

  /** So that a reload comes back to the same screen. */
  private note(beat?: number): void {
    const { at, open, site } = this;
    if (!this.stopped.signal.aborted)
      noteAddress('present', `${open.query}&at=${at}${beat ? `&beat=${beat}` : ''}&lang=${site.lang}`);
  }

  private drawPager() {
    const t = TEXT[this.site.lang];
    return html`<div class="pager">
      <button class="quiet" aria-label=${t.previousScreen} @click=${() => this.turn(-1)}>‹</button>
      ${this.at} / ${this.open.entries.length}
      <button class="quiet" aria-label=${t.nextScreen} @click=${() => this.turn(1)}>›</button>
    </div>`;
  }

  private drawSlide() {
    const { lang } = this.site;
    const t = TEXT[lang];
    const { plan, entries } = this.open;
    const closing = this.at > 0;
    const words = wordsIn(lang, (closing ? plan.closing : plan.intro) ?? '');
    const sims = [...new Set(entries.map(({ simulator }) => simulator.sim))];
    const titles = entries
      .slice(0, MOST_TITLES_SHOWN)
      .map(({ lesson }) => html`<li>${titleOf(lesson, lang)}</li>`);
    const more = entries.length - titles.length;
    return html`<main class="slide ${closing ? 'closing' : ''}">
      <div class="opening">
        <div class="emblems">${sims.map(emblem)}</div>
        <h1>${this.title()}</h1>
        <p class=${closing && words ? 'moral' : ''}>${words}</p>
      </div>
      <div class="asked">
        <h2>${closing ? t.asked : t.size(entries.length)}</h2>
        <ol>
          ${titles}
        </ol>
        ${more > 0 ? html`<p>+ ${more}</p>` : nothing}
      </div>
      <p class="row actions">
        <span>Fabric Playground</span>
        <span>${closing ? nothing : t.howToBegin}</span>
        <button @click=${() => this.exit()}>${t.leave}</button>
        <button class="primary" @click=${() => this.turn(closing ? -1 : 1)}>
          ${closing ? t.back : t.begin}
        </button>
      </p>
    </main>`;
  }
}

export const page: PageMaker = async (site, query) => {
  const count = (name: string) => Math.max(0, Math.floor(Number(query.get(name))) || 0);
  return new Presentation(
    site,
    await openClass(site, query),
    count('at'),
    Math.min(LAST_BEAT, count('beat')),
  );
};
