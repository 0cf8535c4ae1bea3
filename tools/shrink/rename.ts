import type { Scope, Variable } from 'eslint-scope';
import { firstWhere, groupBy } from '../../sims/core/lists.ts';
import { WINDOW } from './reorder.ts';
import { endOf, scopesOf, startOf } from './scopes.ts';

/** By how common they are in the bundle, as gzip spends fewer bits on a common letter. Greek is the reserve. */
const LETTERS = [...'etnriaoscludfpmhgvybx_SCwTEDOkAjMNPFILRzBVHUWGKqJYXZQ$αβγδεζηθικλμνξπρστυφχψω'];
/** How many characters before and after a name make each of the contexts that it is remembered in. */
const CONTEXTS = [
  [0, 4],
  [4, 0],
  [2, 3],
  [0, 7],
  [7, 0],
  [4, 4],
  [1, 3],
  [3, 1],
  [0, 12],
  [12, 0],
] as const;
const MOST_SIGHTINGS = 12;
const HASH_BITS = 20;
/** What a rare letter loses against a common one, in matched contexts. */
const RARITY = 0.1;

interface Binding {
  scope: Scope;
  places: number[];
  name: string | undefined;
  /** Those that cannot have the same name, as one would hide the other. */
  rivals: Set<Binding>;
}

/** Only parameters and `let`s. The rest have subtler rules of scope, and `{a}` is a key as well as a name. */
function isPlain({ defs, name }: Variable, places: number[], shorthands: Set<number>): boolean {
  const [{ type, parent }] = defs as [Variable['defs'][number]];
  const plain = type === 'Parameter' || (type === 'Variable' && parent.kind !== 'var');
  return plain && name.length === 1 && !places.some((place) => shorthands.has(place));
}

function bindingsOf(code: string): Binding[] {
  const { scopes, shorthands } = scopesOf(code);
  const bindings = scopes.flatMap((scope) =>
    scope.variables
      .filter(({ defs, name }) => defs.length > 0 && name.length === 1)
      .map((variable): Binding => {
        const identifiers = [...variable.identifiers, ...variable.references.map((use) => use.identifier)];
        const places = [...new Set(identifiers.map(startOf))].sort((a, b) => a - b);
        const name = isPlain(variable, places, shorthands) ? undefined : variable.name;
        return { scope, places, name, rivals: new Set() };
      }),
  );
  // A page's global, such as $, is hidden by any variable of its name.
  for (const { identifier } of scopes[0]!.through)
    bindings.push({
      scope: scopes[0]!,
      places: [startOf(identifier)],
      name: identifier.name,
      rivals: new Set(),
    });
  const uses = bindings
    .flatMap((binding) => binding.places.map((place) => ({ place, binding })))
    .sort((a, b) => a.place - b.place);
  const indexAt = (place: number) => firstWhere(uses.length, (index) => uses[index]!.place >= place);
  for (const [scope, own] of groupBy(bindings, ({ scope }) => scope)) {
    const around = new Set<Scope>();
    for (let outer: Scope | null = scope; outer; outer = outer.upper) around.add(outer);
    // The body of a `catch` may not declare the error's name again, even if it never reads it.
    const { block } = scope.upper?.type === 'catch' ? scope.upper : scope;
    const within = new Set(
      uses.slice(indexAt(startOf(block)), indexAt(endOf(block))).map((use) => use.binding),
    );
    for (const other of within) {
      if (!around.has(other.scope)) continue;
      for (const binding of own) {
        binding.rivals.add(other);
        other.rivals.add(binding);
      }
    }
  }
  return bindings;
}

/**
 * A minifier hands out letters in order, so the same idiom is `e.length` here and `r.length` there. This gives
 * each local variable the letter that last stood in the same surroundings, so that gzip finds longer repeats.
 */
export function rename(code: string): string {
  const open = bindingsOf(code)
    .filter(({ name }) => !name)
    .sort((a, b) => a.places[0]! - b.places[0]!);
  const places = open.flatMap((binding) => binding.places).sort((a, b) => a - b);
  const blanked = new Uint16Array(code.length).map((_, at) => code.charCodeAt(at));
  for (const place of places) blanked[place] = 0;
  const named = blanked.slice();

  const contextAt = (place: number, kind: number) => {
    const [before, after] = CONTEXTS[kind]!;
    let hash = kind + 1;
    for (let at = place - before; at <= place + after; at++)
      hash = Math.imul(hash ^ (at < place ? named : blanked)[at]!, 0x9e3779b1) + 1;
    return hash >>> (32 - HASH_BITS);
  };
  // As in gzip itself: the last place with each context, and from each place the one before. A collision costs a byte.
  const memories = CONTEXTS.map(() => ({
    last: new Int32Array(2 ** HASH_BITS),
    earlier: new Int32Array(code.length),
  }));
  let remembered = 0;

  for (const binding of open) {
    for (; places[remembered]! < binding.places[0]!; remembered++) {
      const place = places[remembered]!;
      for (const [kind, { last, earlier }] of memories.entries()) {
        const context = contextAt(place, kind);
        earlier[place] = last[context]!;
        last[context] = place;
      }
    }
    const matches = new Map<number, number>();
    for (const place of binding.places) {
      for (const [kind, { last, earlier }] of memories.entries()) {
        const letters = new Set<number>();
        let seen = last[contextAt(place, kind)]!;
        for (
          let left = MOST_SIGHTINGS;
          left > 0 && seen > 0 && place - seen < WINDOW;
          left--, seen = earlier[seen]!
        ) {
          const letter = named[seen]!;
          if (!letters.has(letter))
            matches.set(letter, (matches.get(letter) ?? 0) + 1 - (place - seen) / (3 * WINDOW));
          letters.add(letter);
        }
      }
    }
    const taken = new Set([...binding.rivals].map(({ name }) => name));
    const rarity = RARITY * (1 + binding.places.length / 3);
    binding.name = LETTERS.filter((letter) => !taken.has(letter))
      .map((letter, rank) => ({
        letter,
        score: (matches.get(letter.charCodeAt(0)) ?? 0) - rarity * Math.log2(1 + rank),
      }))
      .reduce((best, next) => (next.score > best.score ? next : best)).letter;
    for (const place of binding.places) named[place] = binding.name.charCodeAt(0);
  }
  return Buffer.from(named.buffer).toString('utf16le');
}
