import type { Lesson } from '../../../player/lesson/schema.ts';
import { is, say } from '../../../player/lesson/write.ts';
import { sales } from '../examples.ts';
import { FAILS, option, setProperty, wait } from './common.ts';

const STEPS = ['DELETE FROM sales WHERE id = 2', wait(10), 'SELECT * FROM sales VERSION AS OF 2'];

export const thirtyDays: Lesson = {
  format: 1,
  id: 'thirty-days',
  title: say('Does time travel last 30 days?', 'O time travel dura 30 dias?'),
  skills: ['resolve-errors'],
  scenario: sales(STEPS),
  predict: {
    step: 1,
    text: say(
      'The log is kept for 30 days, and nobody ever runs VACUUM. On Runtime 2.0, can you read version 2 ten days from now?',
      'O log é mantido por 30 dias, e ninguém roda VACUUM. No Runtime 2.0, dá para ler a versão 2 daqui a dez dias?',
    ),
    options: [
      option(['Yes: nothing was deleted', 'Sim: nada foi apagado'], is('resultRows', '=', 8), [
        'That held until Delta 4.0.',
        'Isso valia até o Delta 4.0.',
      ]),
      option(
        ['No: it is refused for its age', 'Não: ela é recusada pela idade'],
        [FAILS, is('vacuumedFiles', '=', 0)],
        [
          'Delta 4.1 stops at the file retention, a week by default.',
          'O Delta 4.1 para na retenção de arquivos, por padrão uma semana.',
        ],
      ),
      option(
        ['No: its files expired by themselves', 'Não: os arquivos expiraram sozinhos'],
        is('vacuumedFiles', '>', 0),
        ['Only VACUUM deletes a data file.', 'Só o VACUUM apaga um arquivo de dados.'],
      ),
    ],
  },
  run: { step: 3 },
  explain: [
    {
      rule: 'log-retention',
      change: { engine: '3.2' },
      text: say(
        'This is Delta 3.2, which reads it, until someone runs VACUUM. There are two clocks: `logRetentionDuration` for commits, and `deletedFileRetentionDuration` for tombstones. Time travel needs both, so count on the shorter.',
        'Este é o Delta 3.2, que a lê, até alguém rodar VACUUM. São dois prazos: `logRetentionDuration` para commits e `deletedFileRetentionDuration` para tombstones. O time travel precisa dos dois, então conte com o menor.',
      ),
    },
  ],
  turn: {
    step: 1,
    ui: { panel: 'steps' },
    panels: ['steps', 'engine'],
    text: say('Make the query work.', 'Faça a consulta funcionar.'),
    hint: say('Under More, lengthen the retention.', 'Em Mais, aumente a retenção.'),
    goal: [is('resultRows', '=', 8), is('elapsedHours', '>=', 240)],
    solution: {
      steps: STEPS.toSpliced(1, 0, setProperty('deletedFileRetentionDuration', 'interval 30 days')),
    },
  },
};
