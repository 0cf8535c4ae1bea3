import type { Lesson } from '../../../player/lesson/schema.ts';
import { is, say } from '../../../player/lesson/write.ts';
import { ANA, ANA_MOVED, BIA, customers, load, MARCH_SALES } from '../examples.ts';
import { must, recipeAgrees, saleUnder } from './common.ts';

const holds = (city: string) => is('rivalValue', '=', city, { of: 'Bia' });

export const absent: Lesson = {
  format: 1,
  id: 'absent',
  title: say('Does absent mean deleted?', 'Ausente quer dizer excluído?'),
  skills: ['load-patterns'],
  scenario: customers(
    [load('full', '02-01', ANA, BIA), load('incremental', '03-01', ANA_MOVED), MARCH_SALES],
    { rival: {} },
  ),
  predict: {
    step: 7,
    text: say(
      'The extract now brings only the rows that changed. [plum] The recipe still runs its three steps: expire, insert, delete. What does it hold for Bia after this load?',
      'A extração agora traz só as linhas que mudaram. [plum] O script da apostila segue com três passos: expirar, inserir, excluir. O que ele guarda para Bia depois desta carga?',
    ),
    options: [
      {
        label: say('Recife, untouched', 'Recife, sem alteração'),
        claims: [holds('Recife')],
        reply: say(
          'Steps 1 and 2 leave her alone. Step 3 does not.',
          'Os passos 1 e 2 não mexem nela. O passo 3, sim.',
        ),
      },
      {
        label: say('No current row', 'Nenhuma linha atual'),
        claims: [holds('')],
        reply: say('Step 3 deletes whoever is not in staging.', 'O passo 3 exclui quem não está no staging.'),
      },
      {
        label: say('A new version, with NULL', 'Uma versão nova, com NULL'),
        claims: [holds('NULL')],
        reply: say('Only rows in staging are inserted.', 'Só as linhas do staging são inseridas.'),
      },
    ],
  },
  run: { step: 12, ui: { tab: 'rival' } },
  explain: [
    {
      step: -1,
      rule: 'incremental-batch',
      ui: { tab: 'rival' },
      text: say(
        'Absent means deleted only in a full extract. The recipe deleted Bia for not changing, and her sale of {rivalUnknownRevenue} went to Unknown. To see deletes, an incremental load needs CDC or a list of all keys.',
        'Ausência só é exclusão em uma extração completa. O script excluiu Bia por não ter mudado, e a venda de {rivalUnknownRevenue} foi para Unknown. Para ver exclusões, a carga incremental precisa de CDC ou da lista de todas as chaves.',
      ),
    },
  ],
  turn: {
    step: -1,
    ui: { panel: 'rules' },
    panels: ['rules', 'sql'],
    text: say('Keep Bia, without a larger batch.', 'Mantenha Bia, sem aumentar o lote.'),
    hint: say(
      'Step 3 belongs only after a full extract.',
      'O passo 3 só cabe depois de uma extração completa.',
    ),
    goal: [
      ...recipeAgrees(100),
      saleUnder(4, 40, 'Recife'),
      { ...must('stagedRows', undefined, 1, 'The batch has one row', 'O lote tem uma linha'), step: 7 },
    ],
    solution: { rival: { softDelete: 'full-only' } },
  },
};
