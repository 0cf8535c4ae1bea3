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
      'X comes from a device whose clock is an hour fast. The other events are on time. What does Spark drop?',
      'X vem de um dispositivo com o relógio uma hora adiantado. Os outros eventos estão no horário. O que o Spark descarta?',
    ),
    options: [
      {
        label: say('Only X', 'Só X'),
        claims: [xIs('dropped')],
        reply: say('Spark has no limit on early events.', 'O Spark não tem limite para eventos adiantados.'),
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
          'The watermark follows the newest event, right or wrong.',
          'O watermark segue o evento mais recente, certo ou errado.',
        ),
      },
    ],
  },
  run: { step: -1 },
  explain: [
    {
      rule: 'spark.advance',
      text: say(
        'All keys share one watermark, and it never goes back. X moved it to {watermark}, so for an hour every window is already closed. It survives a restart, in the checkpoint. Filter impossible times before `withWatermark`.',
        'O watermark é um só para todas as chaves, e nunca volta. X o levou a {watermark}, então por uma hora toda janela já está fechada. Reiniciar não adianta: ele fica no checkpoint. Filtre horários impossíveis antes do `withWatermark`.',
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
      'One of them drops events over 5 minutes early.',
      'Uma delas descarta eventos adiantados em mais de 5 minutos.',
    ),
    goal: [
      named('X is dropped', 'X é descartado', xIs('dropped')),
      is('eventsKept', '>=', 6),
      sameEvents(events),
    ],
    solution: { engine: 'eventstream' },
  },
};
