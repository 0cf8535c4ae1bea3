import type { Lesson } from '../../../player/lesson/schema.ts';
import { is, say } from '../../../player/lesson/write.ts';
import { background, interactive, neverThrottled, noLargerThan, noOverage, scenario } from './common.ts';

const load = background('Warehouse', '09:10', 3600, { duration: '2m' });

export const smoothing: Lesson = {
  format: 1,
  id: 'smoothing',
  title: say('Does one big job throttle a small SKU?', 'Um job grande causa throttling em um SKU pequeno?'),
  skills: ['monitor-items'],
  scenario: scenario({ sku: 'F2', start: '09:00', duration: '1h', jobs: [load] }),
  predict: {
    step: 19,
    text: say(
      'An F2 has a budget of {budget} every 30 seconds. A Warehouse load is about to use {jobCuSeconds@-1} in two minutes. How full is the capacity when it ends?',
      'Um F2 tem um orçamento de {budget} a cada 30 segundos. Uma carga no Warehouse vai usar {jobCuSeconds@-1} em dois minutos. Como fica a capacidade quando ela termina?',
    ),
    options: [
      {
        label: say('Far over the limit', 'Muito acima do limite'),
        claims: [is('utilizationPct', 'about', 1500)],
        reply: say(
          'Fabric does not count usage when it happens.',
          'O Fabric não conta o uso na hora em que acontece.',
        ),
      },
      {
        label: say('Full: the job slows to fit', 'Cheia: o job desacelera para caber'),
        claims: [is('utilizationPct', 'about', 100)],
        reply: say(
          'It runs at {jobCus} CUs on a capacity of {cus}.',
          'Ele roda a {jobCus} CUs em uma capacidade de {cus}.',
        ),
      },
      {
        label: say('Nearly empty', 'Quase vazia'),
        claims: [is('utilizationPct', 'about', 2)],
        reply: say('Utilization is only {utilizationPct}.', 'A utilização é de só {utilizationPct}.'),
      },
    ],
  },
  run: { step: 24 },
  explain: [
    {
      step: 50,
      rule: 'smoothing',
      text: say(
        'The job runs at full speed: that is bursting. Its usage is then [water-pale] booked over the next 24 hours: that is smoothing. Each of 2,880 timepoints gets a [water] slice of {background}.',
        'O job roda a toda velocidade: é o bursting. Depois, o uso é [water-pale] distribuído pelas próximas 24 horas: é o smoothing. Cada um dos 2.880 timepoints recebe uma [water] fatia de {background}.',
      ),
    },
    {
      step: 66,
      rule: 'interactiveWindow',
      change: { jobs: [load, interactive('Dashboard', '09:30', 400, { duration: '5s' })] },
      text: say(
        'That was a background job. [reed] Interactive work, such as opening a report, is spread over about 5 minutes. So a dashboard of only {jobCuSeconds} takes {interactive} a timepoint.',
        'Esse era um job em background. O uso [reed] interativo, como abrir um relatório, é distribuído por uns 5 minutos. Por isso um dashboard de só {jobCuSeconds} ocupa {interactive} por timepoint.',
      ),
    },
  ],
  leavesOut: say(
    'The minutes that real smoothing may take to start.',
    'Os minutos que o smoothing real pode levar para começar.',
  ),
  turn: {
    step: 50,
    text: say(
      'Raise the job’s CU-s until the F2 is nearly full.',
      'Aumente os CU-s do job até quase encher o F2.',
    ),
    hint: say('A day has 2,880 timepoints of {budget}.', 'Um dia tem 2.880 timepoints de {budget}.'),
    goal: [is('utilizationPct', '>=', 90), neverThrottled, noLargerThan(2), noOverage],
    solution: { jobs: [{ ...load, cuSeconds: 170_000 }] },
  },
};
