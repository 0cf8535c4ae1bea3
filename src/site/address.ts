import type { PlayerElement } from '../player/element.ts';
import { encodeState } from '../player/link.ts';

/** `#/capacity?lesson=debt` is the page "capacity" with the query `lesson=debt`. */
export function route(): { page: string; query: string } {
  const [, page = '', query = ''] = /^#\/?([^?]*)\??(.*)$/s.exec(location.hash) ?? [];
  return { page, query };
}

/** Safari allows a page only so many changes of its address. */
const LEAST_GAP_MS = 350;

/** Keeps a widget's state in the address. An edit or a new beat is a new entry for Back; a step only updates it. */
export class AddressKeeper {
  private entry: unknown[] | undefined;
  private visit = 0;
  /** The address as we last saw it. If it differs, a change from outside is on its way, and must not be overwritten. */
  private known = location.hash;
  private queue = Promise.resolve();
  private waiting: string | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly player: PlayerElement,
    private readonly page: string,
    private readonly fits: (fits: boolean) => void,
  ) {
    player.addEventListener('fabric-state', () => this.note());
  }

  /** The address has changed from outside: whatever opens next belongs to that entry. */
  follow(query: string): void {
    this.entry = this.waiting = undefined;
    this.visit++;
    this.known = location.hash;
    this.player.state = query;
  }

  private note(): void {
    const { session } = this.player;
    if (route().page !== this.page || session.error !== undefined) return;
    const entry = [session.bench, session.bench?.past.at(-1), session.beats];
    // In a frame, Back belongs to the page around it.
    const isNew = parent === window && this.entry?.some((part, index) => part !== entry[index]);
    this.entry = entry;
    // In a queue, as packing a new scenario takes longer than noting a step after it.
    const state = session.usesOwnData ? undefined : session.state;
    const { visit } = this;
    // The drawing that told of this change is painted first.
    const painted = new Promise((resolve) => setTimeout(resolve));
    this.queue = this.queue.then(async () => {
      await painted;
      const query = state && (await encodeState(state).catch(() => undefined));
      if (visit === this.visit && route().page === this.page) this.keep(query, isNew);
    });
  }

  private keep(query: string | undefined, isNew = false): void {
    this.fits(query !== undefined || this.player.session.usesOwnData);
    if (query === undefined) return;
    const hash = `#/${this.page}?${query}${this.page.startsWith('embed/') ? `&lang=${this.player.language}` : ''}`;
    if (isNew) {
      this.flush();
      return this.write('pushState', hash);
    }
    this.waiting = hash;
    if (this.timer === undefined) this.flush();
  }

  private flush(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    if (this.waiting === undefined || route().page !== this.page) return;
    this.write('replaceState', this.waiting);
    this.waiting = undefined;
    this.timer = setTimeout(() => this.flush(), LEAST_GAP_MS);
  }

  private write(method: 'pushState' | 'replaceState', hash: string): void {
    if (location.hash !== this.known || location.hash === hash) return;
    try {
      history[method](null, '', hash);
      this.known = location.hash;
    } catch {
      // A `srcdoc` frame has no address to keep.
    }
  }
}
