import type { Value } from '../../core/dataset.ts';
import { Links } from './column.ts';

export type Cells = ArrayLike<Value>;

/** The id shared by all rows with a NULL in their key. As in SQL, it matches nothing. */
export const NULL_KEY = 0;

/** A key as text: "0101", or "BR|0101" for a composite one. So 7 and "7" are one key. Null if any part is NULL. */
export function keyLabel(columns: readonly Cells[], row: number): string | null {
  if (columns.length === 1) {
    const value = columns[0]![row] ?? null;
    return value === null || typeof value === 'string' ? value : String(value);
  }
  const parts = columns.map((column) => column[row] ?? null);
  return parts.includes(null) ? null : parts.map((part) => String(part).replace(/[\\|]/g, '\\$&')).join('|');
}

/** Numbers the business keys in order of appearance. */
export class Keys {
  readonly labels: (string | null)[] = [null];
  /** The staged row in which each key first appeared. */
  readonly origin = new Links();
  private readonly ids = new Map<string, number>();

  get count(): number {
    return this.labels.length;
  }

  find(label: string): number | undefined {
    return this.ids.get(label);
  }

  add(label: string | null, ref: number): number {
    if (label === null) return NULL_KEY;
    let id = this.ids.get(label);
    if (id === undefined) {
      id = this.labels.push(label) - 1;
      this.ids.set(label, id);
      this.origin.set(id, ref);
    }
    return id;
  }
}
