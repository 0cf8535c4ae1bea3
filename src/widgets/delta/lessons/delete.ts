import type { Lesson } from '../../../player/lesson/schema.ts';
import { is, say } from '../../../player/lesson/write.ts';
import { MB, sales } from '../examples.ts';
import { ASKING, wait } from './common.ts';

const DELETE = "DELETE FROM sales WHERE city = 'Recife'";
const stored = (megabytes: number) => is('storedBytes', '=', megabytes * MB);

export const deleteFreesNothing: Lesson = {
  format: 1,
  id: 'delete',
  title: say('How much space does DELETE free?', 'Quanto espaço o DELETE libera?'),
  skills: ['optimize-tables'],
  scenario: sales([DELETE]),
  predict: {
    ui: ASKING,
    text: say(
      'The table takes {storedBytes}. You delete half of its rows. How much is on disk afterwards?',
      'A tabela ocupa {storedBytes}. Você exclui metade das linhas. Quanto fica no disco?',
    ),
    options: [
      {
        label: say('100 MB'),
        claims: [stored(100)],
        reply: say(
          'That is the live data. The old files are still there.',
          'Isso são os dados ativos. Os arquivos antigos continuam lá.',
        ),
      },
      {
        label: say('200 MB'),
        claims: [stored(200)],
        reply: say(
          'The rows that stay had to be written again.',
          'As linhas que ficam tiveram de ser gravadas de novo.',
        ),
      },
      {
        label: say('300 MB'),
        claims: [stored(300)],
        reply: say(
          'The old {deadBytes} stay, and {liveBytes} are written.',
          'Os {deadBytes} antigos ficam, e {liveBytes} são gravados.',
        ),
      },
    ],
  },
  run: { step: 1 },
  explain: [
    {
      rule: 'copy-on-write',
      text: say(
        'Both files had rows from Recife, so both became [amber-hatch] tombstones, and their other {rowsCopied} rows were copied. DELETE removes files from the log, never from the disk. Only VACUUM frees space.',
        'Os dois arquivos tinham linhas de Recife, então viraram [amber-hatch] tombstones, e as outras {rowsCopied} linhas foram copiadas. O DELETE tira arquivos do log, nunca do disco. Só o VACUUM libera espaço.',
      ),
    },
  ],
  leavesOut: say('Compression.', 'A compressão.'),
  turn: {
    panels: ['steps'],
    text: say('Get the space back.', 'Recupere o espaço.'),
    hint: say(
      'VACUUM spares recent tombstones. Let time pass first.',
      'O VACUUM poupa tombstones recentes. Deixe o tempo passar antes.',
    ),
    goal: [is('deadBytes', '=', 0), is('rows', '=', 4)],
    solution: { steps: [DELETE, wait(8), 'VACUUM sales'] },
  },
};
