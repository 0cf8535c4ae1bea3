import { INTERACTIVE_TIMEPOINTS } from '../../../sims/capacity/operation.ts';
import type { Task } from '../../../sims/core/task.ts';

/** Usage of `height` CU-seconds in each timepoint of [from, to): what smoothing makes of one report. */
export interface Layer {
  from: number;
  to: number;
  height: number;
}

/** Exports round their figures, so a change smaller than this is none. */
const DUST_CU_SECONDS = 2e-3;

const LAYERS_BETWEEN_PAUSES = 8192;

const isSame = (a: number, b: number) => Math.abs(a - b) <= DUST_CU_SECONDS;

/**
 * Undoes smoothing: the layers that add up to `usage`. A rise starts one that lasts `length` timepoints, and a
 * fall that this does not explain ends the oldest early.
 */
export function layersOf(usage: ArrayLike<number>, length: number): Layer[] {
  const layers: Layer[] = [];
  const ended: Layer[] = [];
  let [oldest, total] = [0, 0];
  for (let step = 0; step < usage.length; step++) {
    for (; oldest < layers.length && layers[oldest]!.to <= step; oldest++) total -= layers[oldest]!.height;
    const rise = usage[step]! - total;
    if (isSame(rise, 0)) continue;
    total = usage[step]!;
    if (rise > 0) layers.push({ from: step, to: step + length, height: rise });
    for (let fall = -rise; fall > 0 && oldest < layers.length;) {
      const layer = layers[oldest]!;
      const height = isSame(fall, layer.height) ? layer.height : Math.min(fall, layer.height);
      ended.push({ from: layer.from, to: step, height });
      fall = isSame(fall, height) ? 0 : fall - height;
      if ((layer.height -= height) === 0) oldest++;
    }
  }
  return [...ended, ...layers].filter(({ height }) => height > 0);
}

/** A layer that follows itself, at the very same height, is one heavy operation with a longer window. */
export function* joinRepeats(layers: Layer[]): Task<Layer[]> {
  const [startingAt, endingAt] = [new Map<number, Layer>(), new Map<number, Layer>()];
  for (const layer of layers) {
    startingAt.set(layer.from, layer);
    endingAt.set(layer.to, layer);
  }
  const absorbed = new Set<Layer>();
  const joined: Layer[] = [];
  for (const [index, layer] of layers.toSorted((a, b) => a.from - b.from).entries()) {
    if (index % LAYERS_BETWEEN_PAUSES === 0) yield 0;
    if (absorbed.has(layer)) continue;
    const chain = [layer];
    for (
      let next;
      (next = startingAt.get(chain.at(-1)!.to)) && !absorbed.has(next) && isSame(next.height, layer.height);
    )
      chain.push(next);
    for (const link of chain) absorbed.add(link);
    // Its first stretch may lie hidden in a taller layer, with other operations of the same timepoint.
    const before = endingAt.get(layer.from);
    const parent =
      before && joined.includes(before, -INTERACTIVE_TIMEPOINTS.most) && before.height > layer.height
        ? before
        : undefined;
    const whole = { from: (parent ?? layer).from, to: chain.at(-1)!.to, height: layer.height };
    if (chain.length === 1 || whole.to - whole.from > INTERACTIVE_TIMEPOINTS.most) joined.push(...chain);
    else {
      if (parent) parent.height -= layer.height;
      joined.push(whole);
    }
  }
  return joined;
}
