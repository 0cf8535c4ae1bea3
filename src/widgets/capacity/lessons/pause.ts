import type { Lesson } from '../../../player/lesson/schema.ts';
import { is, say } from '../../../player/lesson/write.ts';
import { allWorkRuns, background, neverThrottled, scenario } from './common.ts';

export const pause: Lesson = {
  format: 1,
  id: 'pause',
  title: say('Run for an hour, pause, pay for an hour?', 'Rodar uma hora, pausar e pagar só uma hora?'),
  skills: ['monitor-items'],
  scenario: scenario({
    sku: 'F32',
    start: '09:00',
    duration: '90m',
    jobs: [background('Pipeline', '09:00', 11_500, { duration: '25s' })],
    actions: [{ at: '10:00', do: 'pause' }],
  }),
  predict: {
    step: 80,
    text: say(
      'This F32 ran a job of {jobCuSeconds}, a tenth of an hour’s budget. At 10:00 you pause it. What is billed on top of the hour?',
      'Este F32 rodou um job de {jobCuSeconds}, um décimo do orçamento de uma hora. Às 10:00, você pausa a capacidade. O que é cobrado além dessa hora?',
    ),
    options: [
      {
        label: say('Nothing: the hour had room for it', 'Nada: coube dentro da hora'),
        claims: [is('pauseBilled', '=', 0)],
        reply: say(
          'Spare budget pays debt, never booked usage.',
          'A sobra do orçamento paga dívida, nunca o uso reservado.',
        ),
      },
      {
        label: say('Nearly the whole job', 'Quase o job inteiro'),
        claims: [is('pauseBilled', 'about', 11_000)],
        reply: say('The pause bills {pauseBilled} at once.', 'A pausa cobra {pauseBilled} de uma vez.'),
      },
      {
        label: say('The job, at three times the price', 'O job, pelo triplo do preço'),
        claims: [is('overageBilled', '>', 0)],
        reply: say(
          'That is the price of overage, not of a pause.',
          'Esse é o preço do overage, não da pausa.',
        ),
      },
    ],
  },
  run: { step: 120 },
  explain: [
    {
      step: 120,
      rule: 'pause',
      text: say(
        'Only one of the 24 hours of smoothing had passed. A pause bills all debt and [water-pale] booked usage, here {pauseCost}, and shows as a spike of {utilizationPct}. The capacity resumes with nothing owed, so a pause also ends throttling.',
        'Só uma das 24 horas de smoothing tinha passado. A pausa cobra toda a dívida e o [water-pale] uso reservado, aqui {pauseCost}, e aparece como um pico de {utilizationPct}. A capacidade volta sem dever nada, então pausar também encerra o throttling.',
      ),
    },
  ],
  leavesOut: say('Storage, and regional prices.', 'O armazenamento e os preços por região.'),
  turn: {
    step: -1,
    text: say(
      'This morning costs {cost}. Do the same work for under a dollar.',
      'Esta manhã custa {cost}. Faça o mesmo trabalho por menos de um dólar.',
    ),
    hint: say('Shrink the SKU, or pause earlier.', 'Diminua o SKU ou pause mais cedo.'),
    goal: [is('cost', '<', 1), allWorkRuns(11_500), neverThrottled],
    solution: { sku: 'F2' },
  },
};
