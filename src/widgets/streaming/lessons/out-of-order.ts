import type { Lesson } from '../../../player/lesson/schema.ts';
import { is, say } from '../../../player/lesson/write.ts';
import { eventX, inEventstream, onTime, sameEvents, scenario, tenSeconds, xCountsIn, xIs } from './common.ts';

const events = [...onTime(2, 6, 14), eventX(8, 19)];
const ui = { event: 'X' };

export const outOfOrder: Lesson = {
  format: 1,
  id: 'out-of-order',
  title: say('Is an event within the late tolerance safe?', 'A tolerância a atraso protege o evento?'),
  skills: ['dirty-data', 'process-streams'],
  scenario: scenario({
    engine: 'eventstream',
    events,
    query: tenSeconds('0s'),
    eventstream: { lateTolerance: '15s' },
  }),
  predict: {
    step: 3,
    ui,
    text: say(
      'This Eventstream tolerates 15 s of late arrival, and otherwise has the defaults. X is only {eventLagSeconds:X} late. Where does it count?',
      'Este Eventstream tolera 15 s de atraso, e o resto fica no padrão. X chega com só {eventLagSeconds:X} de atraso. Onde ele conta?',
    ),
    options: [
      {
        label: say('In its own window', 'Na própria janela'),
        claims: [xCountsIn('12:00')],
        reply: say('e3 has already closed that window.', 'e3 já fechou essa janela.'),
      },
      {
        label: say('In the next window', 'Na janela seguinte'),
        claims: [xCountsIn('12:00:10')],
        reply: say('Its timestamp becomes {eventTimestamp:X}.', 'O timestamp dele vira {eventTimestamp:X}.'),
      },
      {
        label: say('Nowhere', 'Em nenhuma'),
        claims: [xIs('dropped')],
        reply: say(
          'The default action is to adjust, not to drop.',
          'A ação padrão é ajustar, não descartar.',
        ),
      },
    ],
  },
  run: { step: 4, ui },
  explain: [
    {
      rule: 'eventstream.out-of-order',
      ui,
      text: say(
        'There are two tolerances. Late arrival compares an event with the clock, and X passes. Out of order compares it with the newest event, and allows {delaySeconds}. So [amber] X is moved to the watermark, and silently counts in the wrong window.',
        'São duas tolerâncias. A de atraso compara o evento com o relógio, e X passa. A de fora de ordem compara com o evento mais recente, e aceita {delaySeconds}. Então [amber] X é movido para o watermark e conta na janela errada, sem aviso.',
      ),
    },
  ],
  leavesOut: say(
    'Any difference from Azure Stream Analytics’ defaults.',
    'Diferenças para os padrões do Azure Stream Analytics.',
  ),
  turn: {
    ui,
    text: say('Make X count in its own window.', 'Faça X contar na própria janela.'),
    hint: say('X is 6 s behind e3.', 'X está 6 s atrás de e3.'),
    goal: [xCountsIn('12:00'), is('eventsAdjusted', '=', 0), sameEvents(events), inEventstream],
    solution: { query: tenSeconds('6s') },
  },
};
