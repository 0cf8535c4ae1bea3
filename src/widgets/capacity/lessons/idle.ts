import type { Lesson } from '../../../player/lesson/schema.ts';
import { is, say } from '../../../player/lesson/write.ts';
import { allWorkRuns, background, neverThrottled, noOverage, scenario } from './common.ts';

const monthEnd = background('Dataflow', 'day 6 00:00', 300_000, { duration: '2h' });

export const idle: Lesson = {
  format: 1,
  id: 'idle',
  title: say('Are idle days credit for month end?', 'Dias ociosos viram crédito para o fim do mês?'),
  skills: ['monitor-items'],
  scenario: scenario({ sku: 'F2', duration: '8d', jobs: [monthEnd] }),
  predict: {
    step: 14_000,
    text: say(
      'This F2 has left {dayBudget} unused on each of five days. Now month end brings one job of {jobCuSeconds@-1}. What does the 24 h gauge read when it ends?',
      'Este F2 deixou {dayBudget} sem uso em cada um de cinco dias. Agora o fechamento do mês traz um job de {jobCuSeconds@-1}. Quanto marca o medidor de 24 h quando ele termina?',
    ),
    options: [
      {
        label: say('0%: the savings cover it', '0%: a economia cobre tudo'),
        claims: [is('pct24h', '=', 0)],
        reply: say(
          'There are no savings. Budget that a timepoint does not use is gone.',
          'Não existe economia. O orçamento que um timepoint não usa se perde.',
        ),
      },
      {
        label: say('About 75%: yesterday counts', 'Uns 75%: o dia de ontem conta'),
        claims: [is('pct24h', 'about', 75)],
        reply: say(
          'The 24 hours of the gauge lie ahead, not behind.',
          'As 24 horas do medidor ficam à frente, não para trás.',
        ),
      },
      {
        label: say('About 175%: as on a new capacity', 'Uns 175%: como em uma capacidade nova'),
        claims: [is('pct24h', 'about', 175)],
        reply: say(
          'It reads {pct24h}, and every new job is rejected.',
          'Ele marca {pct24h}, e todo job novo é rejeitado.',
        ),
      },
    ],
  },
  run: { step: 14_640 },
  explain: [
    {
      step: -1,
      rule: 'carryforward',
      rival: { jobs: [{ ...monthEnd, at: '00:00' }] },
      text: say(
        'A capacity can borrow from the future but never save from the past. [plum] Run A does the same job on day 1, with no quiet days before it. It is throttled for {A.throttledMinutes}; after five quiet days, for {throttledMinutes}.',
        'Uma capacidade pode tomar emprestado do futuro, mas nunca poupar do passado. A [plum] execução A roda o mesmo job no dia 1, sem dias calmos antes. Ela fica {A.throttledMinutes} em throttling; após cinco dias calmos, são {throttledMinutes}.',
      ),
    },
  ],
  turn: {
    step: 14_400,
    ui: { panel: 'admin' },
    panels: ['admin'],
    text: say(
      'Get through month end without paying for a larger SKU all week.',
      'Passe pelo fechamento sem pagar um SKU maior a semana inteira.',
    ),
    hint: say(
      'Resize just before the job. Smoothing lasts a day, so the larger SKU must too.',
      'Redimensione logo antes do job. O smoothing dura um dia, então o SKU maior também precisa durar.',
    ),
    goal: [neverThrottled, allWorkRuns(300_000), is('cost', '<=', 100), noOverage],
    solution: {
      actions: [
        { at: 'day 6 00:00', do: 'resize', sku: 'F4' },
        { at: 'day 7 02:00', do: 'resize', sku: 'F2' },
      ],
    },
  },
};
