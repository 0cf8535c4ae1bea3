import { term } from '../../player/glossary.ts';

export const glossary = [
  term(
    'watermark',
    'The line that says “I no longer wait for anything older”: the newest event time, less a delay. A window closes when the watermark reaches its end.',
    'A linha que diz “não espero mais nada anterior a isto”: a hora do evento mais recente, menos um delay. Uma janela fecha quando o watermark chega ao fim dela.',
  ),
  term(
    { en: 'late watermark', pt: 'watermark de descarte' },
    'The watermark of the batch before. Spark drops events by it.',
    'O watermark do batch anterior. É por ele que o Spark descarta eventos.',
  ),
  term(
    'batch',
    'One round of a Spark stream: it reads the events that have arrived. The trigger says when.',
    'Uma rodada de um stream do Spark: lê os eventos que já chegaram. O trigger diz quando.',
    'batch(es)?',
  ),
  term(
    'checkpoint',
    'The folder where a stream saves its progress and state.',
    'A pasta onde um stream salva o progresso e o estado.',
  ),
  term(
    'Eventstream',
    'Fabric’s item for streams. It runs on Azure Stream Analytics.',
    'O item do Fabric para streams. Roda sobre o Azure Stream Analytics.',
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
