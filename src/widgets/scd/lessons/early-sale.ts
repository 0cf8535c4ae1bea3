import type { Lesson } from '../../../player/lesson/schema.ts';
import { is, say } from '../../../player/lesson/write.ts';
import { ANA, BIA, customers, FEBRUARY_SALES, load } from '../examples.ts';
import { allSalesKept, saleUnder } from './common.ts';

const loads = (missing: string) => [
  load('full', '02-01', BIA),
  { ...FEBRUARY_SALES, missing },
  load('full', '03-01', BIA, ANA),
];
const under = (city: string) => is('factGroup', '=', city, { of: '1' });

export const earlySale: Lesson = {
  format: 1,
  id: 'early-sale',
  title: say('What if the sale arrives before the customer?', 'E se a venda chegar antes do cliente?'),
  skills: ['dirty-data', 'dimensional-model'],
  scenario: customers(loads('infer')),
  predict: {
    step: 10,
    text: say(
      'Ana bought before her record existed, so her sale joined [amber] a placeholder with no city. Now the record arrives, and `city` is type 2. Where does the sale end up?',
      'Ana comprou antes de ter cadastro, então a venda se ligou a [amber] um placeholder sem cidade. Agora o cadastro chega, e `city` é tipo 2. Onde a venda vai parar?',
    ),
    options: [
      {
        label: say('Natal'),
        claims: [under('Natal')],
        reply: say(
          'The placeholder is filled in, and keeps its surrogate key.',
          'O placeholder é preenchido e mantém a surrogate key.',
        ),
      },
      {
        label: say('NULL, on the old version', 'NULL, na versão antiga'),
        claims: [under('NULL')],
        reply: say(
          'A placeholder is not history: she never lived in NULL.',
          'Placeholder não é histórico: ela nunca morou em NULL.',
        ),
      },
      {
        label: say('Unknown'),
        claims: [under('')],
        reply: say('The placeholder is never removed.', 'O placeholder nunca é removido.'),
      },
    ],
  },
  run: { step: 14 },
  explain: [
    {
      step: -1,
      rule: 'inferred-member',
      change: { rival: {} },
      ui: { tab: 'facts' },
      text: say(
        'The first real record overwrites the placeholder, whatever the column types, and no fact changes. [plum] The recipe expires it instead, and {rivalRevenue:Unknown} stays on it for good.',
        'O primeiro cadastro real sobrescreve o placeholder, seja qual for o tipo das colunas, e nenhum fato muda. Já [plum] o script da apostila o expira, e {rivalRevenue:Unknown} ficam presos nele para sempre.',
      ),
    },
  ],
  turn: {
    step: -1,
    change: { loads: loads('unknown') },
    ui: { panel: 'loads' },
    panels: ['loads', 'sql'],
    text: say(
      'This pipeline sends new keys to Unknown. Get Ana’s sale to Natal.',
      'Este pipeline manda chaves novas para Unknown. Leve a venda de Ana para Natal.',
    ),
    hint: say('Have the sales load add a placeholder.', 'Faça a carga de vendas criar um placeholder.'),
    goal: [saleUnder(1, 120, 'Natal'), allSalesKept(200)],
    solution: { loads: loads('infer') },
  },
};
