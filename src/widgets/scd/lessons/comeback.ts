import type { Lesson } from '../../../player/lesson/schema.ts';
import { is, say } from '../../../player/lesson/write.ts';
import { ANA, BIA, customers, day, load, sale } from '../examples.ts';
import { must, option, saleUnder } from './common.ts';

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
      'Bia left the extract in February, and [amber] was soft-deleted. Now she is back, with exactly the same values. What should the load do?',
      'Bia saiu da extração em fevereiro e [amber] foi marcada como excluída. Agora ela voltou, com exatamente os mesmos valores. O que a carga deve fazer?',
    ),
    options: [
      option(
        ['Nothing: no value changed', 'Nada: nenhum valor mudou'],
        is('liveRows', '=', 0, { of: 'Bia' }),
        'Loaders that compare with all of history do this, and she stays deleted.',
        'Cargas que comparam com todo o histórico fazem isso, e ela segue excluída.',
      ),
      option(
        ['Open a new version', 'Abrir uma versão nova'],
        versions(2),
        'She has no current row, so she gets one, after a gap.',
        'Ela não tem linha atual, então ganha uma, depois de uma lacuna.',
      ),
      option(
        ['Reopen her old row', 'Reabrir a linha antiga'],
        versions(1),
        'That would erase the weeks when she was gone.',
        'Isso apagaria as semanas em que ela esteve fora.',
      ),
    ],
  },
  run: { step: 16 },
  explain: [
    {
      step: -1,
      rule: 'resurrection',
      ui: { asOf: day('03-11') },
      text: say(
        'Leaving and returning are history too. The gap is true, but it has a price: a sale dated inside it finds no version, so {unknownRevenue} goes to Unknown.',
        'Sair e voltar também é histórico. A lacuna é verdadeira, mas tem um preço: uma venda datada dentro dela não acha versão, e a de {unknownRevenue} vai para Unknown.',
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
      'A tombstone is a version flagged as deleted.',
      'Um tombstone é uma versão marcada como excluída.',
    ),
    goal: [
      saleUnder(2, 80, 'Recife'),
      must('deletedRows', 'Bia', 1, 'Her delete is on record', 'A exclusão fica registrada'),
      must('rows', 'Bia', 3, 'Bia has three versions', 'Bia tem três versões'),
    ],
    solution: { deletes: 'tombstone' },
  },
};
