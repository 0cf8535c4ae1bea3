import type { Lesson } from '../../../player/lesson/schema.ts';
import { is, say } from '../../../player/lesson/write.ts';
import { scenario } from '../examples.ts';
import { costing, fresh, rightReport, still } from './common.ts';

const to = 'Files/shop_exports';
const rename = { at: 'day 2 15:00', do: 'moveTarget' as const, to };

export const moved: Lesson = {
  format: 1,
  id: 'moved',
  title: say('Does a shortcut follow its target?', 'Um shortcut acompanha o destino?'),
  skills: ['shortcuts', 'resolve-errors'],
  scenario: scenario({ days: 4, events: [rename] }),
  predict: {
    step: 16,
    text: say(
      'This afternoon the owner of `landing` renames the exports’ folder. It holds {storedFiles} files, and two more land in it tonight. How many will our shortcut show?',
      'Hoje à tarde o dono de `landing` renomeia a pasta das exportações. Ela tem {storedFiles} arquivos, e mais dois chegam à noite. Quantos o nosso shortcut vai mostrar?',
    ),
    options: [
      {
        label: say('None: it breaks', 'Nenhum: ele quebra'),
        claims: [is('shortcutFiles', '=', 0)],
        reply: say(
          'All {storedFiles} files are safe in landing, and the load cannot see them.',
          'Os {storedFiles} arquivos estão a salvo em landing, e a carga não os enxerga.',
        ),
      },
      {
        label: say('4: it keeps what it had', '4: ele fica com o que tinha'),
        claims: [is('shortcutFiles', '=', 4)],
        reply: say('It never held a file, so it has none to keep.', 'Ele nunca guardou arquivo algum.'),
      },
      {
        label: say('6: it follows the folder', '6: ele acompanha a pasta'),
        claims: [is('shortcutFiles', '=', 6)],
        reply: say(
          'It stores a path, and that path is gone.',
          'Ele guarda um caminho, e esse caminho sumiu.',
        ),
      },
    ],
  },
  run: { step: 20 },
  explain: [
    {
      step: 19,
      rule: 'shortcuts',
      change: { events: [{ at: rename.at, do: 'deleteShortcut' }] },
      text: say(
        'A shortcut is a symbolic link. Renaming its target breaks it, and deleting it, as here, leaves all {storedFiles} files alone. Bronze is a real copy, so it keeps its {rows:bronze.sales} rows either way.',
        'Um shortcut é um link simbólico. Renomear o destino o quebra, e excluí-lo, como aqui, deixa os {storedFiles} arquivos intactos. A bronze é uma cópia de verdade, e mantém suas {rows:bronze.sales} linhas nos dois casos.',
      ),
    },
  ],
  leavesOut: say(
    'Deleting a file inside a shortcut, which does delete it at the target.',
    'Excluir um arquivo dentro do shortcut, o que o exclui no destino.',
  ),
  turn: {
    step: 17,
    ui: { panel: 'incidents' },
    panels: ['why', 'incidents'],
    text: say(
      'You hear of the rename at once. Repair it before tonight’s load.',
      'Você soube da mudança na hora. Conserte antes da carga desta noite.',
    ),
    hint: say(
      'Add a repair that points the shortcut at the new path.',
      'Adicione um reparo que aponte o shortcut para o caminho novo.',
    ),
    goal: [rightReport, fresh, costing(3), still('moveTarget', 'The rename stays', 'A mudança continua')],
    solution: { events: [rename, { at: 'day 2 16:00', do: 'pointShortcut', to }] },
  },
};
