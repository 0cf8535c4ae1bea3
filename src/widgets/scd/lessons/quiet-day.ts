import type { Lesson } from '../../../player/lesson/schema.ts';
import { is, say } from '../../../player/lesson/write.ts';
import { ANA, BIA, CAIO, customers, load, stamped } from '../examples.ts';
import { must, option } from './common.ts';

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
      'This load reads rows modified after the mark and merges them. Its WHEN NOT MATCHED BY SOURCE clause sets is_deleted = 1. Today nobody changed. How many customers are left active?',
      'Esta carga lê as linhas modificadas depois da marca e faz o MERGE. No WHEN NOT MATCHED BY SOURCE, ela define is_deleted = 1. Hoje ninguém mudou. Quantos clientes continuam ativos?',
    ),
    options: [
      option(
        ['All three', 'Os três'],
        live(3),
        'They are in the source table, but not in the MERGE’s source.',
        'Eles estão na tabela de origem, mas não na origem do MERGE.',
      ),
      option(
        ['Only Caio, at the mark', 'Só Caio, que está na marca'],
        live(1),
        '>= would save him. With >, he is not read either.',
        '>= o salvaria. Com >, ele também não é lido.',
      ),
      option(
        ['None', 'Nenhum'],
        live(0),
        'The filter passed {rowsRead} rows, so nobody was matched.',
        'O filtro deixou passar {rowsRead} linhas, então não houve nenhum match.',
      ),
    ],
  },
  run: { step: -1 },
  explain: [
    {
      rule: 'high-water-mark',
      text: say(
        'To a MERGE, “source” means what you hand it: here, only the changes. So the clause soft-deletes every unchanged customer, {deletedRows} today, and the job succeeds. This “watermark” is just the greatest date loaded. It is not the streaming one, which closes windows.',
        'Para o MERGE, “origem” é o que você entrega a ele: aqui, só as mudanças. Então a cláusula exclui todo cliente que não mudou, {deletedRows} hoje, e o job termina com sucesso. Este “watermark” é só a maior data carregada. Não é o do streaming, que fecha janelas.',
      ),
    },
  ],
  turn: {
    change: { loads: [loads[0], load('source', '03-05', ...rows.slice(1))] },
    panels: ['sql'],
    text: say(
      'Ana really has left the source. Delete her, and nobody else.',
      'Ana saiu mesmo da origem. Exclua só ela.',
    ),
    hint: say(
      'Find deletes by comparing with all the source’s keys, not just the batch’s.',
      'Ache as exclusões comparando com todas as chaves da origem, não só as do lote.',
    ),
    goal: [
      must('deletedRows', 'Ana', 1, 'Ana is deleted', 'Ana é excluída'),
      must('liveRows', undefined, 2, 'Two customers stay active', 'Dois clientes seguem ativos'),
      is('rowsRead', '<=', 1, { label: say('The load stays incremental', 'A carga segue incremental') }),
    ],
    solution: { highWaterMark: { filter: '>', softDelete: 'not-in-source' } },
  },
};
