import type { Lesson } from '../../../player/lesson/schema.ts';
import { is, say } from '../../../player/lesson/write.ts';
import { scenario } from '../examples.ts';
import { costing, fresh, rightReport } from './common.ts';

const row = 'sales_01.csv:2';

export const first: Lesson = {
  format: 1,
  id: 'first',
  title: say('How does a CSV become a table?', 'Como um CSV vira uma tabela?'),
  skills: ['shortcuts', 'load-patterns'],
  scenario: scenario({
    days: 1,
    shop: { dirty: true },
    events: [{ at: '01:30', do: 'select', table: 'raw' }],
  }),
  predict: {
    text: say(
      'Tonight a sales CSV and a customers CSV land in the lakehouse `landing`. Ours, `shop`, has a shortcut `raw` to their folder. Before any job runs, what does `shop` hold?',
      'Hoje à noite um CSV de vendas e um de clientes chegam ao lakehouse `landing`. O nosso, `shop`, tem um shortcut `raw` para a pasta deles. Antes de qualquer job, o que há em `shop`?',
    ),
    options: [
      {
        label: say('A copy of both files', 'Uma cópia dos dois arquivos'),
        claims: [is('storedFiles', '=', 4)],
        reply: say(
          'Nothing is copied or synced. OneLake still stores {storedFiles} files.',
          'Nada é copiado nem sincronizado. O OneLake continua com {storedFiles} arquivos.',
        ),
      },
      {
        label: say('Only a path to the files', 'Só um caminho até os arquivos'),
        claims: [is('storedFiles', '=', 2), is('shortcutFiles', '=', 2), is('tables', '=', 0)],
        reply: say(
          'It sees {shortcutFiles} files, stores none and has {tables} tables.',
          'Ele enxerga {shortcutFiles} arquivos, não guarda nenhum e tem {tables} tabelas.',
        ),
      },
      {
        label: say('A table that SQL can query', 'Uma tabela para consultar em SQL'),
        claims: [is('tables', '>', 0)],
        reply: say(
          'A CSV under Files is only a file. `SELECT * FROM raw` finds no table.',
          'Um CSV em Files é só um arquivo. `SELECT * FROM raw` não encontra tabela.',
        ),
      },
    ],
  },
  run: { step: 3 },
  explain: [
    {
      step: 4,
      rule: 'paths',
      ui: { row },
      text: say(
        'Each dot is a row. A notebook reads `Files/raw`, a path inside its default lakehouse, and writes a Delta table. That is the first copy: bronze, with all {rows:bronze.sales} rows as they came. Press a table’s name to open its Delta log.',
        'Cada ponto é uma linha. Um notebook lê `Files/raw`, um caminho dentro do lakehouse padrão, e grava uma tabela Delta. Essa é a primeira cópia: a bronze, com as {rows:bronze.sales} linhas como vieram. Clique no nome de uma tabela para abrir o log Delta.',
      ),
    },
    {
      step: 5,
      ui: { row, panel: 'row' },
      text: say(
        'Silver gives each column its declared type and keeps one row for each sale. The shop sent the ringed sale twice, so {rows:silver.sales} rows remain.',
        'A silver dá a cada coluna o tipo declarado e mantém uma linha por venda. A loja enviou duas vezes a venda circulada, então restam {rows:silver.sales} linhas.',
      ),
    },
    {
      step: 8,
      rule: 'history',
      ui: { row, panel: 'row' },
      text: say(
        'Gold loads the customer dimension first, then the facts that point into it. The report reads only gold: {revenue}, as the files say. Pick any dot to follow it.',
        'A gold carrega primeiro a dimensão de clientes, depois os fatos que apontam para ela. O relatório só lê a gold: {revenue}, como dizem os arquivos. Clique em um ponto para segui-lo.',
      ),
    },
  ],
  turn: {
    step: -1,
    change: { days: 3, events: [], lake: { defaultLakehouse: 'landing' } },
    ui: { panel: 'lake' },
    panels: ['lake', 'why'],
    text: say(
      'A colleague edited the notebook, and now nothing loads. Mend it.',
      'Um colega editou o notebook, e agora nada carrega. Conserte.',
    ),
    hint: say('In which lakehouse does `Files/raw` exist?', 'Em qual lakehouse `Files/raw` existe?'),
    goal: [rightReport, fresh, costing(2)],
    solution: { lake: {} },
  },
};
