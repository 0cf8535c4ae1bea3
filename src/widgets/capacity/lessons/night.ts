import type { Lesson } from '../../../player/lesson/schema.ts';
import { is, say } from '../../../player/lesson/write.ts';
import { background, interactive, noLargerThan, noOverage, scenario } from './common.ts';

const etl = background('ETL', '01:00', 414_720, { every: '1d', duration: '1h' });
const reports = interactive('Power BI', 'day 2 08:00', 80, {
  for: '10h',
  perHour: 130,
  spread: 0.5,
  seed: 1,
});

export const night: Lesson = {
  format: 1,
  id: 'night',
  title: say('Does moving a job to the night free the day?', 'Mover um job para a madrugada libera o dia?'),
  skills: ['orchestrate', 'monitor-items'],
  scenario: scenario({ sku: 'F8', duration: '2d', jobs: [etl] }),
  predict: {
    step: 200,
    text: say(
      'A daily load of {jobCuSeconds} now runs from 01:00 to 02:00. What is the utilization at 14:00?',
      'Uma carga diária de {jobCuSeconds} agora roda da 01:00 às 02:00. Qual é a utilização às 14:00?',
    ),
    options: [
      {
        label: say('60%, as at 02:00', '60%, igual às 02:00'),
        claims: [is('utilizationPct', 'about', 60)],
        reply: say(
          'The job takes {utilizationPct} until tomorrow.',
          'O job ocupa {utilizationPct} até amanhã.',
        ),
      },
      {
        label: say('30%: it fades through the day', '30%: vai caindo ao longo do dia'),
        claims: [is('utilizationPct', 'about', 30)],
        reply: say(
          'The slices are all equal. It is the 24 h gauge that falls.',
          'As fatias são todas iguais. Quem cai é o medidor de 24 h.',
        ),
      },
      {
        label: say('0%: nothing is running', '0%: não há nada rodando'),
        claims: [is('utilizationPct', '=', 0)],
        reply: say(
          'The chart shows slices of finished jobs.',
          'O gráfico mostra fatias de jobs já terminados.',
        ),
      },
    ],
  },
  run: { step: 1680 },
  explain: [
    {
      step: -1,
      rule: 'smoothing',
      rival: { jobs: [{ ...etl, at: '13:00' }] },
      text: say(
        'Smoothing covers all 24 hours, whenever the job runs. [plum] Run A schedules it at 13:00, and from day 2 reads the same {A.utilizationPct}. Only a smaller job or a larger SKU lowers the [water] band.',
        'O smoothing cobre as 24 horas, seja qual for o horário do job. A [plum] execução A agenda o job às 13:00, e do dia 2 em diante marca os mesmos {A.utilizationPct}. Só um job menor ou um SKU maior baixa a [water] faixa.',
      ),
    },
  ],
  leavesOut: say(
    'Spark’s vCore limit and busy sources, where moving a job does help.',
    'O limite de vCores do Spark e origens ocupadas, casos em que mover o job ajuda.',
  ),
  turn: {
    step: -1,
    change: { jobs: [etl, reports] },
    text: say(
      'On day 2, users open reports too. Try moving the ETL, then find what does help.',
      'No dia 2, os usuários também abrem relatórios. Tente mover o ETL e depois descubra o que ajuda.',
    ),
    hint: say(
      'An incremental load would use far fewer CU-s.',
      'Uma carga incremental usaria bem menos CU-s.',
    ),
    goal: [
      is('peakUtilizationPct', '<=', 100),
      is('submitted', '>=', 1200, { label: say('The reports still run', 'Os relatórios ainda rodam') }),
      is('background', '>', 0, { label: say('The ETL still runs', 'O ETL ainda roda') }),
      noLargerThan(8),
      noOverage,
    ],
    solution: { jobs: [{ ...etl, cuSeconds: 100_000 }, reports] },
  },
};
