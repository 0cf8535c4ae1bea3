import type { Lesson } from '../../../player/lesson/schema.ts';
import { is, say } from '../../../player/lesson/write.ts';
import { ANA, BIA, customers, load, MARCH_SALES } from '../examples.ts';
import { must, recipeAgrees, saleUnder } from './common.ts';

const loads = (city: string | null) => [
  load('full', '02-01', ['Ana', city], BIA),
  load('full', '03-01', ANA, BIA),
  MARCH_SALES,
];
const holds = (city: string) => is('rivalValue', '=', city, { of: 'Ana' });

export const nullBlind: Lesson = {
  format: 1,
  id: 'null',
  title: say('Is NULL different from Natal?', 'NULL é diferente de Natal?'),
  skills: ['dirty-data', 'transform-data'],
  scenario: customers(loads(null), { rival: {} }),
  predict: {
    step: 7,
    text: say(
      '[plum] The textbook recipe expires a row `WHERE s.city <> d.city`. Ana’s city was NULL, and now it is Natal. What does the recipe hold for her after this load?',
      '[plum] O script da apostila expira a linha `WHERE s.city <> d.city`. A cidade de Ana era NULL e agora é Natal. O que o script guarda para ela depois desta carga?',
    ),
    options: [
      {
        label: say('Natal'),
        claims: [holds('Natal')],
        reply: say('In SQL, `NULL <> x` is never true.', 'Em SQL, `NULL <> x` nunca é verdadeiro.'),
      },
      {
        label: say('No current row', 'Nenhuma linha atual'),
        claims: [holds('')],
        reply: say('Her row never expires.', 'A linha dela nunca expira.'),
      },
      {
        label: say('Still NULL', 'Ainda NULL'),
        claims: [holds('NULL')],
        reply: say(
          'The test yields NULL, and WHERE keeps only what is true.',
          'O teste dá NULL, e o WHERE só mantém o que é verdadeiro.',
        ),
      },
    ],
  },
  run: { step: 10, ui: { tab: 'rival' } },
  explain: [
    {
      step: -1,
      rule: 'textbook',
      ui: { tab: 'facts' },
      text: say(
        'Nothing fails and the totals agree, but the recipe reports {rivalRevenue:NULL} with no city. The correct load compares with `IS DISTINCT FROM`, which treats NULL as a value.',
        'Nada falha e os totais batem, mas o script mostra {rivalRevenue:NULL} sem cidade. A carga correta compara com `IS DISTINCT FROM`, que trata NULL como um valor.',
      ),
    },
  ],
  turn: {
    step: 4,
    panels: ['sql', 'loads'],
    text: say(
      'Clean February’s extract so that the recipe sees Ana’s change.',
      'Limpe a extração de fevereiro para que o script veja a mudança de Ana.',
    ),
    hint: say(
      'Do as COALESCE would: type n/a over the NULL.',
      'Faça como o COALESCE: digite n/d no lugar do NULL.',
    ),
    goal: [
      ...recipeAgrees(100),
      must('rivalRows', 'Ana', 2, 'The recipe has two versions of Ana', 'O script tem duas versões de Ana'),
      saleUnder(3, 60, 'Natal'),
    ],
    solution: { loads: loads('n/a') },
  },
};
