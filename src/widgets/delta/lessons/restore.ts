import type { Lesson } from '../../../player/lesson/schema.ts';
import { is, say } from '../../../player/lesson/write.ts';
import { insertSales, sales } from '../examples.ts';
import { ASKING } from './common.ts';

const restoreTo = (version: number) => `RESTORE TABLE sales TO VERSION AS OF ${version}`;
const STEPS = ['DELETE FROM sales WHERE id <= 4', insertSales(["9, 'Belém', 40"]), restoreTo(2)];

export const restore: Lesson = {
  format: 1,
  id: 'restore',
  title: say('Does RESTORE erase what came after?', 'O RESTORE apaga o que veio depois?'),
  skills: ['resolve-errors'],
  scenario: sales(STEPS),
  predict: {
    step: 2,
    ui: ASKING,
    text: say(
      'A DELETE went wrong, and then sale 9 arrived. The table is at version {version}. You restore version 2. Where is it now?',
      'Um DELETE deu errado, e depois chegou a venda 9. A tabela está na versão {version}. Você restaura a versão 2. Como ela fica?',
    ),
    options: [
      {
        label: say('Back at version 2', 'De volta à versão 2'),
        claims: [is('version', '=', 2)],
        reply: say('The log only ever grows.', 'O log só cresce.'),
      },
      {
        label: say('At version 5, without sale 9', 'Na versão 5, sem a venda 9'),
        claims: [is('version', '=', 5), is('rows', '=', 8)],
        reply: say(
          'A new commit, with the files of version 2.',
          'Um novo commit, com os arquivos da versão 2.',
        ),
      },
      {
        label: say('At version 5, with sale 9', 'Na versão 5, com a venda 9'),
        claims: [is('rows', '=', 9)],
        reply: say(
          'RESTORE undoes all that came later, good or bad.',
          'O RESTORE desfaz tudo o que veio depois, bom ou ruim.',
        ),
      },
    ],
  },
  run: { step: 3 },
  explain: [
    {
      rule: 'restore',
      ui: { panel: 'log' },
      text: say(
        'The commit adds #1 back and removes #3, copying no data. Versions 3 and 4 can still be read, so a RESTORE can be undone.',
        'O commit traz o #1 de volta e remove o #3, sem copiar dados. Ainda dá para ler as versões 3 e 4, então um RESTORE pode ser desfeito.',
      ),
    },
  ],
  turn: {
    panels: ['steps'],
    text: say(
      'Bring sale 9 back, and keep the restored rows.',
      'Traga a venda 9 de volta e mantenha as linhas restauradas.',
    ),
    hint: say(
      '`INSERT INTO sales SELECT …` can read `VERSION AS OF 4`.',
      '`INSERT INTO sales SELECT …` pode ler `VERSION AS OF 4`.',
    ),
    goal: [is('rows', '=', 9), is('duplicateKeys', '=', 0)],
    solution: { steps: [...STEPS, 'INSERT INTO sales SELECT * FROM sales VERSION AS OF 4 WHERE id = 9'] },
  },
};
