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
      'A job used {pct24h} of a day’s budget, and everything is rejected. The Metrics app shows {minutesToBurndown} to burndown. If nothing else runs, when are background jobs accepted again?',
      'Um job usou {pct24h} do orçamento de um dia, e tudo é rejeitado. O app de métricas mostra {minutesToBurndown} para o burndown. Se nada mais rodar, quando os jobs em background voltam a ser aceitos?',
    ),
    options: [
      {
        label: say('Any minute now', 'A qualquer minuto'),
        claims: [is('backgroundRecoveryMinutes', '<=', 5, { step: 240 })],
        reply: say('That counts only the debt so far.', 'Isso conta só a dívida até agora.'),
      },
      {
        label: say('In 24 hours, when smoothing ends', 'Em 24 horas, quando o smoothing acaba'),
        claims: [is('backgroundRecoveryMinutes', 'about', 1440, { step: 240 })],
        reply: say(
          'By then the debt is {carryforward@3120}.',
          'Até lá, a dívida chega a {carryforward@3120}.',
        ),
      },
      {
        label: say('In 36 hours', 'Em 36 horas'),
        claims: [is('backgroundRecoveryMinutes', 'about', 2160, { step: 240 })],
        reply: say('Only then is the 24 h gauge back at 100%.', 'Só então o medidor de 24 h volta a 100%.'),
      },
    ],
  },
  run: { step: 4560 },
  explain: [
    {
      step: -1,
      rule: 'recovery',
      text: say(
        'Minutes to burndown ignores booked usage, so it rose for a day, to {minutesToBurndown@3120}. The real waits were known from the start: {backgroundRecoveryMinutes@240} for background jobs, and {recoveryMinutes@240} for reports with no delay.',
        'O “minutes to burndown” ignora o uso reservado, então subiu por um dia, até {minutesToBurndown@3120}. As esperas reais eram conhecidas desde o início: {backgroundRecoveryMinutes@240} para jobs em background e {recoveryMinutes@240} para relatórios sem atraso.',
      ),
    },
  ],
  turn: {
    step: 240,
    ui: { panel: 'advice' },
    panels: ['advice', 'admin'],
    text: say(
      'End the incident within an hour, cheaply.',
      'Encerre o incidente em até uma hora, gastando pouco.',
    ),
    hint: say('Compare the five ways out.', 'Compare as cinco saídas.'),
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
