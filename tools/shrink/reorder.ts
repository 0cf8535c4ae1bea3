import { statementsOf, type Statement } from './statements.ts';

/** How far back gzip looks for a repeat. */
export const WINDOW = 32_000;
/** Statements are compared by their runs of this many characters. */
const RUN_LENGTH = 5;
/** A run that more statements hold is near wherever a statement goes. */
const MOST_HOLDERS = 40;
const NEIGHBOURS_TRIED = 10;
const PASSES = 3;

/** Runs that the same statements hold, and where in each the first of them is. */
interface Repeat {
  holders: { index: number; at: number }[];
  runs: number;
}

/** About how many bits a run costs when it was last seen this far back. */
const bits = (distance: number) => (distance > WINDOW ? 22 : Math.log2(distance + 2000));

/** For each statement, what it has in common with others. */
function repeatsIn(statements: Statement[]): Repeat[][] {
  const holdersOf = new Map<string, Repeat['holders']>();
  for (const [index, { text }] of statements.entries()) {
    for (let at = 0; at + RUN_LENGTH <= text.length; at++) {
      const run = text.slice(at, at + RUN_LENGTH);
      const holders = holdersOf.get(run);
      if (!holders) holdersOf.set(run, [{ index, at }]);
      else if (holders.at(-1)!.index !== index) holders.push({ index, at });
    }
  }
  const repeats = new Map<string, Repeat>();
  for (const holders of holdersOf.values()) {
    if (holders.length === 1 || holders.length > MOST_HOLDERS) continue;
    const key = holders.map(({ index }) => index).join();
    repeats.set(key, { holders, runs: 1 + (repeats.get(key)?.runs ?? 0) });
  }
  const held = statements.map((): Repeat[] => []);
  for (const repeat of repeats.values()) for (const { index } of repeat.holders) held[index]!.push(repeat);
  return held;
}

function likest(own: number, repeats: Repeat[]): number[] {
  const likeness = new Map<number, number>();
  for (const { holders, runs } of repeats)
    for (const { index } of holders)
      if (index !== own) likeness.set(index, (likeness.get(index) ?? 0) + runs / holders.length);
  return [...likeness]
    .sort((a, b) => b[1] - a[1])
    .slice(0, NEIGHBOURS_TRIED)
    .map(([index]) => index);
}

/** The bits that a statement's repeats would add at `offset`, between their nearest holders on either side. */
function costAt(offset: number, own: number, repeats: Repeat[], offsets: Int32Array): number {
  let cost = 0;
  for (const { holders, runs } of repeats) {
    let behind = Infinity;
    let ahead = Infinity;
    for (const { index, at } of holders) {
      if (index === own) continue;
      const distance = offsets[index]! + at - offset;
      if (distance < 0) behind = Math.min(behind, -distance);
      else ahead = Math.min(ahead, distance);
    }
    cost += runs * (bits(behind) + bits(ahead) - bits(behind + ahead));
  }
  return cost;
}

/** Moves each declaration that is free to move beside the statements most like it, where gzip can see them. */
export function reorder(code: string): string {
  const { statements, join } = statementsOf(code);
  const repeats = repeatsIn(statements);
  const order = [...statements.keys()];
  const neighbours = repeats.map((held, own) => likest(own, held));
  const offsets = new Int32Array(statements.length);
  for (let pass = 0; pass < PASSES; pass++) {
    for (const [own, { movable, neededBy }] of statements.entries()) {
      if (!movable) continue;
      const from = order.indexOf(own);
      order.splice(from, 1);
      let length = 0;
      for (const index of order) length = (offsets[index] = length) + statements[index]!.text.length;
      const last = neededBy === undefined ? order.length : order.indexOf(neededBy);
      const beside = neighbours[own]!.map((index) => order.indexOf(index)).flatMap((place) => [
        place,
        place + 1,
      ]);
      const { place } = [...new Set([from, ...beside])]
        .filter((place) => place <= last || place === from)
        .map((place) => ({
          place,
          cost: costAt(offsets[order[place] ?? -1] ?? length, own, repeats[own]!, offsets),
        }))
        .reduce((best, next) => (next.cost < best.cost ? next : best));
      order.splice(place, 0, own);
    }
  }
  return join(order.map((index) => statements[index]!));
}
