import type { Lesson } from '../../../player/lesson/schema.ts';
import { is, say } from '../../../player/lesson/write.ts';
import { every, inSpark, named, onTime, scenario, tenSeconds } from './common.ts';

const closesAt = (time: string) => [is('windowClosedAt', '=', time, { of: '12:00:10' })];

export const quiet: Lesson = {
  format: 1,
  id: 'quiet',
  title: say('Where did the last window go?', 'Cadê a última janela?'),
  skills: ['process-streams', 'resolve-errors'],
  scenario: scenario({ events: onTime(2, 7, 13, 18), query: tenSeconds(), spark: every(5) }),
  predict: {
    step: 7,
    text: say(
      'e4 is the last event of the day, and the query keeps running. When is its window written?',
      'e4 é o último evento do dia, e a consulta continua rodando. Quando a janela dele é gravada?',
    ),
    options: [
      {
        label: say('When the delay has passed', 'Quando o delay passar'),
        claims: closesAt('12:00:25'),
        reply: say('The clock never moves Spark’s watermark.', 'O relógio nunca move o watermark do Spark.'),
      },
      {
        label: say('In the next batch', 'No próximo batch'),
        claims: closesAt('12:00:20'),
        reply: say(
          'That batch raises the watermark only to {watermark}.',
          'Esse batch só sobe o watermark até {watermark}.',
        ),
      },
      {
        label: say('Not until a newer event comes', 'Só quando vier um evento mais novo'),
        claims: closesAt('none'),
        reply: say(
          'Its {windowCount:12:00:10} events wait in the state store.',
          'Seus {windowCount:12:00:10} eventos esperam no state store.',
        ),
      },
    ],
  },
  run: { step: -1 },
  explain: [
    {
      rule: 'spark.advance',
      text: say(
        'Only events raise the tide. It has stopped at {watermark}, short of the window’s end, and it stays there all night. Stopping the query does not flush the window either.',
        'Só eventos sobem a maré. Ela parou em {watermark}, antes do fim da janela, e fica ali a noite toda. Parar a consulta também não libera a janela.',
      ),
    },
    {
      rule: 'eventstream.idle',
      change: { engine: 'eventstream' },
      text: say(
        'Eventstream differs. With no input its watermark follows the clock, less the late arrival tolerance, so the shore is a slope. The same window is written {meanLatencySeconds} after its end.',
        'O Eventstream é diferente. Sem entrada, o watermark dele segue o relógio, menos a tolerância a atraso, e a margem vira uma rampa. A mesma janela é gravada {meanLatencySeconds} depois de terminar.',
      ),
    },
  ],
  turn: {
    text: say('Get the second window into Spark’s sink.', 'Faça a segunda janela chegar ao sink do Spark.'),
    hint: say(
      'Add a heartbeat event at 12:00:25 or later, or change the output mode.',
      'Crie um evento de heartbeat a partir de 12:00:25, ou mude o modo de saída.',
    ),
    goal: [
      named(
        'The sink counts e3 and e4',
        'O sink conta e3 e e4',
        is('windowDeliveredCount', '>=', 2, { of: '12:00:10' }),
      ),
      inSpark,
    ],
    solution: { events: onTime(2, 7, 13, 18, 26) },
  },
};
