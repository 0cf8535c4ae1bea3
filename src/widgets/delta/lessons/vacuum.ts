import type { Lesson } from '../../../player/lesson/schema.ts';
import { is, say } from '../../../player/lesson/write.ts';
import { sales } from '../examples.ts';
import { FAILS, setProperty, wait } from './common.ts';

const DELETE = 'DELETE FROM sales WHERE id = 2';
const LATER = [wait(8), 'VACUUM sales', 'SELECT * FROM sales VERSION AS OF 2'];

export const vacuumEndsTravel: Lesson = {
  format: 1,
  id: 'vacuum',
  title: say('Can you read every version in the history?', 'Dá para ler todas as versões do histórico?'),
  skills: ['optimize-tables', 'resolve-errors'],
  scenario: { ...sales([DELETE, ...LATER, 'DESCRIBE HISTORY sales']), engine: '3.2' },
  predict: {
    step: 2,
    text: say(
      'On Delta 3.2, a row was deleted 8 days ago. You run VACUUM, then query version 2, which had the row. What do you get?',
      'No Delta 3.2, uma linha foi excluída há 8 dias. Você roda VACUUM e consulta a versão 2, que tinha a linha. Qual é o resultado?',
    ),
    options: [
      {
        label: say('All its rows', 'Todas as linhas dela'),
        claims: [is('resultRows', '=', 8)],
        reply: say('The log holds file names, not rows.', 'O log guarda nomes de arquivos, não linhas.'),
      },
      {
        label: say('An error: a file is missing', 'Um erro: falta um arquivo'),
        claims: [FAILS, is('errorClass', '!=', 'DELTA_VERSION_NOT_FOUND')],
        reply: say(
          'Version 2 names file #1, which is gone.',
          'A versão 2 cita o arquivo #1, que não existe mais.',
        ),
      },
      {
        label: say('The rows whose files survive', 'As linhas dos arquivos que sobraram'),
        claims: [is('resultRows', '=', 4)],
        reply: say(
          'Spark never answers with part of a version.',
          'O Spark nunca responde com parte de uma versão.',
        ),
      },
      {
        label: say('An error: no such version', 'Um erro: a versão não existe'),
        claims: [is('errorClass', '=', 'DELTA_VERSION_NOT_FOUND')],
        reply: say('VACUUM leaves the log alone.', 'O VACUUM não mexe no log.'),
      },
    ],
  },
  run: { step: 4 },
  explain: [
    {
      rule: 'time-travel',
      step: 5,
      text: say(
        'DESCRIBE HISTORY still lists all {logCommits} versions, and does not say which are broken. Every version that needs #1 is lost, to RESTORE too. The space that VACUUM frees is the history.',
        'O DESCRIBE HISTORY ainda lista as {logCommits} versões, sem dizer quais quebraram. Toda versão que precisa do #1 se perdeu, até para o RESTORE. O espaço que o VACUUM libera é o histórico.',
      ),
    },
  ],
  turn: {
    step: 1,
    change: { steps: [DELETE, ...LATER] },
    ui: { panel: 'steps' },
    panels: ['steps'],
    text: say(
      'You are back on the day of the DELETE. Make version 2 survive that VACUUM.',
      'Você voltou ao dia do DELETE. Faça a versão 2 sobreviver àquele VACUUM.',
    ),
    hint: say('Under More, lengthen the retention.', 'Em Mais, aumente a retenção.'),
    goal: [
      is('resultRows', '=', 8),
      is('lastOperation', '=', 'VACUUM END', { label: say('VACUUM still runs', 'O VACUUM ainda roda') }),
    ],
    solution: { steps: [DELETE, setProperty('deletedFileRetentionDuration', 'interval 30 days'), ...LATER] },
  },
};
