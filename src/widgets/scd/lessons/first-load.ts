import type { Lesson } from '../../../player/lesson/schema.ts';
import { is, say } from '../../../player/lesson/write.ts';
import { ANA, BIA, customers, day, load, sale } from '../examples.ts';
import { allSalesKept, saleUnder } from './common.ts';

const under = (city: string) => is('factGroup', '=', city, { of: '1' });

export const firstLoad: Lesson = {
  format: 1,
  id: 'first-load',
  title: say('When does history begin?', 'Quando começa o histórico?'),
  skills: ['dimensional-model', 'load-patterns'],
  scenario: customers(
    [
      load('full', '03-01', ANA, BIA),
      load(
        'facts',
        '03-20',
        sale(1, '02-10', 'Ana', 120),
        sale(2, '02-16', 'Bia', 80),
        sale(3, '03-14', 'Ana', 60),
      ),
    ],
    { firstFrom: 'event' },
  ),
  predict: {
    step: 7,
    text: say(
      'Each first version starts on the day of the first load, 1 March. Now older sales are loaded, joined by date. Where does Ana’s sale from February go?',
      'Cada primeira versão começa no dia da primeira carga, 1º de março. Agora as vendas antigas são carregadas, com join pela data. Para onde vai a venda de fevereiro de Ana?',
    ),
    options: [
      {
        label: say('Natal'),
        claims: [under('Natal')],
        reply: say(
          'The join does not look for the nearest version.',
          'O join não procura a versão mais próxima.',
        ),
      },
      {
        label: say('Unknown'),
        claims: [under('')],
        reply: say('No version covers February.', 'Nenhuma versão cobre fevereiro.'),
      },
      {
        label: say('Nowhere: it is dropped', 'Lugar nenhum: é descartada'),
        claims: [is('revenue', '=', 60)],
        reply: say('Only an inner join would drop it.', 'Só um inner join a descartaria.'),
      },
    ],
  },
  run: { step: -1 },
  explain: [
    {
      rule: 'first-version',
      ui: { asOf: day('02-23'), tab: 'facts' },
      text: say(
        'The load date says when you learnt of a customer, not since when they exist. In February the dimension is empty, so {unknownRevenue} of {revenue} goes to Unknown, which keeps the total right and the fault in sight.',
        'A data da carga diz quando você soube do cliente, não desde quando ele existe. Em fevereiro a dimensão está vazia, então {unknownRevenue} de {revenue} vão para Unknown, que mantém o total certo e o problema à vista.',
      ),
    },
  ],
  turn: {
    ui: { panel: 'rules' },
    panels: ['rules', 'sql'],
    text: say('Give February’s sales their cities.', 'Faça as vendas de fevereiro acharem suas cidades.'),
    hint: say(
      'Start each first version at the dawn of time.',
      'Faça cada primeira versão valer desde sempre.',
    ),
    goal: [saleUnder(1, 120, 'Natal'), saleUnder(2, 80, 'Recife'), allSalesKept(260)],
    solution: { firstFrom: 'dawn' },
  },
};
