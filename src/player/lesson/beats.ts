import { assign, createActor, setup } from 'xstate';
import type { Script } from './script.ts';

export interface Context {
  script: Script;
  beat: number;
  choice?: number;
}

const phaseIs = (phase: string) => ({
  guard: ({ context }: { context: Context }) => context.script.phases[context.beat] === phase,
  target: phase,
});

const machine = setup({
  types: {
    input: {} as Context,
    context: {} as Context,
    events: {} as { type: 'go'; beat: number } | { type: 'choose'; choice: number },
  },
}).createMachine({
  context: ({ input }) => input,
  initial: 'entering',
  on: { go: { target: '.entering', actions: assign({ beat: ({ event }) => event.beat }) } },
  states: {
    entering: { always: [phaseIs('run'), phaseIs('explain'), phaseIs('turn'), { target: 'predict' }] },
    // An answer can be chosen only while the outcome is hidden.
    predict: { on: { choose: { actions: assign({ choice: ({ event }) => event.choice }) } } },
    run: {},
    explain: {},
    turn: {},
  },
});

/** A learner's way through one lesson. */
export const startBeats = (context: Context) => createActor(machine, { input: context }).start();
export type Beats = ReturnType<typeof startBeats>;
