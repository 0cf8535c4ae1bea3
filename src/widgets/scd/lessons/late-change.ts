import type { Lesson } from '../../../player/lesson/schema.ts';
import { is, say } from '../../../player/lesson/write.ts';
import { ANA, ANA_MOVED, customers, day, load, sale } from '../examples.ts';
import { must, saleUnder } from './common.ts';

const update = (at: string, row: string[]) => [day(at), 'update', ...row];
const loads = [
  load('cdc', '03-10', update('02-01', ANA), update('03-05', ANA)),
  load('facts', '03-12', sale(1, '02-07', 'Ana', 120), sale(2, '02-24', 'Ana', 80)),
  load('cdc', '03-15', update('02-15', ANA_MOVED)),
];
const versions = (count: number) => is('rows', '=', count);

export const lateChange: Lesson = {
  format: 1,
  id: 'late-change',
  title: say('What if a change arrives late?', 'E se uma mudança chegar atrasada?'),
  skills: ['dirty-data', 'load-patterns'],
  scenario: customers(loads),
  predict: {
    step: 10,
    text: say(
      'CDC said Natal on 1 February and again on 5 March: one version. Now a late event says Belém on 15 February. How many versions will Ana have?',
      'O CDC disse Natal em 1º de fevereiro e de novo em 5 de março: uma versão. Agora um evento atrasado diz Belém em 15 de fevereiro. Quantas versões Ana terá?',
    ),
    options: [
      {
        label: say('One: it is too late', 'Uma: é tarde demais'),
        claims: [versions(1)],
        reply: say('Dropping it would lose a true change.', 'Descartá-lo perderia uma mudança real.'),
      },
      {
        label: say('Two: Natal, Belém', 'Duas: Natal, Belém'),
        claims: [versions(2)],
        reply: say('That forgets the event of 5 March.', 'Isso esquece o evento de 5 de março.'),
      },
      {
        label: say('Three: Natal, Belém, Natal', 'Três: Natal, Belém, Natal'),
        claims: [versions(3)],
        reply: say(
          'The event that changed nothing now marks her return.',
          'O evento que não mudou nada agora marca a volta dela.',
        ),
      },
    ],
  },
  run: { step: 13 },
  explain: [
    {
      step: -1,
      rule: 'late-change',
      text: say(
        'Events are ordered by their own time, not by arrival, so the load must remember even those that changed nothing. [brick] The sale of 80 now lies in Belém’s dates, but still points at the first version.',
        'A ordem vem da data de cada evento, não da chegada, então a carga precisa lembrar até dos que nada mudaram. [brick] A venda de 80 agora cai nas datas de Belém, mas ainda aponta para a primeira versão.',
      ),
    },
  ],
  turn: {
    step: -1,
    panels: ['check', 'loads'],
    text: say(
      'Put each sale on the version that covers its date.',
      'Ponha cada venda na versão que cobre a sua data.',
    ),
    hint: say('Under “+ load”, add a re-keying.', 'Em “+ carga”, adicione uma correção de chaves.'),
    goal: [
      saleUnder(1, 120, 'Natal'),
      saleUnder(2, 80, 'Belém'),
      must('rows', 'Ana', 3, 'Ana keeps three versions', 'Ana mantém três versões'),
    ],
    solution: { loads: [...loads, { kind: 'rekey' }] },
  },
};
