import type { Lesson } from '../../../player/lesson/schema.ts';
import { is, say } from '../../../player/lesson/write.ts';
import { allWorkRuns, background, neverThrottled, noLargerThan, noOverage, scenario } from './common.ts';

export const burst: Lesson = {
  format: 1,
  id: 'burst',
  title: say('How can an F8 use 23 CUs?', 'Como um F8 pode usar 23 CUs?'),
  skills: ['monitor-items', 'optimize-spark'],
  scenario: scenario({
    sku: 'F8',
    duration: '3d',
    jobs: [background('Notebook', '02:00', 1_426_222, { duration: '17h' })],
  }),
  predict: {
    step: 1800,
    text: say(
      'This notebook has run at {jobCus} CUs on an F8 for hours. What state is the capacity in when it ends?',
      'Este notebook roda há horas a {jobCus} CUs em um F8. Como fica a capacidade quando ele termina?',
    ),
    options: [
      {
        label: say('Everything is rejected', 'Tudo é rejeitado'),
        claims: [is('stage', '=', 'AllRejected')],
        reply: say('The job used {pct24h} of a day’s budget.', 'O job usou {pct24h} do orçamento de um dia.'),
      },
      {
        label: say('Delays, as stages come in order', 'Com atraso, pois os estágios vêm em ordem'),
        claims: [is('stage', '=', 'InteractiveDelay')],
        reply: say('All three gauges can jump at once.', 'Os três medidores podem saltar de uma vez.'),
      },
      {
        label: say('Healthy: bursting is free', 'Saudável: o bursting é de graça'),
        claims: [is('stage', '=', 'NotOverloaded')],
        reply: say('Every CU-second is still charged.', 'Cada CU-segundo continua sendo cobrado.'),
      },
    ],
  },
  run: { step: 2280 },
  explain: [
    {
      step: 6000,
      rule: 'smoothing',
      text: say(
        'A CU is a rate; CU-seconds are the amount. An F8 has {dayBudget} a day, and the notebook used {jobCuSeconds}. A running job is never throttled: whoever comes next pays.',
        'CU é uma taxa; CU-segundos são a quantidade. Um F8 tem {dayBudget} por dia, e o notebook usou {jobCuSeconds}. Um job que já está rodando nunca sofre throttling: quem paga é quem vem depois.',
      ),
    },
  ],
  leavesOut: say('Jobs that report usage while they run.', 'Jobs que informam o uso enquanto rodam.'),
  turn: {
    step: 4000,
    panels: ['advice'],
    text: say('Find the smallest SKU that avoids throttling.', 'Ache o menor SKU que evita o throttling.'),
    hint: say(
      'Divide its CU-seconds by the 86,400 seconds of a day.',
      'Divida os CU-segundos dele pelos 86.400 segundos de um dia.',
    ),
    goal: [
      neverThrottled,
      allWorkRuns(1_426_222),
      { ...noLargerThan(32), label: say('No larger than it must be', 'Nada maior que o necessário') },
      noOverage,
    ],
    solution: { sku: 'F32' },
  },
};
