import type { Lesson } from '../../../player/lesson/schema.ts';
import { is, say } from '../../../player/lesson/write.ts';
import { background, interactive, noLargerThan, noOverage, scenario } from './common.ts';

const jobs = [
  background('Refresh', '06:00', 60_000, { every: '1h', duration: '10m' }),
  interactive('Power BI', '08:00', 90, { perHour: 60, spread: 0.5, seed: 1 }),
];

export const whoFirst: Lesson = {
  format: 1,
  id: 'who-first',
  title: say('Who is throttled first: jobs or people?', 'Quem sofre throttling primeiro: jobs ou pessoas?'),
  skills: ['monitor-refresh', 'configure-workspace'],
  scenario: scenario({ sku: 'F8', start: '06:00', duration: '16h', jobs }),
  predict: {
    step: 900,
    text: say(
      'An hourly refresh is slowly filling this F8, while people use reports. By early evening it is overloaded. Who feels it?',
      'Um refresh de hora em hora vai enchendo este F8, enquanto as pessoas usam relatórios. No fim da tarde ele está sobrecarregado. Quem sente?',
    ),
    options: [
      {
        label: say('The refresh, to protect users', 'O refresh, para proteger os usuários'),
        claims: [is('backgroundRejected', '>', 0), is('interactiveThrottled', '=', 0)],
        reply: say(
          'It is the reverse. Background jobs are the last to be stopped.',
          'É o contrário. Os jobs em background são os últimos a serem barrados.',
        ),
      },
      {
        label: say('The people using reports', 'As pessoas que usam relatórios'),
        claims: [is('interactiveThrottled', '>', 0), is('backgroundRejected', '=', 0)],
        reply: say(
          '{interactiveThrottled} report queries have been delayed or rejected, and {backgroundRejected} refreshes.',
          'Consultas atrasadas ou rejeitadas: {interactiveThrottled}. Refreshes rejeitados: {backgroundRejected}.',
        ),
      },
      {
        label: say('Both at once', 'Os dois ao mesmo tempo'),
        claims: [is('interactiveThrottled', '>', 0), is('backgroundRejected', '>', 0)],
        reply: say(
          'That needs the 24 h gauge over 100%. It reads {pct24h}.',
          'Isso exige o medidor de 24 h acima de 100%. Ele marca {pct24h}.',
        ),
      },
    ],
  },
  run: { step: 1500 },
  explain: [
    {
      step: 1500,
      rule: 'stages',
      text: say(
        'Interactive work answers to the two short gauges, now {pct10m} and {pct60m}. Background work answers only to the 24 h gauge, now {pct24h}. So the refresh that caused the trouble keeps running, and people are turned away. Surge protection exists to reverse that.',
        'O trabalho interativo responde aos dois medidores curtos, agora em {pct10m} e {pct60m}. O background responde só ao de 24 h, agora em {pct24h}. Assim, o refresh que causou o problema continua rodando, e as pessoas são barradas. O surge protection existe para inverter isso.',
      ),
    },
  ],
  turn: {
    step: 0,
    ui: { panel: 'admin' },
    panels: ['admin'],
    text: say(
      'Protect the people with surge protection, and leave the jobs as they are.',
      'Proteja as pessoas com o surge protection, sem mexer nos jobs.',
    ),
    hint: say(
      'Play to 14:00 and read the 24 h gauge. Reject at about that level.',
      'Avance até 14:00 e leia o medidor de 24 h. Rejeite por volta desse nível.',
    ),
    goal: [
      is('interactiveThrottled', '=', 0, {
        label: say('No report is throttled', 'Nenhum relatório afetado'),
      }),
      is('submittedCuSeconds', '>=', 1_020_000, { label: say('The same jobs', 'Os mesmos jobs') }),
      noLargerThan(8),
      noOverage,
    ],
    solution: { actions: [{ at: '06:00', do: 'surge', reject: 50, recover: 30 }] },
  },
};
