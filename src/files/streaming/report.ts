import type { Datasets } from '../../../sims/core/dataset.ts';
import { part, type Task } from '../../../sims/core/task.ts';
import { spanMs } from '../../../sims/core/time.ts';
import { delayTradeOff, type Scenario, type TradeOffPoint } from '../../../sims/streaming/index.ts';
import { FORMATS } from '../../figure/format.ts';
import type { Lang, Localized } from '../../figure/language.ts';
import type { Table } from '../../figure/table.ts';
import type { Report } from '../importer.ts';
import { dateText, duration, say } from '../say.ts';

/** Real logs have a long tail: even steps up to the one device that was offline for hours would skip all the rest. */
const DELAYS_MS = '0s 1s 5s 10s 30s 1m 2m 5m 10m 30m 1h 6h 1d 7d'.split(' ').map(spanMs);

/** The span of the events, and how far they fall behind the newest one before them. */
export function disorderOf(times: ArrayLike<number>) {
  let [firstMs, lastMs, late, worstMs] = [Infinity, -Infinity, 0, 0];
  for (let row = 0; row < times.length; row++) {
    const timeMs = times[row]!;
    if (timeMs < firstMs) firstMs = timeMs;
    if (timeMs >= lastMs) lastMs = timeMs;
    else {
      late++;
      worstMs = Math.max(worstMs, lastMs - timeMs);
    }
  }
  return { firstMs, lastMs, late, worstMs };
}

function lagsOf(times: ArrayLike<number>, arrivals: ArrayLike<number>): Localized[] {
  let [worstMs, early] = [0, 0];
  for (let row = 0; row < times.length; row++) {
    worstMs = Math.max(worstMs, arrivals[row]! - times[row]!);
    if (arrivals[row]! < times[row]!) early++;
  }
  const lag = say('They took up to {worst} to arrive.', 'Levaram até {worst} para chegar.', {
    worst: duration(worstMs),
  });
  const doubt = say(
    'Arrived before they happened: {early}. A clock may be wrong, or the two columns in different time zones.',
    'Chegaram antes de acontecer: {early}. Um relógio pode estar errado, ou as duas colunas em fusos diferentes.',
    { early },
  );
  return early > 0 ? [lag, doubt] : [lag];
}

/** Up to the first delay that drops nothing. */
function* tradeOffTables(scenario: Scenario, datasets: Datasets): Task<(lang: Lang) => Table[]> {
  const points: TradeOffPoint[] = [];
  for (const [index, delayMs] of DELAYS_MS.entries()) {
    const [point] = yield* part(delayTradeOff(scenario, datasets, [delayMs]), index, DELAYS_MS.length);
    points.push(point!);
    if (point!.eventsLost === 0) break;
  }
  return (lang) => {
    const { duration, number } = FORMATS[lang];
    const columns = [
      say('Delay', 'Atraso'),
      say('#Events dropped', '#Eventos descartados'),
      say('#Mean wait', '#Espera média'),
    ];
    const rows = points.map(({ delayMs, eventsLost, meanLatencyMs }) => ({
      cells: [
        duration(delayMs),
        number(eventsLost),
        meanLatencyMs === null ? '–' : duration(Math.round(meanLatencyMs / 100) * 100),
      ],
    }));
    const title = say('What each delay would have dropped', 'O que cada atraso teria descartado')[lang];
    return [{ title, columns: columns.map((name) => name[lang]), rows }];
  };
}

export function reportOf(scenario: Scenario, datasets: Datasets): Report {
  const { columns } = datasets.get('events')!;
  const times = columns.get('time') as ArrayLike<number>;
  const { firstMs, lastMs, late, worstMs } = disorderOf(times);
  const period = { count: times.length, from: dateText(firstMs), to: dateText(lastMs) };
  const found = [say('Events: {count}, from {from} to {to}.', 'Eventos: {count}, de {from} a {to}.', period)];
  const unknown = [
    say(
      'Where your own batches began and ended. Spark drops less when batches are larger.',
      'Onde os seus batches começaram e terminaram. O Spark descarta menos com batches maiores.',
    ),
  ];
  const arrivals = columns.get('arrival') as ArrayLike<number> | undefined;
  if (arrivals) found.push(...lagsOf(times, arrivals));
  else {
    const values = { late, worst: duration(worstMs) };
    if (late > 0)
      found.push(
        say('Out of order: {late}, by up to {worst}.', 'Fora de ordem: {late}, em até {worst}.', values),
      );
    unknown.unshift(
      late > 0
        ? say(
            'When each event arrived: the order of the rows stands in for it.',
            'Quando cada evento chegou: a ordem das linhas faz esse papel.',
          )
        : say(
            'Which events were late: the rows are sorted by event time and there is no arrival column, so none seems to be.',
            'Quais eventos atrasaram: as linhas estão ordenadas pela hora do evento e não há coluna de chegada, então nenhum parece atrasado.',
          ),
    );
  }
  return { found, unknown, slowTables: () => tradeOffTables(scenario, datasets) };
}
