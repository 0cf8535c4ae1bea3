import { NIGHTLY } from '../../../../sims/medallion/index.ts';
import type { Lesson } from '../../../player/lesson/schema.ts';
import { is, say } from '../../../player/lesson/write.ts';
import { scenario } from '../examples.ts';
import { costing, fresh, rightReport } from './common.ts';

const alert = { do: 'alert' as const, after: [{ activity: 'report', on: 'failure' as const }] };
const alerting = (retries: number) => [
  {
    ...NIGHTLY,
    activities: [
      ...NIGHTLY.activities.map((each) => (each.do === 'report' ? { ...each, retries } : each)),
      alert,
    ],
  },
];
const crash = (activity: string) => [
  { at: 'day 2 00:00', do: 'crash' as const, activity, when: 'before-write' as const },
];

export const greenRun: Lesson = {
  format: 1,
  id: 'green-run',
  title: say('Does a green run mean that all went well?', 'Execução verde quer dizer que deu tudo certo?'),
  skills: ['orchestrate', 'monitor-refresh'],
  scenario: scenario({ days: 2, pipelines: alerting(0), events: crash('report') }),
  predict: {
    step: 16,
    text: say(
      'The last activity, the report’s refresh, has just failed. An `alert` activity follows it on failure. How will the pipeline run end?',
      'A última atividade, o refresh do relatório, acaba de falhar. Uma atividade `alert` vem depois dela, em caso de falha. Como termina a execução do pipeline?',
    ),
    options: [
      {
        label: say('Failed, as an activity failed', 'Failed, pois uma atividade falhou'),
        claims: [is('failedRuns', '=', 1), is('succeeded', '=', 1, { of: 'alert' })],
        reply: say(
          'Not every activity counts: only the last on each branch.',
          'Nem toda atividade conta: só a última de cada ramo.',
        ),
      },
      {
        label: say('Succeeded', 'Succeeded'),
        claims: [is('hiddenFailures', '=', 1)],
        reply: say(
          'The alert succeeded, so the run did. The report is {reportError} short.',
          'O alerta teve sucesso, então a execução também. Faltam {reportError} no relatório.',
        ),
      },
      {
        label: say('Failed, before the alert can run', 'Failed, antes de o alerta rodar'),
        claims: [is('succeeded', '=', 0, { of: 'alert' })],
        reply: say(
          'A failure does not stop the run. It picks which path goes on.',
          'Uma falha não interrompe a execução. Ela decide qual caminho segue.',
        ),
      },
    ],
  },
  run: { step: 18 },
  explain: [
    {
      rule: 'runOutcome',
      text: say(
        'A run succeeds if every leaf succeeds. The only leaf here is the alert, so a lone failure path works like try-catch: it swallows the error.',
        'A execução tem sucesso se todas as folhas tiverem. A única folha aqui é o alerta, então um caminho só de falha age como try-catch: engole o erro.',
      ),
    },
    {
      rule: 'runOutcome',
      change: { events: crash('clean') },
      text: say(
        'A skipped leaf hands its vote to its parent. If `clean` fails instead, all that follows is skipped and the run [brick] fails. No alert is sent: the report was skipped, which is not a failure.',
        'Uma folha pulada passa o voto ao pai. Se quem falha é `clean`, tudo o que vem depois é pulado e a execução [brick] falha. Nenhum alerta é enviado: o relatório foi pulado, o que não é falha.',
      ),
    },
  ],
  leavesOut: say(
    'The Fail activity, which can follow the alert so that the run still fails.',
    'A atividade Fail, que pode vir depois do alerta para que a execução ainda falhe.',
  ),
  turn: {
    step: -1,
    ui: { panel: 'pipelines', activity: 'report' },
    panels: ['why', 'pipelines'],
    text: say(
      'The fault passes in seconds. Make green mean right.',
      'O defeito passa em segundos. Faça o verde significar certo.',
    ),
    hint: say('A refresh is safe to try twice.', 'É seguro tentar um refresh duas vezes.'),
    goal: [
      rightReport,
      fresh,
      is('hiddenFailures', '=', 0),
      costing(2),
      is('crashed', '>=', 1, { label: say('The crash stays', 'A queda continua') }),
    ],
    solution: { pipelines: alerting(1) },
  },
};
