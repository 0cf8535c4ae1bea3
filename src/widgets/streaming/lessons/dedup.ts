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
  title: say('Why does deduplication state keep growing?', 'Por que o estado da deduplicação só cresce?'),
  skills: ['dirty-data', 'optimize-spark'],
  scenario: scenario({ events, query: { operation: 'dropDuplicates', delay: '5s' }, spark: every(5) }),
  predict: {
    step: 6,
    text: say(
      'dropDuplicates(["key"]) removes retried orders, with a watermark delay of {delaySeconds}. Six orders will come, A to F. How many keys are in the state store at the end?',
      'dropDuplicates(["key"]) remove pedidos reenviados, com um watermark de {delaySeconds}. Virão seis pedidos, de A a F. Quantas chaves ficam no state store no fim?',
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
        'The watermark can evict only state that has a time in it. These {stateRows} keys have none, so they stay for good. Adding the event time to the columns frees them, but then a retry with a new timestamp is no longer a duplicate.',
        'O watermark só remove estado que tenha um horário. Estas {stateRows} chaves não têm, então ficam para sempre. Incluir a hora do evento nas colunas as libera, mas aí um reenvio com outro timestamp deixa de ser duplicado.',
      ),
    },
    {
      rule: 'spark.within-watermark',
      change: within,
      text: say(
        'dropDuplicatesWithinWatermark gives each key an expiry: its first event’s time plus the delay. The watermark is itself one delay behind, so a key lives about twice the delay. It still removes {eventsDuplicate} retries, and ends with {stateRows} in the store.',
        'dropDuplicatesWithinWatermark dá a cada chave uma validade: a hora do primeiro evento mais o delay. O watermark já anda um delay atrás, então a chave vive cerca do dobro. Ele ainda remove {eventsDuplicate} reenvios, e termina com {stateRows} no estado.',
      ),
    },
  ],
  turn: {
    text: say(
      'Remove both retries, and never hold more than three keys.',
      'Remova os dois reenvios sem nunca guardar mais de três chaves.',
    ),
    hint: say(
      'Change the operation in the sentence above the figure.',
      'Troque a operação na frase acima da figura.',
    ),
    goal: [
      is('eventsDuplicate', '=', 2),
      is('eventsKept', '>=', 6),
      is('peakStateRows', '<=', 3),
      sameEvents(events),
    ],
    solution: within,
  },
};
