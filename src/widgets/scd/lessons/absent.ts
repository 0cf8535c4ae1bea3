import type { Lesson } from '../../../player/lesson/schema.ts';
import { is, say } from '../../../player/lesson/write.ts';
import { ANA, ANA_MOVED, BIA, customers, load, MARCH_SALES } from '../examples.ts';
import { must, option, recipeAgrees, saleUnder } from './common.ts';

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
      'To save time, the extract now brings only the rows that changed. [plum] The recipe still runs its three steps: expire, insert, soft-delete. What does it hold for Bia afterwards?',
      'Para ganhar tempo, a extração agora traz só as linhas que mudaram. [plum] A apostila segue com seus três passos: expirar, inserir, excluir. O que ela guarda para Bia depois?',
    ),
    options: [
      option(
        ['Recife, untouched', 'Recife, sem alteração'],
        holds('Recife'),
        'Steps 1 and 2 leave her alone. Step 3 does not.',
        'Os passos 1 e 2 não mexem nela. O passo 3, sim.',
      ),
      option(
        ['No current row', 'Nenhuma linha atual'],
        holds(''),
        'Step 3 deletes whoever is not in staging.',
        'O passo 3 exclui quem não está no staging.',
      ),
      option(
        ['A new version, with NULL', 'Uma versão nova, com NULL'],
        holds('NULL'),
        'Only staged rows are inserted, and she has none.',
        'Só linhas do staging são inseridas, e ela não tem nenhuma.',
      ),
    ],
  },
  run: { step: 12, ui: { tab: 'rival' } },
  explain: [
    {
      step: -1,
      rule: 'incremental-batch',
      ui: { tab: 'rival' },
      text: say(
        'In a full extract, absence means deleted. In an incremental batch it means nothing. The recipe deleted Bia for not changing, and her sale of {rivalUnknownRevenue} went to Unknown. To see real deletes, an incremental load needs CDC or a list of all keys.',
        'Em uma extração completa, ausência é exclusão. Em um lote incremental, não quer dizer nada. A apostila excluiu Bia por não ter mudado, e a venda de {rivalUnknownRevenue} foi para Unknown. Para ver exclusões reais, a carga incremental precisa de CDC ou da lista de todas as chaves.',
      ),
    },
  ],
  turn: {
    step: -1,
    ui: { panel: 'rules' },
    panels: ['rules', 'sql'],
    text: say('Keep Bia, with the batch as small as it is.', 'Mantenha Bia, sem aumentar o lote.'),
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
