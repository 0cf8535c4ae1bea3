import { parseJson } from '../../sims/core/schema.ts';
import { remember, remembered } from '../player/storage.ts';

/** Writing more characters than this at each keystroke would slow the typing, so it waits for a pause. */
const LARGE = 50_000;
const PAUSE_MS = 400;
const LEAVING = ['blur', 'pagehide', 'visibilitychange'];

/**
 * The reader's work, kept in this browser. Each use reads it afresh, so that tabs do not undo each other.
 * What cannot be read, as when a newer version wrote it, is left as it is.
 */
export class Kept<T extends object> {
  private text: string | undefined;
  private held: T;
  private unreadable = false;
  private refused = false;
  /** Changes that are in `held`, and not yet in storage. */
  private unwritten: ((value: T) => T)[] = [];
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly key: string,
    private readonly parse: (data: unknown) => T,
    private readonly empty: T,
  ) {
    this.held = empty;
    for (const event of LEAVING) globalThis.addEventListener?.(event, () => this.write());
  }

  get value(): T {
    const text = remembered(this.key);
    if (text === this.text) return this.held;
    [this.text, this.unreadable] = [text, false];
    try {
      const stored = text === undefined ? this.empty : this.parse(parseJson(text));
      this.held = this.unwritten.reduce((value, change) => change(value), stored);
    } catch {
      this.unreadable = true;
    }
    return this.held;
  }

  /** Why changes last only as long as this page. */
  get trouble(): 'unreadable' | 'refused' | undefined {
    return this.value && this.unreadable ? 'unreadable' : this.refused ? 'refused' : undefined;
  }

  update(change: (value: T) => T): void {
    this.held = change(this.value);
    this.unwritten.push(change);
    clearTimeout(this.timer);
    if (this.refused || (this.text?.length ?? 0) < LARGE) this.write();
    else this.timer = setTimeout(() => this.write(), PAUSE_MS);
  }

  private write(): void {
    if (this.unwritten.length === 0) return;
    const { value } = this;
    this.unwritten = [];
    if (this.unreadable) return;
    const text = JSON.stringify(value);
    remember(this.key, text);
    this.text = remembered(this.key);
    this.refused = this.text !== text;
  }
}

export const freshId = (): string => crypto.getRandomValues(new Uint32Array(1))[0]!.toString(36);
