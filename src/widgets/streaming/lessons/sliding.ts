import type { Lesson } from '../../../player/lesson/schema.ts';
import { is, say } from '../../../player/lesson/write.ts';
import { inEventstream, named, onTime, scenario } from './common.ts';

const rows = (count: number) => [is('sinkRows', '=', count)];

export const sliding: Lesson = {
  format: 1,
  id: 'sliding',
  title: say('When does a sliding window fire?', 'Quando uma janela sliding dispara?'),
  skills: ['windowing'],
  scenario: scenario({
    engine: 'eventstream',
    events: onTime(11, 16, 19),
    query: { window: { type: 'sliding', size: '10s' } },
    eventstream: { lateTolerance: '1s' },
  }),
  predict: {
    text: say(
      'Three events go through a 10 s `SlidingWindow` in Eventstream. How many rows come out?',
      'Três eventos passam por uma `SlidingWindow` de 10 s no Eventstream. Quantas linhas saem?',
    ),
    options: [
      {
        label: say('One: they fit in one window', 'Uma: eles cabem em uma janela'),
        claims: rows(1),
        reply: say('That is a tumbling window.', 'Isso é uma janela tumbling.'),
      },
      {
        label: say('Three: one for each event', 'Três: uma por evento'),
        claims: rows(3),
        reply: say(
          'The count also changes when an event leaves.',
          'A contagem também muda quando um evento sai.',
        ),
      },
      {
        label: say('Five: one for each new count', 'Cinco: uma por nova contagem'),
        claims: rows(5),
        reply: say(
          'Three as events enter, two as they leave.',
          'Três quando os eventos entram, duas quando saem.',
        ),
      },
      {
        label: say('Six: each enters and leaves', 'Seis: cada um entra e sai'),
        claims: rows(6),
        reply: say('An empty window gives no row.', 'Janela vazia não gera linha.'),
      },
    ],
  },
  run: { step: -1 },
  explain: [
    {
      rule: 'eventstream.sliding',
      text: say(
        'A sliding window [reed] gives a row whenever its contents change, unless it is then empty. Mind the name: what Spark calls sliding, Eventstream calls hopping.',
        'Uma janela sliding [reed] gera uma linha sempre que o conteúdo muda, a menos que fique vazia. Cuidado com o nome: o que o Spark chama de sliding, o Eventstream chama de hopping.',
      ),
    },
  ],
  turn: {
    text: say('Count the last 10 s every 5 s.', 'Conte os últimos 10 s a cada 5 s.'),
    hint: say('That is a hopping window.', 'Isso é uma janela hopping.'),
    goal: [
      is('eventWindowsCounted', '=', 2, {
        of: 'e1',
        label: say('e1 counts in two windows', 'e1 conta em duas janelas'),
      }),
      named('The counts add up to 6', 'As contagens somam 6', is('windowCount', '=', 6)),
      named(
        'A window covers 12:00:05–15',
        'Uma janela cobre 12:00:05–15',
        is('windowEnd', '=', '12:00:15', { of: '12:00:05' }),
      ),
      inEventstream,
    ],
    solution: { query: { window: { type: 'hopping', size: '10s', hop: '5s' } } },
  },
};
