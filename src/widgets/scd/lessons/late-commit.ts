import type { Lesson } from '../../../player/lesson/schema.ts';
import { is, say } from '../../../player/lesson/write.ts';
import { ANA, BIA, CAIO, customers, day, load, stamped } from '../examples.ts';
import { inSync, must, option } from './common.ts';

const loads = (caio: string) => {
  const rows = [stamped('03-01', ANA), [caio, ...CAIO]];
  return [
    load('source', '03-06', ...rows),
    load('source', '03-07', ...rows, stamped('03-04', BIA)),
    load('source', '03-08', ...rows, stamped('03-04', BIA)),
  ];
};
const loadedAt = (count: number, step: number) => is('rows', '=', count, { of: 'Bia', step });

export const lateCommit: Lesson = {
  format: 1,
  id: 'late-commit',
  title: say('Can a row slip under the mark?', 'Uma linha pode passar por baixo da marca?'),
  skills: ['load-patterns', 'dirty-data'],
  scenario: customers(loads(day('03-05')), { highWaterMark: {} }),
  predict: {
    step: 7,
    text: say(
      'Bia’s row was stamped on 4 March, but its long transaction committed only after the first load. Each load reads modified >= the target’s greatest date. When does Bia arrive?',
      'A linha de Bia tem modified de 4 de março, mas a transação longa só fez commit depois da primeira carga. Cada carga lê modified >= a maior data do destino. Quando Bia chega?',
    ),
    options: [
      option(
        ['In this load', 'Nesta carga'],
        loadedAt(1, 10),
        '>= saves rows at the mark, {mark}, and none below it.',
        '>= salva as linhas na marca, {mark}, e nenhuma abaixo dela.',
      ),
      option(
        ['Not until she changes again', 'Só se ela mudar de novo'],
        loadedAt(0, -1),
        'The mark never goes back, so she is never read.',
        'A marca nunca recua, então ela nunca é lida.',
      ),
      option(
        ['In the next load', 'Na próxima carga'],
        loadedAt(1, -1),
        'The next load has the same mark, or a later one.',
        'A próxima carga tem a mesma marca, ou uma maior.',
      ),
    ],
  },
  run: { step: -1 },
  explain: [
    {
      rule: 'high-water-mark',
      text: say(
        'A mark assumes that rows become visible in the order of their stamps. Transactions break that. Look back further than the longest one: rereading is harmless, since the MERGE matches by key.',
        'A marca supõe que as linhas aparecem na ordem das suas datas. Transações quebram isso. Use um look-back maior que a mais longa delas: reler não faz mal, pois o MERGE compara pela chave.',
      ),
    },
    {
      rule: 'high-water-mark',
      change: { loads: loads('2062-03-05'), highWaterMark: { lookback: '2d' } },
      text: say(
        'No look-back survives a date in the future. One typo moves the mark to {mark}, and from then on every load succeeds and brings nothing new. Rows with a NULL date are never read either.',
        'Nenhum look-back resiste a uma data no futuro. Um erro de digitação leva a marca para {mark}, e daí em diante toda carga termina bem sem trazer nada de novo. Linhas com data NULL também nunca são lidas.',
      ),
    },
  ],
  turn: {
    panels: ['sql'],
    text: say('Bring Bia in, without reading the whole table.', 'Traga Bia, sem ler a tabela inteira.'),
    hint: say(
      'Set a look-back above the figure, such as 2d.',
      'Defina um look-back acima da figura, como 2d.',
    ),
    goal: [
      {
        ...must('liveRows', undefined, 3, 'All three arrive by load 2', 'Os três chegam até a carga 2'),
        step: 10,
      },
      inSync,
      is('rowsRead', '<=', 2, { label: say('At most two rows are read', 'No máximo duas linhas são lidas') }),
    ],
    solution: { highWaterMark: { lookback: '2d' } },
  },
};
