// A figure or a table shows a bounded part of a run, however long the run is.

/** At most `most` items, around the one at `index`. */
export function near<Item>(items: Item[], index: number, most: number): Item[] {
  const from = Math.max(0, Math.min(index - most / 2, items.length - most));
  return items.slice(from, from + most);
}

/** The last `most` of `count` indices, the newest first. */
export const latest = (count: number, most: number): number[] =>
  Array.from({ length: Math.min(most, count) }, (_, back) => count - 1 - back);

/** Neighbours, gathered for as long as each is `alike` the first of its run. */
export function runsOf<Item>(
  items: Item[],
  alike: (item: Item, first: Item) => boolean,
): [Item, ...Item[]][] {
  const runs: [Item, ...Item[]][] = [];
  for (const item of items) {
    const last = runs.at(-1);
    if (last && alike(item, last[0])) last.push(item);
    else runs.push([item]);
  }
  return runs;
}
