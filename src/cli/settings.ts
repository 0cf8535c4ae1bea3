import { shown } from '../../sims/core/input-error.ts';

const SETTING = /^(\w+(?:\.\w+|\[\d+\])*)=(.*)$/s;

/** What is not JSON is text, so that `sku=F16` needs no quotes. */
function valueOf(typed: string): unknown {
  try {
    return JSON.parse(typed) ?? undefined;
  } catch {
    return typed;
  }
}

/** A copy of `scenario` with one `PATH=VALUE` of `--set`. A path is written as in a message: `jobs[0].at`. */
export function withSetting(scenario: unknown, setting: string): unknown {
  const [, path, typed = ''] = SETTING.exec(setting) ?? [];
  if (!path) throw new Error(`--set is ${shown(setting)}; write it like sku=F16 or jobs[0].at=22:00.`);

  function put(part: unknown, [key, ...rest]: string[]): unknown {
    if (key === undefined) return valueOf(typed);
    const isIndex = key.startsWith('[');
    part ??= isIndex ? [] : {};
    if (typeof part !== 'object' || Array.isArray(part) !== isIndex)
      throw new Error(`--set ${path}: the scenario has no ${key} there.`);
    if (!Array.isArray(part)) {
      const fields = Object.entries({ ...part, [key]: put((part as Record<string, unknown>)[key], rest) });
      return Object.fromEntries(fields.filter(([, value]) => value !== undefined));
    }
    const index = Number(key.slice(1, -1));
    if (index > part.length)
      throw new Error(`--set ${path}: use [0] to [${part.length}], which adds an item.`);
    const item = put(part[index], rest);
    return item === undefined ? part.toSpliced(index, 1) : part.toSpliced(index, 1, item);
  }
  return put(scenario, path.match(/\w+|\[\d+\]/g)!);
}
