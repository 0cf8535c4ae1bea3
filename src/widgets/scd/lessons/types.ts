import type { Lesson } from '../../../player/lesson/schema.ts';
import { is, say } from '../../../player/lesson/write.ts';
import { ANA, ANA_MOVED, BIA, customers, day, FEBRUARY_SALES, load } from '../examples.ts';
import { must } from './common.ts';

const typed = (city: number, phone = 2) => ({
  columns: [
    { name: 'city', type: city },
    { name: 'phone', type: phone },
  ],
});
const then = (column: string) => `Ana/${column}@${day('02-10')}`;
const ofType = (type: number, ...reply: [string, string]) => ({
  label: say(`Type ${type}`, `Tipo ${type}`),
  change: typed(type),
  claims: [
    is('value', '=', 'Natal', { of: then('city') }),
    is('value', '=', 'Belém', { of: then('city_current') }),
  ],
  reply: say(...reply),
});

export const types: Lesson = {
  format: 1,
  id: 'types',
  title: say(
    'Exam style: which type keeps then and now?',
    'Estilo de prova: qual tipo guarda o antes e o agora?',
  ),
  skills: ['dimensional-model'],
  scenario: customers(
    [
      load('full', '02-01', [...ANA, '5501'], [...BIA, '5520']),
      FEBRUARY_SALES,
      load('full', '03-01', [...ANA_MOVED, '5501'], [...BIA, '5502']),
    ],
    typed(2),
  ),
  predict: {
    step: 10,
    text: say(
      'Analysts must group sales by the customer’s city at the time and by today’s city, with a single join. Which type should `city` be?',
      'Os analistas precisam agrupar as vendas pela cidade do cliente na época e pela cidade de hoje, com um só join. De que tipo deve ser `city`?',
    ),
    options: [
      ofType(1, 'It overwrites, so Natal is lost.', 'Ele sobrescreve, e Natal se perde.'),
      ofType(2, 'Today’s city would take a second join.', 'A cidade de hoje exigiria um segundo join.'),
      ofType(
        3,
        'It keeps one previous value, but not when it held.',
        'Ele guarda um valor anterior, mas não quando ele valia.',
      ),
      ofType(
        6,
        'It adds versions, and writes today’s city on all of them.',
        'Ele cria versões e grava a cidade de hoje em todas.',
      ),
    ],
  },
  run: { step: 14 },
  explain: [
    {
      rule: 'column-types',
      change: typed(6),
      ui: { key: 'Ana' },
      text: say(
        'The type belongs to a column, not to the table. Type 0 keeps the original, 1 overwrites, 2 adds a row and 3 adds a column. Type 6 is type 2 with an overwritten copy: Ana’s old row says {value:Ana/city} in `city_current`.',
        'O tipo é da coluna, não da tabela. O tipo 0 mantém o original, o 1 sobrescreve, o 2 cria uma linha e o 3 cria uma coluna. O tipo 6 é o 2 com uma cópia sobrescrita: a linha antiga de Ana diz {value:Ana/city} em `city_current`.',
      ),
    },
  ],
  leavesOut: say(
    'Types 4, 5 and 7, which are table layouts.',
    'Os tipos 4, 5 e 7, que são formas de modelar tabelas.',
  ),
  turn: {
    change: typed(6),
    text: say(
      'Fixing a typo in Bia’s phone added a version. Fix it without one.',
      'Corrigir o telefone de Bia criou uma versão. Corrija sem versionar.',
    ),
    hint: say('Change the type of `phone`.', 'Mude o tipo de `phone`.'),
    goal: [
      must('rows', 'Bia', 1, 'Bia has one row', 'Bia tem uma linha'),
      must('value', 'Bia/phone', '5502', 'Her phone is 5502', 'O telefone dela é 5502'),
      must('rows', 'Ana', 2, 'Ana keeps her history', 'Ana mantém o histórico'),
    ],
    solution: typed(6, 1),
  },
};
