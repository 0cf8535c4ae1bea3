import type { Lesson } from '../../../player/lesson/schema.ts';
import { is, say } from '../../../player/lesson/write.ts';
import { allWorkRuns, background, interactive, scenario } from './common.ts';

const cure = (...actions: object[]) => ({ actions: actions.map((action) => ({ at: '09:20', ...action })) });
const claims = [is('stage', '=', 'NotOverloaded'), is('cancelled', '=', 0)];

export const wayOut: Lesson = {
  format: 1,
  id: 'way-out',
  title: say('Exam style: which way out of an incident?', 'Estilo prova: qual é a saída para o incidente?'),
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
      'Reports are being rejected. You must restore them within five minutes, and the running ETL must not be lost. What should you do?',
      'Os relatórios estão sendo rejeitados. Você precisa restabelecê-los em cinco minutos, sem perder o ETL em execução. O que deve fazer?',
    ),
    options: [
      {
        label: say('Pause and resume the capacity', 'Pausar e retomar a capacidade'),
        change: cure({ do: 'pause' }, { do: 'resume', at: '09:22' }),
        claims,
        reply: say(
          'Throttling ends, for {pauseCost}, but the pause cancels the ETL.',
          'O throttling acaba, por {pauseCost}, mas a pausa cancela o ETL.',
        ),
      },
      {
        label: say('Turn on surge protection', 'Ligar o surge protection'),
        change: cure({ do: 'surge', reject: 5, recover: 2 }),
        claims,
        reply: say(
          'It stops new background jobs and pays no debt. Recovery is still {recoveryMinutes} away.',
          'Ele barra novos jobs em background e não paga dívida. Ainda faltam {recoveryMinutes}.',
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
        label: say('Scale up to an F16', 'Subir para um F16'),
        change: cure({ do: 'resize', sku: 'F16' }),
        claims,
        reply: say(
          'That only halves the gauges. Reports are delayed for another {recoveryMinutes}.',
          'Isso só divide os medidores por dois. Os relatórios atrasam por mais {recoveryMinutes}.',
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
        'Debt ends in one of two ways: time burns it down, or money pays it. [plum] Waiting is free and loses {A.throttledMinutes}. A larger SKU burns it faster. A pause pays at the ordinary price but cancels running work. Overage pays at three times the price and disturbs nothing.',
        'A dívida acaba de dois jeitos: o tempo a queima ou o dinheiro a paga. [plum] Esperar é de graça e perde {A.throttledMinutes}. Um SKU maior a queima mais rápido. A pausa paga o preço normal, mas cancela o que está rodando. O overage paga o triplo e não atrapalha nada.',
      ),
    },
  ],
  leavesOut: say(
    'The overage threshold is checked every 5 minutes, so it is not a hard cap.',
    'O limite do overage é conferido a cada 5 minutos, então não é um teto rígido.',
  ),
  turn: {
    step: 39,
    ui: { panel: 'advice' },
    panels: ['advice', 'admin'],
    text: say(
      'Overage is not the cheapest cure. Do as well for less.',
      'O overage não é a cura mais barata. Consiga o mesmo gastando menos.',
    ),
    hint: say(
      'A much larger SKU, for a few minutes, costs the ordinary price.',
      'Um SKU bem maior, por poucos minutos, custa o preço normal.',
    ),
    goal: [is('throttledMinutes', '<=', 15), allWorkRuns(100_000), is('cost', '<=', 6)],
    solution: cure({ do: 'resize', sku: 'F256' }, { do: 'resize', sku: 'F8', at: '09:22:30' }),
  },
};
