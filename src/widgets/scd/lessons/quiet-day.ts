import type { Lesson } from '../../../player/lesson/schema.ts';
import { is, say } from '../../../player/lesson/write.ts';
import { ANA, BIA, CAIO, customers, load, stamped } from '../examples.ts';
import { must } from './common.ts';

const rows = [stamped('03-01', ANA), stamped('03-02', BIA), stamped('03-03', CAIO)];
const loads = [load('source', '03-04', ...rows), load('source', '03-05', ...rows)];
const live = (count: number) => is('liveRows', '=', count);

export const quietDay: Lesson = {
  format: 1,
  id: 'quiet-day',
  title: say('What does this MERGE do on a quiet day?', 'O que este MERGE faz em um dia sem mudanças?'),
  skills: ['load-patterns', 'transform-data'],
  scenario: customers(loads, { highWaterMark: { filter: '>', softDelete: 'not-in-batch' } }),
  predict: {
    step: 7,
    text: say(
      'This load merges only the rows modified after the mark. `WHEN NOT MATCHED BY SOURCE` sets `is_deleted = 1`. Today nobody changed. How many customers stay active?',
      'Esta carga só faz MERGE das linhas modificadas depois da marca. O `WHEN NOT MATCHED BY SOURCE` define `is_deleted = 1`. Hoje ninguém mudou. Quantos clientes continuam ativos?',
    ),
    options: [
      {
        label: say('All three', 'Os três'),
        claims: [live(3)],
        reply: say(
          'They are in the source table, but not in the MERGE’s source.',
          'Eles estão na tabela de origem, mas não na origem do MERGE.',
        ),
      },
      {
        label: say('Only Caio, at the mark', 'Só Caio, que está na marca'),
        claims: [live(1)],
        reply: say(
          'Only `>=` would read him, and this filter is `>`.',
          'Só `>=` o leria, e este filtro é `>`.',
        ),
      },
      {
        label: say('None', 'Nenhum'),
        claims: [live(0)],
        reply: say(
          'The filter passed {rowsRead} rows, so nobody matched.',
          'O filtro deixou passar {rowsRead} linhas, então ninguém deu match.',
        ),
      },
    ],
  },
  run: { step: -1 },
  explain: [
    {
      rule: 'high-water-mark',
      text: say(
        'To a MERGE, “source” is what you hand it: here, only the changes. So all {deletedRows} unchanged customers are marked deleted, and the job succeeds.',
        'Para o MERGE, “origem” é o que você entrega a ele: aqui, só as mudanças. Então os {deletedRows} clientes que não mudaram são marcados como excluídos, e o job termina com sucesso.',
      ),
    },
  ],
  turn: {
    change: { loads: [loads[0], load('source', '03-05', ...rows.slice(1))] },
    panels: ['sql'],
    text: say('Ana really has left the source. Delete only her.', 'Ana saiu mesmo da origem. Exclua só ela.'),
    hint: say('Compare with all of the source’s keys.', 'Compare com todas as chaves da origem.'),
    goal: [
      must('deletedRows', 'Ana', 1, 'Ana is deleted', 'Ana é excluída'),
      must('liveRows', undefined, 2, 'Two customers stay active', 'Dois clientes seguem ativos'),
      is('rowsRead', '<=', 1, { label: say('The load stays incremental', 'A carga segue incremental') }),
    ],
    solution: { highWaterMark: { filter: '>', softDelete: 'not-in-source' } },
  },
};
