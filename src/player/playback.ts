import { assign, createActor, fromCallback, setup } from 'xstate';
import { firstWhere, type Run } from '../../sims/core/run.ts';

export const SPEEDS = [0.25, 0.5, 1, 2, 4, 16];
/** Play lingers at a moment so that its caption can be read, unless there are too many to stop for. */
const LINGER_MS = 1400;
const MOST_MOMENTS_TO_LINGER = 24;

/** What playback moves. */
export interface Reel {
  run: () => Run;
  step: () => number;
  stepsPerSecond: () => number;
  show: (step: number) => void;
}

/** A stretch to play within a set time, such as a lesson's run up to its deciding moment. */
export interface Passage {
  toStep: number;
  durationMs: number;
}

export const nextMoment = ({ moments }: Run, step: number): number | undefined =>
  moments[firstWhere(moments.length, (index) => moments[index]!.step > step)]?.step;

export const previousMoment = ({ moments }: Run, step: number): number | undefined =>
  moments[firstWhere(moments.length, (index) => moments[index]!.step >= step) - 1]?.step;

export interface Context {
  reel: Reel;
  speed: number;
  passage?: Passage;
}

const ticker = fromCallback<{ type: string }, () => Context>(({ input: context, sendBack }) => {
  const { reel, passage } = context();
  const passageRate = passage && (passage.toStep - reel.step()) / passage.durationMs;
  let [lastMs, owedSteps, lingerMs] = [performance.now(), 0, 0];
  const tick = () => {
    const [run, { speed }, nowMs] = [reel.run(), context(), performance.now()];
    const elapsedMs = Math.min(100, nowMs - lastMs);
    lastMs = nowMs;
    lingerMs -= elapsedMs * speed;
    if (lingerMs <= 0) owedSteps += elapsedMs * (passageRate ?? (speed * reel.stepsPerSecond()) / 1000);
    const lastStep = Math.min(passage?.toStep ?? Infinity, run.length - 1);
    if (owedSteps >= 1) {
      const lingers = !passage && run.moments.length <= MOST_MOMENTS_TO_LINGER;
      const stop = (lingers ? nextMoment(run, reel.step()) : undefined) ?? Infinity;
      reel.show(Math.min(reel.step() + Math.floor(owedSteps), stop, lastStep));
      owedSteps %= 1;
      if (reel.step() === stop) lingerMs = LINGER_MS - 1000 / reel.stepsPerSecond();
    }
    if (reel.step() >= lastStep) sendBack({ type: 'pause' });
    else frame = requestAnimationFrame(tick);
  };
  let frame = requestAnimationFrame(tick);
  return () => cancelAnimationFrame(frame);
});

const machine = setup({
  types: {
    input: {} as Reel,
    context: {} as Context,
    events: {} as
      | { type: 'play'; passage?: Passage }
      | { type: 'speed'; speed: number }
      | { type: 'pause' | 'hide' | 'show' },
  },
  actors: { ticker },
}).createMachine({
  context: ({ input }) => ({ reel: input, speed: 1 }),
  initial: 'paused',
  on: {
    play: { target: '.playing', actions: assign({ passage: ({ event }) => event.passage }) },
    pause: '.paused',
    speed: { actions: assign({ speed: ({ event }) => event.speed }) },
  },
  states: {
    paused: {},
    playing: {
      invoke: {
        src: 'ticker',
        input:
          ({ self }) =>
          () =>
            (self.getSnapshot() as { context: Context }).context,
      },
      on: { hide: 'offScreen' },
    },
    offScreen: { on: { show: 'playing' } },
  },
});

export function createPlayback(reel: Reel, changed: () => void) {
  const actor = createActor(machine, { input: reel }).start();
  actor.subscribe(changed);
  return actor;
}
