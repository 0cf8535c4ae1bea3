import type { Lesson } from '../../../player/lesson/schema.ts';
import { is, say } from '../../../player/lesson/write.ts';
import { LOADED, sales } from '../examples.ts';
import { ASKING, FAILS, option } from './common.ts';

const mergeOf = (select: string) =>
  `MERGE INTO sales t\nUSING (${select} * FROM VALUES (5, 'Belém', 40), (5, 'Belém', 40) AS v(id, city, amount)) s\nON t.id = s.id WHEN MATCHED THEN UPDATE SET * WHEN NOT MATCHED THEN INSERT *`;
const MERGE = mergeOf('SELECT');

export const merge: Lesson = {
  format: 1,
  id: 'merge',
  title: say('Does MERGE remove duplicates?', 'O MERGE remove duplicatas?'),
  skills: ['dirty-data', 'load-patterns'],
  scenario: sales([MERGE, MERGE], LOADED.slice(0, 2)),
  predict: {
    ui: ASKING,
    text: say(
      'A new sale arrives twice in one batch. You upsert it on id. What happens?',
      'Uma venda nova chega duas vezes no mesmo lote. Você faz upsert por id. O que acontece?',
    ),
    options: [
      option(['It is inserted once', 'É inserida uma vez'], is('rowsInserted', '=', 1), [
        'Source rows are compared with the target, never with each other.',
        'As linhas da origem são comparadas com o destino, nunca entre si.',
      ]),
      option(['It is inserted twice', 'É inserida duas vezes'], is('rowsInserted', '=', 2), [
        'Neither copy matches, so both go in.',
        'Nenhuma cópia casa, então as duas entram.',
      ]),
      option(['The MERGE fails', 'O MERGE falha'], FAILS, [
        'Not yet. Delta has no keys to enforce.',
        'Ainda não. O Delta não impõe chaves.',
      ]),
    ],
  },
  run: { step: 1 },
  explain: [
    {
      rule: 'merge',
      step: 2,
      text: say(
        'The error comes on the next run. Now two source rows match one target row, and Delta will not choose between them. Keep one row for each key before you merge.',
        'O erro vem na execução seguinte. Agora duas linhas da origem casam com uma do destino, e o Delta não escolhe entre elas. Deixe uma linha por chave antes do MERGE.',
      ),
    },
  ],
  turn: {
    change: { steps: [MERGE] },
    panels: ['steps'],
    text: say('Fix the MERGE in the console.', 'Corrija o MERGE no console.'),
    hint: say('Use `SELECT DISTINCT`, and press Replace.', 'Use `SELECT DISTINCT` e clique em Substituir.'),
    goal: [is('duplicateKeys', '=', 0), is('rows', '=', 5)],
    solution: { steps: [mergeOf('SELECT DISTINCT')] },
  },
};
