import { NIGHTLY } from '../../../../sims/medallion/index.ts';
import type { Lesson } from '../../../player/lesson/schema.ts';
import { is, say } from '../../../player/lesson/write.ts';
import { DASHBOARD, optimizeFrom, SMALL_FILES } from '../examples.ts';
import { costing, fresh, rightReport } from './common.ts';

const optimizing = (at: string) => ({ pipelines: [NIGHTLY, DASHBOARD, optimizeFrom(at)] });
const nightly = optimizing('21:00');

export const tooLate: Lesson = {
  format: 1,
  id: 'too-late',
  title: say('Can OPTIMIZE rescue a full capacity?', 'O OPTIMIZE salva uma capacidade cheia?'),
  skills: ['optimize-tables', 'orchestrate'],
  scenario: { ...SMALL_FILES, ...optimizing('day 6 01:45') },
  predict: {
    step: 184,
    text: say(
      'Table visits has {files:silver.visits} small files, and the gauge reads {pct24h}. The engineer on call starts OPTIMIZE, just ahead of the nightly load. What happens?',
      'A tabela visits tem {files:silver.visits} arquivos pequenos, e o medidor marca {pct24h}. O plantonista dispara um OPTIMIZE, logo antes da carga noturna. O que acontece?',
    ),
    options: [
      {
        label: say('It compacts, and the gauge drops', 'Ele compacta, e o medidor cai'),
        claims: [is('succeeded', '=', 1, { of: 'optimize' }), is('rejected', '=', 0, { of: 'ingest' })],
        reply: say(
          'Even if it ran, it would refund nothing: what is booked stays booked.',
          'Mesmo se rodasse, não devolveria nada: o que está reservado continua reservado.',
        ),
      },
      {
        label: say('It is rejected too', 'Ele também é rejeitado'),
        claims: [is('rejected', '=', 1, { of: 'optimize' })],
        reply: say(
          'OPTIMIZE is background work like any other. All {files:silver.visits} files remain.',
          'OPTIMIZE é trabalho em background como outro qualquer. Os {files:silver.visits} arquivos ficam.',
        ),
      },
      {
        label: say('It compacts, too late for the load', 'Ele compacta, tarde demais para a carga'),
        claims: [is('succeeded', '=', 1, { of: 'optimize' }), is('rejected', '=', 1, { of: 'ingest' })],
        reply: say('Maintenance has no pass to get in.', 'Manutenção não tem passe livre.'),
      },
    ],
  },
  run: { step: 186 },
  explain: [
    {
      step: -1,
      rule: 'compaction',
      rival: nightly,
      text: say(
        'The cure needs the very capacity that the illness uses up. [plum] Run A compacts every evening from day 1. Its gauge never passes {A.peakPct24h}, and its week costs {A.cuHours} against {cuHours}.',
        'A cura precisa da mesma capacidade que a doença consome. A [plum] execução A compacta toda noite desde o dia 1. O medidor dela nunca passa de {A.peakPct24h}, e a semana custa {A.cuHours} contra {cuHours}.',
      ),
    },
  ],
  leavesOut: say(
    'Auto compaction, and the other ways out of throttling, such as a larger SKU for a day.',
    'O auto compaction e as outras saídas do throttling, como um SKU maior por um dia.',
  ),
  turn: {
    step: -1,
    panels: ['why', 'cost'],
    text: say(
      'The business needs its clicks every minute. Schedule OPTIMIZE in time. How late can it start?',
      'O negócio precisa dos cliques a cada minuto. Agende o OPTIMIZE a tempo. Até quando dá para começar?',
    ),
    hint: say('Type a time such as `day 2 21:00`.', 'Digite um horário como `dia 2 21:00`.'),
    goal: [
      rightReport,
      fresh,
      costing(240),
      is('rejected', '=', 0),
      is('triggerMinutes', '=', 1),
      is('cus', '<=', 2, { label: say('Stay on the F2', 'Continuar no F2') }),
    ],
    solution: nightly,
  },
};
