import type { Lesson } from '../../../player/lesson/schema.ts';
import { is, say } from '../../../player/lesson/write.ts';
import { background, noLargerThan, scenario } from './common.ts';

const surge = { at: '00:00', do: 'surge', reject: 70, recover: 50 } as const;

export const surgeThreshold: Lesson = {
  format: 1,
  id: 'surge-threshold',
  title: say('Does a 70% surge threshold mean 70% full?', 'Surge protection em 70% significa 70% de uso?'),
  skills: ['configure-workspace'],
  scenario: scenario({
    sku: 'F8',
    duration: '2d',
    jobs: [background('Pipeline', '00:00', 14_400, { every: '30m', duration: '5m' })],
    actions: [surge],
  }),
  predict: {
    step: 720,
    text: say(
      'Surge protection is set to reject at 70%. A pipeline runs every half hour, enough to fill this F8 in a day. How high does utilization get?',
      'O surge protection está configurado para rejeitar em 70%. Um pipeline roda a cada meia hora, o bastante para encher este F8 em um dia. Até onde vai a utilização?',
    ),
    options: [
      {
        label: say('It is held at about 70%', 'Fica contida em uns 70%'),
        claims: [is('utilizationPct', 'about', 70)],
        reply: say(
          'The threshold is not on utilization. It is on the 24 h gauge.',
          'O limite não vale para a utilização. Vale para o medidor de 24 h.',
        ),
      },
      {
        label: say('It falls back to 50%', 'Recua para 50%'),
        claims: [is('utilizationPct', 'about', 50)],
        reply: say(
          'The recovery threshold matters only once protection has started. It never did.',
          'O limite de recuperação só importa depois que a proteção atua. Ela nunca atuou.',
        ),
      },
      {
        label: say('To 100%, with nothing rejected', 'A 100%, sem rejeitar nada'),
        claims: [is('utilizationPct', 'about', 100), is('rejected', '=', 0)],
        reply: say(
          'Utilization is {utilizationPct}, and the 24 h gauge reads only {pct24h}.',
          'A utilização é de {utilizationPct}, e o medidor de 24 h marca só {pct24h}.',
        ),
      },
    ],
  },
  run: { step: 2900 },
  explain: [
    {
      step: 2900,
      rule: 'surge',
      text: say(
        'The 24 h gauge looks only at what is [water-pale] already booked. Under a steady load, older jobs run out one by one, so the future is a triangle: half of the day. A full capacity reads {pct24h}, and a threshold of 70% is never reached.',
        'O medidor de 24 h olha só para o que está [water-pale] reservado. Com carga constante, os jobs antigos acabam um a um, e o futuro é um triângulo: metade do dia. Uma capacidade cheia marca {pct24h}, e um limite de 70% nunca é atingido.',
      ),
    },
  ],
  turn: {
    step: 0,
    ui: { panel: 'admin' },
    panels: ['admin'],
    text: say(
      'Set thresholds that keep a fifth of the capacity free for people.',
      'Defina limites que deixem um quinto da capacidade livre para as pessoas.',
    ),
    hint: say(
      'The gauge reads about half the utilization.',
      'O medidor marca cerca de metade da utilização.',
    ),
    goal: [
      is('peakUtilizationPct', '<=', 80),
      is('submittedCuSeconds', '>=', 1_382_400, { label: say('The same jobs', 'Os mesmos jobs') }),
      is('backgroundRejected', '<=', 48),
      noLargerThan(8),
    ],
    solution: { actions: [{ ...surge, reject: 37, recover: 35 }] },
  },
};
