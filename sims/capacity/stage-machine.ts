import { setup } from 'xstate';
import type { Reading, StageEvent } from './stage-events.ts';

const when = (flag: Exclude<keyof Reading, 'type'>, target: string) => ({
  guard: ({ event }: { event: Reading }) => event[flag],
  target,
});

const createStageMachine = () =>
  setup({ types: { events: {} as StageEvent } }).createMachine({
    id: 'capacity',
    initial: 'Active',
    states: {
      Active: {
        type: 'parallel',
        on: { pause: 'ManuallyPaused' },
        states: {
          throttling: {
            initial: 'NotOverloaded',
            // On the parent, so that any stage can follow any other. The first line that holds wins.
            on: {
              reading: [
                when('overagePays', '.NotOverloaded'),
                when('pct24h', '.AllRejected'),
                when('pct60m', '.InteractiveRejected'),
                when('pct10m', '.InteractiveDelay'),
                { target: '.NotOverloaded' },
              ],
            },
            states: { NotOverloaded: {}, InteractiveDelay: {}, InteractiveRejected: {}, AllRejected: {} },
          },
          surge: {
            initial: 'off',
            states: {
              off: { on: { reading: when('surgeReached', 'on') } },
              on: { on: { reading: when('surgeRecovered', 'off'), 'surge-off': 'off' } },
            },
          },
        },
      },
      ManuallyPaused: { on: { resume: 'Active' } },
    },
  });

export const stageMachine = /* @__PURE__ */ createStageMachine();
