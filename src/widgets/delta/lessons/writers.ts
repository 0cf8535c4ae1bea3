import type { Lesson } from '../../../player/lesson/schema.ts';
import { is, say } from '../../../player/lesson/write.ts';
import { CREATE_SALES, LOADED, sales } from '../examples.ts';
import { ASKING } from './common.ts';

const racing = (...filters: string[]) => [
  { race: filters.map((filter) => `UPDATE sales SET amount = 0 WHERE ${filter}`) },
];

export const writers: Lesson = {
  format: 1,
  id: 'writers',
  title: say('Can writes to different rows conflict?', 'Escritas em linhas diferentes dão conflito?'),
  skills: ['resolve-errors'],
  scenario: sales(racing('id = 1', 'id = 8')),
  predict: {
    ui: ASKING,
    text: say(
      'Jobs A and B start together. They update different rows, in different files. A commits first. What happens to B?',
      'Os jobs A e B começam juntos. Eles atualizam linhas diferentes, em arquivos diferentes. O job A faz commit primeiro. O que acontece com B?',
    ),
    options: [
      {
        label: say('It fails', 'Falha'),
        claims: [is('conflicts', '=', 1)],
        reply: say('With ConcurrentAppendException.', 'Com ConcurrentAppendException.'),
      },
      {
        label: say('It commits next', 'Faz commit em seguida'),
        claims: [is('raceOutcome', '=', 'committed')],
        reply: say('Delta checks partitions, not rows.', 'O Delta confere partições, não linhas.'),
      },
      {
        label: say('It overwrites A’s change', 'Sobrescreve a mudança de A'),
        claims: [is('conflicts', '=', 0), is('version', '=', 3)],
        reply: say('A version can be created only once.', 'Uma versão só pode ser criada uma vez.'),
      },
    ],
  },
  run: { step: 7 },
  explain: [
    {
      rule: 'conflicts',
      step: 4,
      text: say(
        'Nothing is locked. Both read version {version}, write their own file and then try to create the next version.',
        'Não há lock. Os dois leem a versão {version}, gravam o próprio arquivo e depois tentam criar a versão seguinte.',
      ),
    },
    {
      rule: 'conflicts',
      step: 6,
      text: say(
        'A was first, so B checks A’s commit. It added a file to the partition that B read, and a table with no partitions counts as one. B never looks at the rows.',
        'O job A chegou antes, então B confere o commit dele. Há um arquivo novo na partição que B leu, e uma tabela sem partições conta como uma só. B nem olha as linhas.',
      ),
    },
  ],
  leavesOut: say('Databricks’ row-level concurrency.', 'A concorrência por linha do Databricks.'),
  turn: {
    change: { setup: LOADED.with(0, `${CREATE_SALES} PARTITIONED BY (city)`) },
    panels: ['steps'],
    text: say(
      'The table is now partitioned by `city`, and B still fails. Let both commit.',
      'Agora a tabela é particionada por `city`, e B ainda falha. Faça os dois gravarem.',
    ),
    hint: say(
      "Add `AND city = 'Recife'` to B’s filter, and press Replace.",
      "Acrescente `AND city = 'Recife'` ao filtro de B e clique em Substituir.",
    ),
    goal: [
      is('retries', '>=', 1, { label: say('B commits after A', 'B faz commit depois de A') }),
      is('rows', '=', 8),
    ],
    solution: { steps: racing("id = 1 AND city = 'Natal'", "id = 8 AND city = 'Recife'") },
  },
};
