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
      'A dashboard is about to hold this F2 at {peakUtilizationPct@-1} for five minutes. What happens to other users meanwhile?',
      'Um dashboard vai manter este F2 em {peakUtilizationPct@-1} por cinco minutos. O que acontece com os outros usuários nesse tempo?',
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
        reply: say(
          'Delays start when more than 10 minutes of the future are spoken for. Utilization does not decide it.',
          'Os atrasos começam quando mais de 10 minutos do futuro estão comprometidos. Não é a utilização que decide.',
        ),
      },
      {
        label: say('Their reports are rejected', 'Os relatórios deles são rejeitados'),
        claims: [is('stage', '=', 'InteractiveRejected')],
        reply: say(
          'That takes a whole hour of the future. The 60 min gauge reads {pct60m}.',
          'Isso exige uma hora inteira do futuro. O medidor de 60 min marca {pct60m}.',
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
        'What tops the line [amber-hatch] spills into debt, which Fabric calls carryforward: {carryforward@20} here. Later, [amber-pale] spare budget pays it off: that is burndown. Smoothing spreads usage whether or not there is room. Burndown happens only where there is room.',
        'O que passa da linha [amber-hatch] transborda e vira dívida, que o Fabric chama de carryforward: aqui, {carryforward@20}. Depois, a [amber-pale] sobra do orçamento a paga: é o burndown. O smoothing distribui o uso haja ou não espaço. O burndown só acontece onde há espaço.',
      ),
    },
    {
      step: 24,
      rule: 'stages',
      change: { jobs: [{ ...dashboard, cuSeconds: 2700 }] },
      text: say(
        'The reverse holds too. After a heavier dashboard, utilization is {utilizationPct} and yet users are [amber] delayed. The debt of {carryforward} puts the 10 min gauge at {pct10m}. Throttling follows the three gauges, never utilization.',
        'O inverso também vale. Após um dashboard mais pesado, a utilização é de {utilizationPct} e mesmo assim há [amber] atraso. A dívida de {carryforward} leva o medidor de 10 min a {pct10m}. O throttling segue os três medidores, nunca a utilização.',
      ),
    },
  ],
  turn: {
    step: -1,
    change: { jobs: [dashboard, excel] },
    text: say(
      'These two queries trip the 10 min gauge. Drag one of them until they no longer do.',
      'Estas duas consultas estouram o medidor de 10 min. Arraste uma delas até isso não acontecer mais.',
    ),
    hint: say(
      'Let some of the first one be paid before the second arrives.',
      'Deixe parte da primeira ser paga antes de a segunda chegar.',
    ),
    goal: [neverThrottled, allWorkRuns(1800), noLargerThan(2), noOverage],
    solution: { jobs: [dashboard, { ...excel, at: '09:12' }] },
  },
};
