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
      'This F32 ran one job of {jobCuSeconds}, a tenth of what an hour allows. At 10:00 the admin pauses it. What is billed on top of the hour?',
      'Este F32 rodou um job de {jobCuSeconds}, um décimo do que cabe em uma hora. Às 10:00, o admin pausa a capacidade. O que é cobrado além dessa hora?',
    ),
    options: [
      {
        label: say('Nothing: the hour had room for it', 'Nada: coube dentro da hora'),
        claims: [is('pauseBilled', '=', 0)],
        reply: say(
          'Spare budget pays off debt only. It never brings booked slices forward.',
          'A sobra do orçamento só paga dívida. Ela nunca antecipa fatias reservadas.',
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
          'Three times is the price of overage. A pause bills at the ordinary rate.',
          'O triplo é o preço do overage. A pausa cobra o preço normal.',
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
        'Only one of the job’s 24 hours of slices had passed. A pause settles all debt and all [water-pale] booked usage: {pauseBilled}, or {pauseCost}. The Metrics app shows that as one spike of {utilizationPct}. The capacity resumes owing nothing, so a pause also ends throttling.',
        'Só uma das 24 horas de fatias do job tinha passado. A pausa acerta toda a dívida e todo o [water-pale] uso reservado: {pauseBilled}, ou {pauseCost}. O app de métricas mostra isso como um pico de {utilizationPct}. A capacidade volta sem dever nada, então pausar também encerra o throttling.',
      ),
    },
  ],
  leavesOut: say(
    'Storage is billed during a pause, and prices differ by region.',
    'O armazenamento é cobrado durante a pausa, e os preços variam por região.',
  ),
  turn: {
    step: -1,
    text: say(
      'This morning costs {cost}. Do the same work for under a dollar.',
      'Esta manhã custa {cost}. Faça o mesmo trabalho por menos de um dólar.',
    ),
    hint: say(
      'The job is billed either way. What you can save is the idle SKU: shrink it, or drag the pause earlier.',
      'O job é cobrado de todo jeito. Dá para economizar o SKU ocioso: diminua-o ou arraste a pausa para mais cedo.',
    ),
    goal: [is('cost', '<', 1), allWorkRuns(11_500), neverThrottled],
    solution: { sku: 'F2' },
  },
};
