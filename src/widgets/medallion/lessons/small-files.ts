import type { Lesson } from '../../../player/lesson/schema.ts';
import { is, say } from '../../../player/lesson/write.ts';
import { SMALL_FILES } from '../examples.ts';
import { costing, fresh, rightReport } from './common.ts';

export const smallFiles: Lesson = {
  format: 1,
  id: 'small-files',
  title: say(
    'Can a click stream spoil the sales report?',
    'Um stream de cliques pode estragar o relatório de vendas?',
  ),
  skills: ['optimize-tables', 'monitor-items', 'process-streams'],
  scenario: SMALL_FILES,
  predict: {
    step: 45,
    text: say(
      'A stream writes click counts every {triggerMinutes}, and a dashboard reads them hourly. They share no table with sales, only the capacity, now at {pct24h}. Each night the sales load takes all new sales and the latest customer extract. How will the sales report stand on day 7?',
      'Um stream grava contagens de cliques a cada {triggerMinutes}, e um dashboard as lê de hora em hora. Com as vendas, só dividem a capacidade, agora em {pct24h}. Toda noite, a carga pega as vendas novas e o último extrato de clientes. Como estará o relatório de vendas no dia 7?',
    ),
    options: [
      {
        label: say('Right, and on time every day', 'Certo, e em dia todos os dias'),
        claims: [is('reportError', '=', 0), is('longestWaitHours', '<', 2)],
        reply: say(
          'Separate tables still share one capacity. It rejected {rejected} activities.',
          'Tabelas separadas ainda dividem uma capacidade. Ela rejeitou {rejected} atividades.',
        ),
      },
      {
        label: say('Late once, but right again', 'Atrasado uma vez, mas certo de novo'),
        claims: [is('reportError', '=', 0), is('longestWaitHours', '>', 2)],
        reply: say(
          'The sales caught up. The dimension did not, as it loads only the latest extract.',
          'As vendas se recuperaram. A dimensão não, pois só carrega o último extrato.',
        ),
      },
      {
        label: say('Wrong for good', 'Errado de vez'),
        claims: [is('reportError', '>', 0)],
        reply: say(
          'The total is right, and the cities’ errors add up to {reportError}.',
          'O total está certo, e os erros por cidade somam {reportError}.',
        ),
      },
    ],
  },
  run: { step: 225 },
  explain: [
    {
      step: 119,
      rule: 'cost',
      ui: { panel: 'cost' },
      text: say(
        'Every micro-batch commits a file: [amber] {files:silver.visits} by now. The dashboard opens them all, so its cost has grown from {lastCuSeconds:dashboard@45} to {lastCuSeconds:dashboard} a run.',
        'Cada micro-batch grava um arquivo: já são [amber] {files:silver.visits}. O dashboard abre todos, e seu custo subiu de {lastCuSeconds:dashboard@45} para {lastCuSeconds:dashboard} por execução.',
      ),
    },
    {
      step: 185,
      rule: 'throttling',
      text: say(
        'Background work is spread over 24 hours, and piles up. Past 100% the capacity [brick] rejects whatever asks next, however small. The gauge hovers there for days, and on day 6 it is the nightly load that asks. Press the gauge to see the capacity’s books.',
        'O trabalho em background é distribuído por 24 horas e se acumula. Acima de 100%, a capacidade [brick] rejeita o próximo que pedir, por menor que seja. O medidor oscila ali por dias, e no dia 6 quem pede é a carga noturna. Clique no medidor para ver as contas.',
      ),
    },
    {
      ui: { panel: 'why' },
      text: say(
        'The next night loads only the latest extract and dates a customer’s move a day late. Press each time below to walk back.',
        'A noite seguinte só carrega o último extrato e data a mudança de um cliente com um dia de atraso. Clique nos horários abaixo para rastrear.',
      ),
    },
  ],
  turn: {
    step: -1,
    panels: ['why', 'load', 'pipelines'],
    text: say('Cure the cause, on this F2.', 'Cure a causa, neste F2.'),
    hint: say(
      'Write fewer files, or compact them with OPTIMIZE. Loading every extract mends only the last link.',
      'Grave menos arquivos, ou compacte-os com OPTIMIZE. Carregar todo extrato só conserta o último elo.',
    ),
    goal: [
      rightReport,
      fresh,
      costing(240),
      is('succeeded', '>=', 168, {
        of: 'dashboard',
        label: say('The dashboard runs every hour', 'O dashboard roda toda hora'),
      }),
      is('cus', '<=', 2, { label: say('Stay on the F2', 'Continuar no F2') }),
    ],
    solution: { stream: { trigger: '15m' } },
  },
};
