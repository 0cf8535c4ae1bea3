import type { Lesson } from '../../../player/lesson/schema.ts';
import { is, say } from '../../../player/lesson/write.ts';
import { LOADED, sales } from '../examples.ts';
import { ASKING, option, setProperty, wait } from './common.ts';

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
      'Files #1 and #2 were written weeks ago, and an UPDATE replaced #1 today. VACUUM keeps its default week. What does it delete?',
      'Os arquivos #1 e #2 foram gravados há semanas, e um UPDATE substituiu o #1 hoje. O VACUUM retém a semana padrão. O que ele apaga?',
    ),
    options: [
      option(['Nothing', 'Nada'], deletes(0), [
        'The week counts from a file’s removal.',
        'A semana conta a partir da remoção do arquivo.',
      ]),
      option(['Only #1', 'Só o #1'], deletes(1), [
        'It is old, but it was in use until today.',
        'Ele é antigo, mas esteve em uso até hoje.',
      ]),
      option(['Both old files', 'Os dois arquivos antigos'], deletes(2), [
        'A live file is never deleted, however old.',
        'Um arquivo ativo nunca é apagado, por mais antigo que seja.',
      ]),
    ],
  },
  run: { step: 2 },
  explain: [
    {
      rule: 'vacuum',
      text: say(
        'A query that began yesterday may still need #1, so its clock starts when it becomes a tombstone. VACUUM does not clean the log either: the log grew from {logCommits@1} commits to {logCommits}.',
        'Uma consulta iniciada ontem ainda pode precisar do #1, então o prazo começa quando ele vira tombstone. O VACUUM também não limpa o log: ele cresceu de {logCommits@1} para {logCommits} commits.',
      ),
    },
    {
      rule: 'vacuum-retain',
      step: -1,
      change: { steps: [UPDATE, wait(2), `${VACUUM} RETAIN 24 HOURS`] },
      text: say(
        'Course notes shorten the wait with RETAIN. Delta 4.1 ignores any RETAIN but 0, without a word. On 3.2 the same statement stops at a safety check. The table property `delta.deletedFileRetentionDuration` works on both.',
        'As apostilas encurtam a espera com RETAIN. O Delta 4.1 ignora, sem avisar, qualquer RETAIN que não seja 0. No 3.2, o mesmo comando para em uma trava. A propriedade `delta.deletedFileRetentionDuration` vale nos dois.',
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
      'Under More, set the retention. Change it to 1 day, press Replace, then VACUUM.',
      'Em Mais, defina a retenção. Mude para 1 day, clique em Substituir e rode o VACUUM.',
    ),
    goal: [is('vacuumedFiles', '=', 1), is('elapsedHours', '<', 72)],
    solution: {
      steps: [UPDATE, wait(2), setProperty('deletedFileRetentionDuration', 'interval 1 day'), VACUUM],
    },
  },
};
