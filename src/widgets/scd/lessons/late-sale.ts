import type { Lesson } from '../../../player/lesson/schema.ts';
import { is, say } from '../../../player/lesson/write.ts';
import { ANA, ANA_MOVED, customers, load, sale } from '../examples.ts';
import { recipeAgrees, saleUnder } from './common.ts';

const between = { rival: { lookup: 'between' } };
const inNatal = (amount: number) => is('rivalRevenue', '=', amount, { of: 'Natal' });

export const lateSale: Lesson = {
  format: 1,
  id: 'late-sale',
  title: say('Which version does a late sale join?', 'Em qual versão cai uma venda atrasada?'),
  skills: ['dimensional-model', 'dirty-data'],
  scenario: customers(
    [
      load('full', '02-01', ANA),
      load('full', '03-01', ANA_MOVED),
      load('facts', '03-10', sale(1, '02-14', 'Ana', 120), sale(2, '03-01', 'Ana', 50)),
    ],
    { rival: {} },
  ),
  predict: {
    step: 13,
    text: say(
      'Two sales arrive after Ana’s move: 120 from February, and 50 from the day of the move. [plum] The recipe joins on `is_current = 1`. How much does it report for Natal?',
      'Duas vendas chegam depois da mudança de Ana: 120 de fevereiro e 50 do dia da mudança. [plum] O script da apostila faz o join com `is_current = 1`. Quanto ele mostra para Natal?',
    ),
    options: [
      {
        label: say('Nothing', 'Nada'),
        claims: [inNatal(0)],
        reply: say(
          'Both sales join today’s row, so Belém gets {rivalRevenue:Belém}.',
          'As duas se ligam à linha de hoje, e Belém fica com {rivalRevenue:Belém}.',
        ),
      },
      {
        label: say('120'),
        claims: [inNatal(120)],
        reply: say(
          'That is the right amount, but this join never looks at the date.',
          'Esse é o valor certo, mas este join nem olha a data.',
        ),
      },
      {
        label: say('170'),
        claims: [inNatal(170)],
        reply: say('Natal is no longer the current row.', 'Natal não é mais a linha atual.'),
      },
    ],
  },
  run: { step: -1 },
  explain: [
    {
      rule: 'lookup',
      ui: { tab: 'facts' },
      text: say(
        'The current row is right only if nothing changed between the sale and its load. For late sales and reloads, join by date: Belém should have {revenue:Belém}, not {rivalRevenue:Belém}.',
        'A linha atual só serve se nada mudou entre a venda e a carga. Para vendas atrasadas e recargas, faça o join pela data: Belém deveria ter {revenue:Belém}, e não {rivalRevenue:Belém}.',
      ),
    },
    {
      rule: 'intervals',
      change: between,
      ui: { tab: 'facts' },
      text: say(
        '`BETWEEN` includes both ends. One version ends when the next begins, so the sale of 1 March joins both: the total is {rivalRevenue}, not {revenue}.',
        '`BETWEEN` inclui as duas pontas. Uma versão acaba quando a outra começa, então a venda de 1º de março se liga às duas: o total dá {rivalRevenue}, e não {revenue}.',
      ),
    },
  ],
  turn: {
    change: between,
    ui: { panel: 'rules', script: 'rival' },
    panels: ['rules', 'sql'],
    text: say('Fix the recipe’s join.', 'Corrija o join do script.'),
    hint: say('Join by date, without the end.', 'Faça o join pela data, sem incluir o fim.'),
    goal: [...recipeAgrees(170), saleUnder(1, 120, 'Natal'), saleUnder(2, 50, 'Belém')],
    solution: { rival: { lookup: 'as-of' } },
  },
};
