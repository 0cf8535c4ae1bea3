import type { PlacedEvent, Scenario } from '../../../../sims/streaming/index.ts';
import type { Condition } from '../../../player/lesson/schema.ts';
import { is, say } from '../../../player/lesson/write.ts';

export const scenario = (fields: Omit<Scenario, 'format' | 'sim'>) => ({
  format: 1,
  sim: 'streaming',
  start: '12:00',
  ...fields,
});

type Timed = PlacedEvent & { time: number; arrival: number };

/** In seconds after the start. A usual event takes a second to arrive. */
export const event = (
  time: number,
  arrival = time + 1,
  more: Pick<PlacedEvent, 'id' | 'key'> = {},
): Timed => ({ time, arrival, ...more });
export const onTime = (...times: number[]) => times.map((time) => event(time));
/** The event that a lesson is about. */
export const eventX = (time: number, arrival: number) => event(time, arrival, { id: 'X' });

export const tenSeconds = (delay = '5s') => ({ window: { type: 'tumbling', size: '10s' }, delay }) as const;
export const every = (seconds: number) => ({ trigger: { type: 'processingTime', every: seconds } }) as const;

export const sameEvents = (events: Timed[]) =>
  is(
    'totalLagSeconds',
    '=',
    events.reduce((sum, { time, arrival }) => sum + arrival - time, 0),
    { label: say('The events stay as they are', 'Os eventos ficam como estão') },
  );
export const inSpark = is('engine', '=', 'spark', {
  label: say('The engine is Spark', 'A engine é o Spark'),
});
export const inEventstream = is('engine', '=', 'eventstream', {
  label: say('The engine is Eventstream', 'A engine é o Eventstream'),
});
export const sameDelay = is('delaySeconds', '=', 5, {
  label: say('The delay stays 5 s', 'O delay continua 5 s'),
});
export const named = (en: string, pt: string, condition: Condition): Condition => ({
  ...condition,
  label: say(en, pt),
});
export const xIs = (fate: string) => is('eventFate', '=', fate, { of: 'X' });
export const xCountsIn = (start: string) =>
  is('eventWindow', '=', start, {
    of: 'X',
    label: say('X counts in its own window', 'X conta na própria janela'),
  });
