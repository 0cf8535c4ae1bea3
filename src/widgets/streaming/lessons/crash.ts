import type { Lesson } from '../../../player/lesson/schema.ts';
import { is, say } from '../../../player/lesson/write.ts';
import { every, named, onTime, scenario, tenSeconds } from './common.ts';

const spark = { ...every(5), actions: [{ type: 'crash' as const, at: 23 }] };

export const crash: Lesson = {
  format: 1,
  id: 'crash',
  title: say('Does a checkpoint mean exactly once?', 'Checkpoint garante exactly-once?'),
  skills: ['process-streams', 'resolve-errors'],
  scenario: scenario({ events: onTime(2, 7, 11, 16, 22, 27), query: tenSeconds(), spark }),
  predict: {
    step: 9,
    text: say(
      'The next batch appends a row to a table with `foreachBatch`. Spark crashes before the commit, and restarts. What is in the table?',
      'O próximo batch insere uma linha em uma tabela com `foreachBatch`. O Spark cai antes do commit e reinicia. O que há na tabela?',
    ),
    options: [
      {
        label: say('The row, twice', 'A linha, duas vezes'),
        claims: [is('sinkRows', '=', 2)],
        reply: say(
          'The batch runs again and writes the same row.',
          'O batch roda de novo e grava a mesma linha.',
        ),
      },
      {
        label: say('The row, once', 'A linha, uma vez'),
        claims: [is('sinkRows', '=', 1)],
        reply: say(
          'The checkpoint protects Spark’s state, not your table.',
          'O checkpoint protege o estado do Spark, não a sua tabela.',
        ),
      },
      {
        label: say('Nothing: the state was lost', 'Nada: o estado se perdeu'),
        claims: [is('sinkRows', '=', 0)],
        reply: say(
          'The checkpoint keeps the state and the watermark.',
          'O checkpoint guarda o estado e o watermark.',
        ),
      },
    ],
  },
  run: { step: 12 },
  explain: [
    {
      rule: 'spark.checkpoint',
      text: say(
        'Spark logs what a batch will read, runs it, then logs a commit. With no commit, the batch runs again under the same id, and [amber] the row is written twice. `foreachBatch` is at least once.',
        'O Spark registra o que o batch vai ler, roda e depois registra o commit. Sem o commit, o batch roda de novo com o mesmo id, e [amber] a linha é gravada duas vezes. O `foreachBatch` é at-least-once.',
      ),
    },
  ],
  leavesOut: say('The time that a restart takes.', 'O tempo que um reinício leva.'),
  turn: {
    ui: { panel: 'engine' },
    panels: ['engine'],
    text: say('Keep the crash, and get rid of the duplicate.', 'Mantenha a falha e elimine a duplicata.'),
    hint: say(
      'An idempotent sink skips a batch id that it has seen.',
      'Um sink idempotente ignora um id de batch que já viu.',
    ),
    goal: [
      is('duplicateSinkRows', '=', 0),
      is('rowsReplayed', '>=', 1, {
        label: say('The crash still interrupts a write', 'A falha ainda interrompe uma escrita'),
      }),
      named('Both windows are written', 'As duas janelas são gravadas', is('windowDeliveredCount', '=', 4)),
    ],
    solution: { spark: { ...spark, idempotentSink: true } },
  },
};
