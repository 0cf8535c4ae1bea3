import type { Lesson } from '../../../player/lesson/schema.ts';
import { is, say } from '../../../player/lesson/write.ts';
import { event, inEventstream, named, sameEvents, scenario, tenSeconds } from './common.ts';

const events = [event(3, 46), event(8, 49), event(14, 52), event(17, 54), event(25, 58)];
const firstCountsIn = (start: string) => [is('eventWindow', '=', start, { of: 'e1' })];

export const oldEvents: Lesson = {
  format: 1,
  id: 'old-events',
  title: say(
    'Why do replayed events land in the current window?',
    'Por que eventos reenviados caem na janela atual?',
  ),
  skills: ['dirty-data', 'resolve-errors'],
  scenario: scenario({ engine: 'eventstream', events, query: tenSeconds('0s') }),
  predict: {
    text: say(
      'You resend old events to an Eventstream, in order. The query has TIMESTAMP BY and the default policies. Where does e1, stamped {eventTimestamp:e1}, count?',
      'Você reenvia eventos antigos a um Eventstream, em ordem. A consulta tem TIMESTAMP BY e as políticas padrão. Onde conta e1, com hora {eventTimestamp:e1}?',
    ),
    options: [
      {
        label: say('In its own window', 'Na própria janela'),
        claims: firstCountsIn('12:00'),
        reply: say(
          'It would in Spark, which has no clock. Eventstream has one.',
          'No Spark contaria, pois ele não olha o relógio. O Eventstream olha.',
        ),
      },
      {
        label: say('Nowhere', 'Em nenhuma'),
        claims: [is('eventFate', '=', 'dropped', { of: 'e1' })],
        reply: say('Only if the action is set to drop.', 'Só se a ação for descartar.'),
      },
      {
        label: say('In a window near its arrival', 'Em uma janela perto da chegada'),
        claims: firstCountsIn('12:00:40'),
        reply: say(
          'Its timestamp becomes {eventTimestamp:e1}.',
          'O timestamp dele vira {eventTimestamp:e1}.',
        ),
      },
    ],
  },
  run: { step: -1 },
  explain: [
    {
      rule: 'eventstream.late',
      text: say(
        'By default an event may be 5 s older than its arrival. Anything older is moved to that limit, so [amber] all {eventsAdjusted} events are adjusted. The payload keeps the old time, which makes the result look like a bug. The tolerance can go up to 20 days.',
        'Por padrão, um evento pode ser 5 s mais velho que a chegada. O que passa disso é movido para esse limite, então [amber] os {eventsAdjusted} eventos são ajustados. O payload mantém a hora antiga, e o resultado parece um bug. A tolerância vai até 20 dias.',
      ),
    },
    {
      rule: 'eventstream.timestamp',
      change: { eventstream: { timestampBy: 'arrival' } },
      text: say(
        'Without TIMESTAMP BY, which is how a query starts out, your time column is not used at all. Every event takes its arrival time, so e1 becomes {eventTimestamp:e1}, and no tolerance applies.',
        'Sem TIMESTAMP BY, que é como uma consulta começa, sua coluna de hora nem é usada. Todo evento recebe a hora de chegada, então e1 vira {eventTimestamp:e1}, e nenhuma tolerância se aplica.',
      ),
    },
  ],
  turn: {
    text: say('Put every event in its own window.', 'Ponha cada evento na própria janela.'),
    hint: say('e1 is {eventLagSeconds:e1} late.', 'e1 chega com {eventLagSeconds:e1} de atraso.'),
    goal: [
      named('e1 counts in its own window', 'e1 conta na própria janela', firstCountsIn('12:00')[0]!),
      is('eventsAdjusted', '=', 0),
      is('eventsKept', '>=', 5),
      sameEvents(events),
      inEventstream,
    ],
    solution: { eventstream: { lateTolerance: '45s' } },
  },
};
