import type { Lesson } from '../../../player/lesson/schema.ts';
import { is, say } from '../../../player/lesson/write.ts';
import { background, interactive, noLargerThan, noOverage, scenario } from './common.ts';

const etl = background('ETL', '01:00', 414_720, { every: '1d', duration: '1h' });
const reports = interactive('Power BI', '08:00', 80, {
  every: '1d',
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
  scenario: scenario({ sku: 'F8', duration: '3d', jobs: [etl] }),
  predict: {
    step: 200,
    text: say(
      'To keep office hours free, a daily load now runs at 01:00. It uses {jobCuSeconds} and is done by 02:00. What is the utilization at 14:00, with nothing running?',
      'Para liberar o horário comercial, uma carga diária agora roda à 01:00. Ela usa {jobCuSeconds} e termina às 02:00. Qual é a utilização às 14:00, sem nada rodando?',
    ),
    options: [
      {
        label: say('0%: nothing is running', '0%: não há nada rodando'),
        claims: [is('utilizationPct', '=', 0)],
        reply: say(
          'The chart shows slices of finished jobs, not what is running. Stopping a job refunds nothing.',
          'O gráfico mostra fatias de jobs já terminados, não o que está rodando. Parar um job não devolve nada.',
        ),
      },
      {
        label: say('30%: it fades through the day', '30%: vai caindo ao longo do dia'),
        claims: [is('utilizationPct', 'about', 30)],
        reply: say(
          'The slices are all equal, so nothing fades. It is the 24 h gauge that falls.',
          'As fatias são todas iguais, então nada cai aos poucos. Quem cai é o medidor de 24 h.',
        ),
      },
      {
        label: say('60%, as at 02:00', '60%, igual às 02:00'),
        claims: [is('utilizationPct', 'about', 60)],
        reply: say(
          'Last night’s job is a flat band of {utilizationPct} until tomorrow.',
          'O job da madrugada é uma faixa plana de {utilizationPct} até amanhã.',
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
        'Each run is spread over 24 hours, and the next begins as it runs out. [plum] Run A schedules the same job at 13:00. From day 2 both read the same: {utilizationPct} and {A.utilizationPct}. Only a smaller job, or a larger SKU, lowers the [water] band.',
        'Cada execução é distribuída por 24 horas, e a seguinte começa quando ela acaba. A [plum] execução A agenda o mesmo job às 13:00. Do dia 2 em diante, as duas marcam igual: {utilizationPct} e {A.utilizationPct}. Só um job menor, ou um SKU maior, baixa a [water] faixa.',
      ),
    },
  ],
  leavesOut: say(
    'Moving a job can still help with Spark’s vCore limit and with busy data sources.',
    'Mover um job ainda pode ajudar com o limite de vCores do Spark e com fontes de dados ocupadas.',
  ),
  turn: {
    step: -1,
    change: { jobs: [etl, reports] },
    text: say(
      'Now users open reports on top of the band. Drag the ETL round the clock, then find what does help.',
      'Agora há relatórios em cima da faixa. Arraste o ETL pelo relógio e depois descubra o que ajuda de verdade.',
    ),
    hint: say(
      'An incremental load would use far fewer CU-s.',
      'Uma carga incremental usaria bem menos CU-s.',
    ),
    goal: [
      is('peakUtilizationPct', '<=', 100),
      is('submitted', '>=', 3800, { label: say('Keep the reports', 'Manter os relatórios') }),
      is('background', '>', 0, { label: say('Keep the ETL', 'Manter o ETL') }),
      noLargerThan(8),
      noOverage,
    ],
    solution: { jobs: [{ ...etl, cuSeconds: 100_000 }, reports] },
  },
};
