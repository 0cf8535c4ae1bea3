import type { Lesson } from '../../../player/lesson/schema.ts';
import { is, say } from '../../../player/lesson/write.ts';
import {
  eventX,
  every,
  inSpark,
  named,
  onTime,
  sameDelay,
  scenario,
  tenSeconds,
  xCountsIn,
} from './common.ts';

const eventsWith = (arrival: number) => [...onTime(3, 12, 18), eventX(8, arrival)];
const later = { events: eventsWith(28) };
const ui = { event: 'X' };

export const twoWatermarks: Lesson = {
  format: 1,
  id: 'two-watermarks',
  title: say('Why does Spark have two watermarks?', 'Por que o Spark tem dois watermarks?'),
  skills: ['dirty-data', 'process-streams'],
  scenario: scenario({ events: eventsWith(23), query: tenSeconds(), spark: every(5) }),
  predict: {
    step: 8,
    ui,
    text: say(
      'The next batch will report a watermark of {nextWatermark}, past the end of X’s window. What count does the first window get?',
      'O próximo batch vai informar o watermark {nextWatermark}, depois do fim da janela de X. Qual será a contagem da primeira janela?',
    ),
    options: [
      {
        label: say('1: X is dropped', '1: X é descartado'),
        claims: [is('eventFate', '=', 'dropped', { of: 'X' })],
        reply: say(
          'The reported watermark closes windows. Another one drops rows.',
          'O watermark informado fecha janelas. É outro que descarta linhas.',
        ),
      },
      {
        label: say('1, and then a correction to 2', '1, e depois uma correção para 2'),
        claims: [is('sinkRows', '=', 2)],
        reply: say(
          'Append mode writes a window once and never corrects it.',
          'O modo append grava a janela uma vez e nunca a corrige.',
        ),
      },
      {
        label: say('2: X just makes it', '2: X entra por pouco'),
        claims: [xCountsIn('12:00'), is('sinkRows', '=', 1)],
        reply: say(
          'X is counted by the very batch that closes its window.',
          'X é contado pelo mesmo batch que fecha a janela dele.',
        ),
      },
    ],
  },
  run: { step: 9, ui },
  explain: [
    {
      rule: 'spark.two-watermarks',
      ui,
      text: say(
        'A batch first drops rows by the late watermark, the dashed line, which is the watermark of the batch before: {lateWatermark}. Then it closes windows by its own, {watermark}. The progress report shows only the second. A window that ends between the lines takes events one last time.',
        'Primeiro o batch descarta eventos pela linha tracejada, o watermark do batch anterior: {lateWatermark}. Depois fecha janelas pelo seu próprio, {watermark}. O relatório de progresso só mostra o segundo. A janela que termina entre as linhas ainda aceita eventos.',
      ),
    },
    {
      rule: 'spark.no-data-batch',
      change: later,
      step: -1,
      ui,
      text: say(
        'Now X comes 5 s later. Meanwhile Spark ran a batch with no data, just to close the window, and that let the late watermark catch up to {lateWatermark}. [brick] X is {eventFate:X}. The same events can give different totals, depending on how they fall into batches.',
        'Agora X chega 5 s depois. Nesse meio-tempo o Spark rodou um batch sem dados, só para fechar a janela, e o watermark de descarte alcançou {lateWatermark}. [brick] X é {eventFate:X}. Os mesmos eventos podem dar totais diferentes, conforme caem nos batches.',
      ),
    },
  ],
  turn: {
    change: later,
    step: -1,
    ui: { panel: 'engine' },
    panels: ['engine'],
    text: say('Save X without moving it or changing the delay.', 'Salve X sem movê-lo nem mudar o delay.'),
    hint: say(
      'With a slower trigger, no batch runs between e3’s and X’s.',
      'Com um trigger mais lento, nenhum batch roda entre o de e3 e o de X.',
    ),
    goal: [
      xCountsIn('12:00'),
      is('eventLagSeconds', '>=', 20, {
        of: 'X',
        label: say('X is as late as before', 'X chega tão tarde quanto antes'),
      }),
      named('The tide rises as far', 'A maré sobe o mesmo tanto', is('watermark', '=', '12:00:13')),
      sameDelay,
      inSpark,
    ],
    solution: { spark: every(10) },
  },
};
