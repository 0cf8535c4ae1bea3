import type { Lesson } from '../../../player/lesson/schema.ts';
import { is, say } from '../../../player/lesson/write.ts';
import { LOADED, sales } from '../examples.ts';
import { ASKING, FAILS } from './common.ts';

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
      {
        label: say('It is inserted once', 'É inserida uma vez'),
        claims: [is('rowsInserted', '=', 1)],
        reply: say(
          'Source rows are compared with the target, never with each other.',
          'As linhas da origem são comparadas com o destino, nunca entre si.',
        ),
      },
      {
        label: say('It is inserted twice', 'É inserida duas vezes'),
        claims: [is('rowsInserted', '=', 2)],
        reply: say('Neither copy matches, so both go in.', 'Nenhuma cópia dá match, então as duas entram.'),
      },
      {
        label: say('The MERGE fails', 'O MERGE falha'),
        claims: [FAILS],
        reply: say(
          'Not yet. Delta does not enforce unique keys.',
          'Ainda não. O Delta não valida a unicidade das chaves.',
        ),
      },
    ],
  },
  run: { step: 1 },
  explain: [
    {
      rule: 'merge',
      step: 2,
      text: say(
        'The error comes on the next run. Now two source rows match one target row, and Delta will not choose between them. Keep one row for each key before you merge.',
        'O erro vem na execução seguinte. Agora duas linhas da origem dão match com uma do destino, e o Delta não escolhe entre elas. Deixe uma linha por chave antes do MERGE.',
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
