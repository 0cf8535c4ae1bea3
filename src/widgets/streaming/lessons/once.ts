import type { Lesson } from '../../../player/lesson/schema.ts';
import { is, say } from '../../../player/lesson/write.ts';
import { named, onTime, sameDelay, sameEvents, scenario, tenSeconds } from './common.ts';

const events = onTime(2, 7, 13, 17, 24, 33, 37, 46, 57);
const job = (type: 'once' | 'availableNow') => ({ spark: { trigger: { type, every: '20s' } } });
const closesAt = (time: string) => [is('windowClosedAt', '=', time, { of: '12:00' })];

export const once: Lesson = {
  format: 1,
  id: 'once',
  title: say('When does a scheduled job write a window?', 'Quando um job agendado grava uma janela?'),
  skills: ['orchestrate', 'process-streams'],
  scenario: scenario({ events, query: tenSeconds(), ...job('once') }),
  predict: {
    step: 4,
    text: say(
      'A job with `Trigger.Once` runs every 20 s. Its first run reads e4, which moves the watermark past the first window. When is that window written?',
      'Um job com `Trigger.Once` roda a cada 20 s. A primeira execução lê e4, que leva o watermark além da primeira janela. Quando essa janela é gravada?',
    ),
    options: [
      {
        label: say('In this run', 'Nesta execução'),
        claims: closesAt('12:00:20'),
        reply: say(
          'That would take a second batch, and Once runs only one.',
          'Seria preciso um segundo batch, e o Once só roda um.',
        ),
      },
      {
        label: say('In the next run', 'Na próxima execução'),
        claims: closesAt('12:00:40'),
        reply: say(
          'The new watermark waits in the checkpoint until then.',
          'O novo watermark espera no checkpoint até lá.',
        ),
      },
      {
        label: say('Never: each run starts afresh', 'Nunca: cada execução começa do zero'),
        claims: closesAt('none'),
        reply: say(
          'The checkpoint keeps the state and the watermark.',
          'O checkpoint guarda o estado e o watermark.',
        ),
      },
    ],
  },
  run: { step: 9 },
  explain: [
    {
      rule: 'spark.triggers',
      text: say(
        'A watermark applies from the next batch, and with `Once` that is the next run: on a daily schedule, tomorrow. Its successor, `availableNow`, ends each run with a batch with no data, which closes the windows.',
        'O watermark só vale a partir do próximo batch, e com `Once` isso é a próxima execução: em um job diário, amanhã. O sucessor, `availableNow`, termina cada execução com um batch sem dados, que fecha as janelas.',
      ),
    },
  ],
  turn: {
    step: -1,
    ui: { panel: 'engine' },
    panels: ['engine'],
    text: say(
      'Get the first window out sooner, on the same schedule.',
      'Faça a primeira janela sair mais cedo, com o mesmo agendamento.',
    ),
    hint: say('Change the trigger.', 'Troque o trigger.'),
    goal: [
      named('The first run writes it', 'A primeira execução a grava', closesAt('12:00:20')[0]!),
      is('batches', '<=', 6),
      sameDelay,
      sameEvents(events),
    ],
    solution: job('availableNow'),
  },
};
