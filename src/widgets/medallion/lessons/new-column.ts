import { NIGHTLY } from '../../../../sims/medallion/index.ts';
import type { Lesson } from '../../../player/lesson/schema.ts';
import { is, say } from '../../../player/lesson/write.ts';
import { scenario } from '../examples.ts';
import { costing, fresh, retryingIngest, rightReport } from './common.ts';

const mode = (schemaEvolutionMode: string, en: string, pt: string) => ({
  label: say(`\`${schemaEvolutionMode}\``),
  change: { ingest: { method: 'autoLoader', schemaEvolutionMode } },
  claims: [is('reportError', '=', 0)],
  reply: say(en, pt),
});

export const newColumn: Lesson = {
  format: 1,
  id: 'new-column',
  title: say(
    'Exam style: which mode takes in a new column?',
    'Estilo de prova: qual modo absorve uma coluna nova?',
  ),
  skills: ['load-patterns', 'resolve-errors'],
  scenario: scenario({
    days: 3,
    shop: { discountsFromDay: 2 },
    ingest: { method: 'autoLoader' },
    pipelines: [retryingIngest(1)],
  }),
  predict: {
    step: 10,
    text: say(
      'From day 2 the sales files have a `discount` column, which the report must subtract. Databricks’ Auto Loader runs with one retry, and nobody may step in. Which `schemaEvolutionMode` should you choose?',
      'A partir do dia 2, os arquivos de vendas têm a coluna `discount`, que o relatório deve subtrair. O Auto Loader, do Databricks, roda com um retry, e ninguém pode intervir. Qual `schemaEvolutionMode` escolher?',
    ),
    options: [
      mode(
        'rescue',
        'The discounts sit in `_rescued_data`, which silver does not read.',
        'Os descontos ficam em `_rescued_data`, que a silver não lê.',
      ),
      mode(
        'addNewColumns',
        'It fails once, on purpose, having added the column. The retry loads it.',
        'Falha uma vez, de propósito, depois de incluir a coluna. O retry a carrega.',
      ),
      mode(
        'failOnNewColumns',
        'It fails until someone updates the schema.',
        'Falha até alguém atualizar o schema.',
      ),
      mode(
        'none',
        'The column is ignored and lost. The report is {reportError} too high.',
        'A coluna é ignorada e perdida. O relatório fica {reportError} acima.',
      ),
    ],
  },
  run: { step: -1 },
  explain: [
    {
      step: 11,
      rule: 'autoLoader',
      text: say(
        'A stream cannot change its schema while it runs. So `addNewColumns` saves the new schema and [brick] stops, and the next start carries on. The two modes that never fail go wrong in silence.',
        'Um stream não pode mudar de schema enquanto roda. Por isso `addNewColumns` salva o schema novo e [brick] é interrompido, e a execução seguinte continua. Os dois modos que nunca falham erram em silêncio.',
      ),
    },
  ],

  turn: {
    step: -1,
    change: { pipelines: [NIGHTLY] },
    ui: { panel: 'pipelines' },
    panels: ['why', 'pipelines', 'load'],
    text: say(
      'The mode is right, yet one morning’s report was a day old. Keep it up to date.',
      'O modo está certo, mas em uma manhã o relatório ficou um dia atrasado. Mantenha-o em dia.',
    ),
    hint: say('What starts the load again after it stops?', 'O que reinicia a carga depois que ela para?'),
    goal: [rightReport, fresh, costing(2)],
    solution: { pipelines: [retryingIngest(1)] },
  },
};
