import { parseJson } from '../../sims/core/schema.ts';
import { remember, remembered } from '../player/storage.ts';

/**
 * The reader's work, kept in this browser. Each use reads it afresh, so that tabs do not undo each other.
 * What cannot be read, as when a newer version wrote it, is left as it is.
 */
export class Kept<T extends object> {
  private text: string | undefined;
  private held: T;
  private unreadable = false;
  private refused = false;

  constructor(
    private readonly key: string,
    private readonly parse: (data: unknown) => T,
    private readonly empty: T,
  ) {
    this.held = empty;
  }

  get value(): T {
    const text = remembered(this.key);
    if (text === this.text) return this.held;
    [this.text, this.unreadable] = [text, false];
    try {
      this.held = text === undefined ? this.empty : this.parse(parseJson(text));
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
    if (this.unreadable) return;
    const text = JSON.stringify(this.held);
    remember(this.key, text);
    this.text = remembered(this.key);
    this.refused = this.text !== text;
  }
}

export const freshId = (): string => crypto.getRandomValues(new Uint32Array(1))[0]!.toString(36);
