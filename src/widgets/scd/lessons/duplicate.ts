import type { Lesson } from '../../../player/lesson/schema.ts';
import { is, say } from '../../../player/lesson/write.ts';
import { ANA, ANA_MOVED, BIA, customers, load, MARCH_SALES } from '../examples.ts';
import { recipeAgrees, saleUnder } from './common.ts';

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
      'Ana’s move is in staging twice. Later she will spend 60, and Bia 40. What total will [plum] the textbook recipe report?',
      'A mudança de Ana veio duas vezes no staging. Depois ela vai gastar 60, e Bia, 40. Que total [plum] o script da apostila vai mostrar?',
    ),
    options: [
      {
        label: say('160: Ana counts twice', '160: Ana conta duas vezes'),
        claims: [total(160)],
        reply: say(
          'She has {rivalCurrentRows:Ana} current rows, and her sale joins both.',
          'Ela tem {rivalCurrentRows:Ana} linhas atuais, e a venda se liga às duas.',
        ),
      },
      {
        label: say('100: the copy is skipped', '100: a cópia é ignorada'),
        claims: [total(100)],
        reply: say(
          'One INSERT cannot see the rows that it is inserting.',
          'Um INSERT não enxerga as linhas que ele mesmo insere.',
        ),
      },
      {
        label: say('40: Ana’s rows are refused', '40: as linhas de Ana são recusadas'),
        claims: [total(40)],
        reply: say('Fabric does not enforce unique keys.', 'O Fabric não valida a unicidade das chaves.'),
      },
    ],
  },
  run: { step: -1 },
  explain: [
    {
      step: 10,
      rule: 'textbook',
      ui: { tab: 'rival', key: 'Ana' },
      text: say(
        'The recipe inserts each row in staging that has no current version. Both copies pass that test, so Ana gets two versions and all her later sales double. The correct load counts identical rows once.',
        'O script insere cada linha do staging que não tem versão atual. As duas cópias passam no teste, então Ana ganha duas versões e todas as vendas futuras dela dobram. A carga correta conta linhas idênticas uma vez só.',
      ),
    },
    {
      step: 8,
      rule: 'whole-or-nothing',
      change: { loads: loads(ANA_MOVED, ['Ana', 'Manaus']) },
      text: say(
        'If the copies disagree, `DISTINCT` is no help. The correct load rejects the whole batch and names the key.',
        'Se as cópias divergem, o `DISTINCT` não ajuda. A carga correta rejeita o lote inteiro e aponta a chave.',
      ),
    },
  ],
  turn: {
    step: 10,
    panels: ['check', 'sql'],
    text: say(
      'Fix the recipe’s report, and keep Ana’s move.',
      'Corrija o relatório do script, sem perder a mudança de Ana.',
    ),
    hint: say('Remove one copy from staging with its ×.', 'Tire uma das cópias do staging com o ×.'),
    goal: [...recipeAgrees(100), saleUnder(3, 60, 'Belém')],
    solution: { loads: loads(ANA_MOVED) },
  },
};
