import type { Lesson } from '../../../player/lesson/schema.ts';
import { is, say } from '../../../player/lesson/write.ts';
import { sales } from '../examples.ts';
import { FAILS, setProperty, wait } from './common.ts';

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
      'The log is kept for 30 days, and nobody ever runs VACUUM. On Delta 4.1, can you read version 2 ten days from now?',
      'O log é mantido por 30 dias, e ninguém roda VACUUM. No Delta 4.1, dá para ler a versão 2 daqui a dez dias?',
    ),
    options: [
      {
        label: say('Yes: nothing was deleted', 'Sim: nada foi apagado'),
        claims: [is('resultRows', '=', 8)],
        reply: say('That was so before Delta 4.1.', 'Era assim antes do Delta 4.1.'),
      },
      {
        label: say('No: it is refused for its age', 'Não: ela é recusada pela idade'),
        claims: [FAILS, is('vacuumedFiles', '=', 0)],
        reply: say(
          'Delta 4.1 stops at the file retention, 7 days by default.',
          'O Delta 4.1 para na retenção de arquivos, por padrão 7 dias.',
        ),
      },
      {
        label: say('No: its files expired by themselves', 'Não: os arquivos expiraram sozinhos'),
        claims: [is('vacuumedFiles', '>', 0)],
        reply: say('Only VACUUM deletes a data file.', 'Só o VACUUM apaga um arquivo de dados.'),
      },
    ],
  },
  run: { step: 3 },
  explain: [
    {
      rule: 'log-retention',
      change: { engine: '3.2' },
      text: say(
        'Delta 3.2 reads it, until a VACUUM. There are two retentions: `logRetentionDuration` for commits, and `deletedFileRetentionDuration` for tombstones. Count on the shorter.',
        'O Delta 3.2 consegue ler, até alguém rodar VACUUM. São duas retenções: `logRetentionDuration` para commits e `deletedFileRetentionDuration` para tombstones. Conte só com a menor.',
      ),
    },
  ],
  turn: {
    step: 1,
    ui: { panel: 'steps' },
    panels: ['steps', 'engine'],
    text: say('Make the query work.', 'Faça a consulta funcionar.'),
    hint: say('Under More, lengthen the retention.', 'Em Mais, aumente a retenção.'),
    goal: [
      is('resultRows', '=', 8),
      is('elapsedHours', '>=', 240, { label: say('Ten days still pass', 'Os dez dias continuam passando') }),
    ],
    solution: {
      steps: STEPS.toSpliced(1, 0, setProperty('deletedFileRetentionDuration', 'interval 30 days')),
    },
  },
};
