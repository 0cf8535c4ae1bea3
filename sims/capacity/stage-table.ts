import { initialTransition, transition } from 'xstate';
import { allEvents } from './stage-events.ts';
import { stageMachine } from './stage-machine.ts';

function explore() {
  const snapshots = [initialTransition(stageMachine)[0]];
  const indexOf = (next: (typeof snapshots)[number]) => {
    const known = snapshots.findIndex(({ value }) => JSON.stringify(value) === JSON.stringify(next.value));
    return known < 0 ? snapshots.push(next) - 1 : known;
  };
  const rows = [];
  for (const snapshot of snapshots) {
    const { value } = snapshot;
    rows.push({
      stage: value === 'ManuallyPaused' ? value : value.Active.throttling,
      surgeActive: snapshot.matches({ Active: { surge: 'on' } }),
      next: allEvents().map((event) => indexOf(transition(stageMachine, snapshot, event)[0])),
    });
  }
  return rows;
}

/**
 * Each state of the machine, the initial one first, and the row that each event leads to. A transition costs
 * 20 µs and a month has 86,400, so runs read this table. The build works it out ahead (tools/precompute.ts).
 */
export const STAGE_TABLE = explore();
