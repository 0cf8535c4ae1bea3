import type { Lesson } from '../../../player/lesson/schema.ts';
import { is, say } from '../../../player/lesson/write.ts';
import { eventX, named, onTime, sameEvents, scenario, tenSeconds, xIs } from './common.ts';

const events = [...onTime(2, 7, 16, 23, 28, 34), eventX(3611, 12)];
const ui = { event: 'X' };

export const wrongClock: Lesson = {
  format: 1,
  id: 'wrong-clock',
  title: say('What can one wrong clock do?', 'Que estrago faz um relógio errado?'),
  skills: ['dirty-data', 'resolve-errors'],
  scenario: scenario({ events, query: tenSeconds() }),
  predict: {
    step: 7,
    ui,
    text: say(
      'One device’s clock is an hour fast, and it sends X. The other events are on time. What does Spark lose?',
      'O relógio de um dispositivo está uma hora adiantado, e ele envia X. Os outros eventos estão no horário. O que o Spark perde?',
    ),
    options: [
      {
        label: say('Only X', 'Só X'),
        claims: [xIs('dropped')],
        reply: say(
          'Spark has no limit on early events. It believes X.',
          'O Spark não tem limite para eventos adiantados. Ele acredita em X.',
        ),
      },
      {
        label: say('Every event after X', 'Todos os eventos depois de X'),
        claims: [is('eventsDropped', '=', 4)],
        reply: say(
          'All {eventsDropped} are on time, and all are dropped.',
          'Os {eventsDropped} estão no horário, e todos são descartados.',
        ),
      },
      {
        label: say('Nothing', 'Nada'),
        claims: [is('eventsDropped', '=', 0)],
        reply: say(
          'The watermark follows the newest event, not the slowest device.',
          'O watermark segue o evento mais recente, não o dispositivo mais lento.',
        ),
      },
    ],
  },
  run: { step: -1 },
  explain: [
    {
      rule: 'spark.advance',
      text: say(
        'All keys share one watermark, and it never goes back. X sent it to {watermark}, so for an hour every honest event lands in a closed window. A restart does not help: the checkpoint keeps the watermark. Filter impossible times before withWatermark.',
        'Todas as chaves compartilham um watermark, e ele nunca volta. X o levou a {watermark}, então por uma hora todo evento correto cai em janela fechada. Reiniciar não ajuda: o checkpoint guarda o watermark. Filtre horários impossíveis antes do withWatermark.',
      ),
    },
  ],
  turn: {
    ui: { view: 'engines' },
    text: say(
      'Find the engine that rejects X and counts all the rest.',
      'Ache a engine que rejeita X e conta todo o resto.',
    ),
    hint: say(
      'One of them drops any event over 5 minutes ahead of its arrival.',
      'Uma delas descarta qualquer evento mais de 5 minutos à frente da chegada.',
    ),
    goal: [
      named('X is dropped', 'X é descartado', xIs('dropped')),
      is('eventsKept', '>=', 6),
      sameEvents(events),
    ],
    solution: { engine: 'eventstream' },
  },
};
