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
      'Five files wait for one batch, and the newest event comes first. The delay is only {delaySeconds}. How many events are dropped?',
      'Cinco arquivos esperam um só batch, e o evento mais recente vem primeiro. O delay é de apenas {delaySeconds}. Quantos eventos são descartados?',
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
        reply: say(
          'Age alone drops nothing. There is no watermark yet.',
          'Idade sozinha não descarta nada. Ainda não há watermark.',
        ),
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
        'A batch’s watermarks are fixed before it reads a row. This is the first batch, so they are still at 1970, and all {eventsKept} events count. Only afterwards does the tide jump to {nextWatermark}.',
        'Os watermarks de um batch são fixados antes de ele ler qualquer linha. Este é o primeiro, então ainda estão em 1970, e os {eventsKept} eventos contam. Só depois a maré salta para {nextWatermark}.',
      ),
    },
    {
      rule: 'spark.triggers',
      change: oneByOne,
      step: -1,
      text: say(
        'Now each batch takes one file, as with maxFilesPerTrigger. Spark reads files by modification time, not by the times inside them. The first raises the tide while the rest wait, and [brick] {eventsDropped} events are lost. Order the input, or widen the delay.',
        'Agora cada batch pega um arquivo, como com maxFilesPerTrigger. O Spark lê os arquivos pela data de modificação, não pelas horas que contêm. O primeiro sobe a maré enquanto os demais esperam, e [brick] {eventsDropped} eventos se perdem. Ordene a entrada, ou aumente o delay.',
      ),
    },
  ],
  turn: {
    change: oneByOne,
    step: -1,
    ui: { view: 'tradeOff' },
    text: say(
      'Keep one file a batch, and find a delay that loses nothing without being wasteful.',
      'Mantenha um arquivo por batch e ache um delay que não perca nada, sem exagero.',
    ),
    hint: say(
      'Click the curve where the lost events reach zero.',
      'Clique na curva onde os eventos perdidos chegam a zero.',
    ),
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
