import type { Lesson } from '../../../player/lesson/schema.ts';
import { is, say } from '../../../player/lesson/write.ts';
import { allWorkRuns, background, interactive, scenario } from './common.ts';

const cure = (...actions: object[]) => ({ actions: actions.map((action) => ({ at: '09:20', ...action })) });
const claims = [is('stage', '=', 'NotOverloaded'), is('cancelled', '=', 0)];

export const wayOut: Lesson = {
  format: 1,
  id: 'way-out',
  title: say(
    'Exam style: which way out of an incident?',
    'Estilo de prova: qual é a saída para o incidente?',
  ),
  skills: ['monitor-items', 'configure-workspace'],
  scenario: scenario({
    sku: 'F8',
    start: '09:00',
    duration: '2h',
    jobs: [
      interactive('DAX', '09:10', 40_000, { duration: '30s' }),
      background('ETL', '09:00', 60_000, { duration: '90m' }),
      interactive('Power BI', '09:00', 60, { every: '2m' }),
    ],
  }),
  predict: {
    step: 39,
    text: say(
      'Reports are being rejected. They must work again in five minutes, without losing the running ETL. What should you do?',
      'Os relatórios estão sendo rejeitados. Eles precisam voltar em cinco minutos, sem perder o ETL que está rodando. O que você deve fazer?',
    ),
    options: [
      {
        label: say('Pause and resume the capacity', 'Pausar e retomar a capacidade'),
        change: cure({ do: 'pause' }, { do: 'resume', at: '09:22' }),
        claims,
        reply: say(
          'Throttling ends, but the pause cancels the ETL.',
          'O throttling acaba, mas a pausa cancela o ETL.',
        ),
      },
      {
        label: say('Turn on capacity overage', 'Ligar o overage da capacidade'),
        change: cure({ do: 'overage', cuHours: 48 }),
        claims,
        reply: say(
          'It pays the debt at once, for {overageCost}, and nothing is cancelled.',
          'Ele paga a dívida na hora, por {overageCost}, e nada é cancelado.',
        ),
      },
      {
        label: say('Turn on surge protection', 'Ligar o surge protection'),
        change: cure({ do: 'surge', reject: 5, recover: 2 }),
        claims,
        reply: say(
          'It pays no debt. Throttling lasts another {recoveryMinutes}.',
          'Ele não paga a dívida. O throttling dura mais {recoveryMinutes}.',
        ),
      },
      {
        label: say('Scale up to an F16', 'Subir para um F16'),
        change: cure({ do: 'resize', sku: 'F16' }),
        claims,
        reply: say(
          'That only halves the gauges. Throttling lasts another {recoveryMinutes}.',
          'Isso só corta os medidores pela metade. O throttling dura mais {recoveryMinutes}.',
        ),
      },
    ],
  },
  run: { step: 50 },
  explain: [
    {
      step: -1,
      rule: 'overage',
      change: cure({ do: 'overage', cuHours: 48 }),
      rival: {},
      text: say(
        'Debt is paid in time or in money. [plum] Waiting is free, and takes {A.throttledMinutes}. A larger SKU is faster. A pause pays the normal price but cancels running jobs. Overage pays three times the price and cancels nothing.',
        'Dívida se paga com tempo ou com dinheiro. [plum] Esperar é de graça e leva {A.throttledMinutes}. Um SKU maior é mais rápido. A pausa paga o preço normal, mas cancela o que está rodando. O overage paga o triplo e não cancela nada.',
      ),
    },
  ],
  leavesOut: say(
    'Overshooting the overage threshold, which is not a hard cap.',
    'Estourar o limite do overage, que não é um teto rígido.',
  ),
  turn: {
    step: 39,
    ui: { panel: 'advice' },
    panels: ['advice', 'admin'],
    text: say('Do as well as overage, for less.', 'Consiga o mesmo que o overage, gastando menos.'),
    hint: say('Try a much larger SKU for a few minutes.', 'Tente um SKU bem maior por poucos minutos.'),
    goal: [is('throttledMinutes', '<=', 15), allWorkRuns(100_000), is('cost', '<=', 6)],
    solution: cure({ do: 'resize', sku: 'F256' }, { do: 'resize', sku: 'F8', at: '09:22:30' }),
  },
};
