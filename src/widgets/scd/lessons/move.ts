import type { Lesson } from '../../../player/lesson/schema.ts';
import { is, say } from '../../../player/lesson/write.ts';
import { ANA, ANA_MOVED, BIA, CAIO, customers, day, FEBRUARY_SALES, load, MARCH_SALES } from '../examples.ts';
import { option, saleUnder } from './common.ts';

const loads = (bia: string[]) => [
  load('full', '02-01', ANA, BIA, CAIO),
  FEBRUARY_SALES,
  load('full', '03-01', ANA_MOVED, bia, CAIO),
  MARCH_SALES,
];
const under = (city: string) => is('factGroup', '=', city, { of: '1' });

export const move: Lesson = {
  format: 1,
  id: 'move',
  title: say('Ana moves. Do her old sales move too?', 'Ana se muda. As vendas antigas vão junto?'),
  skills: ['dimensional-model'],
  scenario: customers(loads(BIA)),
  predict: {
    step: 10,
    text: say(
      'In February, Ana lived in Natal and spent {revenue:Natal}. March’s extract says Belém, and city is a type 2 column. After this load, where is that sale reported?',
      'Em fevereiro, Ana morava em Natal e gastou {revenue:Natal}. A extração de março diz Belém, e city é uma coluna tipo 2. Depois desta carga, onde essa venda aparece?',
    ),
    options: [
      option(
        'Belém',
        under('Belém'),
        'That is type 1, which overwrites. See the “as it is” column.',
        'Isso é o tipo 1, que sobrescreve. Veja a coluna “como é”.',
      ),
      option(
        'Natal',
        under('Natal'),
        'The sale points at version #1, which still says Natal.',
        'A venda aponta para a versão #1, que continua dizendo Natal.',
      ),
      option(
        'Unknown',
        under(''),
        'An expired row is not removed. Its sales still find it.',
        'Uma linha expirada não é removida. As vendas ainda a encontram.',
      ),
    ],
  },
  run: { step: 15 },
  explain: [
    {
      step: 12,
      rule: 'intervals',
      ui: { key: 'Ana' },
      text: say(
        'The load compares each staged row with the current version. Ana’s city differs, so her version expires on 1 March, and the next step inserts another that starts at that same instant. Bia and Caio have not changed, and nothing is written for them.',
        'A carga compara cada linha do staging com a versão atual. A cidade de Ana difere, então a versão dela expira em 1º de março, e o próximo passo insere outra que começa no mesmo instante. Bia e Caio não mudaram, e nada é gravado para eles.',
      ),
    },
    {
      step: -1,
      rule: 'lookup',
      ui: { asOf: day('02-24'), tab: 'facts' },
      text: say(
        'A sale stores the surrogate key of the version that covers its date. So Natal keeps February’s {revenue:Natal}, and Belém gets only March’s {revenue:Belém}. Drag the as-of line to read the dimension on any day.',
        'A venda guarda a surrogate key da versão que cobre a sua data. Assim, Natal fica com os {revenue:Natal} de fevereiro, e Belém só com os {revenue:Belém} de março. Arraste a linha vertical para ver a dimensão em qualquer dia.',
      ),
    },
  ],
  leavesOut: say(
    'Surrogate keys count up here. Fabric’s IDENTITY has gaps and no order.',
    'Aqui as surrogate keys são sequenciais. O IDENTITY do Fabric tem saltos e não tem ordem.',
  ),
  turn: {
    step: 15,
    panels: ['sql'],
    text: say(
      'Bia moved to Natal on the same day. Record it, then step on to March’s sales.',
      'Bia se mudou para Natal no mesmo dia. Registre a mudança e avance até as vendas de março.',
    ),
    hint: say('Type over her city in the staging table.', 'Troque a cidade dela na tabela de staging.'),
    goal: [saleUnder(2, 80, 'Recife'), saleUnder(4, 40, 'Natal')],
    solution: { loads: loads(['Bia', 'Natal']) },
  },
};
