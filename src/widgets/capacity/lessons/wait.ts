import type { Lesson } from '../../../player/lesson/schema.ts';
import { is, say } from '../../../player/lesson/write.ts';
import { allWorkRuns, background, scenario } from './common.ts';

export const wait: Lesson = {
  format: 1,
  id: 'wait',
  title: say('Is “minutes to burndown” how long I wait?', '“Minutes to burndown” é quanto vou esperar?'),
  skills: ['monitor-items'],
  scenario: scenario({
    sku: 'F2',
    duration: '3d',
    jobs: [background('Dataflow', '01:00', 432_000, { duration: '1h' })],
  }),
  predict: {
    step: 240,
    text: say(
      'A job has just cost {pct24h} of a day, and everything is rejected. The Metrics app shows {minutesToBurndown} to burndown. If nothing else runs, when do background jobs get in again?',
      'Um job acaba de custar {pct24h} de um dia, e tudo é rejeitado. O app de métricas mostra {minutesToBurndown} para o burndown. Se nada mais rodar, quando os jobs em background voltam a entrar?',
    ),
    options: [
      {
        label: say('Any minute now', 'A qualquer minuto'),
        claims: [is('backgroundRecoveryMinutes', '<=', 5, { step: 240 })],
        reply: say(
          'That figure counts only the debt so far, and the debt has hardly begun.',
          'Esse número conta só a dívida até agora, e ela mal começou.',
        ),
      },
      {
        label: say('In 24 hours, when smoothing ends', 'Em 24 horas, quando o smoothing acaba'),
        claims: [is('backgroundRecoveryMinutes', 'about', 1440, { step: 240 })],
        reply: say(
          'By then the slices have left a debt of {carryforward@3120}.',
          'Até lá, as fatias terão deixado uma dívida de {carryforward@3120}.',
        ),
      },
      {
        label: say('In 36 hours', 'Em 36 horas'),
        claims: [is('backgroundRecoveryMinutes', 'about', 2160, { step: 240 })],
        reply: say(
          'It takes {backgroundRecoveryMinutes@240} for the 24 h gauge to fall to 100%.',
          'O medidor de 24 h leva {backgroundRecoveryMinutes@240} para cair a 100%.',
        ),
      },
    ],
  },
  run: { step: 4560 },
  explain: [
    {
      step: -1,
      rule: 'recovery',
      text: say(
        'Minutes to burndown ignores usage that is still booked. It began at {minutesToBurndown@240} and rose for a day, to {minutesToBurndown@3120}. The true waits were known from the start: {backgroundRecoveryMinutes@240} for background jobs, and {recoveryMinutes@240} for reports with no delay.',
        'O minutes to burndown ignora o uso ainda reservado. Começou em {minutesToBurndown@240} e subiu por um dia, até {minutesToBurndown@3120}. As esperas reais eram conhecidas desde o início: {backgroundRecoveryMinutes@240} para jobs em background e {recoveryMinutes@240} para relatórios sem atraso.',
      ),
    },
  ],
  turn: {
    step: 240,
    ui: { panel: 'advice' },
    panels: ['advice', 'admin'],
    text: say(
      'Nobody can wait that long. End the incident within the hour, on a budget.',
      'Ninguém pode esperar tanto. Encerre o incidente em até uma hora, gastando pouco.',
    ),
    hint: say('Compare the five ways out, and try one.', 'Compare as cinco saídas e teste uma.'),
    goal: [
      is('throttledMinutes', '<=', 60),
      is('pausedMinutes', '<=', 60),
      is('cost', '<=', 50),
      allWorkRuns(432_000),
    ],
    solution: {
      actions: [
        { at: '02:05', do: 'pause' },
        { at: '02:07', do: 'resume' },
      ],
    },
  },
};
