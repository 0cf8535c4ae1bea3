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
      'This notebook has been running at {jobCus} CUs on an F8 for hours, and nothing has stopped it. What state is the capacity in when it ends?',
      'Este notebook roda há horas a {jobCus} CUs em um F8, e nada o impediu. Em que estado fica a capacidade quando ele termina?',
    ),
    options: [
      {
        label: say('Healthy: bursting is free', 'Saudável: o bursting é de graça'),
        claims: [is('stage', '=', 'NotOverloaded')],
        reply: say(
          'Bursting lends speed. Every CU-second is still charged.',
          'O bursting empresta velocidade. Cada CU-segundo continua sendo cobrado.',
        ),
      },
      {
        label: say('Delays, as stages come in order', 'Com atraso, pois os estágios vêm em ordem'),
        claims: [is('stage', '=', 'InteractiveDelay')],
        reply: say(
          'Any stage can follow any other. All three gauges jump together.',
          'Qualquer estágio pode vir após qualquer outro. Os três medidores saltam juntos.',
        ),
      },
      {
        label: say('Everything is rejected', 'Tudo é rejeitado'),
        claims: [is('stage', '=', 'AllRejected')],
        reply: say(
          'The job cost {pct24h} of a day, so the capacity goes straight to the last stage.',
          'O job custou {pct24h} de um dia, e a capacidade vai direto ao último estágio.',
        ),
      },
    ],
  },
  run: { step: 2280 },
  explain: [
    {
      step: 6000,
      rule: 'smoothing',
      text: say(
        'A CU is a rate; CU-seconds are the amount. An F8 has {dayBudget} a day. The notebook may run faster than 8 CUs, but it used {jobCuSeconds}, and smoothing spreads that over only one day. Work in flight is never throttled: whoever comes next pays.',
        'CU é uma taxa; CU-segundos são a quantidade. Um F8 tem {dayBudget} por dia. O notebook pode rodar acima de 8 CUs, mas usou {jobCuSeconds}, e o smoothing distribui isso por um dia só. O que já está rodando nunca sofre throttling: quem paga é quem vem depois.',
      ),
    },
  ],
  leavesOut: say(
    'Long jobs may report usage while they run. Here it is all reported at the end.',
    'Jobs longos podem informar o uso enquanto rodam. Aqui, tudo é informado no fim.',
  ),
  turn: {
    step: 4000,
    panels: ['advice'],
    text: say(
      'Find the smallest SKU that carries this notebook.',
      'Ache o menor SKU que aguenta este notebook.',
    ),
    hint: say(
      'Divide its CU-seconds by the 86,400 seconds of a day.',
      'Divida os CU-segundos dele pelos 86.400 segundos de um dia.',
    ),
    goal: [
      neverThrottled,
      allWorkRuns(1_426_222),
      { ...noLargerThan(32), label: say('No larger than it must be', 'Sem ser maior que o necessário') },
      noOverage,
    ],
    solution: { sku: 'F32' },
  },
};
