import type { Lesson } from '../../../player/lesson/schema.ts';
import { is, say } from '../../../player/lesson/write.ts';
import { background, interactive, neverThrottled, noLargerThan, noOverage, scenario } from './common.ts';

const notebook = background('Notebook', '09:10', 3600, { duration: '2m' });

export const smoothing: Lesson = {
  format: 1,
  id: 'smoothing',
  title: say('Does one big job throttle a small SKU?', 'Um job grande causa throttling em um SKU pequeno?'),
  skills: ['monitor-items'],
  scenario: scenario({ sku: 'F2', start: '09:00', duration: '1h', jobs: [notebook] }),
  predict: {
    step: 19,
    text: say(
      'An F2 may use {budget} in each 30-second timepoint. A notebook is about to use {jobCuSeconds@-1} in two minutes. How full is the capacity when it finishes?',
      'Um F2 pode usar {budget} a cada timepoint de 30 segundos. Um notebook vai usar {jobCuSeconds@-1} em dois minutos. Qual é a utilização quando ele termina?',
    ),
    options: [
      {
        label: say('Far over the limit', 'Muito acima do limite'),
        claims: [is('utilizationPct', 'about', 1500)],
        reply: say(
          'That is how fast it really ran. Fabric does not count usage when it happens.',
          'Essa foi a velocidade real. O Fabric não conta o uso no momento em que ele acontece.',
        ),
      },
      {
        label: say('Exactly full: the job is slowed to fit', 'Exatamente 100%: o job desacelera para caber'),
        claims: [is('utilizationPct', 'about', 100)],
        reply: say(
          'The job is not slowed. It bursts to {jobCus} CUs on a capacity of {cus}.',
          'O job não desacelera. Ele faz burst até {jobCus} CUs em uma capacidade de {cus}.',
        ),
      },
      {
        label: say('Nearly empty', 'Quase zero'),
        claims: [is('utilizationPct', 'about', 2)],
        reply: say(
          'It reads {utilizationPct}: the usage is spread over the next 24 hours.',
          'A utilização é de {utilizationPct}: o uso é distribuído pelas próximas 24 horas.',
        ),
      },
    ],
  },
  run: { step: 24 },
  explain: [
    {
      step: 50,
      rule: 'smoothing',
      text: say(
        'The job runs at full speed: that is bursting. When it ends, its {jobCuSeconds} are cut into 2,880 equal slices, one for each timepoint of the next 24 hours: that is smoothing. Each [water] slice is {background}. The rest is [water-pale] already booked into the future.',
        'O job roda a toda velocidade: isso é o bursting. Ao terminar, seus {jobCuSeconds} são cortados em 2.880 fatias iguais, uma para cada timepoint das próximas 24 horas: isso é o smoothing. Cada [water] fatia tem {background}. O resto fica [water-pale] reservado no futuro.',
      ),
    },
    {
      step: 66,
      rule: 'interactiveWindow',
      change: { jobs: [notebook, interactive('Dashboard', '09:30', 400, { duration: '5s' })] },
      text: say(
        'That was a background job. [reed] Interactive work, such as opening a report, is spread over only about 5 minutes. So this dashboard, with just {jobCuSeconds}, takes {interactive} a timepoint, far more than the notebook.',
        'Aquele era um job em background. O trabalho [reed] interativo, como abrir um relatório, é distribuído por apenas uns 5 minutos. Por isso este dashboard, com só {jobCuSeconds}, ocupa {interactive} por timepoint, muito mais que o notebook.',
      ),
    },
  ],
  leavesOut: say(
    'Spark also has its own limit on vCores, and real smoothing may start some minutes late.',
    'O Spark tem ainda um limite próprio de vCores, e o smoothing real pode começar alguns minutos depois.',
  ),
  turn: {
    step: 50,
    text: say(
      'How big can the notebook get? Change its CU-s above the figure until the F2 is nearly full.',
      'Até onde o notebook pode crescer? Mude os CU-s acima da figura até quase encher o F2.',
    ),
    hint: say('A day has 2,880 timepoints of {budget}.', 'Um dia tem 2.880 timepoints de {budget}.'),
    goal: [is('utilizationPct', '>=', 90), neverThrottled, noLargerThan(2), noOverage],
    solution: { jobs: [{ ...notebook, cuSeconds: 170_000 }] },
  },
};
