import type { Lesson } from '../../../player/lesson/schema.ts';
import { is, say } from '../../../player/lesson/write.ts';
import { allWorkRuns, interactive, neverThrottled, noLargerThan, noOverage, scenario } from './common.ts';

export const gauge: Lesson = {
  format: 1,
  id: 'gauge',
  title: say('Is the throttling chart just the debt?', 'O gráfico de throttling é só a dívida?'),
  skills: ['monitor-items'],
  scenario: scenario({
    sku: 'F2',
    start: '09:00',
    duration: '30m',
    jobs: [interactive('DAX', '09:05', 1800, { duration: '10s' })],
  }),
  predict: {
    step: 9,
    text: say(
      'A query of {jobCuSeconds@-1} is about to finish on an idle F2. It brings no debt into its first timepoint. What does the 10 min gauge read then?',
      'Uma consulta de {jobCuSeconds@-1} vai terminar em um F2 ocioso. O primeiro timepoint dela começa sem dívida. Quanto marca o medidor de 10 min nesse instante?',
    ),
    options: [
      {
        label: say('0%, as there is no debt', '0%, pois não há dívida'),
        claims: [is('pct10m', '=', 0)],
        reply: say(
          'The gauge also counts usage that is booked but not yet due.',
          'O medidor conta também o uso reservado que ainda não venceu.',
        ),
      },
      {
        label: say('15%, for the first slice', '15%, pela primeira fatia'),
        claims: [is('pct10m', 'about', 15)],
        reply: say(
          'All ten slices lie in the next 10 minutes, and all of them count now.',
          'As dez fatias caem nos próximos 10 minutos, e todas contam desde já.',
        ),
      },
      {
        label: say('150%, for all of it', '150%, pela consulta toda'),
        claims: [is('pct10m', 'about', 150)],
        reply: say(
          'It reads {pct10m} at once, with a debt of {carryforward} brought in.',
          'Ele marca {pct10m} na hora, com dívida trazida de {carryforward}.',
        ),
      },
    ],
  },
  run: { step: 10 },
  explain: [
    {
      step: 15,
      rule: 'gaugeFormula',
      ui: { panel: 'timepoint', number: 'pct10m' },
      text: say(
        'A gauge stacks [amber-hatch] debt and [reed-pale] booked usage. This timepoint brought in {carryforward} of debt, and has {booked} booked. Together they fill {pct10m} of the next 10 minutes. A reading of 2,000% would be 200 minutes of the future.',
        'O medidor empilha a [amber-hatch] dívida e o [reed-pale] uso reservado. Este timepoint trouxe {carryforward} de dívida e tem {booked} reservados. Juntos, ocupam {pct10m} dos próximos 10 minutos. Uma leitura de 2.000% seriam 200 minutos do futuro.',
      ),
    },
  ],
  turn: {
    step: 15,
    text: say(
      'Find the smallest SKU on which this query never trips a gauge.',
      'Ache o menor SKU em que esta consulta não estoura nenhum medidor.',
    ),
    hint: say('Doubling the SKU halves every gauge.', 'Dobrar o SKU divide todos os medidores por dois.'),
    goal: [
      neverThrottled,
      allWorkRuns(1800),
      { ...noLargerThan(4), label: say('No larger than it must be', 'Sem ser maior que o necessário') },
      noOverage,
    ],
    solution: { sku: 'F4' },
  },
};
