import { InputError, shown } from '../../../sims/core/input-error.ts';
import { entriesOf, parseClass, type ClassPlan, type Entry } from '../../classroom/class.ts';
import { ownClasses } from '../../classroom/own-work.ts';
import { READY_MADE } from '../../classroom/ready-made.ts';
import { refusal } from '../../classroom/refusals.ts';
import { pack, unpack } from '../../player/link.ts';
import { route } from '../address.ts';
import type { Site } from '../site.ts';

// An address names a class as `ready=KEY`, as `c=` and the whole class packed, or as `mine=KEY` in this browser alone.

export interface OpenClass {
  plan: ClassPlan;
  entries: Entry[];
  /** The part of the query that names it. */
  query: string;
}

const MOST_PACKED_CHARACTERS = 900_000;

/** Undefined if the class is too large for a link. */
export const packedQuery = (plan: ClassPlan): Promise<string | undefined> =>
  pack(plan).then(
    (packed) => (packed.length <= MOST_PACKED_CHARACTERS ? `c=${packed}` : undefined),
    () => undefined,
  );

export const queryFor = async (plan: ClassPlan): Promise<string> =>
  (await packedQuery(plan)) ?? `mine=${ownClasses.adopt(plan)}`;

const SOURCES: Record<string, (value: string) => ClassPlan | Promise<ClassPlan>> = {
  c: async (packed) => parseClass(await unpack(packed)),
  ready(key) {
    if (Object.hasOwn(READY_MADE, key)) return READY_MADE[key]!;
    throw new InputError('class', { kind: 'option', got: shown(key), allowed: Object.keys(READY_MADE) });
  },
  mine(key) {
    const plan = ownClasses.get(key);
    if (!plan) throw refusal('class', 'not-here');
    return plan;
  },
};

export async function openClass(site: Site, query: URLSearchParams): Promise<OpenClass> {
  const source = Object.keys(SOURCES).find((name) => query.has(name));
  if (!source) throw refusal('link', 'no-class');
  const value = query.get(source)!;
  const plan = await SOURCES[source]!(value);
  return {
    plan,
    entries: await entriesOf(plan, site.simulators),
    query: `${source}=${encodeURIComponent(value)}`,
  };
}

/** Changes the address of the page that is showing, without opening it again. */
export function noteAddress(page: string, query: string): void {
  try {
    if (route().page === page) history.replaceState(null, '', `#/${page}?${query}`);
  } catch {
    // A `srcdoc` frame has no address to keep.
  }
}
