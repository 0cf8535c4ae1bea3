// Scenarios are immutable, so an edit builds a new one. Values go in as typed: the schema checks them.

/** An empty field removes its key. */
export const withFields = <Item extends object>(
  item: Item,
  fields: { [Key in keyof Item]?: unknown },
): Item =>
  Object.fromEntries(
    Object.entries({ ...item, ...fields }).filter(
      ([key, value]) => value !== undefined && !(value === '' && key in fields),
    ),
  ) as Item;

export const patched = <Item extends object>(items: Item[], index: number, fields: object): Item[] =>
  items.with(index, withFields(items[index]!, fields));

/** The first numbered name, from `number` on, that is not taken. */
export function freeName(
  taken: (string | undefined)[],
  number: number,
  numbered: (number: number) => string,
): string {
  const names = new Set(taken);
  while (names.has(numbered(number))) number++;
  return numbered(number);
}
