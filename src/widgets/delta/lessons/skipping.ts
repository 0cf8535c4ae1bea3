import type { Lesson } from '../../../player/lesson/schema.ts';
import { is, say } from '../../../player/lesson/write.ts';
import { MB, sales, scatteredOrders } from '../examples.ts';

const QUERY = 'SELECT * FROM orders WHERE customer = 27';
const ZORDER = 'OPTIMIZE orders ZORDER BY (customer)';
const first = (sql: string) => ({ steps: [sql, QUERY] });
const FEWER = is('bytesRead', '<', 2048 * MB);
const SECOND_QUERY = 'SELECT * FROM orders WHERE amount < 20';

export const skipping: Lesson = {
  format: 1,
  id: 'skipping',
  title: say(
    'Exam style: which command makes a query read less?',
    'Estilo de prova: qual comando faz a consulta ler menos?',
  ),
  skills: ['optimize-tables', 'optimize-queries'],
  scenario: { ...sales([QUERY], [scatteredOrders('orders')]), rowBytes: Math.ceil(25.6 * MB), tasks: 8 },
  predict: {
    step: 1,
    text: say(
      'Orders are stored as they came. A report filters on one customer, and reads {filesRead} of {liveFiles} files, {bytesRead}. What should you run?',
      'Os pedidos são gravados na ordem de chegada. Um relatório filtra um cliente e lê {filesRead} de {liveFiles} arquivos, {bytesRead}. O que você deve rodar?',
    ),
    options: [
      {
        label: say('`OPTIMIZE`'),
        change: first('OPTIMIZE orders'),
        claims: [FEWER],
        reply: say(
          'It joins small files, and these are large already.',
          'Ele junta arquivos pequenos, e estes já são grandes.',
        ),
      },
      {
        label: say('`VACUUM`'),
        change: first('VACUUM orders'),
        claims: [FEWER],
        reply: say(
          'Queries never read the files that it deletes.',
          'As consultas nunca leem os arquivos que ele apaga.',
        ),
      },
      {
        label: say('`OPTIMIZE … VORDER`'),
        change: first('OPTIMIZE orders VORDER'),
        claims: [FEWER],
        reply: say(
          'V-Order works inside each file. All {filesRead} are still opened.',
          'O V-Order age dentro de cada arquivo. Os {filesRead} ainda são abertos.',
        ),
      },
      {
        label: say('`OPTIMIZE … ZORDER BY`'),
        change: first(ZORDER),
        claims: [FEWER],
        reply: say('The query now reads {bytesRead}.', 'A consulta agora lê {bytesRead}.'),
      },
    ],
  },
  run: { step: -1 },
  explain: [
    {
      rule: 'skipping',
      change: first(ZORDER),
      text: say(
        'The log keeps each file’s min and max. Before, every file spanned all customers. Z-order gives each a narrow range, so data skipping rules out {filesSkipped} files unopened.',
        'O log guarda o mín. e o máx. de cada arquivo. Antes, todo arquivo cobria todos os clientes. O Z-order dá a cada um uma faixa estreita, e o data skipping descarta {filesSkipped} arquivos sem abri-los.',
      ),
    },
    {
      rule: 'clustering',
      ui: { panel: 'layouts', where: 'customer = 27' },
      text: say(
        'Partitioning reads least, but makes a folder of small files for every customer. Liquid clustering skips as Z-order does, and lets you change keys later.',
        'Particionar lê menos, mas cria uma pasta de arquivos pequenos por cliente. O liquid clustering age como o Z-order e deixa trocar as chaves depois.',
      ),
    },
  ],
  turn: {
    step: 1,
    change: { steps: [ZORDER, QUERY, SECOND_QUERY] },
    ui: { panel: 'steps' },
    panels: ['steps', 'layouts'],
    text: say(
      'A second report filters on `amount`. Serve both.',
      'Um segundo relatório filtra por `amount`. Atenda aos dois.',
    ),
    hint: say(
      'Add `amount` to ZORDER BY, and press Replace.',
      'Inclua `amount` no ZORDER BY e clique em Substituir.',
    ),
    goal: [
      is('filesRead', '<=', 5, {
        step: -2,
        label: say('By customer: at most 5 files', 'Por customer: até 5 arquivos'),
      }),
      is('filesRead', '<=', 5, { label: say('By amount: at most 5 files', 'Por amount: até 5 arquivos') }),
    ],
    solution: { steps: ['OPTIMIZE orders ZORDER BY (customer, amount)', QUERY, SECOND_QUERY] },
  },
};
