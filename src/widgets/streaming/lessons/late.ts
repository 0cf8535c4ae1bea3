import type { Lesson } from '../../../player/lesson/schema.ts';
import { is, say } from '../../../player/lesson/write.ts';
import { eventX, inSpark, named, onTime, sameDelay, scenario, tenSeconds, xCountsIn, xIs } from './common.ts';

const eventsWith = (arrival: number) => [...onTime(2, 8, 14, 23, 31, 38), eventX(12, arrival)];

export const late: Lesson = {
  format: 1,
  id: 'late',
  title: say('Is an event behind the watermark lost?', 'Um evento atrás do watermark se perde?'),
  skills: ['dirty-data', 'windowing'],
  scenario: scenario({ events: eventsWith(28), query: tenSeconds() }),
  predict: {
    step: 13,
    ui: { event: 'X' },
    text: say(
      'The watermark is at {watermark}. X has just arrived, stamped {eventTimestamp:X}, well behind it. What does Spark do with X?',
      'O watermark está em {watermark}. X acaba de chegar, com hora {eventTimestamp:X}, bem atrás dele. O que o Spark faz com X?',
    ),
    options: [
      {
        label: say('Drops it', 'Descarta'),
        claims: [xIs('dropped')],
        reply: say(
          'Spark promises to keep what is newer than the watermark, not to drop what is older.',
          'O Spark promete manter o que é mais novo que o watermark, não descartar o que é mais velho.',
        ),
      },
      {
        label: say('Counts it in its own window', 'Conta na própria janela'),
        claims: [xCountsIn('12:00:10')],
        reply: say(
          'Its window is still open, so X counts like any other.',
          'A janela dele ainda está aberta, então X conta como qualquer outro.',
        ),
      },
      {
        label: say('Counts it in the current window', 'Conta na janela atual'),
        claims: [xCountsIn('12:00:20')],
        reply: say(
          'Spark never changes an event’s time. Eventstream does.',
          'O Spark nunca muda a hora de um evento. O Eventstream muda.',
        ),
      },
    ],
  },
  run: { step: 14, ui: { event: 'X' } },
  explain: [
    {
      rule: 'spark.lateness',
      ui: { event: 'X' },
      text: say(
        'Lateness belongs to the window. Spark compares the window’s end, {windowEnd:12:00:10}, with the watermark, {lateWatermark}, and never looks at the event’s own time. [amber] So X is in the water but safe. [brick] Events are lost only on the hatched ground, where the tide has covered a whole window.',
        'Quem se atrasa é a janela. O Spark compara o fim dela, {windowEnd:12:00:10}, com o watermark, {lateWatermark}, e nem olha a hora do evento. [amber] Por isso X está na água, mas a salvo. [brick] Eventos só se perdem na área hachurada, onde a maré já cobriu uma janela inteira.',
      ),
    },
  ],
  turn: {
    ui: { event: 'X' },
    panels: ['event'],
    text: say(
      'Drag X down, so that it arrives later and later, until it is lost.',
      'Arraste X para baixo, para que chegue cada vez mais tarde, até se perder.',
    ),
    hint: say(
      'It must arrive after e5 has pushed the watermark past 12:00:20.',
      'Ele precisa chegar depois que e5 empurrar o watermark para além de 12:00:20.',
    ),
    goal: [
      named('X is dropped', 'X é descartado', xIs('dropped')),
      is('eventTimestamp', '=', '12:00:12', {
        of: 'X',
        label: say('X keeps its event time', 'X mantém a hora do evento'),
      }),
      sameDelay,
      inSpark,
    ],
    solution: { events: eventsWith(36) },
  },
};
