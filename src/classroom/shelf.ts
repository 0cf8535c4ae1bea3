import * as v from 'valibot';
import { object, parseWith } from '../../sims/core/schema.ts';
import { freshId, Kept } from './kept.ts';

const shelfSchema = object({ format: v.literal(1), items: v.record(v.string(), v.unknown()) });

/** The reader's own lessons or classes, finished or not, each under a key that means nothing outside this browser. */
export class Shelf<Item extends object> {
  private readonly kept: Kept<{ format: 1; items: Record<string, Item> }>;

  constructor(
    name: string,
    private readonly parse: (data: unknown) => Item,
  ) {
    const read = (data: unknown) => {
      const entries = Object.entries(parseWith(shelfSchema, data).items);
      return {
        format: 1 as const,
        items: Object.fromEntries(entries.map(([key, item]) => [key, parse(item)])),
      };
    };
    this.kept = new Kept(name, read, { format: 1, items: {} });
  }

  get trouble() {
    return this.kept.trouble;
  }

  entries(): [key: string, item: Item][] {
    return Object.entries(this.kept.value.items);
  }

  get(key: string): Item | undefined {
    return this.entries().find(([each]) => each === key)?.[1];
  }

  /** A wrong item is refused, as it would make the whole shelf unreadable. With no item, the key is emptied. */
  put(key: string, item: Item | undefined): void {
    const checked = item && this.parse(item);
    this.kept.update(({ format, items: before }) => {
      const items = { ...before };
      if (checked) items[key] = checked;
      else delete items[key];
      return { format, items };
    });
  }

  /** Gives the key of an equal item, or shelves this one beside the others: opening a file never overwrites work. */
  adopt(item: Item): string {
    const text = JSON.stringify(this.parse(item));
    const key = this.entries().find(([, each]) => JSON.stringify(each) === text)?.[0] ?? `k${freshId()}`;
    this.put(key, item);
    return key;
  }
}
