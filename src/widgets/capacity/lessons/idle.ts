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
      'This F2 has been idle for five days, with {dayBudget} a day. Month end brings a job of {jobCuSeconds@-1}. What does the 24 h gauge read when it ends?',
      'Este F2 ficou ocioso por cinco dias, com {dayBudget} por dia. O fechamento do mês traz um job de {jobCuSeconds@-1}. Quanto marca o medidor de 24 h quando ele termina?',
    ),
    options: [
      {
        label: say('0%: the savings cover it', '0%: a economia cobre tudo'),
        claims: [is('pct24h', '=', 0)],
        reply: say('Unused budget is lost.', 'O orçamento sem uso se perde.'),
      },
      {
        label: say('About 75%: yesterday counts', 'Uns 75%: o dia de ontem conta'),
        claims: [is('pct24h', 'about', 75)],
        reply: say('The gauge looks ahead, not back.', 'O medidor olha para a frente, não para trás.'),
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
        'A capacity borrows from the future but never saves. After five idle days, throttling lasts {throttledMinutes}. [plum] Run A does the job on day 1: {A.throttledMinutes}.',
        'A capacidade pega emprestado do futuro, mas nunca poupa. Após cinco dias ociosos, o throttling dura {throttledMinutes}. A [plum] execução A roda o job no dia 1: {A.throttledMinutes}.',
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
      'Resize just before the job, and back a day later.',
      'Redimensione logo antes do job e volte um dia depois.',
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
