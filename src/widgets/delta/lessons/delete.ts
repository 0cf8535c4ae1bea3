import type { Lesson } from '../../../player/lesson/schema.ts';
import { is, say } from '../../../player/lesson/write.ts';
import { MB, sales } from '../examples.ts';
import { ASKING, option, wait } from './common.ts';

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
      option('100 MB', stored(100), [
        'That is the live data. The old files are still there.',
        'Isso são os dados ativos. Os arquivos antigos continuam lá.',
      ]),
      option('200 MB', stored(200), [
        'The rows that stay had to be written again.',
        'As linhas que ficam tiveram de ser gravadas de novo.',
      ]),
      option('300 MB', stored(300), [
        'The old {deadBytes} stay, and {liveBytes} are written.',
        'Os {deadBytes} antigos ficam, e {liveBytes} são gravados.',
      ]),
    ],
  },
  run: { step: 1 },
  explain: [
    {
      rule: 'copy-on-write',
      text: say(
        'Both files held a row from Recife, so both became [amber-hatch] tombstones, and their other {rowsCopied} rows were copied. DELETE removes files from the log, never from the disk. Only VACUUM frees space.',
        'Os dois arquivos tinham linhas de Recife, então viraram [amber-hatch] tombstones, e as outras {rowsCopied} linhas foram copiadas. O DELETE tira arquivos do log, nunca do disco. Só o VACUUM libera espaço.',
      ),
    },
  ],
  leavesOut: say(
    'Compression: every row has the same size here.',
    'Compressão: aqui toda linha tem o mesmo tamanho.',
  ),
  turn: {
    panels: ['steps'],
    text: say('Get the space back.', 'Recupere o espaço.'),
    hint: say(
      'VACUUM spares young tombstones. Let time pass first.',
      'O VACUUM poupa tombstones recentes. Deixe o tempo passar antes.',
    ),
    goal: [is('deadBytes', '=', 0), is('rows', '=', 4)],
    solution: { steps: [DELETE, wait(8), 'VACUUM sales'] },
  },
};
