import type { Lesson } from '../../../player/lesson/schema.ts';
import { is, say } from '../../../player/lesson/write.ts';
import { LOADED, sales } from '../examples.ts';
import { ASKING, FAILS } from './common.ts';

const write = {
  table: 'sales',
  columns: 'id INT, city STRING, amount INT, channel STRING',
  rows: [[5, 'Belém', 40, 'web']],
  mode: 'append' as const,
};
const EVOLVED = { steps: [{ write: { ...write, mergeSchema: true } }] };

export const schema: Lesson = {
  format: 1,
  id: 'schema',
  title: say('What if the source gains a column?', 'E se a origem ganhar uma coluna?'),
  skills: ['load-patterns', 'resolve-errors'],
  scenario: sales([{ write }], LOADED.slice(0, 2)),
  predict: {
    ui: ASKING,
    text: say(
      'Today’s DataFrame has a new column, `channel`. You append it as always. What happens?',
      'O DataFrame de hoje tem uma coluna nova, `channel`. Você faz append como sempre. O que acontece?',
    ),
    options: [
      {
        label: say('The write fails', 'A escrita falha'),
        claims: [FAILS],
        reply: say(
          'The log holds the schema, and every write must fit it.',
          'O log guarda o schema, e toda escrita tem de respeitá-lo.',
        ),
      },
      {
        label: say('The table gains the column', 'A tabela ganha a coluna'),
        claims: [is('columns', '=', 4)],
        reply: say('Only if you ask for it.', 'Só se você pedir.'),
      },
      {
        label: say('The column is dropped', 'A coluna é descartada'),
        claims: [is('columns', '=', 3), is('rows', '=', 5)],
        reply: say('MERGE with `*` does that, not an append.', 'O MERGE com `*` faz isso, não o append.'),
      },
    ],
  },
  run: { step: 1 },
  explain: [
    {
      rule: 'schema-evolution',
      change: EVOLVED,
      text: say(
        'With `mergeSchema` (in SQL, `autoMerge`), one commit adds the file and the column. File #1 is not rewritten: a column that a file lacks reads as NULL. `overwriteSchema` would replace the schema, and the rows with it.',
        'Com `mergeSchema` (em SQL, `autoMerge`), um só commit adiciona o arquivo e a coluna. O arquivo #1 não é regravado: a coluna que falta é lida como NULL. O `overwriteSchema` trocaria o schema, e as linhas junto.',
      ),
    },
  ],
  turn: {
    step: 0,
    change: { steps: [] },
    ui: { panel: 'write', extra: 'on' },
    panels: ['write'],
    text: say('Write the new column, and lose no row.', 'Grave a coluna nova sem perder linhas.'),
    hint: say('Tick mergeSchema.', 'Marque mergeSchema.'),
    goal: [is('columns', '=', 4), is('rows', '>', 4)],
    solution: EVOLVED,
  },
};
