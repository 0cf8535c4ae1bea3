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
      'An hourly refresh will overload this F8 by evening, while people use reports. Who is throttled?',
      'Um refresh de hora em hora vai sobrecarregar este F8 até a noite, enquanto as pessoas usam relatórios. Quem sofre throttling?',
    ),
    options: [
      {
        label: say('The refresh, to protect users', 'O refresh, para proteger os usuários'),
        claims: [is('backgroundRejected', '>', 0), is('interactiveThrottled', '=', 0)],
        reply: say(
          'Background jobs are the last to be rejected.',
          'Os jobs em background são os últimos a serem rejeitados.',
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
        'Interactive work is throttled by the two short gauges, now {pct10m} and {pct60m}; background jobs, only by the 24 h gauge, now {pct24h}. So the refresh at fault keeps running. Surge protection exists to reverse that.',
        'O uso interativo é barrado pelos dois medidores curtos, agora em {pct10m} e {pct60m}; os jobs em background, só pelo de 24 h, em {pct24h}. Assim, o refresh culpado continua rodando. O surge protection existe para inverter isso.',
      ),
    },
  ],
  turn: {
    step: 0,
    ui: { panel: 'admin' },
    panels: ['admin'],
    text: say('Protect the users with surge protection.', 'Proteja os usuários com o surge protection.'),
    hint: say(
      'Reject at what the 24 h gauge reads at 14:00.',
      'Rejeite no valor que o medidor de 24 h marca às 14:00.',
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
