import type { Value } from '../../../sims/core/dataset.ts';
import { part, type Task } from '../../../sims/core/task.ts';
import { midnightMs, spanMs } from '../../../sims/core/time.ts';
import { parseScenario } from '../../../sims/streaming/index.ts';
import type { Localized } from '../../figure/language.ts';
import type { Imported } from '../importer.ts';
import { savedRun } from '../saved.ts';
import { dateText, duration, say } from '../say.ts';
import { mapCells } from '../table/cells.ts';
import { looksLikeDate } from '../table/dates.ts';
import { tableImporter, type Interview } from '../table/interview.ts';
import { looksLikeNumber } from '../table/numbers.ts';
import { findColumn, type Sheet } from '../table/sheet.ts';
import { idsOf, numbersOf, requiredTimesOf } from '../table/values.ts';
import { disorderOf, reportOf } from './report.ts';

const EVENT_TIME = [
  '.*event(time|ts|date).*|.*(hora|horario|data)(do)?evento',
  'timestamp|time|ts|t|datahora|horario',
];
const ARRIVAL = '.*(arriv|enqueued|ingest|receiv|chegada|receb).*';
const KEY = ['key|chave', '(device|sensor|dispositivo|partition).*|id(do)?(sensor|dispositivo)'];
const QUERY = say('The query to replay', 'A consulta a reproduzir');

type Columns = Map<string, ArrayLike<Value>>;

const recognises = ({ names }: Sheet) => findColumn(names, ...EVENT_TIME) !== undefined;

function guessTime({ names, columns }: Sheet): string | undefined {
  const others = names.filter((name) => !findColumn([name], ARRIVAL));
  return (
    findColumn(others, ...EVENT_TIME) ??
    others.find((name) => columns[names.indexOf(name)]!.slice(0, 10).some(looksLikeDate)) ??
    findColumn(others, '.*(time|hora).*')
  );
}

function* readEvents(interview: Interview, whole: Sheet, model: Sheet): Task<Columns> {
  const { names } = model;
  const numeric = names.filter((_, column) =>
    model.columns[column]!.slice(0, 100).some((cell) => looksLikeNumber(cell ?? '')),
  );
  const optional = (id: string, label: Localized, guess?: string) =>
    interview.optionalColumn(model, { id, label, guess });
  const time = interview.column(model, {
    id: 'time',
    label: say('Event time', 'Hora do evento'),
    guess: guessTime(model),
  });
  const arrival = optional('arrival', say('Arrival time', 'Hora de chegada'), findColumn(names, ARRIVAL));
  const key = optional('key', say('Key', 'Chave'), findColumn(names, ...KEY));
  const value = optional('value', say('Value', 'Valor'), findColumn(numeric, 'value|valor|v|amount'));

  interview.describe(whole, say('an event log', 'um log de eventos'));
  const sheet = interview.rowsWith(whole, time);
  const columns: Columns = new Map([['time', yield* requiredTimesOf(interview, sheet, time)]]);
  if (arrival) columns.set('arrival', yield* requiredTimesOf(interview, sheet, arrival));
  if (key)
    columns.set('key', yield* mapCells(yield* idsOf(sheet, key), (id) => (id === null ? id : String(id))));
  // A sum passes over NULL.
  if (value)
    columns.set(
      'value',
      (yield* numbersOf(interview, sheet, value)).map((amount) => amount || 0),
    );
  return columns;
}

const mapColumns = (columns: Columns, change: (name: string) => ArrayLike<Value>): Columns =>
  new Map([...columns.keys()].map((name) => [name, change(name)]));

/** With no arrival column the order of the rows is all there is, and query tools often list the newest first. */
function inArrivalOrder(interview: Interview, columns: Columns): Columns {
  if (columns.has('arrival')) return columns;
  const times = columns.get('time') as ArrayLike<number>;
  let balance = 0;
  for (let row = 1; row < times.length; row++) balance += Math.sign(times[row]! - times[row - 1]!);
  const order = interview.require({
    id: 'row-order',
    label: say('The first row arrived', 'A primeira linha chegou'),
    options: { 'oldest-first': say('first', 'primeiro'), 'newest-first': say('last', 'por último') },
    guess: balance < -0.8 * times.length ? 'newest-first' : 'oldest-first',
    group: QUERY,
  });
  return order === 'oldest-first'
    ? columns
    : mapColumns(columns, (name) => Array.from(columns.get(name)!).reverse());
}

function askQuery(interview: Interview) {
  const span = (id: string, label: Localized, guess: string, spans: string) => {
    const options = Object.fromEntries(spans.split(' ').map((each) => [each, duration(spanMs(each))]));
    return interview.require({ id, label, guess, options, group: QUERY });
  };
  const size = span(
    'window',
    say('Tumbling window', 'Janela tumbling'),
    '1m',
    '1s 5s 10s 30s 1m 5m 10m 15m 1h 1d',
  );
  const delay = span(
    'delay',
    say('Watermark delay', 'Atraso do watermark'),
    '10s',
    '0s 1s 5s 10s 30s 1m 5m 10m 1h 1d',
  );
  const options = {
    default: say('as events arrive', 'conforme os eventos chegam'),
    availableNow: say('once, at the end', 'uma vez, no fim'),
  };
  const label = say('Spark runs a batch', 'O Spark roda um batch');
  const trigger = interview.require({ id: 'trigger', label, options, guess: 'default', group: QUERY });
  return { window: { type: 'tumbling', size }, delay, trigger };
}

function* interpret(interview: Interview): Task<Imported> {
  const sheets = interview.chosenSheets(recognises);
  const parts: Columns[] = [];
  for (const [index, sheet] of sheets.entries())
    parts.push(yield* part(readEvents(interview, sheet, sheets[0]!), index, sheets.length));
  const joined =
    parts.length === 1
      ? parts[0]!
      : mapColumns(parts[0]!, (name) => parts.flatMap((each) => Array.from(each.get(name)!)));
  const columns = inArrivalOrder(interview, joined);
  const { trigger, ...query } = askQuery(interview);

  const times = columns.get('time') as ArrayLike<number>;
  const datasets = new Map([['events', { rowCount: times.length, columns }]]);
  const scenario = parseScenario({
    format: 1,
    sim: 'streaming',
    start: dateText(midnightMs(disorderOf(times).firstMs)),
    dataset: { name: 'events', ...Object.fromEntries([...columns.keys()].map((name) => [name, name])) },
    query: { ...query, byKey: columns.has('key') },
    spark: { trigger: { type: trigger } },
  });

  return { scenario, datasets, step: Infinity, report: reportOf(scenario, datasets) };
}

export const importer = tableImporter({
  wants: say(
    'Bring an event log: a row for each event, with its time and, if you have them, its arrival time, key and value. You will see what each watermark delay would have dropped.',
    'Traga um log de eventos: uma linha por evento, com a hora dele e, se houver, a hora de chegada, a chave e o valor. Você verá o que cada atraso de watermark teria descartado.',
  ),
  exports: [savedRun('streaming')],
  recognises,
  interpret,
});
