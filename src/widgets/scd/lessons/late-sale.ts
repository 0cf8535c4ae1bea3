import type { Lesson } from '../../../player/lesson/schema.ts';
import { is, say } from '../../../player/lesson/write.ts';
import { ANA, ANA_MOVED, customers, load, sale } from '../examples.ts';
import { option, recipeAgrees, saleUnder } from './common.ts';

const between = { rival: { lookup: 'between' } };
const inNatal = (amount: number) => is('rivalRevenue', '=', amount, { of: 'Natal' });

export const lateSale: Lesson = {
  format: 1,
  id: 'late-sale',
  title: say('Which version does a late sale join?', 'A que versão se liga uma venda atrasada?'),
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
      'Two sales arrive after Ana’s move: 120 from February, and 50 from the day of the move. [plum] The recipe joins on is_current = 1. How much does it report for Natal?',
      'Duas vendas chegam depois da mudança de Ana: 120 de fevereiro e 50 do dia da mudança. [plum] A apostila faz o join com is_current = 1. Quanto ela mostra para Natal?',
    ),
    options: [
      option(
        ['Nothing', 'Nada'],
        inNatal(0),
        'Both sales join today’s row, so Belém gets {rivalRevenue:Belém}.',
        'As duas se ligam à linha de hoje, e Belém fica com {rivalRevenue:Belém}.',
      ),
      option(
        '120',
        inNatal(120),
        'That is the truth, but this join never looks at the date.',
        'Esse é o valor certo, mas este join nem olha a data.',
      ),
      option(
        '170',
        inNatal(170),
        'Natal is no longer current, and it ended as 1 March began.',
        'Natal não é mais a atual, e acabou quando 1º de março começou.',
      ),
    ],
  },
  run: { step: -1 },
  explain: [
    {
      rule: 'lookup',
      ui: { tab: 'facts' },
      text: say(
        'The current row is right only if nothing changed between the sale and its load. For late sales and reloads, join by date. Here the dimension is perfect, and {rivalRevenue:Belém} is still reported for Belém instead of {revenue:Belém}.',
        'A linha atual só serve se nada mudou entre a venda e a sua carga. Para vendas atrasadas e recargas, faça o join pela data. Aqui a dimensão está perfeita, e mesmo assim Belém aparece com {rivalRevenue:Belém} em vez de {revenue:Belém}.',
      ),
    },
    {
      rule: 'intervals',
      change: between,
      ui: { tab: 'facts' },
      text: say(
        'BETWEEN looks like the cure, but it includes both ends. One version ends at the instant when the next begins, so the sale of 1 March joins both: the total is {rivalRevenue}, not {revenue}.',
        'BETWEEN parece a solução, mas inclui as duas pontas. Uma versão acaba no instante em que a outra começa, então a venda de 1º de março se liga às duas: o total dá {rivalRevenue}, e não {revenue}.',
      ),
    },
  ],
  turn: {
    change: between,
    ui: { panel: 'rules', script: 'rival' },
    panels: ['rules', 'sql'],
    text: say('Fix the recipe’s join.', 'Conserte o join da apostila.'),
    hint: say(
      'Join by date: from <= date AND date < to.',
      'Faça o join pela data: desde <= data AND data < até.',
    ),
    goal: [...recipeAgrees(170), saleUnder(1, 120, 'Natal'), saleUnder(2, 50, 'Belém')],
    solution: { rival: { lookup: 'as-of' } },
  },
};
