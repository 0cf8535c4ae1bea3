import { statementsOf, type Statement } from './statements.ts';

/** How far back gzip looks for a repeat. */
export const WINDOW = 32_000;
/** Statements are compared by their runs of this many characters. */
const RUN_LENGTH = 5;
/** A run that more statements hold is near wherever a statement goes. */
const MOST_HOLDERS = 40;
const NEIGHBOURS_TRIED = 10;

/** Runs that the same statements hold, and where in each one of them starts. */
interface Repeat {
  holders: number[];
  starts: number[];
  runs: number;
}

/** About how many bits a run costs when it was last seen this far back. */
const bits = (distance: number) => (distance > WINDOW ? 22 : Math.log2(distance + 2000));

/** For each statement, what it has in common with others. */
function repeatsIn(statements: Statement[]): Repeat[][] {
  const byRun = new Map<string, Repeat>();
  for (const [index, { text }] of statements.entries()) {
    for (let at = 0; at + RUN_LENGTH <= text.length; at++) {
      const run = text.slice(at, at + RUN_LENGTH);
      const repeat = byRun.get(run);
      if (!repeat) byRun.set(run, { holders: [index], starts: [at], runs: 1 });
      else if (repeat.holders.at(-1) !== index) {
        repeat.holders.push(index);
        repeat.starts.push(at);
      }
    }
  }
  const repeats = new Map<string, Repeat>();
  for (const { holders, starts } of byRun.values()) {
    if (holders.length === 1 || holders.length > MOST_HOLDERS) continue;
    const key = holders.join();
    repeats.set(key, { holders, starts, runs: 1 + (repeats.get(key)?.runs ?? 0) });
  }
  const held = statements.map((): Repeat[] => []);
  for (const repeat of repeats.values()) for (const index of repeat.holders) held[index]!.push(repeat);
  return held;
}

function likest(own: number, repeats: Repeat[]): number[] {
  const likeness = new Map<number, number>();
  for (const { holders, runs } of repeats)
    for (const index of holders)
      if (index !== own) likeness.set(index, (likeness.get(index) ?? 0) + runs / holders.length);
  return [...likeness]
    .sort((a, b) => b[1] - a[1])
    .slice(0, NEIGHBOURS_TRIED)
    .map(([index]) => index);
}

/** The bits that a statement's repeats would add at `offset`, between their nearest holders on either side. */
function costAt(offset: number, own: number, repeats: Repeat[], offsets: Int32Array): number {
  let cost = 0;
  for (const { holders, starts, runs } of repeats) {
    let behind = Infinity;
    let ahead = Infinity;
    for (let each = 0; each < holders.length; each++) {
      const index = holders[each]!;
      if (index === own) continue;
      const distance = offsets[index]! + starts[each]! - offset;
      if (distance < 0) behind = Math.min(behind, -distance);
      else ahead = Math.min(ahead, distance);
    }
    cost += runs * (bits(behind) + bits(ahead) - bits(behind + ahead));
  }
  return cost;
}

/** Moves each declaration that is free to move beside the statements most like it, where gzip can see them. */
export function reorder(code: string, passes = 1): string {
  const { statements, join } = statementsOf(code);
  const repeats = repeatsIn(statements);
  const order = [...statements.keys()];
  const neighbours = repeats.map((held, own) => likest(own, held));
  const lengths = Int32Array.from(statements, ({ text }) => text.length);
  const [offsets, places] = [lengths.slice(), lengths.slice()];
  for (let pass = 0; pass < passes; pass++) {
    for (const [own, { movable, neededBy }] of statements.entries()) {
      if (!movable) continue;
      const from = order.indexOf(own);
      order.splice(from, 1);
      let length = 0;
      for (let place = 0; place < order.length; place++) {
        const index = order[place]!;
        offsets[index] = length;
        places[index] = place;
        length += lengths[index]!;
      }
      const last = neededBy === undefined ? order.length : places[neededBy]!;
      const beside = neighbours[own]!.flatMap((index) => [places[index]!, places[index]! + 1]);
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
