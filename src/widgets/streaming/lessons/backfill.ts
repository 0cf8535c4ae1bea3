import type { Lesson } from '../../../player/lesson/schema.ts';
import { is, say } from '../../../player/lesson/write.ts';
import { event, every, inSpark, sameEvents, scenario, tenSeconds } from './common.ts';

const events = [event(45, 51), event(33, 53), event(4, 55), event(15, 57), event(26, 59)];
const oneByOne = { spark: { trigger: { ...every(10).trigger, maxEventsPerBatch: 1 } } };
const lost = (count: number) => [is('eventsDropped', '=', count)];

export const backfill: Lesson = {
  format: 1,
  id: 'backfill',
  title: say('Why does a backfill lose old events?', 'Por que um backfill perde eventos antigos?'),
  skills: ['load-patterns', 'dirty-data'],
  scenario: scenario({ events, query: tenSeconds(), spark: every(10) }),
  predict: {
    step: 5,
    text: say(
      'One batch reads five files, with the newest event first. The delay is {delaySeconds}. How many events are dropped?',
      'Um só batch lê cinco arquivos, com o evento mais recente primeiro. O delay é de {delaySeconds}. Quantos eventos são descartados?',
    ),
    options: [
      {
        label: say('None', 'Nenhum'),
        claims: lost(0),
        reply: say(
          'Events of one batch cannot make each other late.',
          'Eventos de um mesmo batch não atrasam uns aos outros.',
        ),
      },
      {
        label: say('One: the oldest', 'Um: o mais antigo'),
        claims: lost(1),
        reply: say('There is no watermark yet.', 'Ainda não há watermark.'),
      },
      {
        label: say('Four: all that follow e1', 'Quatro: todos depois de e1'),
        claims: lost(4),
        reply: say(
          'The watermark moves between batches, not between rows.',
          'O watermark anda entre batches, não entre linhas.',
        ),
      },
    ],
  },
  run: { step: 6 },
  explain: [
    {
      rule: 'spark.advance',
      text: say(
        'The watermark is fixed before a batch reads anything, so all {eventsKept} events count. Only afterwards does it jump to {nextWatermark}.',
        'O watermark é fixado antes de o batch ler, então os {eventsKept} eventos contam. Só depois ele salta para {nextWatermark}.',
      ),
    },
    {
      rule: 'spark.triggers',
      change: oneByOne,
      step: -1,
      text: say(
        'With `maxFilesPerTrigger`, each batch reads one file, in order of modification. The first moves the watermark while the rest wait, and [brick] {eventsDropped} events are dropped. Sort the input, or lengthen the delay.',
        'Com `maxFilesPerTrigger`, cada batch lê um arquivo, na ordem de modificação. O primeiro move o watermark enquanto os outros esperam, e [brick] {eventsDropped} eventos são descartados. Ordene a entrada ou aumente o delay.',
      ),
    },
  ],
  turn: {
    change: oneByOne,
    step: -1,
    ui: { view: 'tradeOff' },
    text: say('Find a short delay that loses nothing.', 'Ache um delay curto que não perca nada.'),
    hint: say('Click where the curve reaches zero.', 'Clique onde a curva chega a zero.'),
    goal: [
      is('eventsKept', '>=', 5),
      is('delaySeconds', '<=', 40),
      is('batches', '>=', 5),
      sameEvents(events),
      inSpark,
    ],
    solution: { query: tenSeconds('40s') },
  },
};
