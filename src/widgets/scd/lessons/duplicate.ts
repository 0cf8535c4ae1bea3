import type { Lesson } from '../../../player/lesson/schema.ts';
import { is, say } from '../../../player/lesson/write.ts';
import { ANA, ANA_MOVED, BIA, customers, load, MARCH_SALES } from '../examples.ts';
import { option, recipeAgrees, saleUnder } from './common.ts';

const loads = (...ana: string[][]) => [
  load('full', '02-01', ANA, BIA),
  load('full', '03-01', ...ana, BIA),
  MARCH_SALES,
];
const total = (amount: number) => is('rivalRevenue', '=', amount);

export const duplicate: Lesson = {
  format: 1,
  id: 'duplicate',
  title: say('What does one duplicate row cost?', 'Quanto custa uma linha duplicada?'),
  skills: ['dirty-data'],
  scenario: customers(loads(ANA_MOVED, ANA_MOVED), { rival: {} }),
  predict: {
    step: 7,
    text: say(
      'Ana’s move is staged twice. Later she will spend 60, and Bia 40. What total will [plum] the textbook recipe report?',
      'A mudança de Ana veio duas vezes no staging. Depois ela vai gastar 60, e Bia, 40. Que total [plum] a receita da apostila vai mostrar?',
    ),
    options: [
      option(
        ['160: Ana counts twice', '160: Ana conta duas vezes'],
        total(160),
        'She has {rivalCurrentRows:Ana} current rows, and her sale joins both.',
        'Ela tem {rivalCurrentRows:Ana} linhas atuais, e a venda se liga às duas.',
      ),
      option(
        ['100: the copy is skipped', '100: a cópia é ignorada'],
        total(100),
        'One INSERT cannot see the rows that it is inserting.',
        'Um INSERT não enxerga as linhas que ele mesmo insere.',
      ),
      option(
        ['40: Ana’s rows are refused', '40: as linhas de Ana são recusadas'],
        total(40),
        'Fabric does not enforce unique keys.',
        'O Fabric não valida a unicidade das chaves.',
      ),
    ],
  },
  run: { step: -1 },
  explain: [
    {
      step: 10,
      rule: 'textbook',
      ui: { tab: 'rival', key: 'Ana' },
      text: say(
        'Step 2 inserts each staged row that has no current row. Both copies pass that test, so Ana gets two overlapping versions, and every later sale of hers is doubled. The correct loader counts identical rows once.',
        'O passo 2 insere cada linha do staging que não tem linha atual. As duas cópias passam no teste, então Ana ganha duas versões sobrepostas, e toda venda futura dela dobra. A carga correta conta linhas idênticas uma vez só.',
      ),
    },
    {
      step: 8,
      rule: 'whole-or-nothing',
      change: { loads: loads(ANA_MOVED, ['Ana', 'Manaus']) },
      text: say(
        'If the copies disagree, DISTINCT is no help, and no loader can know which is true. Ours rejects the whole load and names the key.',
        'Se as cópias divergem, o DISTINCT não ajuda, e nenhuma carga sabe qual é a certa. A nossa rejeita a carga inteira e aponta a chave.',
      ),
    },
  ],
  turn: {
    step: 10,
    panels: ['check', 'sql'],
    text: say(
      'Make the recipe’s report right, and keep Ana’s move.',
      'Acerte o relatório da apostila, sem perder a mudança de Ana.',
    ),
    hint: say('Remove one copy from staging with its ×.', 'Tire uma das cópias do staging com o ×.'),
    goal: [...recipeAgrees(100), saleUnder(3, 60, 'Belém')],
    solution: { loads: loads(ANA_MOVED) },
  },
};
