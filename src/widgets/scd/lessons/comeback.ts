import type { Lesson } from '../../../player/lesson/schema.ts';
import { is, say } from '../../../player/lesson/write.ts';
import { ANA, BIA, customers, day, load, sale } from '../examples.ts';
import { must, saleUnder } from './common.ts';

const versions = (count: number) => is('rows', '=', count, { of: 'Bia' });

export const comeback: Lesson = {
  format: 1,
  id: 'comeback',
  title: say('What if a deleted customer comes back?', 'E se um cliente excluído voltar?'),
  skills: ['dimensional-model', 'load-patterns'],
  scenario: customers([
    load('full', '02-01', ANA, BIA),
    load('full', '02-20', ANA),
    load('full', '03-15', ANA, BIA),
    load('facts', '03-20', sale(1, '02-10', 'Ana', 120), sale(2, '02-26', 'Bia', 80)),
  ]),
  predict: {
    step: 13,
    text: say(
      'Bia left the extract in February, and [amber] was marked deleted. Now she is back, with the same values. What should the load do?',
      'Bia saiu da extração em fevereiro e [amber] foi marcada como excluída. Agora voltou, com os mesmos valores. O que a carga deve fazer?',
    ),
    options: [
      {
        label: say('Nothing: no value changed', 'Nada: nenhum valor mudou'),
        claims: [is('liveRows', '=', 0, { of: 'Bia' })],
        reply: say('Then she would stay deleted.', 'Aí ela continuaria excluída.'),
      },
      {
        label: say('Open a new version', 'Abrir uma versão nova'),
        claims: [versions(2)],
        reply: say(
          'She has no current row, so she gets one, after a gap.',
          'Ela não tem linha atual, então ganha uma, depois de uma lacuna.',
        ),
      },
      {
        label: say('Reopen her old row', 'Reabrir a linha antiga'),
        claims: [versions(1)],
        reply: say(
          'That would erase the weeks when she was gone.',
          'Isso apagaria as semanas em que ela esteve fora.',
        ),
      },
    ],
  },
  run: { step: 16 },
  explain: [
    {
      step: -1,
      rule: 'resurrection',
      ui: { asOf: day('03-11') },
      text: say(
        'Leaving and returning are history too. But a sale dated inside the gap finds no version, so {unknownRevenue} goes to Unknown.',
        'Sair e voltar também é histórico. Mas uma venda com data dentro da lacuna não acha versão, e {unknownRevenue} vão para Unknown.',
      ),
    },
  ],
  turn: {
    step: -1,
    ui: { panel: 'rules' },
    panels: ['rules', 'sql'],
    text: say(
      'Close the gap, and still record that she was gone.',
      'Feche a lacuna, sem deixar de registrar que ela saiu.',
    ),
    hint: say(
      'Delete with a tombstone: a version marked deleted.',
      'Exclua com um tombstone: uma versão marcada como excluída.',
    ),
    goal: [
      saleUnder(2, 80, 'Recife'),
      must('deletedRows', 'Bia', 1, 'Her delete is on record', 'A exclusão fica registrada'),
      must('rows', 'Bia', 3, 'Bia has three versions', 'Bia tem três versões'),
    ],
    solution: { deletes: 'tombstone' },
  },
};
