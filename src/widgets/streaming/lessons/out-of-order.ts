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
      'This Eventstream tolerates 15 s of late arrival; its other policies are the defaults. X is about to arrive, only {eventLagSeconds:X} late. Where does it count?',
      'Este Eventstream tolera 15 s de atraso na chegada; as outras políticas ficam no padrão. X está para chegar, com só {eventLagSeconds:X} de atraso. Onde ele conta?',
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
        reply: say(
          'Its timestamp is rewritten to {eventTimestamp:X}.',
          'O timestamp dele é reescrito para {eventTimestamp:X}.',
        ),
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
        'There are two tests. Late arrival compares an event with the clock: the dashed slope, which X passes. Out of order compares it with the newest event, and that tolerance is {delaySeconds}. [amber] X is moved up to the watermark, {eventTimestamp:X}, and silently counts in the wrong window.',
        'São dois testes. O de atraso compara o evento com o relógio: é a rampa tracejada, e X passa. O de desordem o compara com o evento mais recente, e essa tolerância é {delaySeconds}. [amber] X é levado até o watermark, {eventTimestamp:X}, e conta na janela errada sem aviso.',
      ),
    },
  ],
  leavesOut: say(
    'Any difference from the defaults of Azure Stream Analytics, on which Eventstream runs.',
    'Diferenças em relação aos padrões do Azure Stream Analytics, sobre o qual o Eventstream roda.',
  ),
  turn: {
    ui,
    text: say(
      'Make X count in its own window, with no timestamp changed.',
      'Faça X contar na própria janela, sem que nenhum timestamp mude.',
    ),
    hint: say('X is 6 s behind e3.', 'X está 6 s atrás de e3.'),
    goal: [xCountsIn('12:00'), is('eventsAdjusted', '=', 0), sameEvents(events), inEventstream],
    solution: { query: tenSeconds('6s') },
  },
};
