import type { Lesson } from '../../../player/lesson/schema.ts';
import { is, say } from '../../../player/lesson/write.ts';
import { event, eventX, inSpark, onTime, sameEvents, scenario, tenSeconds, xCountsIn } from './common.ts';

const events = [...onTime(2, 13, 20, 27, 36), eventX(6, 41), event(16, 43), ...onTime(47)];
const claims = [is('windowDeliveredCount', '=', 2, { of: '12:00' }), is('eventsDropped', '=', 0)];

export const whichEngine: Lesson = {
  format: 1,
  id: 'which-engine',
  title: say(
    'Exam style: which engine counts every reading?',
    'Estilo de prova: qual engine conta todas as leituras?',
  ),
  skills: ['streaming-engine', 'dirty-data'],
  scenario: scenario({ events, query: tenSeconds() }),
  predict: {
    step: 3,
    text: say(
      'Trucks lose signal and send their readings late, with no limit on how late. Each must count in the interval in which it was taken. What should you use?',
      'Caminhões perdem o sinal e enviam as leituras depois, sem limite de atraso. Cada uma precisa contar no intervalo em que foi feita. O que você deve usar?',
    ),
    options: [
      {
        label: say('Spark in update mode, with a watermark', 'Spark no modo update, com watermark'),
        change: { spark: { mode: 'update' } },
        claims,
        reply: say(
          'It writes sooner, but drops {eventsDropped} readings.',
          'Grava mais cedo, mas descarta {eventsDropped} leituras.',
        ),
      },
      {
        label: say('Eventstream, adjusting late events', 'Eventstream, ajustando os atrasados'),
        change: { engine: 'eventstream' },
        claims,
        reply: say(
          'Nothing is dropped, but {eventsAdjusted} readings move to the wrong window.',
          'Nada é descartado, mas {eventsAdjusted} leituras vão para a janela errada.',
        ),
      },
      {
        label: say('A KQL query with bin()', 'Uma consulta KQL com bin()'),
        change: { engine: 'kql' },
        claims,
        reply: say(
          'It reads the stored rows afresh, so nothing is ever late.',
          'Ela relê as linhas armazenadas, então nada se atrasa.',
        ),
      },
      {
        label: say('Eventstream, without TIMESTAMP BY', 'Eventstream, sem TIMESTAMP BY'),
        change: { engine: 'eventstream', eventstream: { timestampBy: 'arrival' } },
        claims,
        reply: say(
          'That groups readings by their upload time.',
          'Isso agrupa as leituras pela hora do envio.',
        ),
      },
    ],
  },
  run: { step: -1 },
  explain: [
    {
      rule: 'kql.bin',
      ui: { view: 'engines', event: 'e3' },
      text: say(
        'To give a final answer, an engine must stop waiting: [brick] Spark drops, and [amber] Eventstream adjusts. KQL’s answer is never final. They even differ on e3, on a boundary: Eventstream’s windows include their end, the others’ their start.',
        'Para dar uma resposta final, a engine precisa parar de esperar: [brick] o Spark descarta, e [amber] o Eventstream ajusta. A do KQL nunca é final. Elas divergem até em e3, na fronteira: as janelas do Eventstream incluem o fim; as outras, o início.',
      ),
    },
  ],
  turn: {
    text: say('Make Spark deliver every reading too.', 'Faça o Spark também entregar todas as leituras.'),
    hint: say(
      'Use complete mode, or update mode with a long delay.',
      'Use o modo complete, ou o modo update com um delay longo.',
    ),
    goal: [is('windowDeliveredCount', '>=', 8), xCountsIn('12:00'), sameEvents(events), inSpark],
    solution: { spark: { mode: 'complete' } },
  },
};
