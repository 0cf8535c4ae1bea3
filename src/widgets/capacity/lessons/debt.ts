import type { Lesson } from '../../../player/lesson/schema.ts';
import { is, say } from '../../../player/lesson/write.ts';
import { allWorkRuns, interactive, neverThrottled, noLargerThan, noOverage, scenario } from './common.ts';

const dashboard = interactive('Dashboard', '09:05', 900, { duration: '5s' });
const excel = interactive('Excel', '09:06', 900, { duration: '5s' });

export const debt: Lesson = {
  format: 1,
  id: 'debt',
  title: say('Does over 100% mean throttled?', 'Passar de 100% significa throttling?'),
  skills: ['monitor-items'],
  scenario: scenario({ sku: 'F2', start: '09:00', duration: '40m', jobs: [dashboard] }),
  predict: {
    step: 9,
    text: say(
      'A dashboard is about to hold this F2 at {peakUtilizationPct@-1} for five minutes. What happens to other users?',
      'Um dashboard vai manter este F2 em {peakUtilizationPct@-1} por cinco minutos. O que acontece com os outros usuários?',
    ),
    options: [
      {
        label: say('Nothing', 'Nada'),
        claims: [is('stage', '=', 'NotOverloaded')],
        reply: say(
          'The excess becomes debt, and the 10 min gauge peaks at only {peakPct10m}.',
          'O excesso vira dívida, e o medidor de 10 min chega a apenas {peakPct10m}.',
        ),
      },
      {
        label: say('Their reports are delayed', 'Os relatórios deles atrasam'),
        claims: [is('stage', '=', 'InteractiveDelay')],
        reply: say('That needs the 10 min gauge over 100%.', 'Isso exige o medidor de 10 min acima de 100%.'),
      },
      {
        label: say('Their reports are rejected', 'Os relatórios deles são rejeitados'),
        claims: [is('stage', '=', 'InteractiveRejected')],
        reply: say(
          'That needs the 60 min gauge over 100%. It reads {pct60m}.',
          'Isso exige o medidor de 60 min acima de 100%. Ele marca {pct60m}.',
        ),
      },
    ],
  },
  run: { step: 19 },
  explain: [
    {
      step: 22,
      rule: 'carryforward',
      text: say(
        'Usage over the budget becomes [amber-hatch] debt, which Fabric calls carryforward: {carryforward@20} here. Later, [amber-pale] spare budget pays it off: that is burndown.',
        'O uso acima do orçamento vira [amber-hatch] dívida, que o Fabric chama de carryforward: aqui, {carryforward@20}. Depois, a [amber-pale] sobra do orçamento paga a dívida: é o burndown.',
      ),
    },
    {
      step: 24,
      rule: 'stages',
      change: { jobs: [{ ...dashboard, cuSeconds: 2700 }] },
      text: say(
        'After a heavier dashboard, utilization is {utilizationPct} and yet users are [amber] delayed: the debt puts the 10 min gauge at {pct10m}. Throttling follows the three gauges, never utilization.',
        'Após um dashboard mais pesado, a utilização é de {utilizationPct} e mesmo assim há [amber] atraso: a dívida leva o medidor de 10 min a {pct10m}. O throttling segue os três medidores, nunca a utilização.',
      ),
    },
  ],
  turn: {
    step: -1,
    change: { jobs: [dashboard, excel] },
    text: say(
      'Together, these two queries cause throttling. Drag them apart.',
      'Juntas, estas duas consultas causam throttling. Arraste uma para longe da outra.',
    ),
    hint: say('Let the first one’s debt burn down.', 'Deixe a dívida da primeira ser paga.'),
    goal: [neverThrottled, allWorkRuns(1800), noLargerThan(2), noOverage],
    solution: { jobs: [dashboard, { ...excel, at: '09:12' }] },
  },
};
