import type { Lesson } from '../../../player/lesson/schema.ts';
import { is, say } from '../../../player/lesson/write.ts';
import { event, every, sameEvents, scenario } from './common.ts';

const order = (time: number, key: string, arrival?: number) => event(time, arrival, { key });
const events = [
  order(2, 'A'),
  order(7, 'B'),
  order(9, 'B', 12),
  order(16, 'C'),
  order(22, 'D'),
  order(27, 'E'),
  order(29, 'E', 32),
  order(38, 'F'),
];
const within = { query: { operation: 'dropDuplicatesWithinWatermark', delay: '5s' } };
const holds = (rows: number) => [is('stateRows', '=', rows)];

export const dedup: Lesson = {
  format: 1,
  id: 'dedup',
  title: say('Does a watermark clear deduplication state?', 'O watermark limpa o estado da deduplicação?'),
  skills: ['dirty-data', 'optimize-spark'],
  scenario: scenario({ events, query: { operation: 'dropDuplicates', delay: '5s' }, spark: every(5) }),
  predict: {
    step: 6,
    text: say(
      '`dropDuplicates(["key"])` removes resent orders, with a watermark delay of {delaySeconds}. After six different orders, how many keys are in the state store?',
      '`dropDuplicates(["key"])` remove pedidos reenviados, com watermark de {delaySeconds}. Depois de seis pedidos diferentes, quantas chaves ficam no state store?',
    ),
    options: [
      {
        label: say('None: the stream is over', 'Nenhuma: o stream acabou'),
        claims: holds(0),
        reply: say(
          'Spark cannot know that a stream is over.',
          'O Spark não tem como saber que um stream acabou.',
        ),
      },
      {
        label: say('One: the watermark evicts the rest', 'Uma: o watermark remove as outras'),
        claims: holds(1),
        reply: say(
          'It would, if the event time were one of the columns.',
          'Removeria, se a hora do evento fosse uma das colunas.',
        ),
      },
      {
        label: say('All six', 'Todas as seis'),
        claims: holds(6),
        reply: say('Nothing is ever evicted, watermark or not.', 'Nada é removido, com ou sem watermark.'),
      },
    ],
  },
  run: { step: -1 },
  explain: [
    {
      rule: 'spark.drop-duplicates',
      text: say(
        'The watermark evicts only state that has a time in it. Adding the event time to the columns would free these {stateRows} keys, but an order resent with a new time would then pass.',
        'O watermark só remove estado que tenha horário. Incluir a hora do evento nas colunas liberaria estas {stateRows} chaves, mas um reenvio com outra hora passaria.',
      ),
    },
    {
      rule: 'spark.within-watermark',
      change: within,
      text: say(
        '`dropDuplicatesWithinWatermark` keeps each key for about twice the delay. It still removes {eventsDuplicate} duplicates, and ends with {stateRows} key in the state store.',
        '`dropDuplicatesWithinWatermark` guarda cada chave por cerca do dobro do delay. Ele ainda remove {eventsDuplicate} duplicatas e termina com {stateRows} chave no state store.',
      ),
    },
  ],
  turn: {
    text: say('Remove the duplicates with less state.', 'Remova as duplicatas com menos estado.'),
    hint: say('Change the operation.', 'Troque a operação.'),
    goal: [
      is('eventsDuplicate', '=', 2),
      is('eventsKept', '>=', 6),
      is('peakStateRows', '<=', 3),
      sameEvents(events),
    ],
    solution: within,
  },
};
