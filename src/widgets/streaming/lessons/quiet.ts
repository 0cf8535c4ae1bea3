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
        reply: say(
          'Only events move the watermark, never the clock.',
          'Só eventos movem o watermark, nunca o relógio.',
        ),
      },
      {
        label: say('In the next batch', 'No próximo batch'),
        claims: closesAt('12:00:20'),
        reply: say(
          'That batch moves the watermark only to {watermark}.',
          'Esse batch só leva o watermark até {watermark}.',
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
        'The watermark stays at {watermark} all night, short of the window’s end. Stopping the query does not write the window either.',
        'O watermark fica em {watermark} a noite toda, antes do fim da janela. Parar a consulta também não grava a janela.',
      ),
    },
    {
      rule: 'eventstream.idle',
      change: { engine: 'eventstream' },
      text: say(
        'In Eventstream, with no input, the watermark follows the clock, less the late arrival tolerance. The window is written {meanLatencySeconds} after its end.',
        'No Eventstream, sem entrada, o watermark segue o relógio, menos a tolerância a atraso. A janela é gravada {meanLatencySeconds} depois do fim.',
      ),
    },
  ],
  turn: {
    text: say('Get the second window into Spark’s sink.', 'Faça a segunda janela chegar ao sink do Spark.'),
    hint: say(
      'Add an event after 12:00:25, or change the output mode.',
      'Crie um evento depois de 12:00:25 ou mude o modo de saída.',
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
