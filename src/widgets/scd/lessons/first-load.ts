import type { Lesson } from '../../../player/lesson/schema.ts';
import { is, say } from '../../../player/lesson/write.ts';
import { ANA, BIA, customers, day, load, sale } from '../examples.ts';
import { allSalesKept, option, saleUnder } from './common.ts';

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
      'The warehouse went live on 1 March, and each first version starts on that day. Now older sales are loaded, and joined by date. Where does Ana’s 120 from February go?',
      'O warehouse entrou no ar em 1º de março, e cada primeira versão começa nesse dia. Agora as vendas antigas são carregadas, com join pela data. Para onde vai a venda de 120 de Ana, de fevereiro?',
    ),
    options: [
      option(
        'Natal',
        under('Natal'),
        'A join by date does not fall back on the nearest version.',
        'O join pela data não recorre à versão mais próxima.',
      ),
      option(
        'Unknown',
        under(''),
        'No version covers February, so it joins row #-1.',
        'Nenhuma versão cobre fevereiro, então a venda se liga à linha #-1.',
      ),
      option(
        ['Nowhere: it is dropped', 'Lugar nenhum: é descartada'],
        is('revenue', '=', 60),
        'An inner join would drop it. This one keeps every sale.',
        'Um inner join a descartaria. Este mantém todas as vendas.',
      ),
    ],
  },
  run: { step: -1 },
  explain: [
    {
      rule: 'first-version',
      ui: { asOf: day('02-23'), tab: 'facts' },
      text: say(
        'The load date says when you learnt of a customer, not when they began to exist. As of February this dimension is empty, so {unknownRevenue} of {revenue} belongs to nobody. The Unknown member keeps the total right, and the loss in sight.',
        'A data da carga diz quando você soube do cliente, não quando ele passou a existir. Em fevereiro esta dimensão está vazia, então {unknownRevenue} de {revenue} ficam sem dono. O membro Unknown mantém o total certo e a perda à vista.',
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
