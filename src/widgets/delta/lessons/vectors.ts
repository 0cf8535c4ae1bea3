import type { Lesson } from '../../../player/lesson/schema.ts';
import { is, say } from '../../../player/lesson/write.ts';
import { sales } from '../examples.ts';
import { ASKING, wait } from './common.ts';

const CLEAN = [wait(8), 'VACUUM sales'];
const STEPS = ['DELETE FROM sales WHERE id = 2', ...CLEAN];

export const vectors: Lesson = {
  format: 1,
  id: 'vectors',
  title: say('Do DELETE and VACUUM erase a row for good?', 'DELETE e VACUUM apagam a linha de vez?'),
  skills: ['optimize-tables'],
  scenario: { ...sales(STEPS), preset: 'fabric' },
  predict: {
    ui: ASKING,
    text: say(
      'A customer asks you to erase her data. With Fabric Runtime 2.0’s defaults, you delete her sale, wait 8 days and run VACUUM. Where is the row?',
      'Uma cliente pede a exclusão dos dados dela. Com os padrões do Runtime 2.0 do Fabric, você exclui a venda, espera 8 dias e roda VACUUM. Onde está a linha?',
    ),
    options: [
      {
        label: say('Nowhere', 'Em lugar nenhum'),
        claims: [is('deadRowsOnDisk', '=', 0)],
        reply: say('Only if DELETE had rewritten the file.', 'Só se o DELETE tivesse regravado o arquivo.'),
      },
      {
        label: say('In a live file', 'Em um arquivo ativo'),
        claims: [is('softDeletedRows', '=', 1)],
        reply: say('A deletion vector only hides it.', 'Um deletion vector só a esconde.'),
      },
      {
        label: say('In a tombstone', 'Em um tombstone'),
        claims: [is('tombstones', '>', 0)],
        reply: say('No file left the table.', 'Nenhum arquivo saiu da tabela.'),
      },
    ],
  },
  run: { step: 3 },
  explain: [
    {
      rule: 'deletion-vectors',
      ui: { panel: 'parquet', file: '1' },
      text: say(
        'DELETE is fast because it wrote only a deletion vector. File #1 is still live, so VACUUM keeps it, with the row inside.',
        'O DELETE é rápido porque só gravou um deletion vector. O arquivo #1 segue ativo, e o VACUUM o mantém, com a linha dentro.',
      ),
    },
  ],
  turn: {
    panels: ['parquet', 'steps'],
    text: say('Get the row off the disk.', 'Tire a linha do disco.'),
    hint: say(
      'Under More, REORG rewrites the file. Then the old one is a tombstone.',
      'Em Mais, o REORG regrava o arquivo. Aí o antigo vira tombstone.',
    ),
    goal: [is('deadRowsOnDisk', '=', 0), is('rows', '=', 7)],
    solution: { steps: [...STEPS, 'REORG TABLE sales APPLY (PURGE)', ...CLEAN] },
  },
};
