/** No such row, event or link. */
export const NONE = -1;

/** The first index in [0, length) for which `holds` is true, given that it stays true from there on. */
export function firstWhere(length: number, holds: (index: number) => boolean): number {
  let low = 0;
  for (let high = length; low < high;) {
    const middle = (low + high) >>> 1;
    if (holds(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** The index of the last item whose `field` is at most `limit`, where those ascend; else `NONE`. */
export const lastUpTo = <Field extends string>(
  items: readonly Record<Field, number>[],
  field: Field,
  limit: number,
): number => firstWhere(items.length, (index) => items[index]![field] > limit) - 1;

export function groupBy<Item, Key>(items: Iterable<Item>, keyFor: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyFor(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** An object with one entry for each of the keys. */
export const recordOf = <Key extends string, Entry>(
  keys: readonly Key[],
  entryFor: (key: Key, index: number) => Entry,
) => Object.fromEntries(keys.map((key, index) => [key, entryFor(key, index)])) as Record<Key, Entry>;

/** Works a thing out once for each key. Give it a `WeakMap` where the keys should not be kept alive. */
export const remembered =
  <Key, Result>(
    work: (key: Key) => Result,
    known: { get(key: Key): Result | undefined; set(key: Key, result: Result): unknown } = new Map<
      Key,
      Result
    >(),
  ) =>
  (key: Key): Result => {
    let result = known.get(key);
    if (result === undefined) known.set(key, (result = work(key)));
    return result;
  };

/** Copies a column's cells into larger ones. */
export function grown<Cells extends Int32Array | Float64Array>(
  cells: Int32Array | Float64Array,
  larger: Cells,
): Cells {
  larger.set(cells);
  return larger;
}
