const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

const same = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);

function written(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(written).join(', ')}]`;
  if (!isRecord(value)) return value === undefined ? 'default' : `${value as string}`;
  const fields = Object.entries(value).map(([name, each]) => `${name}: ${written(each)}`);
  return `{ ${fields.join(', ')} }`;
}

function listDifferences(before: unknown[], after: unknown[], path: string): string[] {
  if (before.length === after.length)
    return before.flatMap((item, index) => {
      const name = isRecord(item) ? (item.name ?? item.id) : undefined;
      return differences(item, after[index], `${path}[${written(name ?? index + 1)}]`);
    });
  const onlyIn = (list: unknown[], other: unknown[], sign: string) => {
    const unmatched = [...other];
    return list.flatMap((item) => {
      const match = unmatched.findIndex((each) => same(each, item));
      if (match < 0) return `${path} ${sign} ${written(item)}`;
      unmatched.splice(match, 1);
      return [];
    });
  };
  return [...onlyIn(before, after, '−'), ...onlyIn(after, before, '+')];
}

/** The edits that turn one scenario into another, a line each, for a person to read. List items count from 1. */
export function differences(before: unknown, after: unknown, path = ''): string[] {
  if (same(before, after)) return [];
  if (isRecord(before) && isRecord(after))
    return Object.keys({ ...before, ...after }).flatMap((name) =>
      differences(before[name], after[name], path ? `${path}.${name}` : name),
    );
  if (Array.isArray(after) && (before === undefined || Array.isArray(before)))
    return listDifferences(before ?? [], after, path);
  return [`${path}: ${before === undefined ? '' : `${written(before)} → `}${written(after)}`];
}
