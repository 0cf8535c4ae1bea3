import type { Lesson } from '../../../player/lesson/schema.ts';
import { is, say } from '../../../player/lesson/write.ts';
import { sales } from '../examples.ts';
import { ASKING } from './common.ts';

const UPDATE = 'UPDATE sales SET amount = 99 WHERE id = 2';

export const update: Lesson = {
  format: 1,
  id: 'update',
  title: say('What does an UPDATE do to a file?', 'O que um UPDATE faz com um arquivo?'),
  skills: ['transform-data'],
  scenario: sales([UPDATE]),
  predict: {
    ui: ASKING,
    text: say(
      'This table has {rows} rows in {liveFiles} Parquet files, drawn as [water-pale] bars. Each column is a commit. You change one row. What is written?',
      'Esta tabela tem {rows} linhas em {liveFiles} arquivos Parquet, as [water-pale] barras. Cada coluna é um commit. Você muda uma linha. O que é gravado?',
    ),
    options: [
      {
        label: say('The same file, edited', 'O mesmo arquivo, editado'),
        claims: [is('filesAdded', '=', 0)],
        reply: say('A Parquet file is never edited.', 'Um arquivo Parquet nunca é editado.'),
      },
      {
        label: say('A file with only that row', 'Um arquivo só com essa linha'),
        claims: [is('rowsCopied', '=', 0)],
        reply: say(
          'That takes deletion vectors, which are off here.',
          'Isso exige deletion vectors, desligados aqui.',
        ),
      },
      {
        label: say('A new copy of its file', 'Uma nova cópia do arquivo dela'),
        claims: [is('rowsCopied', '=', 3)],
        reply: say(
          'The file’s other {rowsCopied} rows are copied too.',
          'As outras {rowsCopied} linhas do arquivo são copiadas junto.',
        ),
      },
      {
        label: say('A new copy of the table', 'Uma nova cópia da tabela'),
        claims: [is('rowsCopied', '=', 7)],
        reply: say(
          'Versions share the files that did not change.',
          'As versões compartilham os arquivos que não mudaram.',
        ),
      },
    ],
  },
  run: { step: 1 },
  explain: [
    {
      rule: 'copy-on-write',
      ui: { panel: 'log' },
      text: say(
        'UPDATE writes [reed-dots] file #3, then one commit that says: remove #1, add #3. File #1 stays on disk as a [amber-hatch] tombstone.',
        'O UPDATE grava o [reed-dots] arquivo #3 e, depois, um commit que diz: remove #1, add #3. O arquivo #1 fica no disco como [amber-hatch] tombstone.',
      ),
    },
    {
      rule: 'time-travel',
      ui: { version: '2' },
      text: say(
        'A version is a list of files: those that the vertical line crosses. Version 2 still has #1, with the old amount. That is all time travel is. Drag the line.',
        'Uma versão é uma lista de arquivos: os que a linha vertical cruza. A versão 2 ainda tem o #1, com o valor antigo. Time travel é só isso. Arraste a linha.',
      ),
    },
  ],
  turn: {
    panels: ['log', 'parquet'],
    text: say(
      'Query the table as it was after the first INSERT.',
      'Consulte a tabela como era depois do primeiro INSERT.',
    ),
    hint: say('Drag the line to v1, then press SELECT.', 'Arraste a linha até v1 e clique em SELECT.'),
    goal: [
      is('versionRead', '=', 1, { label: say('A query reads version 1', 'Uma consulta lê a versão 1') }),
    ],
    solution: { steps: [UPDATE, 'SELECT * FROM sales VERSION AS OF 1'] },
  },
};
