import type { Lesson } from '../../../player/lesson/schema.ts';
import { is, say } from '../../../player/lesson/write.ts';
import { scenario } from '../examples.ts';
import { costing, fresh, retryingIngest, rightReport, still } from './common.ts';

export const retry: Lesson = {
  format: 1,
  id: 'retry',
  title: say('Is a retry always safe?', 'Um retry é sempre seguro?'),
  skills: ['load-patterns', 'dirty-data', 'orchestrate'],
  scenario: scenario({
    days: 3,
    ingest: { method: 'append' },
    silver: { dedupe: false },
    pipelines: [retryingIngest(1)],
    events: [{ at: 'day 2 00:00', do: 'crash', activity: 'ingest' }],
  }),
  predict: {
    step: 11,
    text: say(
      'The load appends each day’s file. Tonight it crashed just after its write, and it will be retried. The files hold {trueRevenue}. What will the report total?',
      'A carga faz append do arquivo de cada dia. Hoje ela caiu logo após gravar, e haverá um retry. Os arquivos somam {trueRevenue}. Qual será o total do relatório?',
    ),
    options: [
      {
        label: say('Less: tonight’s file is lost', 'Menos: o arquivo de hoje se perde'),
        claims: [is('revenue', 'about', 1460)],
        reply: say('The retry succeeds, so nothing is missing.', 'O retry tem sucesso, então nada falta.'),
      },
      {
        label: say(
          'The same: Delta rolls the failed try back',
          'O mesmo: o Delta desfaz a tentativa que falhou',
        ),
        claims: [is('revenue', 'about', 2290)],
        reply: say(
          'A commit is atomic; an activity is not. That commit had finished.',
          'Um commit é atômico; uma atividade não. Aquele commit já tinha terminado.',
        ),
      },
      {
        label: say('More: tonight counts twice', 'Mais: o dia de hoje conta em dobro'),
        claims: [is('revenue', 'about', 3120)],
        reply: say(
          'It shows {revenue}, and the run is green.',
          'Ele mostra {revenue}, e a execução fica verde.',
        ),
      },
    ],
  },
  run: { step: 16 },
  explain: [
    {
      rule: 'append',
      ui: { panel: 'why' },
      text: say(
        'An append remembers nothing, so the retry wrote the [amber] same rows again. Only an idempotent load can be retried safely.',
        'Um append não lembra de nada, então o retry gravou as [amber] mesmas linhas de novo. Só uma carga idempotente aceita retry com segurança.',
      ),
    },
    {
      step: 12,
      rule: 'copyInto',
      change: { ingest: { method: 'copyInto' } },
      text: say(
        'COPY INTO records which files it has loaded, so its retry finds nothing to do and bronze stays at {rows:bronze.sales} rows. Auto Loader does the same with its checkpoint. `force`, or a lost checkpoint, makes them forget.',
        'O COPY INTO registra quais arquivos já carregou, então o retry não tem o que fazer e a bronze fica com {rows:bronze.sales} linhas. O Auto Loader faz o mesmo com o checkpoint. `force`, ou um checkpoint perdido, os faz esquecer.',
      ),
    },
  ],
  leavesOut: say(
    'What Fabric notebooks use in place of these Databricks features: a MERGE on the key, or a file stream with a checkpoint.',
    'O que os notebooks do Fabric usam no lugar desses recursos do Databricks: um MERGE pela chave, ou um stream de arquivos com checkpoint.',
  ),
  turn: {
    step: -1,
    change: {
      ingest: { method: 'autoLoader' },
      events: [{ at: 'day 2 12:00', do: 'loseCheckpoint' }],
    },
    ui: { panel: 'why' },
    panels: ['why', 'load'],
    text: say(
      'The team moved to Auto Loader, and the report is too high again. Find out why, and make it proof against that.',
      'A equipe migrou para o Auto Loader, e o relatório está alto de novo. Descubra por quê e proteja-o contra isso.',
    ),
    hint: say(
      'Bronze may repeat itself if silver does not.',
      'A bronze pode se repetir, se a silver não repetir.',
    ),
    goal: [
      rightReport,
      fresh,
      costing(2),
      still('loseCheckpoint', 'The incident stays', 'O incidente continua'),
    ],
    solution: { silver: {} },
  },
};
