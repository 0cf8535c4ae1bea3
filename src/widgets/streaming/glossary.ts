import { term } from '../../player/glossary.ts';

export const glossary = [
  term(
    'watermark',
    'The event time up to which the engine stops waiting for events. The watermark of an incremental load is another thing.',
    'A hora de evento até a qual a engine não espera mais por eventos. O watermark de uma carga incremental é outra coisa.',
  ),
  term(
    { en: 'late watermark', pt: 'watermark de descarte' },
    'The watermark of the batch before. Spark drops rows by it.',
    'O watermark do batch anterior. É por ele que o Spark descarta linhas.',
  ),
  term(
    'state store',
    'Where open windows and remembered keys wait between batches.',
    'Onde as janelas abertas e as chaves já vistas ficam entre os batches.',
  ),
  term('sink', 'Where the query writes its results.', 'Onde a consulta grava os resultados.'),
  term(
    { en: 'output mode', pt: 'modo de saída' },
    'Append writes a window once, when it closes; update, whenever it changes; complete rewrites them all in every batch.',
    'Append grava a janela uma vez, quando ela fecha; update, sempre que ela muda; complete regrava todas a cada batch.',
    '(output|append|update|complete) mode|modo (de saída|append|update|complete)',
  ),
  term(
    'hopping',
    'Windows of one size that start every hop, and so overlap. Tumbling windows do not.',
    'Janelas de mesmo tamanho que começam a cada hop, e por isso se sobrepõem. As tumbling, não.',
    'hopping|tumbling',
  ),
];
