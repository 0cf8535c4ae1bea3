import type { Lesson } from '../../../player/lesson/schema.ts';
import { is, say } from '../../../player/lesson/write.ts';
import { LOADED, sales } from '../examples.ts';
import { ASKING, setProperty, wait } from './common.ts';

const [UPDATE, VACUUM] = ['UPDATE sales SET amount = 0 WHERE id = 1', 'VACUUM sales'];
const deletes = (files: number) => is('filesVacuumed', '=', files);

export const vacuumClock: Lesson = {
  format: 1,
  id: 'vacuum-clock',
  title: say('Which old files does VACUUM delete?', 'Quais arquivos antigos o VACUUM apaga?'),
  skills: ['optimize-tables'],
  scenario: sales([UPDATE, VACUUM], [...LOADED, wait(20)]),
  predict: {
    step: 1,
    ui: ASKING,
    text: say(
      'Files #1 and #2 were written weeks ago, and an UPDATE replaced #1 today. With the default retention of 7 days, what does VACUUM delete?',
      'Os arquivos #1 e #2 foram gravados há semanas, e um UPDATE substituiu o #1 hoje. Com a retenção padrão de 7 dias, o que o VACUUM apaga?',
    ),
    options: [
      {
        label: say('Nothing', 'Nada'),
        claims: [deletes(0)],
        reply: say(
          'The 7 days count from a file’s removal.',
          'Os 7 dias contam a partir da remoção do arquivo.',
        ),
      },
      {
        label: say('Only #1', 'Só o #1'),
        claims: [deletes(1)],
        reply: say('It is old, but it was in use until today.', 'Ele é antigo, mas esteve em uso até hoje.'),
      },
      {
        label: say('Both old files', 'Os dois arquivos antigos'),
        claims: [deletes(2)],
        reply: say('A live file is never deleted.', 'Um arquivo ativo nunca é apagado.'),
      },
    ],
  },
  run: { step: 2 },
  explain: [
    {
      rule: 'vacuum',
      text: say(
        'A query that began yesterday may still need #1, so retention starts when it becomes a tombstone. VACUUM does not clean the log either: it grew from {logCommits@1} commits to {logCommits}.',
        'Uma consulta iniciada ontem ainda pode precisar do #1, então a retenção conta de quando ele vira tombstone. O VACUUM também não limpa o log: ele cresceu de {logCommits@1} para {logCommits} commits.',
      ),
    },
    {
      rule: 'vacuum-retain',
      step: -1,
      change: { steps: [UPDATE, wait(2), `${VACUUM} RETAIN 24 HOURS`] },
      text: say(
        'Textbooks shorten the wait with RETAIN. Delta 4.1 silently ignores any RETAIN but 0, and 3.2 stops at a safety check. The property `delta.deletedFileRetentionDuration` works on both.',
        'As apostilas encurtam a espera com RETAIN. O Delta 4.1 ignora, sem aviso, qualquer RETAIN que não seja 0, e o 3.2 para em uma trava de segurança. A propriedade `delta.deletedFileRetentionDuration` vale nos dois.',
      ),
    },
  ],
  turn: {
    step: -1,
    change: { steps: [UPDATE, wait(2)] },
    panels: ['steps'],
    text: say(
      'Two days have passed. Delete #1 without waiting longer.',
      'Passaram dois dias. Apague o #1 sem esperar mais.',
    ),
    hint: say(
      'Under More, set the retention. Change it to `1 day`, press Replace, then VACUUM.',
      'Em Mais, defina a retenção. Mude para `1 day`, clique em Substituir e rode o VACUUM.',
    ),
    goal: [
      is('vacuumedFiles', '=', 1),
      is('elapsedHours', '<', 72, { label: say('No more waiting', 'Sem esperar mais') }),
    ],
    solution: {
      steps: [UPDATE, wait(2), setProperty('deletedFileRetentionDuration', 'interval 1 day'), VACUUM],
    },
  },
};
