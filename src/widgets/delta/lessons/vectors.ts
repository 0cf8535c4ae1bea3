import type { Lesson } from '../../../player/lesson/schema.ts';
import { is, say } from '../../../player/lesson/write.ts';
import { sales } from '../examples.ts';
import { ASKING, option, wait } from './common.ts';

const CLEAN = [wait(8), 'VACUUM sales'];
const STEPS = ['DELETE FROM sales WHERE id = 2', ...CLEAN];

export const vectors: Lesson = {
  format: 1,
  id: 'vectors',
  title: say('DELETE, then VACUUM. Is the row gone?', 'DELETE e depois VACUUM. A linha sumiu?'),
  skills: ['optimize-tables'],
  scenario: { ...sales(STEPS), preset: 'fabric' },
  predict: {
    ui: ASKING,
    text: say(
      'A customer asks to be forgotten. With Runtime 2.0’s defaults you delete sale 2, wait over a week and run VACUUM. Where is the row?',
      'Uma cliente pede para ser esquecida. Com os padrões do Runtime 2.0, você exclui a venda 2, espera mais de uma semana e roda VACUUM. Onde está a linha?',
    ),
    options: [
      option(['Nowhere', 'Em lugar nenhum'], is('deadRowsOnDisk', '=', 0), [
        'Only if DELETE had rewritten the file.',
        'Só se o DELETE tivesse reescrito o arquivo.',
      ]),
      option(['In a live file', 'Em um arquivo ativo'], is('softDeletedRows', '=', 1), [
        'A deletion vector only hides it.',
        'Um deletion vector só a esconde.',
      ]),
      option(['In a tombstone', 'Em um tombstone'], is('tombstones', '>', 0), [
        'No file left the table.',
        'Nenhum arquivo saiu da tabela.',
      ]),
    ],
  },
  run: { step: 3 },
  explain: [
    {
      rule: 'deletion-vectors',
      ui: { panel: 'parquet', file: '1' },
      text: say(
        'DELETE wrote a deletion vector and copied {rowsCopied@1} rows, which is why it is fast. File #1 is still live, so VACUUM keeps it, row and all.',
        'O DELETE gravou um deletion vector e copiou {rowsCopied@1} linhas; por isso é rápido. O arquivo #1 segue ativo, e o VACUUM o mantém, com a linha dentro.',
      ),
    },
  ],
  turn: {
    panels: ['parquet', 'steps'],
    text: say('Get the row off the disk.', 'Tire a linha do disco.'),
    hint: say(
      'Under More, REORG rewrites the file. Then the old one is a tombstone.',
      'Em Mais, o REORG reescreve o arquivo. Aí o antigo vira tombstone.',
    ),
    goal: [is('deadRowsOnDisk', '=', 0), is('rows', '=', 7)],
    solution: { steps: [...STEPS, 'REORG TABLE sales APPLY (PURGE)', ...CLEAN] },
  },
};
