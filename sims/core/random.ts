/** Uniform numbers in [0, 1) from a seed (Mulberry32). Stored scenarios depend on this exact sequence. */
export function seededRandom(seed: number): () => number {
  // In a plain variable, each new state would be boxed on the heap.
  const cell = Int32Array.of(seed);
  return () => {
    const state = (cell[0] = (cell[0]! + 0x6d2b79f5) | 0);
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
}

/** The gap to the next of some independent arrivals, in the unit of `mean`. */
export const exponentialGap = (random: () => number, mean: number): number => -mean * Math.log(1 - random());
