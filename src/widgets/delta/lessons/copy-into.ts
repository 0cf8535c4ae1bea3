import type { Lesson } from '../../../player/lesson/schema.ts';
import { is, say } from '../../../player/lesson/write.ts';
import { copyInto, CREATE_SALES, sales } from '../examples.ts';
import { ASKING } from './common.ts';

const COPY = copyInto('sales');
const landing = (name: string, rows: string) => ({
  file: `Files/landing/${name}.csv`,
  text: `id,city,amount\n${rows}`,
});
const STEPS = [landing('day1', '1,Natal,120'), COPY, landing('day1', '1,Natal,120\n2,Recife,80'), COPY];
const holds = (rows: number) => is('rows', '=', rows);

export const rerun: Lesson = {
  format: 1,
  id: 'copy-into',
  title: say('Does COPY INTO see a corrected file?', 'O COPY INTO enxerga um arquivo corrigido?'),
  skills: ['load-patterns'],
  scenario: sales(STEPS, [CREATE_SALES]),
  predict: {
    step: 3,
    ui: ASKING,
    text: say(
      'On Databricks, COPY INTO loaded day1.csv, with one sale. The file is sent again with a second sale, and the job reruns. What does the table hold?',
      'No Databricks, o COPY INTO carregou day1.csv, com uma venda. O arquivo é reenviado com uma segunda venda, e o job roda de novo. O que a tabela contém?',
    ),
    options: [
      {
        label: say('The first sale', 'A primeira venda'),
        claims: [holds(1)],
        reply: say(
          'A path that was loaded is skipped, even if its file changed.',
          'Um caminho já carregado é pulado, mesmo que o arquivo mude.',
        ),
      },
      {
        label: say('Both sales', 'As duas vendas'),
        claims: [holds(2)],
        reply: say('It remembers files, not rows.', 'Ele registra arquivos, não linhas.'),
      },
      {
        label: say('Both, with the first twice', 'As duas, com a primeira em dobro'),
        claims: [holds(3)],
        reply: say('That is what the `force` option does.', 'Isso é o que a opção `force` faz.'),
      },
    ],
  },
  run: { step: 4 },
  explain: [
    {
      rule: 'copy-into',
      text: say(
        'The table lists the paths that it has loaded, so a rerun is safe but misses corrections. Send them under a new name.',
        'A tabela lista os caminhos que já carregou, então rodar de novo é seguro, mas ignora correções. Envie-as com outro nome.',
      ),
    },
  ],
  leavesOut: say(
    'COPY INTO in a Fabric Warehouse, which is T-SQL.',
    'O COPY INTO do Warehouse do Fabric, que é T-SQL.',
  ),
  turn: {
    step: 3,
    ui: { panel: 'steps' },
    panels: ['steps'],
    text: say('Load the second sale, with no duplicate.', 'Carregue a segunda venda, sem duplicar.'),
    hint: say(
      'Rename the file, leave only sale 2 in it, and press Replace.',
      'Renomeie o arquivo, deixe nele só a venda 2 e clique em Substituir.',
    ),
    goal: [holds(2), is('duplicateKeys', '=', 0)],
    solution: { steps: STEPS.with(2, landing('day2', '2,Recife,80')) },
  },
};
