import type { Lesson } from '../../../player/lesson/schema.ts';
import { is, say } from '../../../player/lesson/write.ts';
import { CREATE_SALES, insertSales, MB, sales } from '../examples.ts';
import { ASKING, setProperty } from './common.ts';

const TRICKLE = { repeat: 60, every: '1m', sql: insertSales(["{i}, 'Natal', 10"]) };
const QUERY = 'SELECT sum(amount) FROM sales';
const becomes = (files: number, megabytes: number) => [
  is('storedBytes', '=', megabytes * MB),
  is('liveFiles', '=', files),
];

export const smallFiles: Lesson = {
  format: 1,
  id: 'small-files',
  title: say('Does OPTIMIZE make a table smaller?', 'O OPTIMIZE deixa a tabela menor?'),
  skills: ['optimize-tables', 'optimize-spark'],
  scenario: { ...sales([TRICKLE, QUERY, 'OPTIMIZE sales', QUERY], [CREATE_SALES]), rowBytes: MB },
  predict: {
    step: 2,
    ui: ASKING,
    text: say(
      'A job wrote one small file a minute, so a query opens {filesRead} files to read {bytesRead}. You run OPTIMIZE. What is on disk afterwards?',
      'Um job gravou um arquivo pequeno por minuto, e uma consulta abre {filesRead} arquivos para ler {bytesRead}. Você roda OPTIMIZE. O que fica no disco?',
    ),
    options: [
      {
        label: say('Less: it cleans up', 'Menos: ele faz a limpeza'),
        claims: becomes(1, 30),
        reply: say('Cleaning up is VACUUM’s job.', 'Limpar é trabalho do VACUUM.'),
      },
      {
        label: say('The same, in one file', 'O mesmo, em um arquivo'),
        claims: becomes(1, 60),
        reply: say(
          'Older versions still name the small files.',
          'As versões antigas ainda citam os arquivos pequenos.',
        ),
      },
      {
        label: say('Twice as much', 'O dobro'),
        claims: becomes(1, 120),
        reply: say(
          'One new file, beside {tombstones} tombstones.',
          'Um arquivo novo, ao lado de {tombstones} tombstones.',
        ),
      },
    ],
  },
  run: { step: 3 },
  explain: [
    {
      rule: 'compaction',
      step: 4,
      text: say(
        'The gain is in reading: the query now opens {filesRead} file, not {filesRead@2}. Each file costs a request, and too many break Direct Lake’s guardrails. The disk holds {storedBytes} until a VACUUM, 7 days later.',
        'O ganho está na leitura: a consulta agora abre {filesRead} arquivo, não {filesRead@2}. Cada arquivo custa uma requisição, e o excesso estoura os guardrails do Direct Lake. O disco guarda {storedBytes} até um VACUUM, 7 dias depois.',
      ),
    },
  ],
  leavesOut: say(
    'Compression, which is better in a large file.',
    'A compressão, que é melhor em um arquivo grande.',
  ),
  turn: {
    step: 0,
    change: { steps: [TRICKLE, QUERY] },
    ui: { panel: 'steps' },
    panels: ['steps', 'engine'],
    text: say(
      'The job is about to start. Have the table compact itself.',
      'O job vai começar. Faça a tabela se compactar sozinha.',
    ),
    hint: say('Under More, turn on auto compaction.', 'Em Mais, ligue o auto compaction.'),
    goal: [is('liveFiles', '<=', 15), is('rows', '=', 60)],
    solution: { steps: [setProperty('autoOptimize.autoCompact', 'true'), TRICKLE, QUERY] },
  },
};
