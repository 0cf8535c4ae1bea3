import type { Lesson } from '../../../player/lesson/schema.ts';
import { is, say } from '../../../player/lesson/write.ts';
import { every, inSpark, named, onTime, sameEvents, scenario, tenSeconds } from './common.ts';

const events = onTime(2, 7, 11, 16, 22, 27);
const closesAt = (time: string) => [is('windowClosedAt', '=', time, { of: '12:00' })];

export const tide: Lesson = {
  format: 1,
  id: 'tide',
  title: say('When does a window give its result?', 'Quando uma janela entrega o resultado?'),
  skills: ['windowing', 'process-streams'],
  scenario: scenario({ events, query: tenSeconds(), spark: every(5) }),
  predict: {
    step: 4,
    text: say(
      'Spark counts events in 10-second windows, runs a batch every 5 s, and has a watermark delay of {delaySeconds}. When is the first window written?',
      'O Spark conta eventos em janelas de 10 segundos, roda um batch a cada 5 s e tem um watermark com delay de {delaySeconds}. Quando a primeira janela é gravada?',
    ),
    options: [
      {
        label: say('Now, as it has ended', 'Agora, pois ela terminou'),
        claims: closesAt('12:00:10'),
        reply: say(
          'Spark waits for stragglers. That is what the delay is for.',
          'O Spark espera os retardatários. É para isso que o delay existe.',
        ),
      },
      {
        label: say('At 12:00:15, after the delay', 'Às 12:00:15, após o delay'),
        claims: closesAt('12:00:15'),
        reply: say(
          'The delay is counted back from the newest event, not on the clock.',
          'O delay é descontado do evento mais recente, não do relógio.',
        ),
      },
      {
        label: say('At 12:00:20, when e4 is read', 'Às 12:00:20, quando e4 é lido'),
        claims: closesAt('12:00:20'),
        reply: say(
          'Close. e4 raises the watermark, but only for the next batch.',
          'Quase. e4 sobe o watermark, mas só para o próximo batch.',
        ),
      },
      {
        label: say('At 12:00:25', 'Às 12:00:25'),
        claims: closesAt('12:00:25'),
        reply: say(
          'This is the first batch whose watermark, {watermark}, has reached the window’s end.',
          'Este é o primeiro batch cujo watermark, {watermark}, alcançou o fim da janela.',
        ),
      },
    ],
  },
  run: { step: 10 },
  explain: [
    {
      step: 8,
      rule: 'spark.advance',
      text: say(
        'The watermark is the tide: the newest event time, less the delay. This batch reads e4, stamped {eventTimestamp:e4}, so the watermark will be {nextWatermark}. But a batch keeps the watermark it started with, {watermark}, and the window stays in the state store.',
        'O watermark é a maré: a hora do evento mais recente, menos o delay. Este batch lê e4, de {eventTimestamp:e4}, então o watermark será {nextWatermark}. Mas um batch mantém o watermark com que começou, {watermark}, e a janela continua no state store.',
      ),
    },
    {
      rule: 'spark.output',
      ui: { event: 'e1' },
      text: say(
        'In the next batch the tide covers the whole window. [reed] Append mode writes its one, final row, and frees its state. The result came {meanLatencySeconds} after the window ended.',
        'No batch seguinte, a maré cobre a janela inteira. [reed] O modo append grava sua única linha, definitiva, e libera o estado. O resultado veio {meanLatencySeconds} depois do fim da janela.',
      ),
    },
  ],
  leavesOut: say(
    'Several sources, each with its own watermark.',
    'Várias fontes, cada uma com seu watermark.',
  ),
  turn: {
    step: -1,
    panels: ['engine'],
    text: say(
      'Make the results come at most 10 s after their windows end.',
      'Faça os resultados saírem até 10 s após o fim das janelas.',
    ),
    hint: say('Shorten the delay, or the trigger’s interval.', 'Encurte o delay ou o intervalo do trigger.'),
    goal: [
      is('meanLatencySeconds', '<=', 10),
      named('Two windows are written', 'Duas janelas são gravadas', is('windowDeliveredCount', '>=', 4)),
      sameEvents(events),
      inSpark,
    ],
    solution: { query: tenSeconds('1s') },
  },
};
