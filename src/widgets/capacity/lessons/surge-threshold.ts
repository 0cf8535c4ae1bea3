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
      'Surge protection rejects at 70%. A pipeline runs every half hour, enough to fill this F8 in a day. Where does utilization go?',
      'O surge protection rejeita em 70%. Um pipeline roda a cada meia hora, o bastante para encher este F8 em um dia. Para onde vai a utilização?',
    ),
    options: [
      {
        label: say('To 100%, with nothing rejected', 'A 100%, sem rejeitar nada'),
        claims: [is('utilizationPct', 'about', 100), is('rejected', '=', 0)],
        reply: say('The 24 h gauge reads only {pct24h}.', 'O medidor de 24 h marca só {pct24h}.'),
      },
      {
        label: say('It stops at 70%', 'Trava em 70%'),
        claims: [is('utilizationPct', 'about', 70)],
        reply: say('The threshold is on the 24 h gauge.', 'O limite vale para o medidor de 24 h.'),
      },
      {
        label: say('It falls back to 50%', 'Recua para 50%'),
        claims: [is('utilizationPct', 'about', 50)],
        reply: say(
          'Recovery matters only once protection has started.',
          'A recuperação só importa depois que a proteção atua.',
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
        'The gauge counts only what is [water-pale] already booked. Older jobs run out one by one, so the future is a triangle: half of the day. A full capacity reads {pct24h}, and never reaches 70%.',
        'O medidor só conta o que já está [water-pale] reservado. Os jobs antigos acabam um a um, então o futuro é um triângulo: metade do dia. Uma capacidade cheia marca {pct24h} e nunca chega a 70%.',
      ),
    },
  ],
  turn: {
    step: 0,
    ui: { panel: 'admin' },
    panels: ['admin'],
    text: say(
      'Set thresholds that keep 20% of the capacity free.',
      'Defina limites que deixem 20% da capacidade livre.',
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
